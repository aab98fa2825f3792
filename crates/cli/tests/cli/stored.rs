//! Files that the first release of each form wrote, which every later one must open. They are never made anew.

use std::fs;
use std::path::{Path, PathBuf};

use cubarium_files::Seal;
use serde_json::json;

use crate::cluster::{Site, ending};
use crate::{cubarium, lines, object, printed};

const CORNERS: &str = "twist table rubiks-cube --ignore edges --ignore-twist corners";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/stored").join(name)
}

#[test]
fn checkpoints_go_on_to_the_unbroken_result() {
    let folder = tempfile::tempdir().unwrap();
    // A count that takes up its state ends by writing its result in that state's place.
    for (name, words, is_rewritten) in [
        ("count", "pack count pentominoes-6x10", true),
        ("sweep", "pack count --pieces dominoes --box 4x20", true),
        ("sets", "pack count --pieces pentominoes --box 4x5 --by-pieces", true),
        ("at-most", "pack count pentominoes-5x12 --at-most 900", true),
        ("survey", "pack apart soma --list --limit 5", true),
        ("survey-end", "pack apart diabolical --list", true),
        ("counted", "pack count soma", false),
        ("rows", &format!("{CORNERS} --farthest 2"), false),
        ("hashed", "twist table bicube --max-depth 4 --farthest 2", false),
        ("depths", "twist table slim-tower", false),
        ("symmetric-rows", &format!("{CORNERS} --classes --farthest 2"), false),
        ("symmetric-hashed", "twist table rubiks-cube --max-depth 3 --classes --farthest 2", false),
        ("classes", "twist table slim-tower --classes", false),
    ] {
        let (bytes, copy) =
            (fs::read(fixture(&format!("{name}.ckpt"))).unwrap(), folder.path().join(name));
        fs::write(&copy, &bytes).unwrap();
        let mut command = cubarium(&format!("{words} --checkpoint-every 9999 --checkpoint"));
        command.arg(&copy);
        assert_eq!(lines(command), lines(cubarium(words)), "{name}");
        assert_eq!(fs::read(&copy).unwrap() != bytes, is_rewritten, "{name}");
    }
}

#[test]
fn the_checkpoints_of_a_cluster_go_on() {
    let site = Site::new(2);
    for number in [1, 2] {
        let own = site.checkpoint(number);
        fs::copy(fixture(&format!("process-{number}.ckpt.twin")), own.with_extension("twin"))
            .unwrap();
        fs::copy(fixture(&format!("process-{number}.ckpt")), own).unwrap();
    }
    for (status, table, notes) in site.start(CORNERS).into_iter().map(ending) {
        assert_eq!((status, table), (Some(0), printed(cubarium(CORNERS))), "{notes}");
        assert!(notes.contains("went on from depth 6"), "{notes}");
    }
}

#[test]
fn shards_merge() {
    assert_eq!(
        object("merge stored/count.json"),
        json!({"solutions": 240, "up_to_rotation": 480, "raw": 11520})
    );
    assert_eq!(
        lines(cubarium("merge stored/sets.json")),
        lines(cubarium("pack count --pieces pentominoes --box 3x5 --unique"))
    );
    assert_eq!(
        lines(cubarium("merge stored/survey.json")),
        lines(cubarium("pack apart diabolical --list --limit 3"))
    );
}

#[test]
fn saved_tables_solve() {
    for (name, solve, length) in [
        ("ranked", "floppy|R2 F2 L2 B2 R2", 5),
        ("sorted", "bicube|R U2 F", 3),
        ("symmetric-rows", "rubiks-cube|R U F2 L|--ignore|edges|--ignore-twist|corners", 4),
        ("symmetric-sorted", "rubiks-cube|R U2 F", 3),
        ("glued", "stored/glued.toml|U R2 U'|--ignore|DBL,DLF,DFR,DRB", 3),
    ] {
        let words = format!("twist|solve|{solve}");
        assert_eq!(object(&format!("{words}|--table|stored/{name}.table"))["length"], length);
        assert_eq!(object(&words)["length"], length);
    }
}

/// A later release may build its own table instead, but must not be misled by this one.
#[test]
fn a_cached_pruning_table_is_listed_and_changes_no_solution() {
    let folder = tempfile::tempdir().unwrap();
    let entry = fs::read_dir(fixture("cache")).unwrap().next().unwrap().unwrap();
    assert!(Seal::new("cache", 1).open(&entry.path()).is_ok());
    fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    let with_cache = |words: &str| {
        let mut command = cubarium(words);
        command.env("CUBARIUM_CACHE", folder.path());
        lines(command)
    };
    assert_eq!(with_cache("cache")[0]["label"], "Pocket Cube: a pruning table of 77490 entries");
    let solve = "twist|solve|pocket-cube|R U F' R2 U' F R U2 F|--memory|300K";
    assert_eq!(with_cache(solve), [object(&format!("{solve}|--no-cache"))]);
}
