//! One way of looking a position up in a pattern: turned by a symmetry, and perhaps inverted.

use std::ops::RangeInclusive;
use std::sync::Arc;

use cubarium_state::{Space, Symmetry};

use super::inverse::Inverter;
use super::pattern::{Pattern, PatternSpec};
use crate::packed::{Codec, Terms};

pub(crate) struct Probe {
    pattern: Arc<Pattern>,
    /// Whether the inverse is looked up. Its solution is the position's, backwards.
    pub(crate) is_inverse: bool,
    /// Those of the first 64 moves that leave the pattern's goal as it is. If a bound is tight, no
    /// such move can end the solution, or for the inverse begin it.
    pub(crate) idle: u64,
    /// With more moves left than this, it is not worth looking up.
    pub(crate) most_left: usize,
    /// The terms of its key.
    pub(super) terms: Terms<u64>,
}

impl Probe {
    pub(super) fn new(
        space: &Space,
        codec: &Codec,
        (spec, pattern): (&PatternSpec, &Arc<Pattern>),
        symmetry: Option<&Symmetry>,
        inverter: Option<&Inverter>,
    ) -> Self {
        let mut terms = codec.terms(|_, _| 0u64);
        for (half, view) in spec.views.iter().enumerate() {
            for (own, &slot) in view.part.slots.iter().enumerate() {
                let (from, twist) = symmetry.map_or((slot, 0), |symmetry| symmetry.sources()[slot]);
                for (term, piece) in terms[from].iter_mut().zip(codec.alphabet(from)) {
                    let piece = piece.twisted(twist);
                    let turned = symmetry.map_or(piece, |symmetry| symmetry.look(piece));
                    let added = pattern.term(half, own, view.mask.look(turned));
                    *term = term.wrapping_add(u64::from(added) << (32 * half));
                }
            }
        }
        let terms = inverter.map(|inverter| inverter.terms_before(&terms)).unwrap_or(terms);
        let is_idle = |index: usize| {
            let image = symmetry.map_or(index, |symmetry| symmetry.moves()[index]);
            space.goals().len() == 1 && spec.views.iter().all(|view| view.is_idle(image))
        };
        Self {
            pattern: pattern.clone(),
            is_inverse: inverter.is_some(),
            idle: (0..space.moves().len().min(64))
                .rfold(0, |set, index| set << 1 | u64::from(is_idle(index))),
            most_left: *pattern.known().end(),
            terms,
        }
    }

    /// The bounds that it tells apart.
    pub(crate) fn known(&self) -> RangeInclusive<usize> {
        self.pattern.known()
    }

    /// The lower bound for each key, which is used up.
    #[inline(always)]
    pub(crate) fn look_up<'a>(&'a self, keys: &'a mut [u64]) -> impl Iterator<Item = u8> {
        self.pattern.look_up(keys)
    }
}
