//! The distances of a table of symmetric rows.
//!
//! ```text
//! the design, in postcard │ rows, u64 │ index │ entries, little-endian u64 × rows × 2 × groups
//! ```
//!
//! The index is sorted. For each row it has the key of its look, the key of its first position and
//! its number, as big-endian u64s.

use std::io::{self, Write};
use std::sync::Arc;

use cubarium_job::{Stored, tail};
use cubarium_state::{Position, Space};

use super::design::Layout;
use super::gather::Group;
use super::links::Rows;
use crate::fields::{GROUP, first_bit};
use crate::packed::Least;
use crate::pages::LargeArray;
use crate::stored::{ReadError, Reader, SYMMETRIC_ROWS, find_record, write_value};
use crate::table::Distances;

pub(crate) struct SymmetricDistances {
    layout: Layout,
    rows: usize,
    /// The index is at its start.
    index: Stored,
    entries: Stored,
}

impl SymmetricDistances {
    pub(super) fn new(layout: Layout, rows: &Rows, mut entries: LargeArray) -> Self {
        let look = |row: u32| rows.looks.keys_at(row as usize..row as usize + 1).flatten();
        let mut order: Vec<u32> = (0..rows.len() as u32).collect();
        order.sort_unstable_by(|&a, &b| look(a).cmp(look(b)));
        let mut index = Vec::with_capacity(rows.len() * record_bytes(&layout));
        for row in order {
            let words =
                look(row).chain(rows.first(&layout, row as usize)).copied().chain([row.into()]);
            index.extend(words.flat_map(u64::to_be_bytes));
        }
        let words: &mut [u64] = bytemuck::cast_slice_mut(&mut entries);
        words.iter_mut().for_each(|word| *word = word.to_le());
        Self { layout, rows: rows.len(), index: Arc::new(index), entries: Arc::new(entries) }
    }

    pub(crate) fn read(
        space: &Space,
        mut reader: Reader<'_>,
        bytes: Stored,
    ) -> Result<Self, ReadError> {
        let layout = Layout::new(space, reader.value()?).ok_or(ReadError::Damaged)?;
        let rows = reader.count()?;
        let row_bytes = layout.groups() * size_of::<Group>();
        if rows.checked_mul(record_bytes(&layout) + row_bytes) != Some(reader.0.len()) {
            return Err(ReadError::Damaged);
        }
        Ok(Self {
            layout,
            rows,
            index: tail(bytes.clone(), reader.0.len()),
            entries: tail(bytes, rows * row_bytes),
        })
    }

    fn records(&self) -> &[u8] {
        &(*self.index).as_ref()[..self.rows * record_bytes(&self.layout)]
    }
}

fn record_bytes(layout: &Layout) -> usize {
    8 * (2 * layout.codec.words + 1)
}

impl Distances for SymmetricDistances {
    fn mark(&self, position: &Position) -> Option<usize> {
        let Layout { codec, folding, columns, .. } = &self.layout;
        let (codes, mut least) = (codec.codes(position)?, Least::default());
        folding.fold(&codes, &mut least);
        let look: Vec<u8> = least.key.iter().copied().flat_map(u64::to_be_bytes).collect();
        let record = find_record(self.records(), record_bytes(&self.layout), &look)?;
        let words: Vec<u64> =
            record.as_chunks().0.iter().map(|&bytes| u64::from_be_bytes(bytes)).collect();
        let (&row, key) = words.split_last().filter(|&(&row, _)| row < self.rows as u64)?;
        let mut first = Vec::new();
        codec.unpack(key, &mut first);
        let image: Vec<u32> = folding.maps[least.symmetries[0]].apply(&codes).collect();
        let field = row * (self.layout.groups() * GROUP) as u64
            + u64::from(columns.between(&first, &image)?);
        let bit = first_bit(field, 2);
        usize::from((*self.entries).as_ref()[(bit / 8) as usize] >> (bit % 8) & 3).checked_sub(1)
    }

    fn period(&self) -> Option<usize> {
        Some(3)
    }

    fn write(&self, _: &Space, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&[SYMMETRIC_ROWS])?;
        write_value(out, &self.layout.design)?;
        out.write_all(&(self.rows as u64).to_le_bytes())?;
        out.write_all(self.records())?;
        out.write_all((*self.entries).as_ref())
    }
}
