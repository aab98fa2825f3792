//! Two views as a candidate for a pattern: what it would cost, and how well it would prune.
//!
//! A pattern prunes well if few of its positions are near the goal. So its *worth* is the number of
//! its positions, over the number that some short sequences reach. That ratio is about the
//! branching factor to the power of its mean depth. A pattern is worth more if it looks different when
//! turned, and the measure of that is how many more moves are idle in some turn than in one.

use std::sync::Arc;

use hashbrown::HashSet;

use super::ball::{LINK_BYTES, LIST_BYTES, ROW_BYTES};
use super::columns::ColumnSizes;
use super::coordinate::MOST_CLASSES;
use super::fill::LINE_GROUPS;
use super::view::{MOST_KEYS, Run, View};
use crate::fields::GROUP;

/// The ways of turning a position in which the best pattern is looked up.
pub(super) const MOST_TURNS: usize = 3;
/// The work, in entries filled, for each key of a view, for each move and each symmetry of a
/// position that is listed, and for each entry of a map of columns.
const KEY_COST: f64 = 0.5;
const MOVE_COST: f64 = 20.0;
const SYMMETRY_COST: f64 = 4.0;
const MAP_COST: f64 = 2.0;
/// An entry of a list or a move table is a `u32`.
const INDEX_BYTES: f64 = 4.0;

#[derive(Clone, Copy)]
pub(super) struct Pair {
    /// The view of rows, and that of columns.
    pub(super) views: [usize; 2],
    /// The factor on its worth for looking different when turned.
    pub(super) variety: f64,
    /// An upper bound on its worth.
    pub(super) promise: f64,
    /// The work of building it, in entries filled.
    pub(super) cost: f64,
    pub(super) entries: f64,
    /// Its rows. Until they are [counted](Self::with_rows), each is taken to stand for a position a symmetry.
    pub(super) rows: f64,
    /// Its memory besides the entries: for good, and also while it is filled.
    kept_bytes: f64,
    filling_bytes: f64,
    /// What it takes to know a level, with several bits an entry and with one.
    line_bytes: f64,
    list_bytes: f64,
}

impl Pair {
    /// `near` is the greater of the views' numbers of positions that the short sequences reach,
    /// and `alike` are the sets of moves that symmetries take to each other.
    pub(super) fn new(
        views: [usize; 2],
        [rows, columns]: [&View; 2],
        sizes: ColumnSizes,
        (near, alike): (f64, &[u64]),
    ) -> Option<Self> {
        // Two views of one part should not tell the same twice.
        let is_apart = !Arc::ptr_eq(&rows.part, &columns.part)
            || matches!((rows.run, columns.run), (Some(Run::First(a)), Some(Run::Last(b))) if a + b < rows.part.slots.len())
            || columns.size == 1.0;
        let symmetries = f64::from((rows.symmetries & columns.symmetries).count_ones().max(1));
        let classes = rows.size / symmetries + 1.0;
        let row_keys = rows.layout.range();
        (is_apart && classes < MOST_CLASSES as f64 / 2.0 && row_keys <= MOST_KEYS).then_some(())?;
        let moves = rows.part.effects.len() as f64;
        let groups = (sizes.columns / GROUP as f64).ceil();
        let entries = classes * groups * GROUP as f64;
        let listed = classes + if sizes.is_halved { 0.0 } else { sizes.columns };
        let slots = rows.part.slots.len().max(columns.part.slots.len()) as f64;
        let column_keys = sizes.keys * if symmetries > 1.0 { 1.0 + symmetries } else { 1.0 };
        let maps = sizes.halves * moves * symmetries;
        let line_bytes = 2.0 * 8.0 * classes * (groups / (64 * LINE_GROUPS) as f64).ceil();
        let idle = rows.idle & columns.idle;
        let turned: u32 =
            alike.iter().filter(|&set| set & idle != 0).map(|set| set.count_ones()).sum();
        let variety =
            (f64::from(turned) / f64::from(idle.count_ones().max(1))).clamp(1.0, MOST_TURNS as f64);
        Some(Self {
            views,
            variety,
            promise: rows.size * columns.size / near * variety,
            cost: entries
                + (row_keys + column_keys) * KEY_COST
                + listed * (MOVE_COST * moves + SYMMETRY_COST * symmetries)
                + maps * MAP_COST,
            entries,
            rows: classes,
            kept_bytes: INDEX_BYTES * (row_keys + column_keys),
            filling_bytes: INDEX_BYTES * (listed * (moves + slots) + sizes.columns + maps),
            line_bytes,
            list_bytes: entries * LIST_BYTES + classes * (ROW_BYTES + moves * LINK_BYTES),
        })
    }

    /// The same with the memory of so many rows, if they are more.
    pub(super) fn with_rows(mut self, rows: f64) -> Self {
        let more = (rows / self.rows).max(1.0);
        let Self { rows, entries, filling_bytes, line_bytes, list_bytes, .. } = &mut self;
        for size in [rows, entries, filling_bytes, line_bytes, list_bytes] {
            *size *= more;
        }
        self
    }

    pub(super) fn worth(&self, views: [&View; 2]) -> f64 {
        size(views) / distinct(views[0].near.iter().zip(&views[1].near)) * self.variety
    }

    /// The memory that it keeps, with entries of so many bits.
    pub(super) fn bytes(&self, bits: usize) -> f64 {
        self.entries * bits as f64 / 8.0 + self.kept_bytes
    }

    /// The most memory that it takes while it is filled.
    pub(super) fn peak_bytes(&self, bits: usize) -> f64 {
        let frontier = if bits == 1 { self.list_bytes } else { self.line_bytes };
        self.bytes(bits) + self.filling_bytes + frontier
    }
}

/// The number of positions that two views tell apart.
pub(super) fn size([rows, columns]: [&View; 2]) -> f64 {
    let is_one_part = Arc::ptr_eq(&rows.part, &columns.part);
    let shown = is_one_part.then(|| rows.part.size(&rows.mask.and(&columns.mask)));
    (rows.size * columns.size).min(shown.unwrap_or(f64::INFINITY))
}

pub(super) fn distinct<T: Eq + std::hash::Hash>(all: impl Iterator<Item = T>) -> f64 {
    all.collect::<HashSet<T>>().len() as f64
}
