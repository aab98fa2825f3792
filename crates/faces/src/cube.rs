//! A cube with something on each face, and the rings that it can show.

use std::ops::Index;

use crate::{Face, Symmetry};

/// Something for each face, such as a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cube<T>([T; 6]);

impl<T> Cube<T> {
    /// The cube with these faces, in the order of [`Face::ALL`].
    pub fn new(faces: [T; 6]) -> Self {
        Self(faces)
    }

    /// The faces, in the order of [`Face::ALL`].
    pub fn into_faces(self) -> [T; 6] {
        self.0
    }

    /// The cube with each face passed through `change`.
    pub fn map<U>(self, change: impl FnMut(T) -> U) -> Cube<U> {
        Cube(self.0.map(change))
    }
}

impl<T: Clone> Cube<T> {
    /// The cube after it has been turned or reflected.
    #[must_use]
    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let back = symmetry.inverse();
        Self(Face::ALL.map(|face| self[back.face(face)].clone()))
    }

    /// The sides that it shows as it stands.
    pub fn ring(&self) -> Ring<T> {
        Ring(Face::SIDES.map(|face| self[face].clone()))
    }
}

impl<T: Clone + Ord> Cube<T> {
    /// The distinct rings that it can show, sorted. A mirror image shows the same ones.
    pub fn rings(&self) -> Vec<Ring<T>> {
        let mut rings: Vec<Ring<T>> =
            Symmetry::rotations().map(|rotation| self.turned(rotation).ring()).collect();
        rings.sort_unstable();
        rings.dedup();
        rings
    }
}

impl<T> Index<Face> for Cube<T> {
    type Output = T;

    fn index(&self, face: Face) -> &T {
        &self.0[face as usize]
    }
}

/// The four faces that a cube shows round a tower, in the order of [`Face::SIDES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ring<T>(pub [T; 4]);

impl<T: Clone> Ring<T> {
    /// The ring in each of the eight ways to stand its tower: turned, and on its head. The first is
    /// the ring itself, and every ring gives them in the same order.
    pub fn stances(&self) -> [Self; 8] {
        std::array::from_fn(|stance| {
            let step = if stance < 4 { 1 } else { 3 };
            Self(std::array::from_fn(|side| self.0[(stance + step * side) % 4].clone()))
        })
    }
}
