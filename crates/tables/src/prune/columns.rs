//! The columns of a pattern: the positions of its second view, and what moves and symmetries do to them.

use std::ops::Range;

use cubarium_job::Job;

use super::coordinate::{Coordinate, Entry};
use super::halves::{HALF_BITS, Halves, Listing};
use super::view::{CodedView, View};
use crate::TableError;
use crate::packed::{CodeMap, Terms};

/// A view with no more positions than this is listed by search, which leaves no gaps.
const ALWAYS_LISTED: f64 = (1 << 12) as f64;
/// A larger one is listed only if it cannot be cut in halves that leave as few.
const MOST_LISTED: f64 = (1 << 18) as f64;
/// A listed view is all first half, and no key has this bit.
const WHOLE_BITS: u32 = 31;

/// What a view takes as columns.
#[derive(Clone, Copy)]
pub(super) struct ColumnSizes {
    pub(super) is_halved: bool,
    pub(super) columns: f64,
    /// The entries of the tables that number them, and of each [`ColumnMap`].
    pub(super) keys: f64,
    pub(super) halves: f64,
}

impl ColumnSizes {
    pub(super) fn of(view: &View) -> Option<Self> {
        let columns = view.part.conceivable(&view.mask.apply(&view.part.goals[0])?);
        let halved =
            view.half_keys.map(|keys| Self { is_halved: true, columns, keys, halves: keys });
        let (columns, keys) = (view.size, view.layout.range());
        let listed = (columns <= MOST_LISTED && keys <= super::view::MOST_KEYS)
            .then_some(Self { is_halved: false, columns, keys, halves: columns });
        let is_better = |own: &Self| own.columns > ALWAYS_LISTED && own.columns <= columns;
        halved.filter(is_better).or(listed).or(halved)
    }
}

pub(super) struct Columns {
    pub(super) count: usize,
    /// The terms of a key.
    pub(super) terms: Terms<u32>,
    /// The bits of a key, or of a column's halves, that are the first half's.
    low_bits: u32,
    slots: [Range<usize>; 2],
    listing: Listing,
}

/// What a map makes of each column: by half, then by its place, its share of the new key.
pub(super) struct ColumnMap([Vec<u32>; 2]);

impl Columns {
    pub(super) fn new(view: &View, coded: &CodedView, job: &Job) -> Result<Self, TableError> {
        let is_halved = ColumnSizes::of(view).is_some_and(|sizes| sizes.is_halved);
        if let Some(halves) = Halves::new(&coded.codec).filter(|_| is_halved) {
            let listing = halves.list(&view.part, &coded.codec, &coded.goals[0]);
            let (count, terms) = (listing.halves.len(), halves.terms(&coded.codec));
            return Ok(Self { count, terms, low_bits: HALF_BITS, slots: halves.slots, listing });
        }
        let listed = Coordinate::new(view, coded, &coded.symmetries[..1], job)?;
        let numbers = listed.entries().iter().map(|&entry| Entry(entry).class() as u32).collect();
        let listing = Listing {
            numbers: [numbers, vec![0]],
            codes: [listed.firsts, Vec::new()],
            halves: (0..listed.classes as u32).collect(),
        };
        let slots = [0..view.part.slots.len(), 0..0];
        Ok(Self { count: listed.classes, terms: listed.terms, low_bits: WHOLE_BITS, slots, listing })
    }

    /// The column of a key. A position that cannot be solved may have any key, and gets any number.
    #[inline(always)]
    pub(super) fn number(&self, key: u32) -> usize {
        self.sum(&self.listing.numbers, key) as usize
    }

    #[inline(always)]
    fn sum(&self, [first, second]: &[Vec<u32>; 2], both: u32) -> u32 {
        let get = |table: &[u32], index: u32| table.get(index as usize).copied().unwrap_or(0);
        get(first, both & ((1 << self.low_bits) - 1)).wrapping_add(get(second, both >> self.low_bits))
    }

    /// One map after another.
    pub(super) fn map(&self, first: &CodeMap, second: &CodeMap) -> ColumnMap {
        let terms = second.terms_before(&self.terms, u32::wrapping_add);
        let terms = first.terms_before(&terms, u32::wrapping_add);
        ColumnMap([0, 1].map(|half| {
            let terms = &terms[self.slots[half].clone()];
            let key = |codes: &[u32]| {
                let own = terms.iter().zip(codes).map(|(terms, &code)| terms[code as usize]);
                own.fold(0, u32::wrapping_add)
            };
            self.listing.codes[half].chunks(terms.len().max(1)).map(key).collect()
        }))
    }

    /// The column that a map makes of one.
    #[inline(always)]
    pub(super) fn image(&self, map: &ColumnMap, column: u32) -> usize {
        self.number(self.sum(&map.0, self.listing.halves[column as usize]))
    }

    /// Frees what only the filling of a table needs.
    pub(super) fn shrink(&mut self) {
        self.listing.codes = Default::default();
        self.listing.halves = Vec::new();
    }
}
