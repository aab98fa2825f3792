//! A lock between processes, which the system lets go of when its holder dies.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

/// A holder that has just been killed keeps the lock until the system has cleared it away.
const TRIES: usize = 25;
const PAUSE: Duration = Duration::from_millis(10);

/// An empty file that is locked, and is removed when this is dropped.
pub(crate) struct Lock {
    path: PathBuf,
    file: File,
}

impl Lock {
    /// Takes the lock, unless it stays held for a moment.
    pub(crate) fn take(path: PathBuf) -> io::Result<Option<Self>> {
        for _ in 1..TRIES {
            match Self::take_if_free(path.clone())? {
                Some(lock) => return Ok(Some(lock)),
                None => std::thread::sleep(PAUSE),
            }
        }
        Self::take_if_free(path)
    }

    /// Takes the lock, unless it is held now.
    pub(crate) fn take_if_free(path: PathBuf) -> io::Result<Option<Self>> {
        for _ in 0..TRIES {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            match file.try_lock() {
                Ok(()) if file.metadata()?.len() == 0 => return Ok(Some(Self { path, file })),
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => return Ok(None),
                Err(TryLockError::Error(error)) => {
                    let _ = fs::remove_file(&path);
                    return Err(error);
                }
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
