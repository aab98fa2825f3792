//! Counting, converting, and what every command has in common.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use insta_cmd::assert_cmd_snapshot;
use serde_json::{Value, json};

use crate::{cubarium, lines, object};

const T_HELD: &str = "T=0,0,0/1,0,0/2,0,0/1,1,0";

#[test]
fn json_has_the_fixed_keys_and_the_known_counts() {
    assert_eq!(
        object("stack count Instant_Insanity"),
        json!({"solutions": 1, "raw": 8, "colours": 4})
    );
    assert_eq!(
        object("stack count stack/five-ways.txt"),
        json!({"solutions": 5, "raw": 40, "colours": 4})
    );
    assert_eq!(
        object("pack count diabolical"),
        json!({"solutions": 13, "up_to_rotation": 26, "raw": 624})
    );
    assert_eq!(
        object("pack count --pieces pentominoes --box 3x20"),
        json!({"solutions": 2, "up_to_rotation": 2, "raw": 8})
    );
    assert_eq!(
        object("pack enumerate 6"),
        json!({"size": 6, "fixed": 3481, "up_to_rotation": 166, "free": 112})
    );
    assert_eq!(
        object("twist table floppy"),
        json!({"depths": [1, 4, 10, 24, 53, 64, 31, 4, 1], "total": 192, "complete": true})
    );
    assert_eq!(
        object("twist|solve|pocket-cube|R U2 F'"),
        json!({"solution": "F U2 R'", "length": 3})
    );
    assert_eq!(object("twist info twist/pocket-cube.tws")["group_order"], "3674160");
    assert_eq!(object("cover pack/queens.dlx"), json!({"solutions": 2}));
    assert_eq!(
        [
            lines(cubarium("pack solve soma --all")).len(),
            lines(cubarium("stack solve stack/five-ways.txt --all")).len()
        ],
        [240, 5]
    );
}

#[test]
fn domino_tilings_are_counted_without_being_visited() {
    // OEIS A004003, and A099390 for the strip, whose count is past 64 bits.
    let square = object("pack count --pieces dominoes --box 10x10 --stats");
    assert_eq!(
        (&square["raw"], &square["solutions"], &square["stats"]["engine"]),
        (&json!(258_584_046_368u64), &json!(32_324_350_352u64), &json!("sweep"))
    );
    let strip = cubarium("pack count --pieces dominoes --box 2x100 --json").output().unwrap();
    assert!(String::from_utf8(strip.stdout).unwrap().ends_with("\"raw\":573147844013817084101}\n"));
}

#[test]
fn explain_finds_what_is_known_of_soma() {
    let column = |report: &Value, key: &str| {
        report["pieces"]
            .as_array()
            .unwrap()
            .iter()
            .map(|piece| piece[key].as_u64().unwrap())
            .collect::<Vec<_>>()
    };
    let whole = object("pack explain soma");
    assert_eq!(column(&whole, "placements"), [144, 144, 72, 72, 96, 96, 64]);
    let [pose] = &whole["pieces"][2]["poses"].as_array().unwrap()[..] else {
        panic!("T lies in one way")
    };
    assert_eq!(
        pose["where"],
        "on a face, along an edge, covering 2 corners, 1 edge cell and 1 face centre"
    );

    let held = object(&format!("pack explain soma --place {T_HELD}"));
    assert_eq!(column(&held, "placements"), [103, 88, 45, 62, 62, 42]);
    assert_eq!([column(&held, "up_to_symmetry")[1], column(&held, "in_a_corner")[1]], [47, 28]);
}

#[test]
fn explain_finds_what_is_known_of_the_diabolical_cube() {
    let report = object("pack explain diabolical");
    let poses = report["pieces"][5]["poses"].as_array().unwrap().iter();
    let poses: Vec<_> = poses
        .map(|pose| {
            (
                pose["where"].as_str().unwrap().split(',').next().unwrap(),
                &pose["packings"],
                &pose["solutions"],
            )
        })
        .collect();
    assert_eq!(
        poses,
        [("on a face", &json!(9), &json!(9)), ("in the middle layer", &json!(8), &json!(4))]
    );
    for (index, strategy, nodes) in [
        (0, "as-listed", 2_567_406),
        (2, "hardest-first", 19_464),
        (2, "7-6-5-4-3-2", 19_464),
        (3, "4,6,7,5,3,2", 17_988),
    ] {
        assert_eq!(report["orders"][index]["partial_packings"], nodes);
        let count = object(&format!("pack count diabolical --stats --strategy {strategy}"));
        assert_eq!((&count["stats"]["nodes"], &count["solutions"]), (&json!(nodes), &json!(13)));
    }
}

