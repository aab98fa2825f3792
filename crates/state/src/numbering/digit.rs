//! One digit of a rank: a feature's possible answers within a group.

use std::sync::Arc;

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
pub(super) enum Split {
    /// The group never changes the answer.
    Fixed,
    /// The digit, and the subgroup that keeps the goal's answer.
    Into(Arc<Digit>, Group),
    /// There are at least this many answers, which is too many to list.
    TooMany(usize),
}

impl Digit {
    pub(super) fn split(goal: &Position, group: &Group, feature: &Feature) -> Split {
        let answer =
            |element: &Transformation| feature.answer(|slot| goal.through(element.0[slot]));
        if !feature.is_readable() {
            return Split::TooMany(1);
        }
        let most = MAX_RADIX.min(MAX_SLOTS_KEPT / goal.0.len());
        let mut make = vec![group.identity().clone()];
        let mut values: HashMap<u128, u32> = HashMap::from([(answer(&make[0]), 0)]);
        let mut next = 0;
        while next < make.len() {
            for generator in group.generators() {
                let after =
                    feature.answer(|slot| goal.through(make[next].through(generator.0[slot])));
                if let Entry::Vacant(entry) = values.entry(after) {
                    entry.insert(make.len() as u32);
                    make.push(make[next].then(generator));
                }
            }
            if make.len() > most {
                return Split::TooMany(make.len());
            }
            next += 1;
        }
        if make.len() == 1 {
            return Split::Fixed;
        }

        let subgroup = group.subgroup(make.len(), |element| {
            element.then(&make[values[&answer(element)] as usize].inverse())
        });
        // The least transformations keep the other pieces in order and the other orbits still, as
        // far as the group allows, so that moves leave few different remainders.
        make.sort_by_cached_key(answer);
        let undo: Vec<Transformation> =
            make.into_iter().map(|way| subgroup.least_multiple(way.inverse())).collect();
        let make: Vec<Transformation> = undo.iter().map(Transformation::inverse).collect();
        let values = make.iter().map(answer).zip(0..).collect();
        let orbits_after = orbits(goal.0.len(), subgroup.generators());
        Split::Into(
            Arc::new(Self { feature: feature.clone(), orbits_after, values, make, undo }),
            subgroup,
        )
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
