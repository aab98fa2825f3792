//! Ruling out placements by the one piece that has the least choice.
//!
//! A frame or a box can lie in few ways, and most placements of the other pieces clash with all of them.
//! The search would strike those out at once, but only after they had been encoded.

use crate::board::{Board, PlacementId};
use crate::stock::Stock;

/// A kind that every packing has, and that has at most 64 placements.
pub(crate) struct Bottleneck {
    kind: usize,
    /// A bit for each of its placements, and by cell those that cover it.
    all: u64,
    covering: Vec<u64>,
}

impl Bottleneck {
    /// The kind with the fewest placements for its size, if any has few enough.
    pub(crate) fn new(board: &Board, stock: &Stock) -> Option<Self> {
        let ways = |kind: usize| board.kinds[kind].placements.len();
        let kind = (0..board.kinds.len())
            .filter(|&kind| stock.kinds[kind].least > 0 && (1..=64).contains(&ways(kind)))
            .max_by_key(|&kind| 64 * board.kinds[kind].size() / ways(kind))?;
        let mut covering = vec![0; board.cells.len()];
        for (bit, placement) in board.kinds[kind].placements.clone().enumerate() {
            board.cells_of(placement).iter().for_each(|&cell| covering[cell as usize] |= 1 << bit);
        }
        Some(Self { kind, all: u64::MAX >> (64 - ways(kind)), covering })
    }

    /// Whether a placement leaves it some way to lie.
    pub(crate) fn allows(&self, board: &Board, placement: PlacementId) -> bool {
        let cells = board.cells_of(placement).iter();
        board.kind_of(placement) == self.kind
            || cells.fold(0, |taken, &cell| taken | self.covering[cell as usize]) != self.all
    }
}
