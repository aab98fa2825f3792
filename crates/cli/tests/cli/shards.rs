//! `--shard` and `merge`.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::{cubarium, printed, refusal};

/// What each of so many shards prints, on varying threads and vectors.
pub(crate) fn outputs(words: &str, count: usize) -> Vec<String> {
    let output = |number: usize| {
        let mut command =
            cubarium(&format!("{words} --shard {number}/{count} --threads {}", 1 + number % 2));
        command.env("CUBARIUM_SIMD", ["avx512", "avx2", "portable"][number % 3]);
        printed(command)
    };
    (1..=count).map(output).collect()
}

/// The command that merges files with these contents, which are called 1, 2…
pub(crate) fn merge(folder: &TempDir, words: &str, files: &[impl AsRef<[u8]>]) -> Command {
    let mut command = cubarium(words);
    for (contents, name) in files.iter().zip(1..) {
        fs::write(folder.path().join(name.to_string()), contents).unwrap();
        command.arg(name.to_string());
    }
    command.current_dir(folder.path());
    command
}

/// Merged shards must print what one run does, as text and as JSON.
pub(crate) fn check_merge(words: &str, count: usize) {
    let (folder, mut files) = (tempfile::tempdir().unwrap(), outputs(words, count));
    files.reverse();
    for form in ["", " --json"] {
        let merged = printed(merge(&folder, &format!("merge{form}"), &files));
        assert_eq!(merged, printed(cubarium(&format!("{words}{form}"))), "{words}");
    }
}

#[test]
fn merged_shards_print_what_one_run_does() {
    check_merge("pack count pentominoes-6x10 --stats", 5);
    check_merge("pack count soma", 1);
    check_merge("pack count soma --strategy hardest-first --stats", 3);
    check_merge("pack count --pieces dominoes --box 2x100", 2);
    check_merge("pack count --pieces tetracubes --box 2x2x4 --copies 0..2", 3);
    check_merge("pack count --pieces soma --box 2x2x7", 2);
    check_merge("pack count --pieces pentominoes --box 4x5 --by-pieces --at-most 2", 4);
    check_merge("pack count pack/figures.txt", 3);
}

#[test]
fn merged_surveys_list_and_store_what_one_run_does() {
    check_merge("pack apart soma --list", 3);
    check_merge("pack apart pack/knot.toml --min-level 2 --steps", 2);
    check_merge("pack apart pack/figures.txt --limit 3", 2);
    check_merge("pack apart --pieces pentominoes --box 3x5 --unique --list", 3);
    check_merge("pack apart --pieces tetracubes --box 2x2x3 --by-pieces", 2);

    let (folder, words) =
        (tempfile::tempdir().unwrap(), "pack apart diabolical --output whole.xmpuzzle");
    printed(merge(&folder, "merge --output merged.xmpuzzle", &outputs(words, 3)));
    let mut whole = cubarium(words);
    whole.current_dir(folder.path());
    printed(whole);
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    assert!(read("merged.xmpuzzle") == read("whole.xmpuzzle"));
    let counted = outputs("pack apart diabolical", 1);
    assert!(
        refusal(merge(&folder, "merge --output a.xmpuzzle", &counted)).contains("not kept them")
    );
}

#[test]
fn merge_writes_the_sets_that_one_run_does() {
    let (folder, words) =
        (tempfile::tempdir().unwrap(), "pack count --pieces pentominoes --box 3x5 --unique");
    printed(merge(&folder, "merge --output merged", &outputs(words, 3)));
    let mut whole = cubarium(&format!("{words} --output whole"));
    whole.current_dir(folder.path());
    printed(whole);
    for number in 1..=7 {
        let read =
            |name: &str| fs::read(folder.path().join(format!("{name}/set-{number}.toml"))).unwrap();
        assert_eq!(read("merged"), read("whole"));
    }
}

#[test]
fn shards_read_alike_however_they_were_collected() {
    let (folder, files) = (tempfile::tempdir().unwrap(), outputs("pack count soma", 3));
    let values: Vec<Value> = files.iter().map(|file| serde_json::from_str(file).unwrap()).collect();
    let mut sorted = Value::from(values);
    sorted.sort_all_objects();
    let utf16 = format!("\u{feff}{}", files.concat().replace('\n', "\r\n"));
    for file in [
        files.concat().into_bytes(),
        format!(
            "Job ${{ID}} starts\nnote: going on\n1\t{}2\t{}3\t{}done\n",
            files[0], files[1], files[2]
        )
        .into_bytes(),
        serde_json::to_vec_pretty(&sorted).unwrap(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        let merged = printed(merge(&folder, "merge --json", &[file]));
        assert_eq!(merged, "{\"solutions\":240,\"up_to_rotation\":480,\"raw\":11520}\n");
    }
}

#[test]
fn a_missing_repeated_foreign_or_changed_shard_is_refused() {
    let (folder, soma) = (tempfile::tempdir().unwrap(), outputs("pack count soma", 5));
    let with_last = |last: &str| [&soma[..4], &[last.to_owned()]].concat();
    let other = |words: &str| with_last(&printed(cubarium(words)));
    for (files, cause) in [
        (soma[..4].to_vec(), "shard 5 of 5 is missing"),
        (soma[1..2].to_vec(), "shards 1,3-5 of 5 are missing"),
        (with_last(&soma[1]), "shard 2/5 is repeated: it is also in 2"),
        (
            other("pack count diabolical --shard 5/5"),
            "of Diabolical cube (pack count), and 1 is of Soma",
        ),
        (other("pack count soma --copies 0..1 --shard 5/5"), "but the puzzles differ"),
        (other("pack count soma --strategy as-listed --shard 5/5"), "--strategy as-listed)"),
        (other("pack count soma --shard 5/6"), "this is shard 5/6, and 1 has shard 1/5"),
        (other("pack count soma --json"), "not the output of a command with --shard"),
        (with_last(""), "5: there is no output of a shard"),
        (with_last(&soma[4][..200]), "damaged or cut short"),
        (with_last(&soma[4].replace("\"solutions\":\"", "\"solutions\":\"1")), "checksum is wrong"),
        (with_last(&soma[4].replace("\"version\":1", "\"version\":2")), "format version 2"),
    ] {
        let message = refusal(merge(&folder, "merge", &files));
        assert!(message.contains(cause), "{message}");
    }
    assert!(refusal(cubarium("pack count soma --shard 0/4")).contains("from 1 to N"));
    assert!(refusal(cubarium("pack count soma --shard 1/4 --at-most 3")).contains("--at-most"));
}
