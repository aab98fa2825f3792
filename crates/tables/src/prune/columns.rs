//! The columns of a pattern: the positions of its second view, and what moves and symmetries do to them.

use std::ops::Range;

use cubarium_job::Job;

use super::coordinate::{Coordinate, Entry};
use super::halves::{HALF_BITS, Halves, Listing};
use super::view::{CodedView, View};
use crate::TableError;
use crate::fields::GROUP;
use crate::packed::{CodeMap, Terms};

/// A view that cannot be cut in halves without gaps is listed by search, up to this many positions.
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
        let listed = (columns <= MOST_LISTED && keys <= super::view::MOST_KEYS).then_some(Self {
            is_halved: false,
            columns,
            keys,
            halves: columns,
        });
        let is_better = |own: &Self| own.columns <= columns;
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

/// Two tables, for the two halves of an index.
#[derive(Clone, Copy)]
pub(super) struct HalfSums<'a> {
    first: &'a [u32],
    second: &'a [u32],
    low_bits: u32,
}

impl HalfSums<'_> {
    #[inline(always)]
    pub(super) fn get(self, index: u32) -> u32 {
        let first = entry(self.first, (index & ((1 << self.low_bits) - 1)) as usize);
        first.wrapping_add(entry(self.second, (index >> self.low_bits) as usize))
    }
}

/// What some maps make of each key.
pub(super) struct KeyMaps {
    /// By half, then by its key, then by map: its share of the new key.
    tables: [Vec<u32>; 2],
    maps: usize,
    low_bits: u32,
}

impl KeyMaps {
    /// The image of a key under the map with an index, as a function that holds all that it needs.
    #[inline(always)]
    pub(super) fn applier(&self) -> impl Fn(u32, usize) -> u32 {
        let ([first, second], maps, low_bits) =
            (self.tables.each_ref().map(Vec::as_slice), self.maps, self.low_bits);
        move |key, index| {
            let [low, high] = [key & ((1 << low_bits) - 1), key >> low_bits];
            entry(first, low as usize * maps + index)
                .wrapping_add(entry(second, high as usize * maps + index))
        }
    }
}

#[inline(always)]
pub(super) fn entry(table: &[u32], index: usize) -> u32 {
    table.get(index).copied().unwrap_or(0)
}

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
        Ok(Self {
            count: listed.classes,
            terms: listed.terms,
            low_bits: WHOLE_BITS,
            slots,
            listing,
        })
    }

    /// The column of a key. A position that cannot be solved may have any key, and gets any number.
    #[inline(always)]
    pub(super) fn numbers(&self) -> HalfSums<'_> {
        self.half_sums(&self.listing.numbers)
    }

    #[inline(always)]
    fn half_sums<'a>(&self, [first, second]: &'a [Vec<u32>; 2]) -> HalfSums<'a> {
        HalfSums { first, second, low_bits: self.low_bits }
    }

    /// For each of some maps, what it makes of each key.
    pub(super) fn key_maps(&self, maps: &[&CodeMap]) -> KeyMaps {
        let keys = self.map(&[]);
        let mut tables = self.listing.numbers.each_ref().map(|own| vec![0; own.len() * maps.len()]);
        for (index, map) in maps.iter().enumerate() {
            for (half, images) in self.map(&[map]).0.into_iter().enumerate() {
                for (&key, image) in keys.0[half].iter().zip(images) {
                    let own = key >> (half as u32 * self.low_bits);
                    tables[half][own as usize * maps.len() + index] = image;
                }
            }
        }
        KeyMaps { tables, maps: maps.len(), low_bits: self.low_bits }
    }

    /// Some maps, one after another.
    pub(super) fn map(&self, maps: &[&CodeMap]) -> ColumnMap {
        let before =
            |terms: Terms<u32>, map: &&CodeMap| map.terms_before(&terms, u32::wrapping_add);
        let terms = maps.iter().rfold(self.terms.clone(), before);
        ColumnMap([0, 1].map(|half| {
            let terms = &terms[self.slots[half].clone()];
            let key = |codes: &[u32]| {
                let own = terms.iter().zip(codes).map(|(terms, &code)| terms[code as usize]);
                own.fold(0, u32::wrapping_add)
            };
            self.listing.codes[half].chunks(terms.len().max(1)).map(key).collect()
        }))
    }

    /// Replaces each column by its halves.
    #[inline(always)]
    pub(super) fn take_apart(&self, columns: &mut [u32]) {
        let halves = &self.listing.halves[..];
        columns.iter_mut().for_each(|column| *column = halves[*column as usize]);
    }

    /// Adds to `set` what a map makes of the halves of some columns, which are used up. Each step is
    /// done for all before the next, since the processor overlaps the reads of a short loop best.
    #[inline(always)]
    pub(super) fn add_images(&self, map: &ColumnMap, columns: &mut [u32], set: &mut [u64]) {
        for sums in [self.half_sums(&map.0), self.numbers()] {
            columns.iter_mut().for_each(|column| *column = sums.get(*column));
        }
        columns
            .iter()
            .for_each(|&column| set[column as usize / GROUP] |= 1 << (column as usize % GROUP));
    }

    /// Frees what only the filling of a table needs.
    pub(super) fn shrink(&mut self) {
        self.listing.codes = Default::default();
        self.listing.halves = Vec::new();
    }
}
