//! Files of puzzles that commands write: what they keep, and what they may replace.

use std::fs;

use serde_json::json;

use crate::{complaint, cubarium, object, printed, refusal};

#[test]
fn a_placed_box_still_holds_its_pieces_in_burrtools_format() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("box.xmpuzzle").display().to_string();
    for puzzle in ["box-with-opening", "chiral-box", "tray"].map(|name| format!("pack/{name}.toml"))
    {
        let written = object(&format!("convert|{puzzle}|{file}|--force"));
        assert_eq!(written["another_puzzle"], json!(null));
        for (command, key) in [("apart", "assemblies"), ("apart", "separable"), ("count", "raw")] {
            let answer = |puzzle: &str| object(&format!("pack|{command}|{puzzle}"))[key].clone();
            assert_eq!(answer(&file), answer(&puzzle), "{puzzle}: {key}");
        }
    }
    assert_eq!(object("pack apart pack/box-with-opening.toml")["separable"], 0);
}

#[test]
fn what_is_left_out_is_said_even_if_quiet() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tray.xmpuzzle").display().to_string();
    for words in [
        "convert|pack/tray.toml|--to|xml|-q".to_owned(),
        format!("pack|apart|pack/tray.toml|-q|-o|{file}"),
    ] {
        assert!(object(&words)["left_out"].to_string().contains("symmetry of the room"), "{words}");
        assert!(complaint(&words).1.contains("symmetry of the room"), "{words}");
    }
    assert_eq!(object("convert steinhaus --to txt --force")["another_puzzle"], true);
}

#[test]
fn a_puzzle_file_replaces_another_only_by_force() {
    let folder = tempfile::tempdir().unwrap();
    for (words, name) in [
        ("convert|soma", "mine.toml"),
        ("convert|soma", "mine.xmpuzzle"),
        ("convert|floppy", "mine.tws"),
        ("convert|instant-insanity", "mine.txt"),
        ("pack|solve|soma|-o", "mine.xmpuzzle"),
        ("pack|apart|pack/knot.toml|-o", "mine.xmpuzzle"),
        ("merge|stored/survey.json|-o", "mine.xmpuzzle"),
        ("pack|enumerate|3|-o", "mine.toml"),
        ("stack|design|4|--seed|1|-o", "mine.txt"),
    ] {
        let path = folder.path().join(name);
        let words = format!("{words}|{}", path.display());
        fs::write(&path, "mine").unwrap();
        assert!(refusal(cubarium(&words)).contains("--force"), "{words}");
        assert_eq!(fs::read(&path).unwrap(), b"mine");
        printed(cubarium(&format!("{words}|--force")));
        assert_ne!(fs::read(&path).unwrap(), b"mine");
        printed(cubarium(&words));
    }

    // The same puzzle with other solutions is another file, and a picture is just replaced.
    let [stored, picture] =
        ["soma.xmpuzzle", "soma.svg"].map(|name| folder.path().join(name).display().to_string());
    printed(cubarium(&format!("pack|solve|soma|--limit|3|-o|{stored}")));
    assert!(refusal(cubarium(&format!("pack|solve|soma|-o|{stored}"))).contains("--force"));
    fs::write(&picture, "old").unwrap();
    assert_eq!(object(&format!("pack|solve|soma|-o|{picture}"))["solutions"], 1);
}

#[test]
fn a_format_is_the_same_in_capitals() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("soma.xml");
    printed(cubarium(&format!("convert|soma|{}|--to|XML", path.display())));
    assert!(fs::read(&path).unwrap().starts_with(b"<?xml"));
}
