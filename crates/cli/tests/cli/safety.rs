//! Files that must not be lost, and input that must be refused at once.

use std::fs::{self, File};
use std::io::Write;
use std::process::Stdio;

use crate::{complaint, cubarium, object, refusal};

#[test]
fn a_file_is_written_even_if_nobody_reads_the_output() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("soma.xmpuzzle");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = cubarium(&format!("pack|apart|soma|--steps|-o|{}", file.display()));
    assert!(command.stdout(writer).stderr(Stdio::null()).status().unwrap().success());
    assert_eq!(
        object(&format!("show|{}", file.display()))["stored"].as_array().unwrap().len(),
        240
    );
}

#[test]
fn no_file_is_lost_to_an_input_a_table_or_an_empty_result() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("knot.xmpuzzle");
    let file = path.display();
    object(&format!("pack|apart|pack/knot.toml|-o|{file}"));
    let before = fs::read(&path).unwrap();

    let mut piped = cubarium(&format!("pack|apart|-|-o|{file}"));
    piped.stdin(File::open(&path).unwrap());
    assert!(refusal(piped).contains("is an input"));
    assert!(
        refusal(cubarium(&format!("twist|table|floppy|--save|{file}"))).contains("no saved table")
    );
    assert!(
        complaint(&format!("pack|apart|pack/knot.toml|--min-level|9|-o|{file}"))
            .1
            .contains("stays as it was")
    );
    assert_eq!(fs::read(&path).unwrap(), before);

    let chart = folder.path().join("chart.svg");
    assert!(
        refusal(cubarium(&format!("twist|table|floppy|--save|{0}|-o|{0}", chart.display())))
            .contains("same file")
    );
    assert!(!chart.exists());
}

#[test]
fn an_output_may_be_no_file_that_any_flag_reads() {
    let folder = tempfile::tempdir().unwrap();
    let (path, method) = (folder.path().join("own.svg"), folder.path().join("method.toml"));
    fs::write(&path, "cuboid = '1x3x3'").unwrap();
    fs::write(&method, "puzzle = 'own.svg'\nstage = [{name = 'all', solve = '*'}]").unwrap();
    let other_name = folder.path().join(".").join("own.svg");
    for words in [
        "twist|table|floppy|--pattern|{}|--output",
        "twist|table|floppy|--hosts|{}|--process|1|--output",
        "twist|table|{}|--checkpoint",
        "twist|query|floppy|--pattern|{}|--export",
        "twist|solve|floppy|--stickers|{}|--output",
        "twist|solve|floppy|--scrambles|{}|--output",
        "pack|solve|--pieces|{}|--box|3x3x3|--output",
        "merge|{}|--output",
        "convert|{}",
        &format!("twist|method|{}|--output", method.display()),
    ] {
        let words = words.replace("{}", &path.display().to_string());
        let message = refusal(cubarium(&format!("{words}|{}", other_name.display())));
        assert!(message.contains("is an input"), "{words}: {message}");
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), "cuboid = '1x3x3'");
}

#[test]
fn sets_of_pieces_are_written_once_and_over_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("set-1.toml"), "mine").unwrap();
    let words = "pack|count|--pieces|tetracubes|--copies|0..2|--box|2x2x2|--by-pieces|-o";
    for _ in 0..2 {
        let (status, notes) = complaint(&format!("{words}|{}", folder.path().display()));
        assert!(status == 0 && notes.contains("wrote 4 puzzles"), "{notes}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);
    }
    assert_eq!(fs::read_to_string(folder.path().join("set-1.toml")).unwrap(), "mine");
}

#[test]
fn what_is_past_a_limit_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let moves: String = (0..100_001).map(|number| format!("Move M{number}x\nEnd\n")).collect();
    let keys: String = (0..130_000).map(|number| format!("k{number}.a.b.c=1\n")).collect();
    for (command, text, cause) in [
        ("twist|info", format!("Set A 1 1\nSolved\nA\n1\nEnd\n{moves}"), "100000 moves"),
        ("twist|info", format!("{{\"orbits\":[{}]}}", "0,".repeat(2_000_000)), "keys and values"),
        ("pack|count", format!("[target]\n{keys}"), "500000 keys"),
        ("pack|count", "[target]\nbox = [1000000, 1, 1]".to_owned(), "limit is 262144"),
    ] {
        let path = folder.path().join("large");
        File::create(&path).unwrap().write_all(text.as_bytes()).unwrap();
        assert!(
            refusal(cubarium(&format!("{command}|{}", path.display()))).contains(cause),
            "{cause}"
        );
    }
    assert!(refusal(cubarium("twist|solve|pocket-cube|(R U)999999999999")).contains("limit"));
}

#[test]
fn slips_get_advice_that_leads_somewhere() {
    for (words, advice) in [
        ("twist|solve|2x2x3|R U R'", "write R2"),
        ("twist solve 2x2x3 --stickers missing.txt", "cannot open"),
        ("twist method 2x2x3", "a method is wanted"),
        ("pack solve soma --cell 19", "--cut-list"),
        ("twist table floppy --save -", "--save needs a file"),
        ("solve soma", "'pack solve'"),
        ("pack count soma --at-most 0", "a whole number from 1"),
        ("twist table 2x2x3 --ignore D", "(corners, edges), a place such as URF, or with U*"),
    ] {
        assert!(refusal(cubarium(words)).contains(advice), "{words}");
    }
    assert_eq!(object("show diabolical --cut-list --cell 1/2in")["cell_mm"], 12.7);
}
