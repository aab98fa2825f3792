//! How a pattern's depths lie in its table, and how far it is filled.

use std::ops::RangeInclusive;

use crate::fields::GROUP;

/// With two bits: the code of every depth but the last two.
pub(super) const OLD: u64 = 3;

/// An entry that was not marked is 0. In 4 or 8 bits, any other is its depth plus one. In 2 bits,
/// only the last two depths have codes of their own, and in 1 bit none has.
#[derive(Clone, Copy)]
pub(super) struct RowFormat {
    pub(super) bits: usize,
    /// The [groups](crate::fields) in a row.
    pub(super) groups: usize,
}

impl RowFormat {
    pub(super) fn new(columns: usize, bits: usize) -> Self {
        Self { bits, groups: columns.div_ceil(GROUP) }
    }

    /// Whether it forgets the early depths.
    pub(super) fn forgets(self) -> bool {
        self.bits <= 2
    }

    /// The first depth that it cannot mark.
    pub(super) fn deepest(self) -> usize {
        if self.bits == 4 { 15 } else { 255 }
    }

    pub(super) fn code(self, depth: usize) -> u64 {
        1 + if self.forgets() { depth % 2 } else { depth } as u64
    }

    /// The bounds that it tells apart, if the depths before `beyond` were marked.
    pub(super) fn known(self, beyond: usize) -> RangeInclusive<usize> {
        let apart = if self.forgets() { (1 << self.bits) - 2 } else { beyond };
        beyond.saturating_sub(apart)..=beyond
    }

    /// By code: its lower bound, which is 0 for a depth that it has forgotten.
    pub(super) fn bounds(self, beyond: usize) -> [u8; 256] {
        let mut bounds = [0; 256];
        for depth in self.known(beyond) {
            bounds[if depth == beyond { 0 } else { self.code(depth) as usize }] = depth as u8;
        }
        bounds
    }
}

/// Where the filling of a table stands. It is stored after the table.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct FillState {
    /// The level under way, its next row, and its entries so far.
    pub(super) depth: usize,
    pub(super) row: usize,
    pub(super) count: u64,
    /// The entries of the two levels before, and of all before.
    pub(super) latest: u64,
    pub(super) earlier: u64,
    pub(super) total: u64,
}

impl FillState {
    pub(super) const WORDS: usize = 6;

    pub(super) fn from_words([depth, row, count, latest, earlier, total]: [u64; 6]) -> Self {
        Self { depth: depth as usize, row: row as usize, count, latest, earlier, total }
    }

    pub(super) fn words(self) -> [u64; 6] {
        [self.depth as u64, self.row as u64, self.count, self.latest, self.earlier, self.total]
    }

    pub(super) fn turn_level(&mut self) {
        let &mut Self { depth, count, latest, total, .. } = self;
        *self = Self {
            depth: depth + 1,
            row: 0,
            count: 0,
            latest: count,
            earlier: latest,
            total: total + count,
        };
    }
}
