//! The commands that the README and the manual show.
//!
//! Each `$ cubarium` line of a `console` block is run in a folder of its page's own, which has a copy
//! of `fixtures/`. What follows it must be its standard output, and its error if it fails. A line
//! `…` stands for any lines, `> FILE` redirects, and `$ cat FILE` makes the file that it shows. With
//! `INSTA_UPDATE=always` the pages are rewritten.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{cubarium, with_words};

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

#[test]
fn flags_in_the_manual_exist() {
    let mut helps = String::new();
    for command in crate::help::commands() {
        helps += &String::from_utf8(
            cubarium(format!("{command} --help").trim()).output().unwrap().stdout,
        )
        .unwrap();
    }
    // These pages also show the flags of cargo, of the chores and of other programs.
    let is_ours = |page: &PathBuf| {
        !["README.md", "architecture.md", "benchmarks.md", "install.md"]
            .iter()
            .any(|name| page.ends_with(name))
    };
    for page in pages().into_iter().filter(is_ours) {
        let text = read(&page);
        let ours = text.lines().flat_map(|line| match line.find("cubarium ") {
            Some(at) => vec![&line[at..]],
            None => {
                line.split('`').skip(1).step_by(2).filter(|code| code.starts_with("--")).collect()
            }
        });
        let words =
            ours.flat_map(|line| line.split(|c: char| !c.is_ascii_alphabetic() && c != '-'));
        for flag in words.filter(|word| word.starts_with("--") && word.trim_matches('-').len() > 1)
        {
            assert!(helps.contains(flag), "{}: {flag}", page.display());
        }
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
