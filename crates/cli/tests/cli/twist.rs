//! Putting tables to work: saving, exporting, solving, finding and judging.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use insta_cmd::assert_cmd_snapshot;
use serde_json::json;

use crate::{complaint, cubarium, lines, object};

#[test]
fn a_saved_table_is_small_and_serves_only_its_own_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pocket.table");
    let shown = path.display();
    assert_eq!(object(&format!("twist|table|pocket-cube|--save|{shown}"))["total"], 3_674_160);
    let whole = fs::read(&path).unwrap();
    assert!(whole.len() < 3_674_160 / 4 + 1000);
    assert_eq!(object(&format!("twist|solve|pocket-cube|D L2 y R'|--table|{shown}"))["length"], 3);
    for other in ["skewb|R", "pocket-cube|R|--metric|qtm", "pocket-cube|R|--ignore-twist|corners"] {
        let (status, message) = complaint(&format!("twist|solve|{other}|--table|{shown}"));
        assert!(
            status == 2 && message.contains("pocket.table: this table is of Pocket Cube"),
            "{message}"
        );
    }
    fs::write(&path, &whole[..whole.len() - 1]).unwrap();
    let (status, message) = complaint(&format!("twist|solve|pocket-cube|R|--table|{shown}"));
    assert!(status == 2 && message.contains("pocket.table: this table is damaged"), "{message}");
}

#[test]
fn classes_are_the_published_ones() {
    let classes =
        |words: &str| object(&format!("twist table {words} --classes"))["classes"].clone();
    // The first is OEIS A080638.
    assert_eq!(classes("rubiks-cube --max-depth 6"), json!([1, 2, 9, 75, 934, 12077, 159_131]));
    assert_eq!(
        classes("twist/cube3.tws --max-depth 7 --metric qtm"),
        json!([1, 1, 5, 25, 219, 1978, 18395, 171_529])
    );
    // No mirror keeps clockwise turns, which leaves the 24 rotations.
    let one_way = object("twist table rubiks-cube --metric clockwise --max-depth 2 --classes");
    assert_eq!((&one_way["classes"], &one_way["symmetries"]), (&json!([1, 1, 3]), &json!(24)));
    let (status, message) =
        complaint("twist table twist/pocket-cube-six-faces.tws --up-to-rotation --classes");
    assert!(status == 2 && message.contains("together with rotations"), "{message}");
}

#[test]
fn a_table_under_symmetries_is_saved_by_its_classes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("corners.table");
    let shown = path.display();
    let table =
        object(&format!("twist|table|twist/corners.tws|--save|{shown}|--farthest|3|--stats"));
    assert_eq!(
        (&table["total"], &table["stats"]["engine"]),
        (&json!(88_179_840), &json!("symmetric rows"))
    );
    assert!(fs::metadata(&path).unwrap().len() < 88_179_840 / 4 / 30);
    for scramble in table["farthest"].as_array().unwrap().iter().map(|own| own.as_str().unwrap()) {
        assert_eq!(
            object(&format!("twist|solve|twist/corners.tws|{scramble}|--table|{shown}"))["length"],
            11
        );
    }
}

#[test]
fn prepared_tables_fit_the_memory_and_need_a_cache() {
    let bytes = object("twist prepare rubiks-cube --memory 16M")["bytes"].as_u64().unwrap();
    assert!((8 << 20..16 << 20).contains(&bytes), "{bytes}");
    assert_eq!(object("twist prepare floppy"), json!({"bytes": 0}));
    let (status, message) = complaint("twist prepare rubiks-cube --no-cache");
    assert!(status == 2 && message.contains("without a cache"), "{message}");
}

