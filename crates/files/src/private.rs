//! The bytes of a file, where no other program can change them.
//!
//! A mapped file shows whatever is written to it later, and kills its reader if it is cut short. So a
//! small file is read into memory. A large one is copied to a file without a name, and that is mapped:
//! the system can then drop its pages, and some file systems share the copy's blocks.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use memmap2::Mmap;

use crate::write::folder_of;

/// A file of up to this size is read into memory.
const SMALL_BYTES: u64 = 1 << 20;

#[derive(Debug)]
pub(crate) enum PrivateBytes {
    Read(Vec<u8>),
    Mapped(Mmap),
}

impl PrivateBytes {
    /// All of the open file at `path`.
    pub(crate) fn of(mut file: File, path: &Path) -> io::Result<Self> {
        if file.metadata()?.len() <= SMALL_BYTES {
            let mut bytes = Vec::new();
            file.rewind()?;
            file.take(SMALL_BYTES).read_to_end(&mut bytes)?;
            return Ok(Self::Read(bytes));
        }
        let mut fill = |mut copy: File| {
            file.rewind()?;
            io::copy(&mut file, &mut copy).map(|_| copy)
        };
        let copy = tempfile::tempfile_in(folder_of(path)).and_then(&mut fill);
        let copy = copy.or_else(|_| fill(tempfile::tempfile()?)).map_err(|error| {
            io::Error::other(format!("there is no room for a working copy of it: {error}"))
        })?;
        #[expect(unsafe_code, reason = "there is no safe way to map a file")]
        // SAFETY: the copy has no name by which to open it, and this process never writes it again.
        let map = unsafe { Mmap::map(&copy) }?;
        Ok(Self::Mapped(map))
    }
}

impl AsRef<[u8]> for PrivateBytes {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Read(bytes) => bytes,
            Self::Mapped(map) => map,
        }
    }
}
