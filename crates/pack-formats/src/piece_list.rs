//! A list of pieces.

use std::collections::BTreeSet;

use cubarium_pack::{Piece, Shape};

/// Only pieces of up to this many cells have customary names.
pub(crate) const LARGEST_LETTERED: usize = 5;

/// Pieces without a target.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PieceList {
    /// The pieces.
    pub pieces: Vec<Piece>,
    /// Whether they may be turned over.
    pub flip: bool,
}

impl PieceList {
    /// Some names that [`Self::named`] knows.
    pub const EXAMPLES: &[&str] = &[
        "soma",
        "dominoes",
        "trominoes",
        "tetrominoes",
        "pentominoes",
        "hexominoes",
        "one-sided-pentominoes",
        "polyominoes-7",
        "tricubes",
        "tetracubes",
        "pentacubes",
        "hexacubes",
        "polycubes-7",
    ];

    /// One piece for each shape, named by its number from 1.
    pub fn numbered(shapes: impl IntoIterator<Item = Shape>) -> Self {
        Self {
            pieces: shapes
                .into_iter()
                .zip(1..)
                .map(|(shape, number): (Shape, u64)| Piece::new(number.to_string(), &shape))
                .collect(),
            flip: true,
        }
    }

    /// Both lists' pieces. A name that is taken gets a prime.
    #[must_use]
    pub fn joined(mut self, other: Self) -> Self {
        let mut taken: BTreeSet<String> =
            self.pieces.iter().map(|piece| piece.name.clone()).collect();
        for mut piece in other.pieces {
            while !taken.insert(piece.name.clone()) {
                piece.name.push('\'');
            }
            self.pieces.push(piece);
        }
        Self { flip: self.flip && other.flip, ..self }
    }
}