#[test]
fn a_slow_table_is_cached_and_a_damaged_entry_is_built_again() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| {
        let mut command = cubarium(words);
        command.env("CUBARIUM_CACHE", folder.path());
        lines(command)
    };
    let solved = [json!({"solution": "F R", "length": 2})];
    let entry = crate::files::cache_floppy(folder.path());
    assert_eq!(run("cache")[0]["label"], "Floppy: all 192 positions");
    // An entry is dated when it is used.
    let is_used = || {
        let file = fs::File::options().append(true).open(&entry).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
        assert_eq!(run("twist|solve|floppy|R F"), solved);
        file.metadata().unwrap().modified().unwrap() > std::time::UNIX_EPOCH
    };
    assert!(is_used());
    let whole = fs::read(&entry).unwrap();
    fs::write(&entry, &whole[..whole.len() - 1]).unwrap();
    assert!(!is_used());
    assert!(fs::read(crate::files::cache_floppy(folder.path())).unwrap() == whole);
    run("cache clear");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_batch_is_answered_line_by_line() {
    let mut child = cubarium("twist solve floppy --scrambles - --json")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (scramble, length) in [("R F", "2"), ("Q", "null"), ("L", "1")] {
        writeln!(input, "{scramble}").unwrap();
        assert!(output.next().unwrap().unwrap().contains(&format!("\"length\":{length}")));
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn the_cube_is_solved_optimally_or_at_once() {
    // Every position of the cube needs at most 20 moves; the T-permutation needs 11.
    assert_eq!(
        object("twist|solve|rubiks-cube|R U R' U' R' F R2 U' R' U' R U R' F'")["length"],
        11
    );
    for drawn in lines(cubarium("twist scramble rubiks-cube --seed 7 -n 3")) {
        let scramble = drawn["scramble"].as_str().unwrap();
        let fast = object(&format!(
            "twist|solve|rubiks-cube|--fast|--position|{}",
            drawn["position"].as_str().unwrap()
        ));
        assert!(fast["length"].as_u64().unwrap() <= 24 && fast["optimal"] == false);
        assert_eq!(
            object(&format!(
                "twist|solve|rubiks-cube|{scramble} {}",
                fast["solution"].as_str().unwrap()
            ))["length"],
            0
        );
    }
}

#[test]
fn the_bicube_has_2520_positions_in_its_home_shape() {
    assert_eq!(object("twist query bicube --shape home --count")["total"], 2520);
}

#[test]
fn the_built_in_methods_have_their_known_values() {
    for (method, cases, worst) in [
        ("floppy-two-step", &[16, 12][..], &[4, 6][..]),
        ("slim-tower-three-step", &[6, 1680, 24], &[3, 9, 12]),
        ("twist/slim-tower-improved.toml", &[6, 70, 576], &[3, 6, 12]),
        ("thistlethwaite", &[2048, 1_082_565, 29_400, 663_552], &[7, 10, 13, 15]),
    ] {
        let verdict = object(&format!("twist method {method}"));
        let column = |key: &str| {
            verdict["stages"]
                .as_array()
                .unwrap()
                .iter()
                .map(|stage| stage[key].as_u64().unwrap())
                .collect::<Vec<_>>()
        };
        assert_eq!((&column("cases")[..], &column("worst")[..]), (cases, worst));
        assert_eq!(
            (&verdict["worst"], &verdict["finishes"]),
            (&json!(worst.iter().sum::<u64>()), &json!(true))
        );
    }
}

#[test]
fn reports() {
    for (name, words) in [
        (
            "stickers",
            "twist|solve|pocket-cube|--stickers|U: wgwg R: rrrr F: gygy D: ybyb L: oooo B: wbwb",
        ),
        ("twisted_corner", "twist|solve|pocket-cube|--stickers|wwwg wrrr grgg yyyy oooo bbbb"),
        ("colour_too_often", "twist|solve|pocket-cube|--stickers|wwwg rrrr gggg yyyy oooo bbbb"),
        ("swapped_and_flipped", "twist|solve|rubiks-cube|--position|(UF UB) (UR+)"),
        (
            "by_method",
            "twist|solve|slim-tower|U R2 D' F2 U2 R2 y L2|--method|slim-tower-three-step",
        ),
        ("all_solutions", "twist|solve|floppy|(R F)3|--slack|2"),
        ("query", "twist query floppy --solved corners --match solution=^F --depth 1..7"),
        ("scramble", "twist scramble slim-tower --seed 1 -n 2 --min-depth 14"),
        ("find", "twist|find|pocket-cube|--change-twist|URF,UFL|--cost|F=2|--limit|3"),
        ("sheet", "twist find slim-tower --sheet --change U* --layer U"),
        ("discover", "twist find floppy --discover"),
        ("missed_cases", "twist method twist/pocket-cube-beginner.toml --missed 2"),
    ] {
        assert_cmd_snapshot!(name, crate::for_snapshot(words));
    }
}
