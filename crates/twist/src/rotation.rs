//! One turn of the whole puzzle, and the group of them all.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::{Piece, Position, Solution, Transformation};

/// One way to turn the whole puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rotation {
    /// Its place among the puzzle's.
    pub(crate) index: usize,
    pub(crate) effect: Transformation,
    pub(crate) moves: Solution,
}

impl Rotation {
    pub(crate) fn identity(effect: Transformation) -> Self {
        Self { index: 0, effect, moves: Solution::default() }
    }

    /// What it does.
    pub fn effect(&self) -> &Transformation {
        &self.effect
    }

    /// The fewest named rotations that do it.
    pub fn moves(&self) -> &Solution {
        &self.moves
    }

    /// The piece that it brings to a slot, without turning the rest of the position.
    #[inline]
    pub fn piece(&self, position: &Position, slot: usize) -> Piece {
        let arrival = self.effect.arrivals()[slot];
        position.pieces()[usize::from(arrival.from)].twisted(arrival.twist)
    }
}

/// The group of a puzzle's rotations.
#[derive(Clone, Debug)]
pub(crate) struct Rotations {
    /// The identity is the first. Checkpoints depend on this order.
    pub(crate) all: Arc<[Rotation]>,
    pub(crate) indices: HashMap<Transformation, usize>,
}

impl Rotations {
    /// The rotation with this effect, if it is one.
    pub(crate) fn find(&self, effect: &Transformation) -> Option<&Rotation> {
        self.indices.get(effect).map(|&index| &self.all[index])
    }
}
