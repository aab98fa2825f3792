//! The pieces of a packing as they lie.

use cubarium_polycube::Shape;

use crate::{Swatch, printable};

/// A piece, on its own or at its place in a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub(super) look: Look,
    pub(super) cells: Shape<u8>,
}

impl Part {
    /// A part whose faces carry the swatch's label. Each cell's own label is the number of its
    /// colour, in puzzles whose cells have colours, and otherwise 0.
    pub fn new(name: &str, swatch: Swatch, cells: Shape<u8>) -> Self {
        Self { look: Look { name: printable(name), swatch }, cells }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Look {
    pub(super) name: String,
    pub(super) swatch: Swatch,
}
