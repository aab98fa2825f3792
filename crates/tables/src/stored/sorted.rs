//! A sorted list of keys with their depths, for positions that have no ranks.
//!
//! ```text
//! bytes of a depth, u8 │ records, each a key and a depth, both big-endian
//! ```

use std::cmp::Ordering;
use std::io;
use std::io::Write;

use cubarium_job::Stored;
use cubarium_state::{Position, Space};

use super::bytes::{SORTED, tail};
use super::{ReadError, Reader};
use crate::packed::Codec;
use crate::table::Distances;

/// Enough to make a write worth its call, and few enough to stay in the cache.
const RECORDS_PER_WRITE: usize = 1 << 12;

pub(crate) struct Sorted {
    codec: Codec,
    depth_bytes: usize,
    record_bytes: usize,
    records: usize,
    /// The records are at its end.
    bytes: Stored,
}

/// Writes keys of the space's own codec, each with its depth.
pub(crate) fn write_sorted(
    codec: &Codec,
    mut records: Vec<(&[u64], usize)>,
    out: &mut dyn Write,
) -> io::Result<()> {
    records.sort_unstable();
    let deepest = records.iter().map(|&(_, depth)| depth as u64).max().unwrap_or(0);
    let depth_bytes = deepest.max(1).ilog2() as usize / 8 + 1;
    out.write_all(&[SORTED, depth_bytes as u8])?;
    let widths = codec.word_bytes();
    let mut bytes = Vec::new();
    for chunk in records.chunks(RECORDS_PER_WRITE) {
        bytes.clear();
        for &(key, depth) in chunk {
            append_key(key, &widths, &mut bytes);
            append_key(&[depth as u64], &[depth_bytes], &mut bytes);
        }
        out.write_all(&bytes)?;
    }
    Ok(())
}

fn append_key(key: &[u64], widths: &[usize], bytes: &mut Vec<u8>) {
    key.iter().zip(widths).for_each(|(word, width)| bytes.extend(&word.to_be_bytes()[8 - width..]));
}

impl Sorted {
    pub(super) fn read(
        space: &Space,
        mut reader: Reader<'_>,
        bytes: Stored,
    ) -> Result<Self, ReadError> {
        let codec = Codec::of(space);
        let depth_bytes = usize::from(u8::from_le_bytes(reader.array()?));
        let record_bytes = codec.word_bytes().iter().sum::<usize>() + depth_bytes;
        if !(1..=4).contains(&depth_bytes) || !reader.0.len().is_multiple_of(record_bytes) {
            return Err(ReadError::Damaged);
        }
        Ok(Self { codec, depth_bytes, record_bytes, records: reader.0.len() / record_bytes, bytes })
    }

    fn all_records(&self) -> &[u8] {
        tail(&self.bytes, self.records * self.record_bytes)
    }
}

impl Distances for Sorted {
    fn mark(&self, position: &Position) -> Option<usize> {
        let mut wanted = Vec::new();
        append_key(&self.codec.encode(position)?, &self.codec.word_bytes(), &mut wanted);
        let records = self.all_records();
        let mut left = 0..self.records;
        while !left.is_empty() {
            let middle = left.start.midpoint(left.end);
            let record = &records[middle * self.record_bytes..][..self.record_bytes];
            let (key, depth) = record.split_at(wanted.len());
            match key.cmp(&wanted) {
                Ordering::Less => left.start = middle + 1,
                Ordering::Greater => left.end = middle,
                Ordering::Equal => {
                    return Some(
                        depth.iter().fold(0, |depth, &byte| depth << 8 | usize::from(byte)),
                    );
                }
            }
        }
        None
    }

    fn period(&self) -> Option<usize> {
        None
    }

    fn write(&self, _: &Space, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&[SORTED, self.depth_bytes as u8])?;
        out.write_all(self.all_records())
    }
}
