//! Holding a puzzle still.
//!
//! To count positions up to rotation, we find one or two pieces that tell which way up the puzzle
//! is. Each move is then followed by the rotation that brings them home, which gives an ordinary
//! puzzle with one position for each class.

use hashbrown::HashMap;

use crate::{Move, Piece, Position, Transformation};

/// Where the held pieces are, and how they are twisted.
pub(crate) type HeldPose = Vec<(usize, Piece)>;

/// A way to hold a puzzle still.
#[derive(Clone, Debug)]
pub(crate) struct Hold {
    /// For each bearing: the index of the rotation that gives it, and what brings the pieces home.
    pub(crate) righting: HashMap<HeldPose, (usize, Transformation)>,
    pub(crate) ids: Vec<u16>,
    /// The moves of the held puzzle.
    pub(crate) moves: Vec<Move>,
}

impl Hold {
    pub(crate) fn held_pose(&self, position: &Position) -> HeldPose {
        let find = |&id: &u16| {
            position.pieces().iter().copied().enumerate().find(|(_, piece)| piece.id == id)
        };
        self.ids.iter().filter_map(find).collect()
    }

    /// The position turned so that the held pieces are home, if a rotation does that, and the index
    /// of the rotation that turns it back.
    pub(crate) fn righted(&self, position: &Position) -> Option<(Position, usize)> {
        let (rotation, back) = self.righting.get(&self.held_pose(position))?;
        Some((position.after(back), *rotation))
    }
}
