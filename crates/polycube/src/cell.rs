//! One cube of the grid.

use std::fmt;
use std::ops::{Add, Sub};

use crate::{Axis, Face, Symmetry};

/// A cell of the cubic grid, or the step from one to another. Cells sort as they are read: by layer,
/// then row, then column. Arithmetic wraps round, so keep coordinates within ±2²⁹.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The layer, from the top down.
    pub z: i32,
    /// The row, from the back to the front.
    pub y: i32,
    /// The column, from left to right.
    pub x: i32,
}

impl Cell {
    /// The coordinates x, y and z.
    #[inline]
    pub const fn to_array(self) -> [i32; 3] {
        [self.x, self.y, self.z]
    }

    /// The coordinate on one axis.
    #[inline]
    pub const fn along(self, axis: Axis) -> i32 {
        self.to_array()[axis as usize]
    }

    /// The cell beyond one face.
    #[must_use]
    pub fn beyond(self, face: Face) -> Self {
        self + face.normal().into()
    }

    /// The cell after a turn or reflection about the origin.
    #[must_use]
    #[inline]
    pub fn turned(self, symmetry: Symmetry) -> Self {
        symmetry.vector(self.to_array()).into()
    }

    #[inline]
    pub(crate) fn zip_with(self, other: Self, combine: impl Fn(i32, i32) -> i32) -> Self {
        Self {
            x: combine(self.x, other.x),
            y: combine(self.y, other.y),
            z: combine(self.z, other.z),
        }
    }
}

impl From<[i32; 3]> for Cell {
    #[inline]
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl Add for Cell {
    type Output = Self;

    #[inline]
    fn add(self, step: Self) -> Self {
        self.zip_with(step, i32::wrapping_add)
    }
}

impl Sub for Cell {
    type Output = Self;

    #[inline]
    fn sub(self, step: Self) -> Self {
        self.zip_with(step, i32::wrapping_sub)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.x, self.y, self.z)
    }
}
