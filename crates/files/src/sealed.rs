//! Binary files that say what they are, and show whether they are whole.
//!
//! ```text
//! "cubarium" │ kind, 12 bytes │ version, u32 │ label's length, u32 │ label │ contents │ XXH3-128
//! ```
//!
//! Numbers are little-endian, the kind is filled with spaces, and the checksum is of all before it.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::ops::Range;
use std::path::Path;

use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use crate::private::PrivateBytes;
use crate::{FileError, write_whole};

const MAGIC: &[u8] = b"cubarium";
const KIND_BYTES: usize = 12;
const HEADER_BYTES: usize = MAGIC.len() + KIND_BYTES + 8;
const CHECKSUM_BYTES: usize = 16;
/// What is read at a time, so that it is still in the cache for the checksum.
const CHUNK_BYTES: usize = 1 << 18;
/// A longer label is cut.
const LABEL_BYTES: usize = 4096;

/// A kind of binary file, and the version of its format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seal {
    kind: &'static str,
    version: u32,
}

/// A file that has been checked. `AsRef` gives its contents, which stay as they are whatever then
/// happens to the file.
#[derive(Debug)]
pub struct Sealed {
    bytes: PrivateBytes,
    label: String,
    contents: Range<usize>,
}

impl Seal {
    /// The seal of one `kind` of file, such as "table".
    ///
    /// # Panics
    /// If the kind is longer than 12 bytes.
    pub const fn new(kind: &'static str, version: u32) -> Self {
        assert!(kind.len() <= KIND_BYTES);
        Self { kind, version }
    }

    /// Writes a file whole or not at all. The `label` tells people what it holds.
    pub fn write(
        self,
        path: &Path,
        label: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        write_whole(path, |file| self.write_to(file, label, fill))
    }

    fn write_to(
        self,
        file: &mut dyn Write,
        label: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let label = &label[..label.floor_char_boundary(LABEL_BYTES)];
        let mut summed = ChecksumWriter { file, sum: Xxh3::new() };
        summed.write_all(MAGIC)?;
        write!(summed, "{:KIND_BYTES$}", self.kind)?;
        summed.write_all(&self.version.to_le_bytes())?;
        summed.write_all(&(label.len() as u32).to_le_bytes())?;
        summed.write_all(label.as_bytes())?;
        fill(&mut summed)?;
        summed.file.write_all(&summed.sum.digest128().to_le_bytes())
    }

    /// Takes a copy of a file, and checks its kind, its version and every byte.
    pub fn open(self, path: &Path) -> Result<Sealed, FileError> {
        let file = File::open(path).map_err(unreadable)?;
        // What is of another kind is not worth copying.
        self.read_header(&file)?;
        let bytes = PrivateBytes::of(file, path).map_err(unreadable)?;
        let whole = bytes.as_ref();
        let label = self.read_header(whole)?;
        let contents = HEADER_BYTES + label.len()..whole.len().saturating_sub(CHECKSUM_BYTES);
        let (body, checksum) = whole.split_at(contents.end);
        if contents.start > contents.end || xxh3_128(body).to_le_bytes() != checksum {
            return Err(self.damaged());
        }
        Ok(Sealed { bytes, label, contents })
    }

    /// Reads a file's contents, which must just fill `parts`, and checks them as [`Self::open`] does.
    pub(crate) fn read_into<const N: usize>(
        self,
        path: &Path,
        parts: [&mut [u8]; N],
    ) -> Result<(), FileError> {
        let mut file = File::open(path).map_err(unreadable)?;
        let mut header = vec![0; HEADER_BYTES + self.read_header(&file)?.len()];
        file.rewind().map_err(unreadable)?;
        let mut sum = Xxh3::new();
        let parts = [&mut header[..]].into_iter().chain(parts.into_iter().map(|part| &mut *part));
        for chunk in parts.flat_map(|part| part.chunks_mut(CHUNK_BYTES)) {
            file.read_exact(chunk).map_err(|_| self.damaged())?;
            sum.update(chunk);
        }
        let mut rest = Vec::new();
        file.take(CHECKSUM_BYTES as u64 + 1).read_to_end(&mut rest).map_err(unreadable)?;
        if rest == sum.digest128().to_le_bytes() { Ok(()) } else { Err(self.damaged()) }
    }

