//! Results on packings where one feature meets another, and flags that must take effect.

use std::fs;

use serde_json::{Value, json};

use crate::{complaint, cubarium, lines, object, printed, refusal};

/// Runs `test` with the path of a file that has this text.
fn with_file<T>(text: &str, test: impl FnOnce(&str) -> T) -> T {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    test(file.path().to_str().unwrap())
}

fn names(line: &Value) -> String {
    line["pieces"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| one["name"].as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn assemblies_are_one_only_under_symmetries_of_the_box() {
    let both = json!({"assemblies": 2, "separable": 2, "levels": [[1], [1]]});
    assert_eq!(object("pack apart pack/tray.toml"), both);
    assert_eq!(object("pack count pack/tray.toml")["solutions"], 1);
    let unique = lines(cubarium("pack apart pack/chiral-box.toml --unique"));
    assert_eq!(unique.iter().map(names).collect::<Vec<_>>(), ["O L B 4", "O L B 13"]);
    // BurrTools finds the same, with the box as a piece.
    let whole = object("pack apart pack/chiral-box.toml");
    assert_eq!([&whole["assemblies"], &whole["separable"]], [448, 2]);
}

#[test]
fn progress_that_merged_assemblies_is_not_taken_for_theirs() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("tray.ckpt");
    fs::write(&copy, include_bytes!("../../../../fixtures/pack/released/tray.ckpt")).unwrap();
    let words = format!("pack|apart|pack/tray.toml|--checkpoint|{}", copy.display());
    assert_eq!([&object(&words)["assemblies"], &object(&words)["separable"]], [2, 2]);

    assert!(
        refusal(cubarium("merge pack/released/tray.json --json")).contains("run the shards again")
    );
    let shards = [1, 2]
        .map(|shard| printed(cubarium(&format!("pack apart pack/tray.toml --shard {shard}/2"))));
    assert_eq!(
        with_file(&shards.concat(), |file| object(&format!("merge|{file}")))["separable"],
        2
    );
}

#[test]
fn a_set_that_may_be_unique_is_not_passed_over() {
    let set = object("pack apart pack/knot.toml --unique --max-positions 1");
    assert_eq!([&set["separable"], &set["undecided"]], [0, 1]);
    let text = printed(cubarium("pack apart pack/knot.toml --unique --list --max-positions 1 -q"));
    assert!(text.contains("may come apart") && !text.contains("     1  level"), "{text}");
}

#[test]
fn figures_of_yass_count_as_there() {
    assert_eq!(object("pack count pack/cube-of-o.txt")["solutions"], 240);
    assert_eq!(object("pack count pack/preplaced-z.txt")["solutions"], 207);
}

#[test]
fn the_form_of_the_output_does_not_change_the_solution() {
    let plain = object("pack solve pack/locked-first.toml");
    let with_steps = object("pack solve pack/locked-first.toml --steps");
    assert_eq!((&plain["pieces"], &plain["verdict"]), (&with_steps["pieces"], &json!("apart")));
    let pieces = |words: &str| -> Vec<Value> {
        lines(cubarium(words)).iter().map(|line| line["pieces"].clone()).collect()
    };
    assert_eq!(
        pieces("pack solve pack/chiral-box.toml --all"),
        pieces("pack solve pack/chiral-box.toml --all --steps")
    );
}

/// The words of a row's drawing and of its key.
fn labels(pieces: &[(&str, &str)], length: usize) -> String {
    let pieces = pieces.iter().zip(1..).map(|((name, count), size)| {
        format!("[[piece]]\nname = '{name}'\ncount = {count}\nbox = [{size}, 1]\n")
    });
    let puzzle = format!("[target]\nbox = [{length}, 1]\n{}", pieces.collect::<String>());
    let text = with_file(&puzzle, |file| printed(cubarium(&format!("pack|solve|{file}"))));
    let mut lines = text.lines().skip(2).take_while(|line| !line.starts_with("To build"));
    let mut row: Vec<&str> = lines.next().unwrap().split_whitespace().collect();
    row.sort_unstable();
    row.dedup();
    row.join(" ") + &lines.collect::<String>()
}

#[test]
fn a_label_is_never_the_name_of_another_piece() {
    let text = printed(cubarium("pack solve pack/long-name.toml"));
    let row = text.lines().nth(2).unwrap();
    assert_eq!(["A", "B", "C"].map(|label| row.matches(label).count()), [3, 2, 1]);
    assert!(text.contains("\n C is little\n") && !text.contains("A is"), "{text}");

    assert_eq!(labels(&[("S3", "2"), ("S31", "1")], 4), "S3.1 S3.2 S31");
    assert_eq!(labels(&[("S3", "2"), ("S31", "0"), ("T", "1")], 5), "S3.1 S3.2 T");
    assert_eq!(labels(&[("7", "2"), ("1", "0")], 2), "71 72");
    assert_eq!(
        labels(&[("small", "2"), ("a", "1"), ("-", "1")], 7),
        "B1 B2 C a B1 to B2 are small C is -"
    );
}

#[test]
fn drawings_and_cut_lists_have_the_colours() {
    // The colours b and w have the numbers 11 and 32.
    let solution = printed(cubarium("pack solve pack/chequered-soma.toml"));
    assert_eq!(["(11)", "(32)"].map(|colour| solution.matches(colour).count()), [14, 13]);
    let list = object("show pack/chequered-soma.toml --cut-list");
    let sticks =
        json!([{"length": 1, "count": 14, "colour": 11}, {"length": 1, "count": 13, "colour": 32}]);
    assert_eq!(list["sticks"], sticks);
    assert!(
        printed(cubarium("show pack/chequered-soma.toml --cut-list"))
            .contains("14 sticks  1 cell, in colour 11")
    );
    assert_eq!(object("show pack/chequered-soma.toml")["colours"].as_array().unwrap().len(), 27);
}

#[test]
fn a_flag_that_can_have_no_effect_is_refused() {
    for (words, flag) in [
        ("pack count --pieces soma --box 3x3x3 --problem 5", "--problem"),
        ("pack count soma --max-holes 1", "--max-holes"),
        ("pack count soma --merge-equal", "--merge-equal"),
        ("pack count soma --unique --at-most 5", "--at-most"),
        ("pack count soma --by-pieces --stats", "--stats"),
        ("pack solve soma --hint --stats", "--stats"),
        ("pack solve soma --hint --steps", "--steps"),
        ("pack solve soma --all -o unwritten.stl", "--all"),
        ("pack solve soma --force -o unwritten.svg", "--force"),
        ("pack enumerate 4 --up-to shift", "--up-to"),
        ("pack enumerate 4 --list -o unwritten.toml", "--list"),
        ("pack enumerate --within pack/figures.txt", "--within"),
        ("show soma --stored", "--stored"),
        ("show soma --source --cell 19", "--cell"),
        ("show floppy --problem 1", "--problem"),
        ("show instant-insanity --bevel 1", "--bevel"),
        ("convert floppy --to tws --problem 1", "--problem"),
    ] {
        assert!(refusal(cubarium(words)).contains(flag), "{words}");
    }
}

#[test]
fn what_qualifies_a_result_is_in_it_even_if_quiet() {
    let reason = "the pieces have 27 cells, and the target takes 28";
    for command in ["count", "apart", "explain", "estimate"] {
        let words = format!("pack {command} --pieces soma --box 2x2x7 --quiet");
        assert_eq!(object(&words)["reason"], reason);
        assert!(printed(cubarium(&words)).contains(reason), "{command}");
    }
    assert!(complaint("pack solve --pieces soma --box 2x2x7 --quiet").1.contains(reason));
    assert_eq!(object("pack solve pack/knot.toml --hint -q")["needs_shifts"], true);
    let twins = format!(
        "merge_equal = false\n[target]\nbox = [2, 1]\n{}",
        "[[piece]]\nshape = '#'\n".repeat(2)
    );
    assert_eq!(
        with_file(&twins, |file| object(&format!("pack|count|{file}")))["equal_pieces_differ"],
        true
    );
    let cover = with_file("A B |X\nA B\nX\n", |file| object(&format!("cover|{file}|-q")));
    assert_eq!(cover, json!({"solutions": 1, "dropped_options": 1}));
}

#[test]
fn the_best_order_is_the_least_in_its_table() {
    let orders = object("pack explain pack/nine-pieces.toml")["orders"].clone();
    let work = [0, 1, 2, 3].map(|row| orders[row]["partial_packings"].as_u64().unwrap());
    assert!(work[1] > work[0] && work[0] > work[2], "{work:?}");
    assert_eq!((&orders[3]["strategy"], work[3]), (&json!("best"), work[2]));
}

#[test]
fn probes_that_meet_no_solution_give_no_range() {
    let words = "pack estimate --pieces one-sided-hexominoes --box 5x72";
    let estimate = object(words);
    assert_eq!(
        (&estimate["solutions"], &estimate["solutions_range"]),
        (&json!(null), &json!([0.0, null]))
    );
}

#[test]
fn a_search_keeps_within_its_memory_or_is_refused() {
    for (sides, dominoes) in [("60x60", 1800), ("2x2000", 2000)] {
        let words = format!(
            "pack solve --pieces dominoes --copies any --box {sides} --memory 20M --threads 64"
        );
        assert_eq!(object(&words)["pieces"].as_array().unwrap().len(), dominoes);
    }
    for words in [
        "pack count --pieces pentominoes --box 6x10 --memory 1M",
        "cover pack/queens.dlx --memory 1K",
    ] {
        assert!(refusal(cubarium(words)).contains("--memory"), "{words}");
    }
}

#[test]
fn every_flag_that_a_hint_advises_is_taken() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("painted.toml");
    let piece =
        |name: &str| format!("[[piece]]\nname = \"{name}\"\nshape = '##'\ncolours = 'rb'\n");
    let pieces = ["Ann's bar", "-b"].map(piece).concat();
    std::fs::write(&path, format!("[target]\nshape = '####'\n{pieces}")).unwrap();
    let mut words = ["pack", "solve", path.to_str().unwrap(), "--hint"].map(String::from).to_vec();
    for _ in 0..2 {
        let hint = crate::printed(crate::with_words(&words));
        words.extend(shlex::split(hint.split_once("after it, add ").unwrap().1).unwrap());
    }
    assert_eq!(crate::printed(crate::with_words(&words)), "The puzzle is done.\n");
}

#[test]
fn a_piece_that_the_target_has_placed_is_not_used_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("figure.txt");
    std::fs::write(&path, "ooo\nooo\nooo\n\n".repeat(2) + "zzo\nozz\nooo\n").unwrap();
    for words in ["--pieces|soma|--target", "soma|--target", "--pieces|soma"] {
        assert_eq!(object(&format!("pack|count|{words}|{}", path.display()))["solutions"], 207);
    }
}
