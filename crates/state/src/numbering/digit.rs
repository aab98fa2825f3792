//! One digit of a rank: a feature's possible answers within a group.

use hashbrown::HashMap;

use super::feature::Feature;
use super::split::{MOST_ANSWERS, Split};
use crate::{Piece, Position, Transformation, orbits};

/// The most slots in the transformations of all a digit's values together.
const MAX_SLOTS_KEPT: usize = 1 << 25;

#[derive(Debug)]
pub(super) struct Digit {
    pub(super) feature: Feature,
    /// The orbits of the subgroup that the later digits number.
    pub(super) orbits_after: Vec<Vec<usize>>,
    values: HashMap<u128, u32>,
    /// By value: a transformation that gives the goal this answer, and its inverse.
    pub(super) make: Vec<Transformation>,
    pub(super) undo: Vec<Transformation>,
}

impl Digit {
    /// The most values that a digit of these positions may have.
    pub(super) fn max_radix(goal: &Position) -> usize {
        MOST_ANSWERS.min(MAX_SLOTS_KEPT / goal.0.len())
    }

    pub(super) fn new(
        goal: &Position,
        feature: &Feature,
        Split { answers, subgroup }: &Split,
    ) -> Self {
        let answer =
            |element: &Transformation| feature.answer(|slot| goal.through(element.0[slot]));
        // The least transformations keep the other pieces in order and the other orbits still, as
        // far as the group allows, so that moves leave few different remainders.
        let mut make: Vec<Transformation> = answers
            .ways()
            .into_iter()
            .map(|way| subgroup.least_multiple(way.inverse()).inverse())
            .collect();
        make.sort_by_cached_key(answer);
        Self {
            feature: feature.clone(),
            orbits_after: orbits(goal.0.len(), subgroup.generators()),
            values: make.iter().map(answer).zip(0..).collect(),
            undo: make.iter().map(Transformation::inverse).collect(),
            make,
        }
    }

    pub(super) fn radix(&self) -> usize {
        self.make.len()
    }

    /// The digit's value in the position that has `piece_at` each slot.
    #[inline]
    pub(super) fn value(&self, piece_at: impl Fn(usize) -> Piece) -> Option<usize> {
        self.values.get(&self.feature.answer(piece_at)).map(|&value| value as usize)
    }
}
