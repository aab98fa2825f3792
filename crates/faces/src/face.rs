//! Faces and axes.

use std::fmt;

/// An axis of space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Axis {
    /// From left to right.
    X,
    /// From back to front.
    Y,
    /// From top to bottom.
    Z,
}

impl Axis {
    /// The axes in the order of coordinates.
    pub const ALL: [Self; 3] = [Self::X, Self::Y, Self::Z];

    /// The face that the axis points to.
    pub const fn face(self) -> Face {
        [Face::Right, Face::Front, Face::Down][self as usize]
    }
}

/// A face of the cube, or the direction that it looks in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Face {
    Up,
    Down,
    Front,
    Back,
    Right,
    Left,
}

impl Face {
    /// Every face, opposite ones side by side.
    pub const ALL: [Self; 6] =
        [Self::Up, Self::Down, Self::Front, Self::Back, Self::Right, Self::Left];
    /// The sides, going round to the right.
    pub const SIDES: [Self; 4] = [Self::Front, Self::Right, Self::Back, Self::Left];

    /// The face across the cube.
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The axis through the face.
    pub const fn axis(self) -> Axis {
        Axis::ALL[2 - self as usize / 2]
    }

    /// The unit vector out of the face.
    pub fn normal(self) -> [i32; 3] {
        let mut normal = [0; 3];
        normal[self.axis() as usize] = if self == self.axis().face() { 1 } else { -1 };
        normal
    }

    /// The face's letter in cubers' notation.
    pub const fn letter(self) -> char {
        ['U', 'D', 'F', 'B', 'R', 'L'][self as usize]
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["top", "bottom", "front", "back", "right", "left"][*self as usize])
    }
}
