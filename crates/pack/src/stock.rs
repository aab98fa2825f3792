//! How many pieces of each kind a packing may take.

use crate::board::Board;

/// The least and the most of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(crate) least: u32,
    pub(crate) most: u32,
}

impl Bounds {
    pub(crate) const fn exactly(count: u32) -> Self {
        Self { least: count, most: count }
    }

    pub(crate) fn is_exact(self) -> bool {
        self.least == self.most
    }

    pub(crate) fn holds(self, count: u32) -> bool {
        (self.least..=self.most).contains(&count)
    }
}

/// Bounds on each kind and on the empty cells, as tight as volume alone makes them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stock {
    pub(crate) kinds: Vec<Bounds>,
    /// `None` for a partial packing, in which any cell may be empty.
    pub(crate) holes: Option<Bounds>,
}

impl Stock {
    /// The puzzle's own stock, unless its volume cannot match the target's.
    pub(crate) fn of(board: &Board) -> Option<Self> {
        Self::tightened(
            board,
            board
                .kinds
                .iter()
                .map(|kind| (kind.least, if kind.placements.is_empty() { 0 } else { kind.most }))
                .collect(),
        )
    }

    /// The stock of the packings whose mirror images are packings too, if there can be any.
    pub(crate) fn mirrorable(&self, board: &Board) -> Option<Self> {
        let shared = self.kinds.iter().zip(&board.kinds).map(|(own, kind)| {
            let other = kind.mirror.map_or(Bounds::exactly(0), |mirror| self.kinds[mirror]);
            (own.least.max(other.least).into(), own.most.min(other.most).into())
        });
        Self::tightened(board, shared.collect())
    }

    fn tightened(board: &Board, counts: Vec<(u64, u64)>) -> Option<Self> {
        let room = board.cells.len() as u64;
        let must_fill = (board.required() as u64).max(room.saturating_sub(board.max_holes.into()));
        let sizes = || board.kinds.iter().map(|kind| kind.size() as u64);
        let counts: Vec<(u64, u64)> = counts
            .into_iter()
            .zip(sizes())
            .map(|((least, most), size)| (least, most.min(room / size)))
            .collect();
        if counts.iter().any(|(least, most)| least > most) {
            return None;
        }
        let smallest: u64 = counts.iter().zip(sizes()).map(|((least, _), size)| least * size).sum();
        let largest: u64 = counts.iter().zip(sizes()).map(|((_, most), size)| most * size).sum();
        let spare_room = room.checked_sub(smallest)?;
        let spare_volume = largest.checked_sub(must_fill)?;
        let kinds = counts.iter().zip(sizes()).map(|(&(least, most), size)| Bounds {
            least: least.max(most.saturating_sub(spare_volume / size)) as u32,
            most: most.min(least + spare_room / size) as u32,
        });
        let holes = Bounds {
            least: room.saturating_sub(largest) as u32,
            most: spare_room.min(room - must_fill) as u32,
        };
        Some(Self { kinds: kinds.collect(), holes: Some(holes) })
            .filter(|stock| stock.kinds.iter().all(|kind| kind.least <= kind.most))
    }

    /// Whether these numbers of each kind may be taken together.
    pub(crate) fn allows(&self, counts: &[u32]) -> bool {
        self.kinds.iter().zip(counts).all(|(bounds, &count)| bounds.holds(count))
    }
}
