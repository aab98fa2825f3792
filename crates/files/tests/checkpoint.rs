//! What a checkpoint file keeps, and what it refuses.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{fs, io};

use cubarium_files::Checkpoint;
use cubarium_job::Journal;

fn open(path: &Path) -> Checkpoint {
    Checkpoint::open(path, "a count", b"subject").unwrap()
}

fn recalled(checkpoint: &Checkpoint, key: &str) -> Option<Vec<u8>> {
    checkpoint.recall(key).map(|bytes| (*bytes).as_ref().to_vec())
}

#[test]
fn a_state_stays_until_a_note_replaces_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    let first = open(&path);
    first.note("plan/", vec![1]);
    assert!(first.is_new() && first.save("raw/sweep/", &|out| out.write_all(b"half")));
    drop(first);

    // A run that is stopped before it gets to the state must not lose it.
    open(&path).with_interval(Duration::ZERO).note("other/", vec![2]);
    let third = open(&path);
    assert!(!third.is_new());
    assert_eq!(recalled(&third, "plan/"), Some(vec![1]));
    assert_eq!(recalled(&third, "raw/sweep/"), Some(b"half".to_vec()));
    third.note("raw/", vec![3]);
    drop(third);

    let last = open(&path);
    assert_eq!((recalled(&last, "raw/"), recalled(&last, "raw/sweep/")), (Some(vec![3]), None));
    drop(last);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_failed_save_is_reported_once_and_leaves_the_last_good_one() {
    let folder = tempfile::tempdir().unwrap();
    let (path, reports) = (folder.path().join("run"), Arc::new(AtomicUsize::new(0)));
    let counter = Arc::clone(&reports);
    let checkpoint = open(&path).on_failure(move |_| {
        counter.fetch_add(1, Ordering::Relaxed);
    });
    assert!(checkpoint.save("a/", &|out| out.write_all(b"good")));
    for _ in 0..3 {
        let full = || Err(io::ErrorKind::StorageFull.into());
        assert!(!checkpoint.save("b/", &|out| out.write_all(&[0; 100_000]).and(full())));
    }
    drop(checkpoint);
    assert_eq!(reports.load(Ordering::Relaxed), 1);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(recalled(&open(&path), "a/"), Some(b"good".to_vec()));
}

#[test]
fn a_file_that_is_held_or_of_another_run_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    let held = open(&path);
    let bytes = fs::read(&path).unwrap();
    let refusal = |label, subject| Checkpoint::open(&path, label, subject).unwrap_err();
    assert_eq!(refusal("a count", b"subject").message(), "another run is using this checkpoint");
    drop(held);
    assert_eq!(
        refusal("a table", b"another").message(),
        "this checkpoint is of a count, and not of a table"
    );
    assert!(refusal("a count", b"another").message().ends_with("an option has changed"));
    assert_eq!(fs::read(&path).unwrap(), bytes);
}

#[test]
fn a_large_state_waits_longer() {
    let folder = tempfile::tempdir().unwrap();
    assert!(!open(&folder.path().join("usual")).is_due(1 << 40));
    assert!(open(&folder.path().join("eager")).with_interval(Duration::ZERO).is_due(1 << 40));
}
