//! Rigid motions and reflections of the grid.

use crate::{Cell, Symmetry};

/// A turn or reflection about the origin, and then a shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Isometry {
    /// The turn or reflection.
    pub symmetry: Symmetry,
    /// The shift.
    pub shift: Cell,
}

impl Isometry {
    /// Where `cell` goes.
    #[inline]
    pub fn apply(self, cell: Cell) -> Cell {
        cell.turned(self.symmetry) + self.shift
    }
}
