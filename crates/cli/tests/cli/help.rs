//! Every command's help, which pins its flags.

use crate::cubarium;

fn help(command: &str) -> String {
    let output =
        cubarium(format!("{command} --help").trim()).env("COLUMNS", "100").output().unwrap();
    assert!(output.status.success(), "{command}");
    String::from_utf8(output.stdout).unwrap()
}

/// The words of every command, found by following the help.
pub(crate) fn commands() -> Vec<String> {
    let (mut commands, mut next) = (vec![String::new()], 0);
    while let Some(command) = commands.get(next).cloned() {
        let help = help(&command);
        let listed = help
            .lines()
            .skip_while(|line| *line != "Commands:")
            .skip(1)
            .take_while(|line| !line.is_empty());
        let names = listed
            .filter(|line| !line.starts_with("   "))
            .filter_map(|line| line.split_whitespace().next());
        commands.extend(
            names
                .filter(|name| *name != "help")
                .map(|name| format!("{command} {name}").trim().to_owned()),
        );
        next += 1;
    }
    commands
}

#[test]
fn each_commands_help_is_pinned() {
    for command in commands() {
        insta::assert_snapshot!(
            format!("cubarium {command}").trim().replace(' ', "_"),
            help(&command)
        );
    }
}

#[test]
fn completions_and_man_pages_cover_every_command() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = crate::printed(cubarium(&format!("completions {shell}")));
        assert!(script.contains("min-level") && script.contains("scramble"), "{shell}");
    }
    let folder = tempfile::tempdir().unwrap();
    let written = crate::object(&format!("man|{}", folder.path().join("man1").display()));
    assert_eq!(written["pages"], commands().len());
    let page = std::fs::read_to_string(folder.path().join("man1/cubarium-pack-apart.1")).unwrap();
    assert!(page.contains(r"\-\-min\-level") && page.contains(r"\-\-json"));
}
