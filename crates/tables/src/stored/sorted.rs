//! A sorted list of keys with their depths, for positions that have no ranks.
//!
//! ```text
//! bytes of a depth, u8 │ records, each a key and a depth, both big-endian
//! ```
//!
//! Under symmetries there is a record for each class, and their maps come first, in postcard.

use std::io;
use std::io::Write;

use cubarium_job::Stored;
use cubarium_state::{Position, Space};

use super::bytes::{SORTED, SYMMETRIC_SORTED, find_record, tail, write_value};
use super::{ReadError, Reader};
use crate::packed::{CodeMap, Codec, Folding};
use crate::table::Distances;

/// Enough to make a write worth its call, and few enough to stay in the cache.
const RECORDS_PER_WRITE: usize = 1 << 12;

pub(crate) struct Sorted {
    codec: Codec,
    folding: Option<Folding>,
    depth_bytes: usize,
    record_bytes: usize,
    records: usize,
    /// The records are at its end.
    bytes: Stored,
}

/// Writes keys of the space's own codec, each with its depth.
pub(crate) fn write_sorted(
    (codec, folding): (&Codec, Option<&Folding>),
    mut records: Vec<(&[u64], usize)>,
    out: &mut dyn Write,
) -> io::Result<()> {
    records.sort_unstable();
    let deepest = records.iter().map(|&(_, depth)| depth as u64).max().unwrap_or(0);
    let depth_bytes = deepest.max(1).ilog2() as usize / 8 + 1;
    write_head(folding, depth_bytes, out)?;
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

fn write_head(
    folding: Option<&Folding>,
    depth_bytes: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    out.write_all(&[if folding.is_some() { SYMMETRIC_SORTED } else { SORTED }])?;
    folding.iter().try_for_each(|folding| write_value(out, &folding.maps))?;
    out.write_all(&[depth_bytes as u8])
}

fn append_key(key: &[u64], widths: &[usize], bytes: &mut Vec<u8>) {
    key.iter().zip(widths).for_each(|(word, width)| bytes.extend(&word.to_be_bytes()[8 - width..]));
}

impl Sorted {
    pub(crate) fn read(
        (space, is_folded): (&Space, bool),
        mut reader: Reader<'_>,
        bytes: Stored,
    ) -> Result<Self, ReadError> {
        let codec = Codec::of(space);
        let folding = match is_folded.then(|| reader.value::<Vec<CodeMap>>()).transpose()? {
            Some(maps) if !Folding::suits(&codec, &maps) => return Err(ReadError::Damaged),
            maps => maps.map(|maps| Folding::of_positions(&codec, maps)),
        };
        let depth_bytes = usize::from(u8::from_le_bytes(reader.array()?));
        let record_bytes = codec.word_bytes().iter().sum::<usize>() + depth_bytes;
        if !(1..=4).contains(&depth_bytes) || !reader.0.len().is_multiple_of(record_bytes) {
            return Err(ReadError::Damaged);
        }
        Ok(Self {
            codec,
            folding,
            depth_bytes,
            record_bytes,
            records: reader.0.len() / record_bytes,
            bytes,
        })
    }

    fn all_records(&self) -> &[u8] {
        tail(&self.bytes, self.records * self.record_bytes)
    }
}

impl Distances for Sorted {
    fn mark(&self, position: &Position) -> Option<usize> {
        let mut wanted = Vec::new();
        let key = Folding::key_of(self.folding.as_ref(), &self.codec, position)?;
        append_key(&key, &self.codec.word_bytes(), &mut wanted);
        let depth = find_record(self.all_records(), self.record_bytes, &wanted)?;
        Some(depth.iter().fold(0, |depth, &byte| depth << 8 | usize::from(byte)))
    }

    fn period(&self) -> Option<usize> {
        None
    }

    fn write(&self, _: &Space, out: &mut dyn Write) -> io::Result<()> {
        write_head(self.folding.as_ref(), self.depth_bytes, out)?;
        out.write_all(self.all_records())
    }
}
