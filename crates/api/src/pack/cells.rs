//! Shapes, placements and sets of pieces, as results hold them.

use std::fmt::{self, Display};

use cubarium_pack::{Cell, Colour, Packing, Placement, Shape};
use serde::{Serialize, Serializer};

use super::puzzle::Puzzle;

/// For `serialize_with`: a shape as a list of its cells.
pub(super) fn as_cells<L: Copy + Ord, S: Serializer>(
    shape: &Shape<L>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(shape.cells().map(Cell::to_array))
}

/// The colours of some cells in their order, if any has one.
pub(super) fn colours(cells: &Shape<Colour>) -> Option<Vec<u8>> {
    let numbers = || cells.iter().map(|(_, colour)| colour.0);
    numbers().any(|colour| colour > 0).then(|| numbers().collect())
}

/// A named piece as it is serialised.
#[derive(Serialize)]
pub(super) struct NamedCells<'a> {
    name: &'a str,
    #[serde(serialize_with = "as_cells")]
    cells: &'a Shape<Colour>,
    #[serde(skip_serializing_if = "Option::is_none")]
    colours: Option<Vec<u8>>,
}

impl<'a> NamedCells<'a> {
    pub(super) fn new(name: &'a str, cells: &'a Shape<Colour>) -> Self {
        Self { name, cells, colours: colours(cells) }
    }
}

/// For `serialize_with`: each placement's name, cells and colours.
pub(super) fn as_placements<S: Serializer>(
    placements: &[Placement],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(placements.iter().map(|one| NamedCells::new(&one.name, &one.cells)))
}

/// For `serialize_with`: the same for a packing.
pub(super) fn as_packing<S: Serializer>(
    packing: &Packing,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    as_placements(packing.placements(), serializer)
}

/// Some pieces of a pool. It displays as a line of names, such as `L×2 T`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Selection<'a>(pub Vec<Copies<'a>>);

/// One piece of a [`Selection`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Copies<'a> {
    /// Its name.
    pub name: &'a str,
    /// How many of it there are.
    pub count: u32,
}

impl<'a> Selection<'a> {
    /// From places in the pool's pieces, each with its copies.
    pub(super) fn new(pool: &'a Puzzle, pieces: &[(usize, u32)]) -> Self {
        let copies =
            |&(piece, count): &(usize, u32)| Copies { name: &pool.rules.pieces[piece].name, count };
        Self(pieces.iter().map(copies).collect())
    }
}

impl Display for Selection<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |&Copies { name, count }: &Copies<'_>| {
            if count > 1 { format!("{name}×{count}") } else { name.to_owned() }
        };
        f.write_str(&self.0.iter().map(word).collect::<Vec<String>>().join(" "))
    }
}
