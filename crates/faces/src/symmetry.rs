//! The 48 ways to map the cube onto itself.

use crate::{Axis, Face};

/// A rotation or a reflection of the cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symmetry {
    /// Where each axis comes to point.
    images: [Face; 3],
}

impl Symmetry {
    /// The symmetry that changes nothing.
    pub const IDENTITY: Self = Self { images: [Face::Right, Face::Front, Face::Down] };

    /// All 48: the identity, the other rotations, and then those that reflect.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::rotations()
            .chain(Self::rotations().map(|rotation| Self::mirror(Axis::X).then(rotation)))
    }

    /// The 24 rotations, the identity first.
    pub fn rotations() -> impl Iterator<Item = Self> + Clone {
        let [x, y, z] = Axis::ALL.map(|axis| Self::quarter_turn(axis.face()));
        let tips = [Self::IDENTITY, x, x.then(x), x.inverse(), y, y.inverse()];
        let spins = [Self::IDENTITY, z, z.then(z), z.inverse()];
        tips.into_iter().flat_map(move |tip| spins.map(|spin| spin.then(tip)))
    }

    /// A quarter turn, clockwise as seen from outside `face`.
    pub fn quarter_turn(face: Face) -> Self {
        let axis = face.axis() as usize;
        let next = (axis + 1) % 3;
        let last = (axis + 2) % 3;
        let mut turn = Self::IDENTITY;
        turn.images[last] = Self::IDENTITY.images[next];
        turn.images[next] = Self::IDENTITY.images[last].opposite();
        if face == face.axis().face() { turn } else { turn.inverse() }
    }

    /// The reflection that swaps the two ends of `axis`.
    pub fn mirror(axis: Axis) -> Self {
        let mut mirror = Self::IDENTITY;
        mirror.images[axis as usize] = axis.face().opposite();
        mirror
    }

    /// Where `face` goes.
    pub fn face(self, face: Face) -> Face {
        let image = self.images[face.axis() as usize];
        if face == face.axis().face() { image } else { image.opposite() }
    }

    /// Where a vector goes.
    #[inline]
    pub fn vector(self, vector: [i32; 3]) -> [i32; 3] {
        let mut moved = [0; 3];
        for (image, length) in self.images.into_iter().zip(vector) {
            moved[image.axis() as usize] =
                if image == image.axis().face() { length } else { length.wrapping_neg() };
        }
        moved
    }

    /// This symmetry, and then `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        Self { images: self.images.map(|image| next.face(image)) }
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        let mut inverse = self;
        for (axis, image) in Axis::ALL.into_iter().zip(self.images) {
            let origin =
                if image == image.axis().face() { axis.face() } else { axis.face().opposite() };
            inverse.images[image.axis() as usize] = origin;
        }
        inverse
    }

    /// Whether it can be done to a real object, without a mirror.
    pub fn is_rotation(self) -> bool {
        let [x, y, z] = self.images;
        Self::quarter_turn(z).face(y) == x
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_symmetries_are_a_group_of_48_with_24_rotations() {
        let all: BTreeSet<Symmetry> = Symmetry::all().collect();
        assert_eq!(all.len(), 48);
        for (index, a) in Symmetry::all().enumerate() {
            assert_eq!(a.is_rotation(), index < 24);
            assert_eq!(a.then(a.inverse()), Symmetry::IDENTITY);
            for b in Symmetry::all() {
                assert!(all.contains(&a.then(b)));
                assert_eq!(a.then(b).vector([1, 2, 3]), b.vector(a.vector([1, 2, 3])));
            }
            for face in Face::ALL {
                assert_eq!(a.vector(face.normal()), a.face(face).normal());
            }
        }
    }

    #[test]
    fn quarter_turns_go_as_cubers_turn() {
        assert_eq!(Symmetry::quarter_turn(Face::Up).face(Face::Front), Face::Left);
        assert_eq!(Symmetry::quarter_turn(Face::Right).face(Face::Front), Face::Up);
        assert_eq!(Symmetry::quarter_turn(Face::Front).face(Face::Up), Face::Right);
    }
}
