//! How ranks are laid out as rows of bits.

use cubarium_job::Bytes;
use cubarium_state::{Numbering, Space};

use crate::Request;

/// The bits that a byte shuffle can reach.
pub(super) const NARROW_COLUMNS: usize = 128;
/// With fewer columns than this, a longer row that is moved bit by bit is faster.
const FEWEST_COLUMNS: usize = 10;
/// Each order of digits that is tried costs about as much as searching this many positions.
const POSITIONS_PER_TRY: u64 = 1_000_000;
const MOST_TRIES: u64 = 16;
/// The cycles for each position of a wide row, whose bits move one by one.
const WIDE_CYCLES: f64 = 0.5;
/// The cycles to find a narrow row. Each of its words takes one more.
const ROW_CYCLES: f64 = 3.0;

/// Numbers the positions in the way that makes the best rows, given the first way.
pub(crate) fn best_numbering(space: &Space, first: &Numbering) -> Numbering {
    let tries = (first.size() / POSITIONS_PER_TRY).min(MOST_TRIES) as usize;
    let cost = |radices: &[u32]| RowShape::of(radices).cost();
    let best =
        (tries > 1).then(|| Numbering::cheapest(&space.goals()[0], &space.effects(), tries, cost));
    best.and_then(Result::ok).unwrap_or_else(|| first.clone())
}

/// The rows that the last digits of a rank make.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowShape {
    pub(super) column_digits: usize,
    pub(super) columns: usize,
    pub(super) rows: u64,
}

impl RowShape {
    pub(crate) fn of(radices: &[u32]) -> Self {
        let mut column_digits = 0;
        let mut columns = 1;
        for radix in radices.iter().rev().map(|&radix| radix as usize) {
            if columns * radix > NARROW_COLUMNS && columns >= FEWEST_COLUMNS {
                break;
            }
            column_digits += 1;
            columns *= radix;
        }
        Self::with_column_digits(radices, column_digits)
    }

    pub(super) fn with_column_digits(radices: &[u32], column_digits: usize) -> Self {
        let product = |radices: &[u32]| radices.iter().map(|&radix| u64::from(radix)).product();
        let (high, low) = radices.split_at(radices.len() - column_digits);
        let (rows, columns): (u64, u64) = (product(high), product(low));
        Self { column_digits, columns: columns as usize, rows }
    }

    /// The words in a row.
    pub(super) fn stride(&self) -> usize {
        self.columns.div_ceil(32)
    }

    /// Roughly the processor cycles to move one position.
    pub(crate) fn cost(&self) -> f64 {
        if self.columns > NARROW_COLUMNS {
            WIDE_CYCLES
        } else {
            (ROW_CYCLES + self.stride() as f64) / self.columns as f64
        }
    }

    /// The memory of the bitmaps, which is nearly all that a search takes.
    pub(crate) fn memory(&self, space: &Space, request: &Request) -> Bytes {
        let bitmaps = 2 + if request.keep_distances { likely_planes(space) } else { 0 };
        Bytes(self.rows.saturating_mul(4 * self.stride() as u64 * bitmaps))
    }

    /// The word and the bit of a rank.
    pub(super) fn locate(&self, rank: u64) -> (usize, u32) {
        let row = (rank / self.columns as u64) as usize;
        let column = (rank % self.columns as u64) as usize;
        (row * self.stride() + column / 32, 1 << (column % 32))
    }

    /// The rank of a bit of a word.
    pub(super) fn rank_at(&self, word: usize, bit: u32) -> u64 {
        (word / self.stride()) as u64 * self.columns as u64
            + (word % self.stride() * 32) as u64
            + u64::from(bit)
    }
}

/// The number of planes of depths, if a space of one-way moves has under 63 levels.
fn likely_planes(space: &Space) -> u64 {
    if space.is_reversible() { 2 } else { 6 }
}
