//! A folder of tables that took long to build.
//!
//! ```text
//! the seal's header │ XXH3-128 of the key │ the table │ checksum
//! ```
//!
//! The same hash names the file, so an entry that has been renamed or copied over another shows it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use std::{fs, iter};

use cubarium_job::{Bytes, Store, Stored, tail};
use xxhash_rust::xxh3::xxh3_128;

use crate::{Seal, draft, limits};

const SEAL: Seal = Seal::new("cache", 2);
/// Entries of this version do not say what their key is. They are listed and removed, and never used.
const UNBOUND_SEAL: Seal = Seal::new("cache", 1);
const ENDING: &str = "cache";
/// A file is named by its key's hash of 128 bits, in hexadecimal.
const NAME_DIGITS: usize = 32;

/// A [`Store`] in a folder, which is made when it is first needed.
///
/// An entry that is damaged or under the wrong name is as good as none, and one that cannot be written
/// is left out. Past [`limits::CACHE_BYTES`], the entries that were used longest ago make room.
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

impl CacheEntry {
    /// Removes the file, and says whether it was still there.
    fn remove(&self) -> io::Result<bool> {
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
            removed => removed.map(|()| true),
        }
    }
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
            let path = file.path();
            let metadata = file.metadata().ok()?;
            let stem = path.file_name()?.to_str()?.strip_suffix(ENDING)?.strip_suffix('.')?;
            (stem.len() == NAME_DIGITS && stem.bytes().all(|byte| byte.is_ascii_hexdigit()))
                .then_some(())?;
            let label = SEAL.label(&path).or_else(|_| UNBOUND_SEAL.label(&path));
            Some(CacheEntry {
                label: label.unwrap_or_else(|_| "unreadable".to_owned()),
                size: Bytes(metadata.len()),
                used: metadata.modified().ok()?,
                path,
            })
        };
        let mut entries: Vec<CacheEntry> = files.flatten().filter_map(entry).collect();
        entries.sort_by(|a, b| (b.used, &a.path).cmp(&(a.used, &b.path)));
        Ok(entries)
    }

    /// Removes every entry and the drafts of killed runs, and returns the entries that nobody else
    /// removed first.
    pub fn clear(&self) -> io::Result<Vec<CacheEntry>> {
        draft::remove_abandoned(&self.folder);
        let mut removed = Vec::new();
        for entry in self.entries()? {
            if entry.remove()? {
                removed.push(entry);
            }
        }
        Ok(removed)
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
                entry.remove()?;
            }
        }
        Ok(())
    }
}

impl Store for Cache {
    fn has(&self, key: &[u8]) -> bool {
        SEAL.label(&self.path(key)).is_ok()
    }

    fn get(&self, key: &[u8]) -> Option<Stored> {
        let path = self.path(key);
        let entry = SEAL.open(&path).ok()?;
        let length = entry.as_ref().strip_prefix(&xxh3_128(key).to_le_bytes())?.len();
        mark_used(&path);
        Some(tail(Arc::new(entry), length))
    }

    fn load(&self, key: &[u8], bytes: &mut [u8]) -> bool {
        let path = self.path(key);
        let mut hash = [0; 16];
        let is_read = SEAL.read_into(&path, [&mut hash, bytes]).is_ok();
        (is_read && hash == xxh3_128(key).to_le_bytes()).then(|| mark_used(&path)).is_some()
    }

    fn forget(&self, key: &[u8]) {
        let _ = fs::remove_file(self.path(key));
    }

    fn put(&self, key: &[u8], what: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) {
        let fill = |out: &mut dyn Write| {
            out.write_all(&xxh3_128(key).to_le_bytes())?;
            write(out)
        };
        let _ = fs::create_dir_all(&self.folder)
            .and_then(|()| SEAL.write(&self.path(key), &format!("{}{what}", self.subject), fill))
            .and_then(|()| self.trim(limits::CACHE_BYTES));
    }
}

fn mark_used(path: &Path) {
    let file = fs::File::options().append(true).open(path);
    let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_is_used_only_under_its_own_key() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(folder.path());
        cache.put(b"a", "a table", &|file| file.write_all(b"of a"));
        fs::copy(cache.path(b"a"), cache.path(b"b")).unwrap();
        UNBOUND_SEAL
            .write(&cache.path(b"c"), "an old one", |file| file.write_all(b"of c"))
            .unwrap();
        assert_eq!((*cache.get(b"a").unwrap()).as_ref(), b"of a");
        assert!(cache.get(b"b").is_none() && cache.get(b"c").is_none());
        let mut bytes = [0; 5];
        assert!(!cache.load(b"a", &mut bytes) && !cache.load(b"a", &mut bytes[..3]));
        assert!(!cache.load(b"b", &mut bytes[..4]) && !cache.load(b"c", &mut bytes[..4]));
        assert!(cache.load(b"a", &mut bytes[..4]) && bytes.starts_with(b"of a"));
        cache.forget(b"a");
        assert!(!cache.has(b"a"));
        cache.put(b"b", "a table", &|file| file.write_all(b"of b"));
        assert_eq!((*cache.get(b"b").unwrap()).as_ref(), b"of b");
    }

    #[test]
    fn several_may_clear_it_at_once() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(folder.path());
        (0..500u16).for_each(|key| fs::write(cache.path(&key.to_le_bytes()), "").unwrap());
        let listed = cache.entries().unwrap();
        let removed = std::thread::scope(|scope| {
            let runs = [(); 4].map(|()| scope.spawn(|| cache.clear().unwrap().len()));
            runs.map(|run| run.join().unwrap())
        });
        assert_eq!(removed.iter().sum::<usize>(), 500);
        assert!(!listed[0].remove().unwrap());
    }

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
