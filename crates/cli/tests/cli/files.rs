//! Files that change under a run, that a killed run leaves, or that come down a pipe.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::{Arc, Once};
use std::thread::sleep;
use std::time::Duration;

use cubarium_files::Cache;
use cubarium_job::{Job, Observer};
use cubarium_twist::{Options, Study};
use serde_json::Value;

use crate::checkpoints::spawn;
use crate::{cubarium, lines, printed};

/// Makes the Floppy's solver on a machine so slow that its table is cached, and gives the entry.
pub(crate) fn cache_floppy(folder: &Path) -> PathBuf {
    struct Dawdler(Once);
    impl Observer for Dawdler {
        fn is_cancelled(&self) -> bool {
            self.0.call_once(|| sleep(Duration::from_millis(300)));
            false
        }
    }
    let puzzle = cubarium_twist_formats::read(&printed(cubarium("show floppy --source"))).unwrap();
    let study = Study::new(&puzzle, &Options::default(), &Job::new()).unwrap();
    let cache = Cache::new(folder).with_subject("Floppy");
    let job = Job::new().with_observer(Arc::new(Dawdler(Once::new())));
    study.solver(&job.with_store(Arc::new(cache.clone()))).unwrap();
    cache.entries().unwrap().remove(0).path
}

#[test]
fn a_saved_table_may_be_written_over_while_it_is_in_use() {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("table");
    printed(cubarium(&format!("twist|table|pocket-cube|--save|{}", table.display())));
    let length = fs::metadata(&table).unwrap().len() as usize;
    let mut command = cubarium("twist solve pocket-cube --json --scrambles - --table");
    command.arg(&table).stdin(Stdio::piped());
    let mut child = spawn(command);
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    for next in [vec![0xff; length], Vec::new(), Vec::new()] {
        writeln!(input, "R U2 F'").unwrap();
        let answer: Value = serde_json::from_str(&output.next().unwrap().unwrap()).unwrap();
        assert_eq!(answer["solution"], "F U2 R'");
        fs::write(&table, next).unwrap();
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_next_write_clears_away_what_a_killed_run_left() {
    let folder = tempfile::tempdir().unwrap();
    let count = || fs::read_dir(folder.path()).unwrap().count();
    let export = |puzzle: &str| {
        let mut command = cubarium(&format!("twist query {puzzle} --export"));
        command.arg(folder.path().join(format!("{puzzle}.csv")));
        command
    };
    let mut slow = spawn(export("pocket-cube"));
    while count() < 2 && slow.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(1));
    }
    slow.kill().unwrap();
    assert!(!slow.wait().unwrap().success() && count() == 2);
    printed(export("floppy"));
    assert!(count() == 1 && folder.path().join("floppy.csv").exists());
}

#[cfg(unix)]
#[test]
fn every_kind_of_output_goes_through_a_link_to_a_missing_file() {
    let folder = tempfile::tempdir().unwrap();
    for (words, ending) in [
        ("show soma --output", "svg"),
        ("convert soma", "xmpuzzle"),
        ("twist table floppy --save", "table"),
        ("twist table floppy --export", "sqlite"),
        ("pack count soma --checkpoint", "ckpt"),
    ] {
        let link = folder.path().join(format!("link.{ending}"));
        std::os::unix::fs::symlink(format!("file.{ending}"), &link).unwrap();
        let mut command = cubarium(words);
        command.arg(&link);
        printed(command);
        assert!(link.is_symlink() && fs::metadata(&link).unwrap().len() > 0, "{words}");
    }
}

#[test]
fn a_stream_of_scrambles_reads_alike_in_every_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let text = "\u{feff}R U’\r\nF’ R\r\n";
    let wide = |to_bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to_bytes).collect();
    let mixed = b"R U\x92\nF\xe2\x80\x99\xa0R\n".to_vec();
    for bytes in [text.into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes), mixed] {
        let path = folder.path().join("scrambles");
        fs::write(&path, &bytes).unwrap();
        let mut command = cubarium("twist solve pocket-cube --scrambles -");
        command.stdin(fs::File::open(path).unwrap());
        let solutions: Vec<Value> =
            lines(command).iter().map(|one| one["solution"].clone()).collect();
        assert_eq!(solutions, ["U R'", "R' F"], "{bytes:?}");
    }
}
