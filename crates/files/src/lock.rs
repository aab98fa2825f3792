//! A lock between processes, which the system lets go of when its holder dies.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::PathBuf;

/// Each further try means that yet another holder has just left.
const TRIES: usize = 8;

/// An empty file that is locked, and is removed when this is dropped.
pub(crate) struct Lock {
    path: PathBuf,
    file: File,
}

impl Lock {
    /// Takes the lock, unless it is held.
    pub(crate) fn take(path: PathBuf) -> io::Result<Option<Self>> {
        for _ in 0..TRIES {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            match file.try_lock() {
                Ok(()) if file.metadata()?.len() == 0 => return Ok(Some(Self { path, file })),
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => return Ok(None),
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
        Err(io::Error::other(format!("`{}` is in the way", path.display())))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Whoever opened the file just before it was removed sees by this byte that it is void.
        if fs::remove_file(&self.path).is_ok() {
            let _ = self.file.write_all(b"-");
        }
    }
}
