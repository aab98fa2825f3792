//! The pieces of a packing as they lie, and their slides.

use cubarium_polycube::{Cell, Shape};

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

/// One move in taking a solution apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slide {
    pub(super) parts: Vec<usize>,
    pub(super) offset: Cell,
    pub(super) leaves: bool,
}

impl Slide {
    /// Some parts, by their places in the solution, move together by `offset` cells.
    pub fn new(parts: impl IntoIterator<Item = usize>, offset: impl Into<Cell>) -> Self {
        Self { parts: parts.into_iter().collect(), offset: offset.into(), leaves: false }
    }

    /// The parts go on that way and leave the others for good. Later slides may take them apart
    /// in their turn. With no offset, they are taken away and no direction is shown.
    #[must_use]
    pub fn leaving(self) -> Self {
        Self { leaves: true, ..self }
    }
}

/// A slide names no part, a part that is not there, or parts that have already left each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("slide {} does not move parts of one assembly", .0 + 1)]
pub struct SlideError(pub(super) usize);
