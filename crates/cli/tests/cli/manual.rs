//! The commands that the README and the manual show.
//!
//! Each `$ cubarium` line of a `console` block is run in a folder of its page's own, which has a copy
//! of `fixtures/`. What follows it must be its standard output, and its error if it fails. A line
//! `…` stands for any lines, `> FILE` redirects, and `$ cat FILE` makes the file that it shows. With
//! `INSTA_UPDATE=always` the pages are rewritten.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::{cubarium, printed, with_words};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.chain([root().join("README.md")]).collect()
}

fn read(page: &Path) -> String {
    fs::read_to_string(page).unwrap().replace('\r', "")
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((line, rest)) if line.trim() == "…" => {
            (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..]))
        }
        Some((line, rest)) => printed.first() == Some(line) && fits(rest, &printed[1..]),
    }
}

/// What should follow a command, given what does.
fn transcript(command: &str, shown: &str, folder: &Path) -> String {
    let words = shlex::split(command).unwrap_or_else(|| panic!("cannot split `{command}`"));
    let (words, file) = match &words[..] {
        [cat, file] if cat == "cat" => {
            fs::write(folder.join(file), shown).unwrap();
            return shown.to_owned();
        }
        [words @ .., arrow, file] if arrow == ">" => (words, Some(file)),
        words => (words, None),
    };
    assert_eq!(words[0], "cubarium", "`{command}` belongs in an `sh` block");
    let mut output = with_words(&words[1..]).current_dir(folder).output().unwrap();
    if let Some(file) = file {
        fs::write(folder.join(file), std::mem::take(&mut output.stdout)).unwrap();
    }
    output.stdout.extend(output.stderr.iter().filter(|_| !output.status.success()));
    let printed = String::from_utf8(output.stdout).unwrap();
    let printed: Vec<&str> = printed.trim_end().lines().map(str::trim_end).collect();
    if fits(&shown.trim_end().lines().map(str::trim_end).collect::<Vec<_>>(), &printed) {
        return shown.to_owned();
    }
    printed.iter().map(|line| format!("{line}\n")).collect::<String>()
        + if shown.ends_with("\n\n") { "\n" } else { "" }
}

#[test]
fn commands_print_what_the_manual_shows() {
    let (mut stale, mut commands) = (Vec::new(), 0);
    for page in pages() {
        let (text, folder) = (read(&page), tempfile::tempdir().unwrap());
        copy_folder(&root().join("fixtures"), &folder.path().join("fixtures"));
        let mut parts: Vec<String> = text.split("```").map(str::to_owned).collect();
        for block in
            parts.iter_mut().skip(1).step_by(2).filter(|block| block.starts_with("console\n"))
        {
            let lines: Vec<&str> = block.split_inclusive('\n').skip(1).collect();
            let mut fresh = "console\n".to_owned();
            for run in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
                let (command, shown) = (&run[0][2..], run[1..].concat());
                let printed = transcript(command, &shown, folder.path());
                stale.extend(
                    (printed != shown).then(|| format!("{}: {command}{printed}", page.display())),
                );
                fresh += &format!("$ {command}{printed}");
                commands += 1;
            }
            *block = fresh;
        }
        if std::env::var_os("INSTA_UPDATE").is_some_and(|update| update == "always")
            && !stale.is_empty()
        {
            fs::write(&page, parts.join("```")).unwrap();
            stale.clear();
        }
    }
    assert!(commands > 20 && stale.is_empty(), "these now print:\n{}", stale.join("\n"));
}

fn flags(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphabetic() && c != '-');
    words.filter(|word| word.starts_with("--") && word.trim_matches('-').len() > 1)
}

/// By command: the flags that its help lists as its own.
fn flags_by_command() -> BTreeMap<String, BTreeSet<String>> {
    let own_flags = |command: String| {
        let help = printed(cubarium(format!("{command} --help").trim()));
        // What is indented further describes a flag, and may mention those of other commands.
        let entries =
            help.lines().filter(|line| line.starts_with("  -") || line.starts_with("      --"));
        (command, entries.filter_map(|line| flags(line).next()).map(str::to_owned).collect())
    };
    crate::help::commands().into_iter().map(own_flags).collect()
}

/// The flags that a page gives to a command that lacks them. One that stands alone may be any command's.
fn stray_flags<'a>(page: &'a str, known: &BTreeMap<String, BTreeSet<String>>) -> Vec<&'a str> {
    let mut strays = Vec::new();
    for (part, is_block) in page.split("```").zip([false, true].into_iter().cycle()) {
        let codes: Vec<&str> = match is_block {
            true => part.lines().flat_map(|line| line.split("cubarium ").skip(1)).collect(),
            false => part.split('`').skip(1).step_by(2).collect(),
        };
        for code in codes {
            let words = code.trim_start_matches("cubarium ").replace('\n', " ") + " ";
            let named = known.keys().rfind(|command| words.starts_with(&format!("{command} ")));
            if named.is_some()
                || is_block
                || words.starts_with("--")
                || code.starts_with("cubarium ")
            {
                let prefix = named.map_or("", String::as_str);
                let meant = known.iter().filter(|(command, _)| command.starts_with(prefix));
                strays.extend(
                    flags(code).filter(|&flag| !meant.clone().any(|(_, own)| own.contains(flag))),
                );
            }
        }
    }
    strays
}

#[test]
fn flags_in_the_manual_are_of_the_commands_that_they_follow() {
    let known = flags_by_command();
    let wrong =
        "`stack count --all`, `--al`, `pack --pieces`\n```sh\ncubarium list --shard --json\n```";
    assert_eq!(stray_flags(wrong, &known), ["--all", "--al", "--shard"]);
    // These pages also show the flags of cargo, of the chores and of other programs.
    let is_ours = |page: &PathBuf| {
        !["architecture.md", "benchmarks.md", "install.md"].iter().any(|name| page.ends_with(name))
    };
    for page in pages().into_iter().filter(is_ours) {
        assert_eq!(stray_flags(&read(&page), &known), [""; 0], "{}", page.display());
    }
}

#[test]
fn links_in_the_manual_lead_somewhere() {
    for page in pages() {
        let text = read(&page);
        for link in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.contains("://"))
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_heading = |line: &str| {
                let words = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
                line.starts_with('#')
                    && words.replace(|c: char| !c.is_alphanumeric() && c != '-', "") == anchor
            };
            assert!(
                target.exists() && (anchor.is_empty() || read(&target).lines().any(is_heading)),
                "{}: {link}",
                page.display()
            );
        }
    }
}
