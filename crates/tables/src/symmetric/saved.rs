//! A level of symmetric rows, in a checkpoint.
//!
//! ```text
//! newest, u16 × all rows │ unseen, u16 × own rows │ entries, u64 × own rows × 2 × groups
//! ```
//!
//! The entries may have a part of the next level too, which is done again.

use std::io::{self, Write};

use cubarium_job::{BadBookmark, Bookmark};
use xxhash_rust::xxh3::xxh3_128;

use super::shard::SymmetricShard;
use crate::record::{Record, SymmetricHeader};
use crate::stored::write_value;

/// The numbers that are written at a time, which stay in the cache from the checksum to the file.
const CHUNK: usize = 1 << 15;

impl SymmetricShard {
    pub(crate) fn fingerprint(&self) -> u128 {
        let mut bytes = self.request.fingerprint(&self.space);
        // Writing to memory does not fail.
        let _ = write_value(&mut bytes, &self.layout.design);
        bytes.extend((self.shard.count() as u64).to_le_bytes());
        xxh3_128(&bytes)
    }

    pub(crate) fn saved_size(&self) -> u64 {
        (2 * (self.newest.len() + self.unseen.len()) + self.entries.len()) as u64
    }

    pub(crate) fn save(&self, bookmark: &Bookmark) -> bool {
        let header = SymmetricHeader {
            reason: self.reason,
            design: self.layout.design.clone(),
            shard: [self.shard.index(), self.shard.count()],
            depths: self.depths.clone(),
            classes: self.classes.clone(),
            lookups: self.lookups,
            examples: self.examples[0].clone(),
            most_examples: self.request.farthest,
        };
        Record::SymmetricRows(header).save(bookmark, &self.space, &|out| {
            write(&self.newest, u16::to_le_bytes, out)?;
            write(&self.unseen, u16::to_le_bytes, out)?;
            write(bytemuck::cast_slice(&self.entries), u64::to_le_bytes, out)
        })
    }

    /// Goes to a saved level, from depth 0.
    pub(crate) fn restore(
        &mut self,
        header: SymmetricHeader,
        bytes: &[u8],
    ) -> Result<(), BadBookmark> {
        let total = header.depths.iter().try_fold(0, |total: u64, &count| total.checked_add(count));
        let is_example = |&(own, column): &(usize, usize)| {
            own < self.unseen.len() && column < self.layout.columns.len()
        };
        // Positions that were passed over for lack of room cannot be told from older ones.
        let lacks_examples = (1..self.request.farthest).contains(&header.most_examples)
            && header.examples.len() == header.most_examples;
        if header.design != self.layout.design
            || header.shard != [self.shard.index(), self.shard.count()]
            || total.is_none_or(|total| total == 0 || total >= self.positions)
            || header.classes.len() != header.depths.len()
            || !self.request.allows(header.depths.len())
            || !header.examples.iter().all(is_example)
            || lacks_examples
            || bytes.len() as u64 != self.saved_size()
        {
            return Err(BadBookmark);
        }
        let (counts, entries) = bytes.split_at(bytes.len() - self.entries.len());
        for (count, &bytes) in
            self.newest.iter_mut().chain(&mut self.unseen).zip(counts.as_chunks().0)
        {
            *count = u16::from_le_bytes(bytes);
        }
        let words: &mut [u64] = bytemuck::cast_slice_mut(&mut self.entries);
        for (word, &bytes) in words.iter_mut().zip(entries.as_chunks().0) {
            *word = u64::from_le_bytes(bytes);
        }
        self.depths = header.depths;
        self.classes = header.classes;
        self.lookups = header.lookups;
        self.examples = [header.examples, Vec::new()];
        Ok(())
    }
}

fn write<T: Copy, const N: usize>(
    numbers: &[T],
    bytes: impl Fn(T) -> [u8; N],
    out: &mut dyn Write,
) -> io::Result<()> {
    numbers.chunks(CHUNK).try_for_each(|chunk| {
        out.write_all(Vec::from_iter(chunk.iter().map(|&number| bytes(number))).as_flattened())
    })
}
