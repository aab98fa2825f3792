//! Where each move takes a block and its rows.

use cubarium_state::{DigitStep, DigitTable};

use super::shape::RowShape;

/// A block should have this many rows, to share the cost of finding its neighbours.
const ROWS_WANTED: usize = 32;
/// Joining two digits stops at a table of this size, which still fits a cache.
const MOST_JOINED_STEPS: usize = 1 << 19;

/// The block that a move leads to, and what the move still does to rows and columns.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Neighbour {
    pub(super) block: usize,
    pub(super) remainder: u32,
}

pub(super) struct BlockMoves {
    moves: usize,
    block_digits: Vec<DigitTable>,
    /// Takes a [`Neighbour`]'s remainder; each step names a row and a remainder of `columns`.
    pub(super) rows: DigitTable,
    pub(super) columns: DigitTable,
}

impl BlockMoves {
    /// Routes for blocks of so many rows, or else of as many as is best.
    pub(super) fn new(
        mut stages: Vec<DigitTable>,
        shape: &RowShape,
        moves: usize,
        block_rows: Option<usize>,
    ) -> Self {
        let column_digits = stages.split_off(stages.len() - shape.column_digits);
        let columns = column_digits.into_iter().rev().reduce(|low, high| high.joined(&low));
        let columns = columns.unwrap_or_else(|| DigitTable::passing(moves));
        let mut rows = stages.pop().unwrap_or_else(|| DigitTable::passing(moves));
        while let Some(high) = stages.pop_if(|high| {
            let fits = high.remainders() * high.radix() * rows.radix() <= MOST_JOINED_STEPS;
            rows.radix() < block_rows.unwrap_or(if fits { ROWS_WANTED } else { 0 })
        }) {
            rows = high.joined(&rows);
        }
        Self { moves, block_digits: stages, rows, columns }
    }

    pub(super) fn blocks(&self) -> usize {
        self.block_digits.iter().map(DigitTable::radix).product()
    }

    /// The neighbours of `first`, and then of each later block.
    pub(super) fn odometer(&self, first: usize) -> Odometer<'_> {
        let mut digits = vec![0; self.block_digits.len()];
        let mut rest = first;
        for (digit, stage) in digits.iter_mut().zip(&self.block_digits).rev() {
            *digit = rest % stage.radix();
            rest /= stage.radix();
        }
        let mut partial = vec![Neighbour::default(); self.moves * (digits.len() + 1)];
        (0..self.moves).for_each(|index| partial[index].remainder = index as u32);
        Odometer { block_moves: self, digits, partial, stale_from: 0 }
    }
}

/// Counts through blocks, looking up again only the digits that changed.
pub(super) struct Odometer<'a> {
    block_moves: &'a BlockMoves,
    digits: Vec<usize>,
    /// For each number of leading digits, where each move takes them.
    partial: Vec<Neighbour>,
    stale_from: usize,
}

impl Odometer<'_> {
    /// The current block's neighbour by each move.
    #[inline]
    pub(super) fn neighbours(&mut self) -> &[Neighbour] {
        let moves = self.block_moves.moves;
        for (place, stage) in self.block_moves.block_digits.iter().enumerate().skip(self.stale_from)
        {
            let (above, below) = self.partial[place * moves..].split_at_mut(moves);
            for (above, below) in above.iter().zip(below) {
                let DigitStep { digit, remainder } =
                    stage.steps(above.remainder)[self.digits[place]];
                *below =
                    Neighbour { block: above.block * stage.radix() + digit as usize, remainder };
            }
        }
        self.stale_from = self.digits.len();
        &self.partial[self.digits.len() * moves..]
    }

    #[inline]
    pub(super) fn advance(&mut self) {
        for (place, (digit, stage)) in
            self.digits.iter_mut().zip(&self.block_moves.block_digits).enumerate().rev()
        {
            self.stale_from = self.stale_from.min(place);
            *digit += 1;
            if *digit < stage.radix() {
                return;
            }
            *digit = 0;
        }
    }
}
