//! `stack explain`, `stack new` and `stack design`.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use serde_json::json;

use crate::{cubarium, lines, object, printed, refusal};

/// The command, with these lines as its standard input.
fn typing(words: &str, text: &str, folder: &Path) -> Command {
    let (mut command, typed) = (cubarium(words), folder.join("typed"));
    fs::write(&typed, text).unwrap();
    command.current_dir(folder).stdin(File::open(typed).unwrap());
    command
}

#[test]
fn explain_gives_the_subgraphs_or_what_fails() {
    let proof = object("stack explain instant-insanity");
    assert_eq!(proof["subgraphs"].as_array().map(Vec::len), Some(3));
    assert_eq!(proof["rings"], object("stack solve instant-insanity")["rings"]);
    let folder = tempfile::tempdir().unwrap();
    for (cubes, reason) in [
        ("RR RR RR\nRR RR RR", "there are 2 cubes in 1 colour"),
        ("RR RR RR\nRR RG BB", "R shows on at least 5 faces"),
        ("RG BB RR\nRR GG GB\nRG RG RG", "B can show on at most 3 faces"),
    ] {
        let proof = lines(typing("stack explain -", cubes, folder.path())).remove(0);
        assert!(proof["reason"].as_str().is_some_and(|own| own.contains(reason)), "{proof}");
    }
}

#[test]
fn new_saves_what_was_typed_and_lets_a_slip_be_mended() {
    let folder = tempfile::tempdir().unwrap();
    let answers =
        "none\n\nG\nB\nG\nR\n-\nB\nR!\nR\nW\r\nr r w r b g\nW, R, G\nW B R B\nW B R\nB W W G R B\n";
    printed(typing("stack new mine.txt", answers, folder.path()));
    let saved = lines(typing("show mine.txt", "", folder.path()));
    assert_eq!(saved, [object("show instant-insanity")]);
    assert!(
        refusal(typing("stack new mine.txt", answers, folder.path())).contains("is there already")
    );
    assert!(
        refusal(typing("stack new half.txt --cubes 1", "R\nG\n", folder.path()))
            .contains("nothing was saved")
    );
    assert!(!folder.path().join("half.txt").exists());
}

#[test]
fn a_designed_set_reads_back_with_one_solution() {
    let folder = tempfile::tempdir().unwrap();
    for words in ["4 --seed 1", "3 --seed 2 --colours x,y,z", "12 --seed 3", "20 --seed 4"] {
        let design = || printed(cubarium(&format!("stack design {words}")));
        let count = lines(typing("stack count -", &design(), folder.path()));
        assert_eq!((&count[0]["solutions"], design()), (&json!(1), design()), "{words}");
    }
    assert!(refusal(cubarium("stack design 4 --colours a,b")).contains("--colours names 2"));
}
