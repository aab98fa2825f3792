//! A puzzle whose distances are published.

use cubarium_state::{Move, Piece, Position, Rules, Space, Transformation};

/// Sorting `count` pancakes, by flips of so many from the top.
pub(crate) fn pancakes(count: u16, flips: impl Iterator<Item = u16>) -> Space {
    let flips = flips.map(|top| {
        Move::new(Transformation::from_sources((0..top).rev().chain(top..count)).unwrap())
    });
    let sorted = Position::new((0..count).map(Piece::plain)).unwrap();
    Space::new(vec![sorted], flips.collect(), Rules::default()).unwrap()
}
