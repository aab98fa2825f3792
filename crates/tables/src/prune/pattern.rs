//! A pruning table.

use std::sync::Arc;
use std::time::Duration;

use cubarium_job::Job;
use cubarium_state::Symmetry;

use super::coordinate::{Coordinate, Entry};
use super::fill::Filler;
use super::row_format::RowFormat;
use super::view::View;
use crate::TableError;
use crate::pages::{LargeArray, prefetch};

/// The room that a level's list may take, in list items for each entry of the table.
pub(super) const LISTED_SHARE: f64 = 0.07;
/// A level of this many entries is listed however small the table is, since that takes little
/// memory.
const ALWAYS_LISTED: f64 = 1e7;

/// What is built sooner than this is not worth a file.
pub(crate) const WORTH_STORING: Duration = Duration::from_millis(250);

/// Two views, and what else settles their table.
pub(super) struct PatternSpec {
    pub(super) views: [Arc<View>; 2],
    /// A group that leaves both views as they are, or none.
    pub(super) symmetries: Vec<Symmetry>,
    /// The number of positions that the two views tell apart.
    pub(super) size: f64,
    pub(super) is_deep: bool,
    /// What the job's store knows it by.
    pub(super) key: Vec<u8>,
}

pub(crate) struct Pattern {
    rows: Coordinate,
    columns: Coordinate,
    /// By column, then by symmetry: the column that the symmetry makes it of.
    unturned: Vec<u32>,
    symmetries: usize,
    row_format: RowFormat,
    values: LargeArray,
    /// A lower bound for the entries that were not marked.
    beyond: u8,
}

impl Pattern {
    /// Takes the table from the job's store, or fills it.
    pub(super) fn new(spec: &PatternSpec, job: &Job) -> Result<Self, TableError> {
        let watch = job.stopwatch();
        let mut rows = Coordinate::new(&spec.views[0], &spec.symmetries, job)?;
        let mut columns = Coordinate::new(&spec.views[1], &[], job)?;
        let images = columns.images(&spec.views[1], &spec.symmetries);
        let symmetries = images.len();
        let mut unturned = vec![0; columns.classes * symmetries];
        for (symmetry, images) in images.iter().enumerate() {
            for (&image, column) in images.iter().zip(0..) {
                unturned[image as usize * symmetries + symmetry] = column;
            }
        }
        let row_format = RowFormat::new(columns.classes, spec.is_deep);
        let mut values = LargeArray::new(rows.classes as u64 * row_format.row_bytes() as u64)?;
        let stored = job.store().and_then(|store| store.get(&spec.key));
        let beyond = match stored.as_deref().and_then(|stored| stored.as_ref().split_first()) {
            Some((&beyond, known)) if known.len() == values.len() => {
                values.copy_from_slice(known);
                beyond
            }
            _ => {
                let goal = |(row, column): (&Entry, &Entry)| {
                    (row.class(), unturned[column.class() * symmetries + row.symmetry()])
                };
                let mut goals: Vec<(usize, u32)> =
                    rows.goals.iter().zip(&columns.goals).map(goal).collect();
                goals.sort_unstable();
                let entries = rows.classes as f64 * columns.classes as f64;
                let filler = Filler {
                    row_format,
                    rows: &rows,
                    columns: &columns,
                    images: &images,
                    reachable: entries
                        * (spec.size / spec.views[0].size / spec.views[1].size).min(1.0),
                    most_listed: (entries * LISTED_SHARE).max(ALWAYS_LISTED),
                };
                let beyond = filler.fill(&goals, &mut values, job)? as u8;
                if let Some(store) = job.store().filter(|_| watch.is_past(WORTH_STORING)) {
                    let what = format!("a pruning table of {entries} entries");
                    store.put(&spec.key, &what, &|out| {
                        out.write_all(&[beyond]).and(out.write_all(&values))
                    });
                }
                beyond
            }
        };
        rows.shrink();
        columns.shrink();
        Ok(Self { rows, columns, unturned, symmetries, row_format, values, beyond })
    }

    /// Replaces each pair of keys, the row's in the low half, by its lower bound.
    ///
    /// Nearly every look-up misses the cache twice, so each step is done for all before the next. A
    /// position that cannot be solved may have any key, and gets any bound.
    #[inline]
    pub(crate) fn look_up(&self, keys: &mut [u64]) {
        let rows = self.rows.entries();
        let columns = self.columns.entries();
        let values = &self.values[..];
        let entry =
            |entries: &[u32], key: u32| Entry(entries.get(key as usize).copied().unwrap_or(0));
        keys.iter().for_each(|&key| prefetch(rows.as_ptr().wrapping_add(key as u32 as usize)));
        for key in keys.iter_mut() {
            let row = entry(rows, *key as u32);
            let column = entry(columns, (*key >> 32) as u32);
            let column = self.unturned[column.class() * self.symmetries + row.symmetry()];
            let place = row.class() * self.row_format.row_entries + column as usize;
            prefetch(values.as_ptr().wrapping_add(place >> self.row_format.halving));
            *key = place as u64;
        }
        let halving = self.row_format.halving;
        let full = self.row_format.deepest() as u8;
        for key in keys {
            let code = values[*key as usize >> halving] >> (4 * (*key as u32 & halving)) & full;
            *key = code.wrapping_sub(1).min(self.beyond).into();
        }
    }
}
