//! One digit of a rank: a feature's possible answers within a group.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::feature::Feature;
use crate::{Group, Piece, Position, Transformation, orbits};

/// The most values of a digit, and the most slots in all their transformations together.
const MAX_RADIX: usize = 1 << 20;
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

/// What a feature does to a group.
pub(super) struct Split {
    /// For each possible answer, a transformation that gives it to the goal.
    pub(super) ways: Vec<Transformation>,
    /// The subgroup that keeps the goal's answer.
    pub(super) subgroup: Group,
}

/// A feature has at least this many answers, which is too many to list.
pub(super) struct TooMany(pub(super) usize);

impl Split {
    /// The split, or `None` if the group never changes the answer.
    pub(super) fn of(
        goal: &Position,
        group: &Group,
        feature: &Feature,
    ) -> Result<Option<Self>, TooMany> {
        let answer =
            |element: &Transformation| feature.answer(|slot| goal.through(element.0[slot]));
        if !feature.is_readable() {
            return Err(TooMany(1));
        }
        let most = MAX_RADIX.min(MAX_SLOTS_KEPT / goal.0.len());
        let mut ways = vec![group.identity().clone()];
        let mut known: HashMap<u128, usize> = HashMap::from([(answer(&ways[0]), 0)]);
        let mut next = 0;
        while next < ways.len() {
            for generator in group.generators() {
                let after =
                    feature.answer(|slot| goal.through(ways[next].through(generator.0[slot])));
                if let Entry::Vacant(entry) = known.entry(after) {
                    entry.insert(ways.len());
                    ways.push(ways[next].then(generator));
                }
            }
            if ways.len() > most {
                return Err(TooMany(ways.len()));
            }
            next += 1;
        }
        let undone =
            |element: &Transformation| element.then(&ways[known[&answer(element)]].inverse());
        let subgroup = (ways.len() > 1).then(|| group.subgroup(ways.len(), undone));
        Ok(subgroup.map(|subgroup| Self { ways, subgroup }))
    }
}

impl Digit {
    pub(super) fn new(
        goal: &Position,
        feature: &Feature,
        Split { ways, subgroup }: &Split,
    ) -> Self {
        let answer =
            |element: &Transformation| feature.answer(|slot| goal.through(element.0[slot]));
        // The least transformations keep the other pieces in order and the other orbits still, as
        // far as the group allows, so that moves leave few different remainders.
        let mut make: Vec<Transformation> =
            ways.iter().map(|way| subgroup.least_multiple(way.inverse()).inverse()).collect();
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
