//! `stack explain`, `stack new` and `stack design`.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use serde_json::json;

use crate::{complaint, cubarium, lines, object, printed, refusal};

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
    assert!(
        refusal(cubarium("stack design 4 --colours a,b")).contains("4 colours, and 2 are named")
    );
}

#[test]
fn spreadsheets_and_mixed_encodings_count_as_clean_files_do() {
    for (name, solutions) in [
        ("label-with-hash.csv", 5),
        ("heading-with-hash.csv", 5),
        ("title-above-heading.csv", 1),
        ("sep-line.csv", 1),
        ("quoted-comma.csv", 1),
        ("two-encodings.txt", 1),
    ] {
        let expected = json!({"solutions": solutions, "raw": 8 * solutions, "colours": 4});
        assert_eq!(object(&format!("stack count stack/{name}")), expected, "{name}");
        assert_eq!(object(&format!("show stack/{name}"))["cubes"].as_array().unwrap().len(), 4);
    }
}

#[test]
fn every_command_refuses_a_slip_and_states_the_number_of_colours() {
    let folder = tempfile::tempdir().unwrap();
    let typed = include_str!("../../../../fixtures/stack/tower-typo-big.txt");
    let run = |words: &str, text: &str| typing(&format!("{words} - --quiet"), text, folder.path());
    let confirmed = format!("colours: 13\n{typed}");
    for words in ["stack count", "stack solve", "stack explain", "show"] {
        let message = refusal(run(words, typed));
        assert!(["`rde`", "`red`", "`colours: 13`"].iter().all(|part| message.contains(part)));
        assert_eq!(lines(run(words, &confirmed))[0]["colours"], 13, "{words}");
        assert!(printed(run(words, &confirmed)).contains("12 cubes in 13 colours"), "{words}");
    }
    assert_eq!(lines(run("stack count", &confirmed))[0]["solutions"], 8);
    assert_eq!(lines(run("stack count", &typed.replace("rde", "red")))[0]["solutions"], 1);
    let reason = "2 cubes cannot all differ on a side with only 1 colour";
    assert_eq!(lines(run("stack count", "RR RR RR\nRR RR RR"))[0]["reason"], reason);
}

#[test]
fn new_asks_about_a_slip() {
    let folder = tempfile::tempdir().unwrap();
    for (answer, colours) in [("red", 2), ("rde", 3)] {
        let answers = format!("red red rde blue blue blue\n{answer}\n");
        printed(typing(&format!("stack new {answer}.txt --cubes 1"), &answers, folder.path()));
        let saved = lines(typing(&format!("show {answer}.txt"), "", folder.path()));
        assert_eq!(saved[0]["colours"], colours);
    }
}

#[test]
fn a_design_replaces_another_puzzle_only_by_force() {
    let folder = tempfile::tempdir().unwrap();
    let design =
        |more: &str| typing(&format!("stack design 4 -o set.txt {more}"), "", folder.path());
    let saved = || fs::read_to_string(folder.path().join("set.txt")).unwrap();
    let first = printed(design("--seed 1"));
    printed(design("--seed 1"));
    assert!(refusal(design("--seed 2")).contains("--force"));
    assert_eq!(saved(), first);
    assert_eq!(printed(design("--seed 2 --force")), saved());
}

#[test]
fn a_tower_keeps_within_its_memory_or_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let tall: String = (0..2000).map(|at| format!("a{at}/b{at} ").repeat(3) + "\n").collect();
    for words in ["stack count -", "stack solve -", "stack explain -", "show -"] {
        let message = refusal(typing(&format!("{words} --memory 1M"), &tall, folder.path()));
        assert!(message.contains("allow more with --memory"), "{words}: {message}");
    }
    // Its solutions are symmetric, so a count must remember them.
    let message = refusal(typing("stack count - --memory 12M", &tall, folder.path()));
    assert!(message.contains("only 12.0 MiB is allowed"), "{message}");
    let solved = lines(typing("stack solve - --memory 12M", &tall, folder.path()));
    assert_eq!(solved[0]["rings"].as_array().unwrap().len(), 2000);
}

#[test]
fn a_flag_that_can_have_no_effect_is_refused() {
    for (words, cause) in [
        ("show instant-insanity --problem 1", "for packing puzzles"),
        ("show instant-insanity --stored", "for packing puzzles"),
        ("show instant-insanity --cell 9", "for packing puzzles"),
        ("show floppy --bevel 1", "for packing puzzles"),
        ("show instant-insanity --face-order UDFBRL", "expected six colours"),
        ("stack design 4 --force", "--output"),
        ("stack design 4 --force -o nets.svg", "--force is for a .txt file"),
        ("stack design 4 --memory 1K", "allow more with --memory"),
        ("stack count instant-insanity --memory 2BBB", "expected an amount of memory"),
        ("cache clear --no-cache", "nothing to work on"),
        ("twist table floppy --force", "--export"),
        ("twist table floppy --key key", "--hosts"),
    ] {
        let message = refusal(cubarium(words));
        assert!(message.contains(cause), "{words}: {message}");
    }
    let (_, work) = complaint("stack solve instant-insanity --stats --json --quiet");
    assert!(work.contains("147,456 towers"), "{work}");
}

#[test]
fn no_title_makes_a_table_of_cubes_another_kind_of_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let table = include_str!("../../../../fixtures/stack/quoted-comma.csv");
    for title in ["Move these cubes", "{draft}", "<untitled>"] {
        for words in ["stack count -", "show -"] {
            let result = lines(typing(words, &format!("{title}\n{table}"), folder.path()));
            assert_eq!(result[0]["colours"], 4, "{title}");
        }
    }
}