#[test]
fn lists_do_not_depend_on_threads_or_vectors() {
    let first = lines(cubarium("pack solve pentominoes-5x12 --all --threads 1"));
    for (threads, path) in [(2, "avx2"), (5, "avx512")] {
        let mut command =
            cubarium(&format!("pack solve pentominoes-5x12 --all --threads {threads}"));
        command.env("CUBARIUM_SIMD", path);
        assert!(lines(command) == first);
    }
    assert!(
        first.len() == 1010
            && lines(cubarium("pack solve pentominoes-5x12 --limit 7")) == first[..7]
    );
    assert_eq!(object("pack solve soma --seed 1"), object("pack solve soma --seed 1"));
    assert_ne!(object("pack solve soma --seed 1"), object("pack solve soma --seed 2"));
}

#[test]
fn following_hints_finishes_the_puzzle() {
    let mut words = "pack solve steinhaus --hint".to_owned();
    for _ in 0..6 {
        let piece = &object(&words)["pieces"][0];
        words += &format!(" --place {}={}", piece["name"].as_str().unwrap(), piece["cells"]);
    }
    assert_eq!(object(&words), json!({"pieces": []}));
}

#[test]
fn sets_with_one_solution_are_written_as_puzzles() {
    let folder = tempfile::tempdir().unwrap();
    let sets = lines(cubarium(&format!(
        "pack|count|--pieces|pentominoes|--box|3x5|--unique|--output|{}",
        folder.path().display()
    )));
    let files: Vec<_> =
        std::fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(sets.len() == 7 && files.len() == 7);
    assert!(
        files
            .iter()
            .all(|file| object(&format!("pack|count|{}", file.display()))["solutions"] == 1)
    );
}

#[test]
fn converted_files_give_the_same_answers_and_never_replace_their_input() {
    let folder = tempfile::tempdir().unwrap();
    let converted = |puzzle: &str, name: &str| {
        let path = folder.path().join(name).display().to_string();
        assert_eq!(object(&format!("convert|{puzzle}|{path}"))["written"], path);
        path
    };
    for name in ["a.xmpuzzle", "a.def", "a.toml", "a.txt"] {
        assert_eq!(object(&format!("pack|count|{}", converted("soma", name)))["solutions"], 240);
    }
    assert_eq!(
        object(&format!("cover|{}", converted("slothouber-graatsma", "a.dlx")))["solutions"],
        8
    );
    let tws = converted("2x2x3", "b.tws");
    assert_eq!(object(&format!("twist|table|{tws}"))["total"], 241_920);
    assert_eq!(cubarium(&format!("convert|{tws}|{tws}")).output().unwrap().status.code(), Some(2));
}

#[test]
fn a_closed_pipe_ends_a_list_quietly() {
    let mut child = cubarium("pack solve --pieces dominoes --box 12x12 --all --json")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    assert!(
        BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap()
            .starts_with("{\"pieces\"")
    );
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[cfg(unix)]
#[test]
fn an_interrupted_search_exits_with_130() {
    let mut child = cubarium("pack solve --pieces dominoes --box 12x12 --all --json")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    output.next();
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    assert!(output.all(|line| line.unwrap().ends_with("]}]}")));
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn drawings_and_reports() {
    for (name, words) in [
        ("list", "list"),
        ("stack_solve", "stack solve instant-insanity --stats"),
        ("stack_show", "show instant-insanity"),
        ("pack_solve", "pack solve diabolical"),
        ("pack_show", "show soma"),
        ("pack_explain", "pack explain diabolical"),
        ("pack_by_pieces", "pack count --pieces tetrominoes --box 4x2 --copies 0..2 --by-pieces"),
        ("twist_table", "twist table slim-tower --stats --farthest 2"),
        ("twist_info", "twist info twist/pocket-cube-six-faces.tws --memory 1G"),
        ("twist_show", "show pyramorphix"),
        ("twist_source", "show twist/floppy.tws --source"),
    ] {
        assert_cmd_snapshot!(name, crate::for_snapshot(words));
    }
}

#[test]
fn bad_input_and_nothing_found() {
    for (name, words, input) in [
        ("face_missing", "stack count -", "G\nBG\nR\nW\n"),
        (
            "empty_piece",
            "pack count -",
            "[target]\nbox = [2, 2]\n\n[[piece]]\nname = \"\\u001b[2J\"\ncells = []\n",
        ),
        ("no_permutation", "twist table -", "Set A 3 1\nSolved\nEnd\nMove M\nA\n1 1 2\nEnd\n"),
        ("near_miss", "pack count diabolicle", ""),
        ("wrong_family", "twist table soma", ""),
        ("too_large", "twist table rubiks-cube --memory 1G", ""),
        ("bad_scramble_in_a_file", "twist solve floppy --scrambles - --json", "R F\nR U\nL\n"),
        ("parity", "pack solve --pieces dominoes --target -", ".###\n####\n####\n###.\n"),
        ("volume", "pack count --pieces soma --box 2x2x7 --json", ""),
        ("dead_end", "pack solve soma --hint --place T=0,0,1/1,0,1/2,0,1/1,1,1", ""),
        ("format_cannot_hold", "convert bicube --to tws", ""),
    ] {
        assert_cmd_snapshot!(name, crate::for_snapshot(words).pass_stdin(input));
    }
}
