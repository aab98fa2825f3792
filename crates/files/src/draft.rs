//! The file that is written in another's stead, and those that killed runs have left.
//!
//! A draft is `.cubarium-XXXXXX.draft`. Its writer holds the lock `.cubarium-XXXXXX.lock`, so a draft
//! whose lock is free will never be finished. The lock is a file apart because on some systems it
//! would keep a database library from opening the draft.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::NamedTempFile;

use crate::lock::Lock;

const PREFIX: &str = ".cubarium-";
const RANDOM_LETTERS: usize = 6;
const DRAFT_ENDING: &str = "draft";
const LOCK_ENDING: &str = "lock";

/// A new file, which is removed unless it is put in another's place.
pub(crate) struct Draft {
    file: NamedTempFile,
    _lock: Option<Lock>,
}

impl Draft {
    /// Makes a draft, and clears away those of killed runs.
    pub(crate) fn new(folder: &Path) -> io::Result<Self> {
        if is_next_folder(folder) {
            remove_abandoned(folder);
        }
        let mut lock = None;
        let make = |path: &Path| {
            // Where files cannot be locked, nobody can take the draft for abandoned either.
            lock = Lock::take(path.with_extension(LOCK_ENDING)).ok().flatten();
            // Made like any new file, so that it gets the usual permissions.
            File::create_new(path)
        };
        let file = tempfile::Builder::new()
            .prefix(PREFIX)
            .rand_bytes(RANDOM_LETTERS)
            .suffix(&format!(".{DRAFT_ENDING}"))
            .make_in(folder, make)?;
        Ok(Self { file, _lock: lock })
    }

    pub(crate) fn path(&self) -> &Path {
        self.file.path()
    }

    pub(crate) fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Syncs it, and renames it.
    pub(crate) fn replace(self, path: &Path) -> io::Result<()> {
        self.file().sync_all()?;
        self.file.persist(path).map(drop).map_err(|error| error.error)
    }
}

/// Whether the draft before was in another folder. To list one folder again for each of its
/// thousands of files would take quadratic time.
fn is_next_folder(folder: &Path) -> bool {
    static LATEST: Mutex<Option<PathBuf>> = Mutex::new(None);
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    latest.replace(folder.to_owned()).as_deref() != Some(folder)
}

/// Removes the drafts that nobody is writing, as far as it may.
pub(crate) fn remove_abandoned(folder: &Path) {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    for path in paths.filter(|path| is_draft_or_lock(path)) {
        if let Ok(Some(_lock)) = Lock::take_if_free(path.with_extension(LOCK_ENDING)) {
            let _ = fs::remove_file(path.with_extension(DRAFT_ENDING));
        }
    }
}

fn is_draft_or_lock(path: &Path) -> bool {
    let name = path.file_name().and_then(|name| name.to_str());
    let parts = name.and_then(|name| name.strip_prefix(PREFIX)?.split_once('.'));
    parts.is_some_and(|(random, ending)| {
        random.len() == RANDOM_LETTERS && [DRAFT_ENDING, LOCK_ENDING].contains(&ending)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_draft_that_nobody_is_writing_is_cleared_away() {
        let folder = tempfile::tempdir().unwrap();
        let live = Draft::new(folder.path()).unwrap();
        let dead = [".cubarium-aB3dE9.draft", ".cubarium-aB3dE9.lock", ".cubarium-000000.lock"];
        let others = [".cubariumconfig", ".cubarium-notes.draft", ".cubarium-aB3dE9.txt"];
        for name in dead.iter().chain(&others) {
            File::create(folder.path().join(name)).unwrap();
        }
        remove_abandoned(folder.path());
        assert!(live.path().exists());
        drop(live);
        assert!(others.iter().all(|name| folder.path().join(name).exists()));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), others.len());
    }
}