    /// A file's label, without checking its contents.
    pub fn label(self, path: &Path) -> Result<String, FileError> {
        self.read_header(File::open(path).map_err(unreadable)?)
    }

    fn read_header(self, mut file: impl Read) -> Result<String, FileError> {
        let mut header = Vec::new();
        file.by_ref().take(HEADER_BYTES as u64).read_to_end(&mut header).map_err(unreadable)?;
        let Some(rest) = header.strip_prefix(MAGIC) else {
            let cause =
                if header.is_empty() { "the file is empty" } else { "it has another header" };
            return Err(FileError::new(format!("this is not a cubarium {}: {cause}", self.kind)));
        };
        let (kind, numbers) = rest.split_at_checked(KIND_BYTES).ok_or_else(|| self.damaged())?;
        let &[version, length] = numbers.as_chunks::<4>().0 else { return Err(self.damaged()) };
        let [version, length] = [version, length].map(u32::from_le_bytes);
        let kind = String::from_utf8_lossy(kind.trim_ascii_end());
        if kind != self.kind {
            return Err(FileError::new(format!("this is a {kind} file, and no {}", self.kind)));
        } else if version != self.version {
            let message = format!(
                "this {kind} is of format version {version}, and only version {} is known",
                self.version
            );
            return Err(FileError::new(message).with_help("a newer cubarium may read it"));
        }
        let mut label = vec![0; (length as usize).min(LABEL_BYTES)];
        file.read_exact(&mut label).map_err(|_| self.damaged())?;
        String::from_utf8(label).map_err(|_| self.damaged())
    }

    fn damaged(self) -> FileError {
        FileError::new(format!("this {} is damaged or cut short: its checksum is wrong", self.kind))
    }
}

fn unreadable(error: io::Error) -> FileError {
    FileError::new(format!("cannot read the file: {error}"))
}

impl Sealed {
    /// What the writer said that it holds.
    pub fn label(&self) -> &str {
        &self.label
    }
}

impl AsRef<[u8]> for Sealed {
    fn as_ref(&self) -> &[u8] {
        &self.bytes.as_ref()[self.contents.clone()]
    }
}

struct ChecksumWriter<'a> {
    file: &'a mut dyn Write,
    sum: Xxh3,
}

impl Write for ChecksumWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write(bytes)?;
        self.sum.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn an_open_file_is_none_the_worse_for_being_written_over_or_cut_short() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sealed");
        let seal = Seal::new("table", 1);
        for length in [100, 3 << 20] {
            let contents = vec![7; length];
            seal.write(&path, "", |file| file.write_all(&contents)).unwrap();
            let sealed = seal.open(&path).unwrap();
            for other in [vec![9; length], Vec::new()] {
                fs::write(&path, other).unwrap();
                assert!(sealed.as_ref() == contents, "{length}");
            }
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }

    #[test]
    fn every_changed_or_missing_byte_is_noticed() {
        let folder = tempfile::tempdir().unwrap();
        let seal = Seal::new("table", 1);
        let path = folder.path().join("sealed");
        seal.write(&path, "a label", |file| file.write_all(b"contents")).unwrap();
        let sealed = seal.open(&path).unwrap();
        assert_eq!((sealed.label(), sealed.as_ref()), ("a label", &b"contents"[..]));
        drop(sealed);
        let message = |seal: Seal| seal.open(&path).unwrap_err().message().to_owned();
        assert!(message(Seal::new("table", 2)).contains("version 1"));
        assert_eq!(message(Seal::new("checkpoint", 1)), "this is a table file, and no checkpoint");

        let whole = fs::read(&path).unwrap();
        for at in 0..whole.len() {
            let mut changed = whole.clone();
            changed[at] ^= 4;
            for bytes in [&changed[..], &whole[..at]] {
                fs::write(&path, bytes).unwrap();
                assert!(seal.open(&path).is_err(), "byte {at}");
                assert!(seal.read_into(&path, [&mut [0; 8]]).is_err(), "byte {at}");
            }
        }
    }
}
