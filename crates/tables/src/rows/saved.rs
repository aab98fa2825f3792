//! A finished level of the row engine, in a checkpoint.
//!
//! Only the positions seen so far are kept, and the marks if there are any. The level before is not
//! needed, because the next step writes over it.

use cubarium_job::{BadBookmark, Bookmark};
use cubarium_state::{Numbering, Space};
use xxhash_rust::xxh3::xxh3_128;

use super::bitmap::{Bitmap, pack_flags, unpack_flags};
use super::shape::RowShape;
use super::shard::{RowShard, TableLayout};
use crate::TableError;
use crate::record::{Record, RowsHeader, SavedLayout};

impl TableLayout {
    pub(crate) fn saved(space: &Space, saved: &SavedLayout) -> Result<Self, BadBookmark> {
        let SavedLayout { features, column_digits, block_rows, .. } = saved;
        let numbering = Numbering::with_layout(&space.goals()[0], &space.effects(), features);
        let numbering =
            numbering.ok().filter(|_| *column_digits <= features.len()).ok_or(BadBookmark)?;
        let shape = RowShape::with_column_digits(&numbering.radices(), *column_digits);
        Ok(Self { numbering, shape, block_rows: Some(*block_rows) })
    }
}

impl RowShard {
    fn layout(&self) -> SavedLayout {
        SavedLayout {
            features: self.numbering.layout(),
            column_digits: self.shape.column_digits,
            block_rows: self.stepper.block_moves.rows.radix(),
            shards: self.shard.count(),
        }
    }

    pub(crate) fn fingerprint(&self) -> u128 {
        let SavedLayout { features, column_digits, block_rows, shards } = self.layout();
        let numbers =
            features.into_iter().chain([column_digits, block_rows, shards].map(|n| n as u32));
        let mut bytes = self.request.fingerprint(&self.space);
        bytes.extend(numbers.flat_map(u32::to_le_bytes));
        xxh3_128(&bytes)
    }

    fn bitmaps(&self) -> impl Iterator<Item = &Bitmap> {
        [&self.seen].into_iter().chain(self.marks.iter().flat_map(|marks| &marks.planes))
    }

    pub(crate) fn saved_size(&self) -> u64 {
        self.bitmaps().map(|bitmap| 4 * bitmap.words().len() as u64).sum()
    }

    pub(crate) fn save(&self, bookmark: &Bookmark) -> bool {
        let header = RowsHeader {
            reason: self.reason,
            layout: self.layout(),
            shard: self.shard.index(),
            depths: self.depths.clone(),
            lookups: self.lookups,
            grew: pack_flags(&self.grew),
            planes: self.bitmaps().count() - 1,
        };
        Record::Rows(header).save(bookmark, &self.space, &|out| {
            self.bitmaps().try_for_each(|bitmap| bitmap.write(out))
        })
    }

    /// Goes to a saved level, from depth 0.
    pub(crate) fn restore(&mut self, header: RowsHeader, bytes: &[u8]) -> Result<(), TableError> {
        let plane_bytes = 4 * self.seen.words().len();
        let total = header.depths.iter().try_fold(0, |total: u64, &count| total.checked_add(count));
        if (&header.layout, header.shard) != (&self.layout(), self.shard.index())
            || total.is_none_or(|total| total == 0 || total >= self.numbering.size())
            || !self.request.allows(header.depths.len())
            || !(if self.marks.is_some() { 1..=32 } else { 0..=0 }).contains(&header.planes)
            || bytes.len() != plane_bytes * (1 + header.planes)
        {
            return Err(BadBookmark.into());
        }
        unpack_flags(&header.grew, &mut self.grew).ok_or(BadBookmark)?;
        let plane = |index: usize| Bitmap::read(&bytes[index * plane_bytes..][..plane_bytes]);
        self.seen = plane(0)?;
        self.before = plane(0)?;
        if let Some(marks) = &mut self.marks {
            marks.planes = (1..=header.planes).map(plane).collect::<Result<_, _>>()?;
        }
        let size = (self.stepper.block_moves.rows.radix() * self.shape.columns) as u64;
        let blocks = self.seen.words().chunks(self.stepper.block_words);
        for (unseen, words) in self.unseen.iter_mut().zip(blocks) {
            let seen = words.iter().map(|word| u64::from(word.count_ones())).sum();
            *unseen = size.checked_sub(seen).ok_or(BadBookmark)?;
        }
        if Some(self.unseen.iter().map(|unseen| size - unseen).sum()) > total {
            return Err(BadBookmark.into());
        }
        self.depths = header.depths;
        self.lookups = header.lookups;
        Ok(())
    }
}
