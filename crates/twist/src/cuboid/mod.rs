//! Any a × b × c cuboid, from the geometry of the cube.
//!
//! A piece is a cell on the surface. The rotations that take the whole box onto itself sort the cells
//! into sets, and those that keep one cell are its twists. A move is one of those rotations, done to
//! some layers only, so that every move keeps the box's shape.

mod definition;
mod moves;
mod pieces;
mod reduction;

use std::fmt;
use std::str::FromStr;

use cubarium_faces::{Axis, Face, Symmetry};

use crate::limits;
use crate::panels::Point;

/// Why a size is no cuboid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CuboidError {
    /// The text is not three numbers.
    #[error("expected a size such as 2x2x3")]
    NotASize,
    /// A side is 0 or past the limit.
    #[error("each side of a cuboid is from 1 to {}", limits::CUBOID_SIDE)]
    SideOutOfRange,
    /// It is a single cell.
    #[error("a 1x1x1 has no moves")]
    SingleCell,
}

/// A box of cells whose layers turn: by quarters if they are square, and otherwise by halves.
///
/// It parses from a size such as `2x2x3`. If just two sides are equal, the third stands upright, so
/// that U and D are the square faces; otherwise the sides are width, depth and height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cuboid {
    given: [u32; 3],
    /// Along x, y and z.
    sides: [i32; 3],
    has_distinct_centres: bool,
}

impl Cuboid {
    /// The cuboid with these sides.
    pub fn new(given: [u32; 3]) -> Result<Self, CuboidError> {
        if given.iter().any(|side| !(1..=limits::CUBOID_SIDE).contains(side)) {
            return Err(CuboidError::SideOutOfRange);
        } else if given == [1; 3] {
            return Err(CuboidError::SingleCell);
        }
        let sides = match given.map(|side| side as i32) {
            [a, b, c] if b == c => [b, c, a],
            [a, b, c] if a == c => [a, c, b],
            sides => sides,
        };
        Ok(Self { given, sides, has_distinct_centres: false })
    }

    /// Tells apart the pieces that look alike, as if each were numbered.
    #[must_use]
    pub fn with_distinct_centres(self) -> Self {
        Self { has_distinct_centres: true, ..self }
    }

    fn side(self, axis: Axis) -> i32 {
        self.sides[axis as usize]
    }

    /// The rotations that take the box onto itself, the identity first.
    fn rotations(self) -> impl Iterator<Item = Symmetry> + Clone {
        Symmetry::rotations()
            .filter(move |rotation| rotation.vector(self.sides).map(i32::abs) == self.sides)
    }

    /// The layer that a cell is in, counted from 1 at `face`.
    fn layer(self, point: Point, face: Face) -> i32 {
        let axis = face.axis() as usize;
        (self.sides[axis] + 1 - point[axis] * face.normal()[axis]) / 2
    }

    /// The faces on which a cell has a sticker.
    fn faces(self, point: Point) -> Vec<Face> {
        Face::ALL.into_iter().filter(|&face| self.layer(point, face) == 1).collect()
    }

    /// The cell that no move turns: the core, or else the middle of an edge, or else the corner at
    /// the bottom, back and left.
    fn held(self) -> Point {
        let mut held = [1 - self.sides[0], 1 - self.sides[1], self.sides[2] - 1];
        let odd = [Axis::Z, Axis::X, Axis::Y].into_iter().filter(|&axis| self.side(axis) % 2 == 1);
        if odd.clone().count() == 3 {
            return [0; 3];
        }
        odd.filter(|&axis| self.side(axis) > 1).take(1).for_each(|axis| held[axis as usize] = 0);
        held
    }
}

impl FromStr for Cuboid {
    type Err = CuboidError;

    fn from_str(text: &str) -> Result<Self, CuboidError> {
        let side = |side: &str| {
            let is_number = !side.is_empty() && side.bytes().all(|byte| byte.is_ascii_digit());
            is_number.then(|| side.parse().unwrap_or(u32::MAX))
        };
        let sides: Option<Vec<u32>> =
            text.split(['x', 'X', '×']).map(str::trim).map(side).collect();
        Self::new(sides.and_then(|sides| sides.try_into().ok()).ok_or(CuboidError::NotASize)?)
    }
}

impl fmt::Display for Cuboid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c] = self.given;
        write!(f, "{a}x{b}x{c}")
    }
}
