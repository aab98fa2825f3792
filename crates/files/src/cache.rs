//! A folder of tables that took long to build.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use std::{fs, iter};

use cubarium_job::{Bytes, Store, Stored};
use xxhash_rust::xxh3::xxh3_128;

use crate::{Seal, limits};

const SEAL: Seal = Seal::new("cache", 1);
const ENDING: &str = "cache";

/// A [`Store`] in a folder, which is made when it is first needed.
///
/// A damaged entry is as good as none, and one that cannot be written is left out. Past
/// [`limits::CACHE_BYTES`], the entries that were used longest ago make room.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
    subject: String,
}

/// One file of a [`Cache`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CacheEntry {
    /// The file.
    pub path: PathBuf,
    /// What it holds.
    pub label: String,
    /// Its size.
    pub size: Bytes,
    /// When it was last used.
    pub used: SystemTime,
}

impl Cache {
    /// The cache in `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), subject: String::new() }
    }

    /// Begins the labels of new entries with `subject`, such as a puzzle's name.
    #[must_use]
    pub fn with_subject(self, subject: &str) -> Self {
        Self { subject: format!("{subject}: "), ..self }
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Its entries, the latest used first. Other files in the folder are none of them.
    pub fn entries(&self) -> io::Result<Vec<CacheEntry>> {
        let files = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            files => files?,
        };
        let entry = |file: fs::DirEntry| {
            let (path, metadata) = (file.path(), file.metadata().ok()?);
            let stem = path.file_name()?.to_str()?.strip_suffix(ENDING)?.strip_suffix('.')?;
            (stem.len() == 32 && stem.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(())?;
            let label = SEAL.label(&path).unwrap_or_else(|_| "unreadable".to_owned());
            Some(CacheEntry {
                label,
                size: Bytes(metadata.len()),
                used: metadata.modified().ok()?,
                path,
            })
        };
        let mut entries: Vec<CacheEntry> = files.flatten().filter_map(entry).collect();
        entries.sort_by(|a, b| (b.used, &a.path).cmp(&(a.used, &b.path)));
        Ok(entries)
    }

    /// Removes every entry, and returns them.
    pub fn clear(&self) -> io::Result<Vec<CacheEntry>> {
        let entries = self.entries()?;
        entries.iter().try_for_each(|entry| fs::remove_file(&entry.path))?;
        Ok(entries)
    }

    fn path(&self, key: &[u8]) -> PathBuf {
        self.folder.join(format!("{:032x}.{ENDING}", xxh3_128(key)))
    }

    /// Removes the oldest entries until the rest are within `limit`. The newest always stays.
    fn trim(&self, limit: u64) -> io::Result<()> {
        let mut total = 0;
        for (entry, is_newest) in
            iter::zip(self.entries()?, iter::once(true).chain(iter::repeat(false)))
        {
            total += entry.size.0;
            if total > limit && !is_newest {
                fs::remove_file(&entry.path)?;
            }
        }
        Ok(())
    }
}

impl Store for Cache {
    fn has(&self, key: &[u8]) -> bool {
        self.path(key).is_file()
    }

    fn get(&self, key: &[u8]) -> Option<Stored> {
        let path = self.path(key);
        let file = fs::File::options().append(true).open(&path);
        let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
        Some(Arc::new(SEAL.open(&path).ok()?))
    }

    fn put(&self, key: &[u8], what: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) {
        let _ = fs::create_dir_all(&self.folder)
            .and_then(|()| SEAL.write(&self.path(key), &format!("{}{what}", self.subject), write))
            .and_then(|()| self.trim(limits::CACHE_BYTES));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_whole_entries_and_touches_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(folder.path()).with_subject("Floppy");
        fs::write(folder.path().join("notes.cache"), "mine").unwrap();
        for key in [b"a", b"b", b"c"] {
            cache.put(key, "a table", &|file| file.write_all(key));
        }
        assert_eq!((*cache.get(b"a").unwrap()).as_ref(), b"a");
        assert_eq!(cache.entries().unwrap()[0].label, "Floppy: a table");
        fs::write(cache.path(b"b"), "torn").unwrap();
        assert!(cache.get(b"b").is_none() && !cache.has(b"d"));
        cache.trim(0).unwrap();
        assert_eq!(cache.clear().unwrap().len(), 1);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
