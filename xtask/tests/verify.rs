//! Verification must notice a changed puzzle, and show what changed.

use std::process::Command;

/// Runs one check with a built-in puzzle's text changed, and returns whether it passed and its output.
fn verify(name: &str, from: &str, to: &str) -> (bool, String) {
    let built_ins = [cubarium_pack_formats::BUILT_INS, cubarium_twist_formats::BUILT_INS].concat();
    let text =
        built_ins.iter().find(|built_in| built_in.name == name).unwrap().text.replace('\r', "");
    assert!(text.contains(from));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(format!("{name}.toml")), text.replace(from, to)).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    let output = command
        .args(["verify", name, "--puzzles"])
        .arg(folder.path())
        .env("INSTA_UPDATE", "no")
        .env_remove("INSTA_FORCE_PASS")
        .output()
        .unwrap();
    (output.status.success(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn an_unchanged_puzzle_passes() {
    assert!(verify("diabolical", "Diabolical", "Renamed").0);
}

#[test]
fn a_changed_piece_fails_with_the_solutions_that_differ() {
    let (passed, output) = verify("diabolical", "###\n#.#\n", "###\n##.\n");
    assert!(
        !passed && output.contains("the published ones [13, 26, 624]") && output.contains("│-22"),
        "{output}"
    );
}

#[test]
fn a_changed_move_fails_with_the_depths_that_differ() {
    let (passed, output) = verify("floppy", "\"B2\"", "\"F2\"");
    assert!(
        !passed
            && output.contains("not the known 192 and 8")
            && output.contains("│-depth  5          64"),
        "{output}"
    );
}
