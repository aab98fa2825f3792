//! A bit for each position, in rows of whole words.

use std::io::{self, Write};

use crate::TableError;
use crate::pages::LargeArray;

/// A row is read as a whole vector, which may reach this far past the last word.
pub(super) const PADDING_WORDS: usize = 4;
/// The words that are written at a time, which stay in the cache from the checksum to the file.
const CHUNK_WORDS: usize = 1 << 16;

/// One bit for each position.
pub(super) struct Bitmap(LargeArray);

impl Bitmap {
    pub(super) fn new(words: usize) -> Result<Self, TableError> {
        crate::pages::zeroed(4 * (words + PADDING_WORDS) as u64).map(Self)
    }

    pub(super) fn read(bytes: &[u8]) -> Result<Self, TableError> {
        let mut bitmap = Self::new(bytes.len() / 4)?;
        for (word, &bytes) in bitmap.words_mut().iter_mut().zip(bytes.as_chunks().0) {
            *word = u32::from_le_bytes(bytes);
        }
        Ok(bitmap)
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.words().chunks(CHUNK_WORDS).try_for_each(|words| {
            let words: Vec<[u8; 4]> = words.iter().map(|word| word.to_le_bytes()).collect();
            out.write_all(words.as_flattened())
        })
    }

    pub(super) fn words(&self) -> &[u32] {
        let padded = self.padded();
        &padded[..padded.len() - PADDING_WORDS]
    }

    pub(super) fn words_mut(&mut self) -> &mut [u32] {
        let end = self.0.len() - 4 * PADDING_WORDS;
        bytemuck::cast_slice_mut(&mut self.0[..end])
    }

    /// The words, and the padding after them.
    pub(super) fn padded(&self) -> &[u32] {
        bytemuck::cast_slice(&self.0)
    }
}

/// A bit for each flag, the first lowest.
pub(super) fn pack_flags(flags: &[bool]) -> Vec<u64> {
    let word = |flags: &[bool]| flags.iter().rfold(0, |word, &flag| word << 1 | u64::from(flag));
    flags.chunks(64).map(word).collect()
}

/// Undoes [`pack_flags`], unless the lengths don't match.
pub(super) fn unpack_flags(words: &[u64], flags: &mut [bool]) -> Option<()> {
    (words.len() == flags.len().div_ceil(64)).then(|| {
        for (flags, word) in flags.chunks_mut(64).zip(words) {
            flags.iter_mut().enumerate().for_each(|(bit, flag)| *flag = word >> bit & 1 == 1);
        }
    })
}
