//! A cuber's daily work: steps, skeletons, training scrambles and algorithm sets.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{complaint, cubarium, lines, object, printed, refusal};

const SCRAMBLE: &str = "R' U' F D2 L2 F R2 U2 R2 B D2 L B2 D' B2 L' R' B D2 B U2 L U2 R' U' F";

fn text<'a>(line: &'a Value, key: &str) -> &'a str {
    line[key].as_str().unwrap_or_default()
}

/// Whether some moves leave a puzzle solved, as far as these flags care.
fn is_solved(puzzle: &str, moves: &str, flags: &str) -> bool {
    complaint(&format!("twist|solve|{puzzle}|{moves}|--max-depth|0{flags}")).0 == 0
}

/// A sheet's cases, without their algorithms.
fn cases(puzzle: &str, flags: &str) -> Vec<Value> {
    let words = format!("twist find {puzzle} --sheet --json --max-depth 0 {flags}");
    let output = String::from_utf8(cubarium(&words).output().unwrap().stdout).unwrap();
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn group_sizes(cases: &[Value]) -> Vec<(&str, usize)> {
    let mut sizes = BTreeMap::new();
    cases.iter().for_each(|case| *sizes.entry(text(case, "group")).or_default() += 1);
    sizes.into_iter().collect()
}

#[test]
fn algorithm_sets_have_their_published_sizes() {
    let count = |flags: &str| cases("3x3x3", &format!("--layer U {flags}")).len();
    assert_eq!(count("--change U* --ignore-place U*"), 57, "OLL");
    assert_eq!(count("--change-place U*"), 21, "PLL");
    assert_eq!(count("--change DFR,FR --ignore U*"), 41, "F2L");
    assert_eq!(count("--change edges:U*"), 29, "ELL");
}

#[test]
fn the_corner_sets_have_42_cases_with_the_two_that_only_swap() {
    // The 648 positions of four corners fall into 43 classes under turns of U before and after. Lists
    // of 42 leave out the solved one, as a sheet does; lists of 40 also leave out the two swaps.
    let shapes = [("Antisune", 6), ("H", 4), ("L", 6), ("Pi", 6), ("Sune", 6), ("T", 6), ("U", 6)];
    for (set, puzzle, flags) in [
        ("COLL", "3x3x3", "--change corners:U* --ignore-place edges:U*"),
        ("CMLL", "3x3x3", "--change corners:U* --ignore edges:U*,DF,DB,U,D,F,B"),
        ("CLL", "2x2x2", "--change U*"),
    ] {
        let all = cases(puzzle, &format!("{flags} --layer U --group-by twists"));
        assert_eq!(all.len(), 42, "{set}");
        assert_eq!(group_sizes(&all), [&shapes[..], &[("twists solved", 2)]].concat(), "{set}");
        let positions: u64 = all.iter().map(|case| case["positions"].as_u64().unwrap()).sum();
        assert_eq!(positions, 648 - 4, "{set}");
    }
}

#[test]
fn zbll_has_493_cases_with_the_21_of_pll() {
    // Lists of 472 leave out PLL, and those of 494 count the solved case.
    let all =
        cases("3x3x3", "--change corners:U* --change-place edges:U* --layer U --group-by twists");
    assert_eq!(all.len(), 493);
    let shapes =
        [("Antisune", 72), ("H", 40), ("L", 72), ("Pi", 72), ("Sune", 72), ("T", 72), ("U", 72)];
    assert_eq!(group_sizes(&all), [&shapes[..], &[("twists solved", 21)]].concat());
    assert!(
        all.iter()
            .all(|case| text(case, "name").ends_with("perm") == (case["group"] == "twists solved"))
    );
}

#[test]
fn two_layers_give_pbl_and_eg() {
    // Each layer is solved or has one of two swaps. Lists of 5 turn the cube over for 3 of the 8.
    assert_eq!(cases("2x2x2", "--change-place U* --change-place D* --layer U,D").len(), 8);
    let eg = cases("2x2x2", "--change U* --change-place D* --layer U --layer D --group-by D*");
    let mut sizes: Vec<usize> = group_sizes(&eg).into_iter().map(|(_, size)| size).collect();
    sizes.sort_unstable();
    assert_eq!((eg.len(), sizes), (128, vec![42, 43, 43]));
}

#[test]
fn cases_have_the_names_of_their_well_known_algorithms() {
    let oll = cases("3x3x3", "--change U* --ignore-place U* --layer U");
    let pll = cases("3x3x3", "--change-place U* --layer U");
    let names = BTreeMap::from_iter(oll.iter().chain(&pll).map(|case| (text(case, "name"), case)));
    assert_eq!((names.len(), names.contains_key("")), (57 + 21, false));
    for (name, step, algorithm) in [
        ("OLL 27", "oll", "R U R' U R U2 R'"),
        ("OLL 45", "oll", "F R U R' U' F'"),
        ("OLL 7", "oll", "r U R' U R U2 r'"),
        ("T", "pll", "R U R' U' R' F R2 U' R' U' R U R' F'"),
        ("Ua perm", "pll", "M2 U M U2 M' U M2"),
    ] {
        let drawn = object(&format!("twist|scramble|3x3x3|--step|{step}|--case|{name}|--seed|1"));
        let goal =
            if step == "oll" { "|--ignore-place|U*" } else { "|--goal|U|--goal|U2|--goal|U'" };
        let solves = |turn: &&str| {
            is_solved("3x3x3", &format!("{} {turn} {algorithm}", text(&drawn, "scramble")), goal)
        };
        assert!(["", "U", "U2", "U'"].iter().any(solves), "{name}");
    }
}

#[test]
fn every_algorithm_of_a_case_solves_the_one_position_that_is_shown() {
    let flags =
        "--change-place U* --change-place D* --layer U,D --limit 3 --slack 1 --cost F=2,U2=1.5";
    let rows = lines(cubarium(&format!("twist find 2x2x2 --sheet {flags}")));
    assert!(rows.len() > 16 && rows.iter().any(|row| row["before"].is_string()));
    for case in rows.chunk_by(|_, next| next["rank"] != 1) {
        assert!(case.len() <= 3 && case.is_sorted_by_key(|row| row["cost"].as_f64()));
        for row in case {
            let moves = ["before", "algorithm", "after"].map(|key| text(row, key)).join(" ");
            let words =
                format!("twist|solve|2x2x2|--position|{}|--skeleton|{moves}", text(row, "case"));
            assert_eq!(object(&words)["length"], 0, "{row}");
            assert!(!text(row, "algorithm").starts_with('U'), "{row}");
        }
    }
}

#[test]
fn a_sheet_keeps_its_groups_and_a_users_names_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    let names = folder.path().join("names.toml");
    let set = "[[set]]\nlayers = ['U']\nignore_place = ['U*']\n";
    std::fs::write(&names, format!("{set}algorithms = {{ '=<b>' = \"R U R' U R U2 R'\" }}"))
        .unwrap();
    for (ending, name) in [("csv", "'=<b>,"), ("svg", "=&lt;b&gt;"), ("html", "=&lt;b&gt;")] {
        let path = folder.path().join(format!("cll.{ending}"));
        let flags = "--sheet|--change|U*|--layer|U|--group-by|twists|--limit|2";
        printed(cubarium(&format!(
            "twist|find|2x2x2|{flags}|--names|{}|-o|{}",
            names.display(),
            path.display()
        )));
        let written = std::fs::read_to_string(path).unwrap();
        assert!(written.contains(name) && !written.contains("Sune"), "{ending}");
    }
    std::fs::write(&names, format!("{set}algorithms = {{ Nothing = '' }}")).unwrap();
    let words = format!("twist|find|2x2x2|--sheet|--change|U*|--names|{}", names.display());
    assert!(refusal(cubarium(&words)).contains("solves no case"));
}

