//! The secret that the processes of a cluster share.

use std::fmt;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use cubarium_files::{FileError, destination};

const KEY_BYTES: usize = 32;
/// What a key's file begins with. The number is its format's version.
const HEADING: &str = "cubarium cluster key 1";

/// The secret by which the processes of a cluster know each other, and protect what they send.
#[derive(Clone)]
pub struct Key([u8; KEY_BYTES]);

impl Key {
    /// A new key, from the system's random numbers.
    pub fn generate() -> io::Result<Self> {
        let mut bytes = [0; KEY_BYTES];
        getrandom::fill(&mut bytes).map_err(io::Error::other)?;
        Ok(Self(bytes))
    }

    /// The key that the threads of this process share, and that no other process has.
    pub(crate) fn of_this_process() -> io::Result<Self> {
        static OWN: OnceLock<Key> = OnceLock::new();
        let fresh = Self::generate()?;
        Ok(OWN.get_or_init(|| fresh).clone())
    }

    /// The key in a file, which is made if there is none. Processes that do so at once all get the
    /// same key. On Unix, a file that anyone but its owner may read or write is refused.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        if !path.exists() {
            make(path).map_err(|error| FileError::new(format!("cannot make the key: {error}")))?;
        }
        if !path.is_file() {
            return Err(FileError::new("this is not an ordinary file, and so no key"));
        }
        let unreadable = |error| FileError::new(format!("cannot read the key: {error}"));
        let file = File::open(path).map_err(unreadable)?;
        let key = Self::parse(&cubarium_files::read(&file)?)?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;

            const GROUP_AND_OTHERS: u32 = 0o077;
            if file.metadata().map_err(unreadable)?.permissions().mode() & GROUP_AND_OTHERS != 0 {
                return Err(FileError::new("other users may read or change this key")
                    .with_help("make it yours alone, with `chmod 600`"));
            }
        }
        Ok(key)
    }

    /// The error has no place, since that would show the secret.
    fn parse(text: &str) -> Result<Self, FileError> {
        let secret = text.trim().strip_prefix(HEADING).map(str::trim);
        let bytes = secret.and_then(|secret| BASE64_STANDARD.decode(secret).ok()?.try_into().ok());
        bytes.map(Self).ok_or_else(|| {
            FileError::new("this is not a cluster's key, or it is damaged").with_help(
                "copy it again from another machine, or name a file that is not there yet",
            )
        })
    }

    pub(crate) fn secret(&self) -> &[u8; KEY_BYTES] {
        &self.0
    }
}

/// Writes a new key whole, unless another process is first.
fn make(path: &Path) -> io::Result<()> {
    let path = std::path::absolute(destination(path)?)?;
    // A temporary file is its owner's alone from the start.
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    writeln!(file, "{HEADING}\n{}", BASE64_STANDARD.encode(Key::generate()?.0))?;
    file.as_file().sync_all()?;
    match file.persist_noclobber(path) {
        Err(failed) if failed.error.kind() != io::ErrorKind::AlreadyExists => Err(failed.error),
        _ => Ok(()),
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Key").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn those_who_make_a_key_at_once_all_get_the_same() {
        let folder = tempfile::tempdir().unwrap();
        let mut secrets = std::collections::HashSet::new();
        for round in 0..20 {
            let path = folder.path().join(round.to_string());
            let start = std::sync::Barrier::new(6);
            let open = || {
                start.wait();
                Key::open(&path).unwrap().0
            };
            std::thread::scope(|scope| {
                secrets.extend([(); 6].map(|()| scope.spawn(open)).map(|run| run.join().unwrap()));
            });
            assert_eq!(secrets.len(), round + 1);
        }
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 20);
    }
}
