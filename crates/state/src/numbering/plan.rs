//! Choosing the order of the digits.
//!
//! Identical pieces and hidden twists come first. What remains after them is a small group that
//! acts faithfully on distinct pieces, which keeps the tables of [`RankedMoves`](super::RankedMoves)
//! small. The last digits can be arranged in several ways, among which the caller chooses.

use std::sync::Arc;

use num_bigint::BigUint;

use super::digit::Digit;
use super::error::MAX_SIZE_BITS;
use super::feature::{Aspect, Feature};
use super::reach::{bound_on_lookalikes, visible_part};
use super::split::{Split, TooMany};
use super::{Numbering, NumberingError};
use crate::{Group, Position, StateError, Transformation};

/// Some digits, and the subgroup that is left to number.
#[derive(Clone)]
struct Partial {
    digits: Vec<Arc<Digit>>,
    size: BigUint,
    rest: Group,
}

impl Partial {
    fn extended<'a>(
        mut self,
        goal: &Position,
        features: impl IntoIterator<Item = &'a Feature>,
    ) -> Result<Self, BigUint> {
        for feature in features {
            let split = Split::of(goal, &self.rest, feature, Digit::max_radix(goal))
                .map_err(|TooMany(answers)| &self.size * answers)?;
            if let Some(split) = split {
                self.size *= split.answers.len();
                self.digits.push(Arc::new(Digit::new(goal, feature, &split)));
                self.rest = split.subgroup;
            }
            if self.size.bits() > MAX_SIZE_BITS {
                return Err(self.size);
            }
        }
        Ok(self)
    }
}

/// The part of the group that shows, and a lower bound on the number of positions.
fn visible_group(
    goal: &Position,
    generators: &[Transformation],
) -> Result<(Partial, BigUint), NumberingError> {
    let (identity, generators) = visible_part(goal, generators);
    let lookalikes = bound_on_lookalikes(goal, &generators);
    let most_bits = (MAX_SIZE_BITS + lookalikes.bits() + 1) as f64;
    let rest = Group::up_to(identity, &generators, most_bits);
    let at_least = rest.order() / lookalikes;
    if at_least.bits() > MAX_SIZE_BITS {
        return Err(NumberingError::TooLarge { at_least });
    }
    Ok((Partial { digits: Vec::new(), size: BigUint::from(1u32), rest }, at_least))
}

/// The numbering whose digits have the features with these codes.
pub(super) fn laid_out(
    goal: &Position,
    generators: &[Transformation],
    layout: &[u32],
) -> Result<Numbering, NumberingError> {
    let (start, _) = visible_group(goal, generators)?;
    let identity = start.rest.identity().clone();
    let (mut features, distinct) = Feature::lookalikes_and_distinct(goal, &start.rest);
    features.extend(distinct);
    let named = layout.iter().filter_map(|&code| features.iter().find(|each| each.code() == code));
    // After a whole layout, no other feature has two answers.
    let digits = (start.extended(goal, named.chain(&features)))
        .map_err(|at_least| NumberingError::TooLarge { at_least })?
        .digits;
    let numbering = Numbering { goal: goal.clone(), identity, digits };
    if numbering.layout() == layout { Ok(numbering) } else { Err(NumberingError::UnknownLayout) }
}

/// Numberings of the same positions with up to `tries` orders of digits.
pub(super) fn candidates(
    goal: &Position,
    generators: &[Transformation],
    tries: usize,
) -> Result<Vec<Numbering>, NumberingError> {
    let (start, at_least) = visible_group(goal, generators)?;
    let identity = start.rest.identity().clone();
    let too_large =
        |found: BigUint| NumberingError::TooLarge { at_least: found.max(at_least.clone()) };
    let (first, distinct) = Feature::lookalikes_and_distinct(goal, &start.rest);
    let start = start.extended(goal, &first).map_err(too_large)?;

    let mut numberings = Vec::new();
    for order in orders(&distinct).take(tries) {
        let digits = start.clone().extended(goal, order).map_err(too_large)?.digits;
        numberings.push(Numbering { goal: goal.clone(), identity: identity.clone(), digits });
    }
    Ok(numberings)
}

/// Orders of the features of distinct pieces: each orbit last in turn, with twists after all places
/// or before the next piece. There is always at least one.
fn orders(features: &[Feature]) -> impl Iterator<Item = Vec<&Feature>> {
    let mut orbits: Vec<usize> = features.iter().map(|feature| feature.orbit).collect();
    orbits.dedup();
    let has_twists = features.iter().any(|feature| feature.aspect == Aspect::Twist);
    let lasts: Vec<Option<usize>> =
        if orbits.is_empty() { vec![None] } else { orbits.into_iter().rev().map(Some).collect() };
    lasts.into_iter().flat_map(move |last| {
        [true, false].into_iter().filter(move |&twists_last| twists_last || has_twists).map(
            move |twists_last| {
                let mut order: Vec<&Feature> = features.iter().collect();
                order.sort_by_key(|feature| {
                    (Some(feature.orbit) == last, twists_last && feature.aspect == Aspect::Twist)
                });
                order
            },
        )
    })
}

impl Numbering {
    /// Numbers the positions that `generators` reach from `goal`, which is not always rank 0.
    pub fn new(goal: &Position, generators: &[Transformation]) -> Result<Self, NumberingError> {
        Self::cheapest(goal, generators, 1, |_| 0.0)
    }

    /// Tries up to `tries` orders of the digits, and keeps the one whose radices cost least.
    pub fn cheapest(
        goal: &Position,
        generators: &[Transformation],
        tries: usize,
        cost: impl Fn(&[u32]) -> f64,
    ) -> Result<Self, NumberingError> {
        goal.check(generators)?;
        let candidates = candidates(goal, generators, tries.max(1))?;
        let best =
            candidates.into_iter().min_by(|a, b| cost(&a.radices()).total_cmp(&cost(&b.radices())));
        best.ok_or(StateError::Mismatch.into())
    }

    /// Numbers the positions as the numbering did that gave `layout`.
    pub fn with_layout(
        goal: &Position,
        generators: &[Transformation],
        layout: &[u32],
    ) -> Result<Self, NumberingError> {
        goal.check(generators)?;
        laid_out(goal, generators, layout)
    }
}