#[test]
fn a_skeleton_is_continued_step_by_step_to_a_solution() {
    let mut last = Value::Null;
    for (step, niss) in
        [("eo", "both"), ("dr-eo", "inverse"), ("htr", "either"), ("dr-finish", "normal")]
    {
        let skeleton = text(&last, "skeleton");
        let next = object(&format!(
            "twist|solve|3x3x3|{SCRAMBLE}|--step|{step}|--niss|{niss}|--skeleton|{skeleton}"
        ));
        let typed =
            object(&format!("twist|solve|3x3x3|{SCRAMBLE} {skeleton}|--step|{step}|--niss|{niss}"));
        assert_eq!((&next["solution"], &next["from_scratch"]), (&typed["solution"], &Value::Null));
        assert_eq!(next["finished"], step == "dr-finish");
        last = next;
    }
    let solution = text(&last, "skeleton");
    assert_eq!(last["total"], solution.split(' ').count());
    assert!(is_solved("3x3x3", &format!("{SCRAMBLE} {solution}"), ""));
}

#[test]
fn a_finished_skeleton_solves_the_scramble_whatever_turns_the_puzzle() {
    for (puzzle, scramble, skeleton) in [
        ("3x3x3", "R U F D", "D2 // (a comment)\n(R2)"),
        ("3x3x3", "R U x F", "Rw (L D)"),
        ("pyraminx", "R U l B' u", "u (l L)"),
        ("2x2x2", "L U B", "D (R F) (2 moves)"),
    ] {
        for niss in ["normal", "inverse"] {
            let line = object(&format!(
                "twist|solve|{puzzle}|{scramble}|--niss|{niss}|--skeleton|{skeleton}"
            ));
            assert_eq!(line["finished"], true);
            assert!(
                is_solved(puzzle, &format!("{scramble} {}", text(&line, "skeleton")), ""),
                "{line}"
            );
        }
    }
    let cancelled = object("twist|solve|3x3x3|R U|--skeleton|U");
    assert_eq!((text(&cancelled, "skeleton"), &cancelled["total"]), ("U' R'", &2.into()));
}

