//! Counting and listing the polycubes of one size, without keeping any.
//!
//! Redelmeier's method grows each fixed polycube exactly once. The other counts follow by
//! Burnside's lemma from the few polycubes that each symmetry leaves unchanged, which are grown
//! orbit by orbit.

mod census;
mod grow;
mod list;
mod symmetric;

pub use self::census::Census;
use crate::{Face, Symmetry, limits};

/// When two polycubes are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Equivalence {
    /// When a shift takes one to the other.
    Fixed,
    /// When a rotation does too: for flat ones, a rotation in their plane.
    UpToRotation,
    /// When a reflection does too.
    Free,
}

/// The connected shapes of one size.
///
/// ```
/// use cubarium_polycube::{Job, Polycubes};
///
/// let pentominoes = Polycubes::new(5).unwrap().flat().census(&Job::new())?;
/// assert_eq!((pentominoes.fixed, pentominoes.up_to_rotation, pentominoes.free), (63, 18, 12));
/// # Ok::<(), cubarium_polycube::Cancelled>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Polycubes {
    size: usize,
    is_flat: bool,
}

impl Polycubes {
    /// The polycubes of 1 to [`limits::ENUMERATED_CELLS`] cells.
    pub fn new(size: usize) -> Option<Self> {
        (1..=limits::ENUMERATED_CELLS).contains(&size).then_some(Self { size, is_flat: false })
    }

    /// Only those in one layer: the polyominoes.
    #[must_use]
    pub fn flat(self) -> Self {
        Self { is_flat: true, ..self }
    }

    /// The symmetries that make two of them the same, as [`Shape::canonical`](crate::Shape::canonical)
    /// takes them. The identity is first.
    pub fn symmetries(self, equivalence: Equivalence) -> Vec<Symmetry> {
        let belongs = |symmetry: &Symmetry| match equivalence {
            Equivalence::Fixed => *symmetry == Symmetry::IDENTITY,
            Equivalence::UpToRotation => symmetry.is_rotation(),
            Equivalence::Free => true,
        };
        Symmetry::all()
            .filter(|symmetry| !self.is_flat || symmetry.face(Face::Up) == Face::Up)
            .filter(belongs)
            .collect()
    }
}
