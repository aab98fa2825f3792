//! Several shapes together, compared as a whole.

use hashbrown::HashSet;

use crate::{Cell, Isometry, Shape, Symmetry};

/// Some shapes at fixed places, in no order: a puzzle's solution without its pieces' names.
///
/// ```
/// use cubarium_polycube::{Assembly, Shape, Symmetry};
///
/// let across = Assembly::new([Shape::new([[0, 0, 0], [1, 0, 0]]), Shape::new([[0, 1, 0], [1, 1, 0]])]);
/// let along = Assembly::new([Shape::new([[0, 0, 0], [0, 1, 0]]), Shape::new([[1, 0, 0], [1, 1, 0]])]);
/// assert_ne!(across, along);
/// assert_eq!(Assembly::distinct([across.clone(), along], Symmetry::all()), [across]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Assembly<L = ()> {
    parts: Box<[Shape<L>]>,
}

impl<L: Copy + Ord> Assembly<L> {
    /// The assembly of these parts.
    pub fn new(parts: impl IntoIterator<Item = Shape<L>>) -> Self {
        let mut parts: Box<[Shape<L>]> = parts.into_iter().collect();
        parts.sort_unstable();
        Self { parts }
    }

    /// The parts, sorted.
    pub fn parts(&self) -> &[Shape<L>] {
        &self.parts
    }

    /// The whole turned or reflected, and moved so that its least coordinates are zero.
    #[must_use]
    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let cells = self.parts.iter().flat_map(Shape::cells).map(|cell| cell.turned(symmetry));
        let shift =
            Cell::default() - cells.reduce(|a, b| a.zip_with(b, i32::min)).unwrap_or_default();
        Self::new(self.parts.iter().map(|part| part.moved(Isometry { symmetry, shift })))
    }

    /// The least assembly that `symmetries` make of it.
    #[must_use]
    pub fn canonical(&self, symmetries: impl IntoIterator<Item = Symmetry>) -> Self {
        let images = symmetries.into_iter().map(|symmetry| self.turned(symmetry));
        images.min().unwrap_or_else(|| self.turned(Symmetry::IDENTITY))
    }

    /// The first of each set of assemblies that a group of symmetries, with shifts, makes alike.
    pub fn distinct(
        assemblies: impl IntoIterator<Item = Self>,
        symmetries: impl IntoIterator<Item = Symmetry> + Clone,
    ) -> Vec<Self>
    where
        L: std::hash::Hash,
    {
        let mut seen = HashSet::new();
        assemblies
            .into_iter()
            .filter(|assembly| seen.insert(assembly.canonical(symmetries.clone())))
            .collect()
    }
}