#[test]
fn brackets_in_a_file_of_scrambles_are_on_the_inverse_when_asked() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "R U (R)\n").unwrap();
    let solved = |flags: &str| {
        object(&format!("twist|solve|3x3x3|--scrambles|{}{flags}", file.path().display()))
    };
    assert_eq!(solved("")["solution"], "R' U' R'");
    assert_eq!(solved("|--niss|normal")["solution"], "U'");
}

#[test]
fn training_scrambles_make_what_was_asked_for() {
    let drawn = |flags: &str| lines(cubarium(&format!("twist scramble {flags} -n 3 --seed 4")));
    let crosses = drawn("3x3x3 --step cross --on D --length 5");
    assert_eq!(crosses, drawn("3x3x3 --step cross --on D --length 5 --threads 1"));
    for line in &crosses {
        let words = format!(
            "twist|solve|3x3x3|{}|--ignore|corners,edges:U*,FR,FL,BR,BL",
            text(line, "scramble")
        );
        assert_eq!(object(&words)["length"], 5);
    }
    for line in drawn("3x3x3 --step last-layer") {
        let scramble = text(&line, "scramble");
        assert!(is_solved("3x3x3", scramble, "|--ignore|U*") && !is_solved("3x3x3", scramble, ""));
    }
}

#[test]
fn what_cannot_take_effect_is_refused() {
    let cross = "????w??y? ????r??r? ?g??g???? ???yyy?y? ????o??o? ????b??b?";
    assert_eq!(
        object(&format!("twist|solve|3x3x3|--stickers|{cross}|--step|cross"))["solution"],
        "F2"
    );
    for (words, cause) in [
        (&format!("solve|3x3x3|--stickers|{cross}|--step|eo")[..], "blank matter"),
        (&format!("solve|3x3x3|--stickers|{cross}|--ignore|corners"), "blank matter"),
        (&format!("solve|3x3x3|--stickers|{cross}|--niss|inverse"), "every sticker"),
        ("solve 3x3x3 R --step crss", "did you mean `cross`"),
        ("solve 3x3x3 R --step eo --on Q", "it has FB, RL, UD"),
        ("solve 3x3x3 R --on D", "--step"),
        ("solve 3x3x3 R --step eo --fast", "cannot be used with"),
        ("solve 3x3x3 R --step eo --ignore corners", "cannot be used with"),
        ("solve 3x3x3 R --niss both", "only a step"),
        ("solve 3x3x3 R x --step eo --niss both --moves R,U,F", "leaves the puzzle turned"),
        ("solve 4x4x4 R --niss inverse", "no inverse"),
        ("solve 4x4x4 R --skeleton (U)", "no inverse"),
        ("solve 2x2x2 R --step dr --niss both", "fixed centres"),
        ("scramble 3x3x3 --step pll --case Sune", "names no case"),
        ("scramble 3x3x3 --step pll --case R", "no case of the step"),
        ("scramble 3x3x3 --step pll --case T --layer R", "undoes the stages"),
        ("find 2x2x2 --sheet --change U* --layer U,R", "no layers"),
        ("find 2x2x2 --sheet --change U* --group-by D*", "do not change"),
    ] {
        let separator = if words.contains('|') { '|' } else { ' ' };
        let said = refusal(cubarium(&format!("twist{separator}{words}")));
        assert!(said.contains(cause), "{words}: {said}");
    }
}

#[test]
fn flags_that_cannot_take_effect_are_refused_beside_any_others() {
    for (command, cause) in [
        ("twist scramble 3x3x3 --min-depth 3 --case T", "--step"),
        ("twist scramble 3x3x3 --ignore edges --length 2", "--step"),
        ("twist scramble 3x3x3 --step cross --length 2 --layer U", "--case"),
        ("twist solve 3x3x3 R --fast --on U", "--step"),
        ("twist solve 3x3x3 R --all --effort 2", "--fast"),
        ("twist find 2x2x2 R --layer U", "--sheet"),
        ("twist scramble 3x3x3 --step pll --moves R,U", "only with a length"),
        ("twist scramble 3x3x3 --step cross --length 0", "at least one move"),
        ("twist solve 3x3x3 R --fast --goal U", "one goal"),
    ] {
        let output = crate::cubarium(command).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && said.contains(cause), "{command}: {said}");
    }
}
