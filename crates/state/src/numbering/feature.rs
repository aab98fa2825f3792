//! The questions whose answers together make a position.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{Group, Piece, Position, Transformation, orbits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Aspect {
    /// Which slots hold the pieces.
    Place,
    /// How they are twisted, once their slots are known.
    Twist,
}

/// One aspect of a piece, or of all the pieces of one orbit that look like it.
#[derive(Clone, Debug)]
pub(super) struct Feature {
    pub(super) aspect: Aspect,
    pub(super) piece: Piece,
    /// The pieces' slots in the goal.
    pub(super) home: Vec<usize>,
    /// The number of their orbit, and its slots.
    pub(super) orbit: usize,
    pub(super) slots: Arc<[usize]>,
}

impl Feature {
    /// The features of identical pieces and of those that hide a twist, in the order to ask them, and
    /// then those of all other pieces.
    pub(super) fn lookalikes_and_distinct(
        goal: &Position,
        group: &Group,
    ) -> (Vec<Self>, Vec<Self>) {
        let hides_twist = |feature: &Self| {
            let is_twisted = |generator: &Transformation| {
                feature.slots.iter().any(|&slot| generator.0[slot].twist != 0)
            };
            feature.piece.twists < group.identity().0[feature.home[0]].twists
                && group.generators().any(is_twisted)
        };
        let (mut lookalikes, distinct): (Vec<Self>, Vec<Self>) = Self::all(goal, group)
            .into_iter()
            .partition(|feature| feature.home.len() > 1 || hides_twist(feature));
        // An orbit's commonest pieces go last, where they fill what is left and need no digit, unless
        // distinct pieces follow. Small orbits go last too, to make small last digits.
        lookalikes.sort_by_key(|feature| {
            (
                feature.home.len() == 1,
                Reverse(feature.slots.len()),
                feature.orbit,
                feature.aspect,
                feature.home.len(),
            )
        });
        (lookalikes, distinct)
    }

    /// The features of every kind of piece, each place before its twist.
    fn all(goal: &Position, group: &Group) -> Vec<Self> {
        let mut features = Vec::new();
        for (orbit, slots) in orbits(goal.0.len(), group.generators()).into_iter().enumerate() {
            let slots: Arc<[usize]> = slots.into();
            let mut homes: BTreeMap<u16, Vec<usize>> = BTreeMap::new();
            slots.iter().for_each(|&slot| homes.entry(goal.0[slot].id).or_default().push(slot));
            let mut homes: Vec<Vec<usize>> = homes.into_values().collect();
            homes.sort_unstable();
            for home in homes {
                let piece = goal.0[home[0]];
                let place =
                    Self { aspect: Aspect::Place, piece, home, orbit, slots: slots.clone() };
                let twist =
                    (piece.twists > 1).then(|| Self { aspect: Aspect::Twist, ..place.clone() });
                features.push(place);
                features.extend(twist);
            }
        }
        features
    }

    /// A number that tells it from the goal's other features.
    pub(super) fn code(&self) -> u32 {
        2 * self.home[0] as u32 + u32::from(self.aspect == Aspect::Twist)
    }

    /// Whether every answer fits the key of [`Self::answer`].
    pub(super) fn is_readable(&self) -> bool {
        match self.aspect {
            Aspect::Place => {
                self.home.len() == 1
                    || self.slots.len() <= u128::BITS as usize
                    || self.home.len() == self.slots.len()
            }
            Aspect::Twist => {
                u128::from(self.piece.twists).checked_pow(self.home.len() as u32).is_some()
            }
        }
    }

    /// The number of answers if the pieces could lie anyhow in their orbit, or `usize::MAX` if more.
    pub(super) fn conceivable_answers(&self) -> usize {
        let pieces = self.home.len();
        let choose = |ways: usize, taken: usize| {
            Some(ways.checked_mul(self.slots.len() - taken)? / (taken + 1))
        };
        let answers = match self.aspect {
            Aspect::Place => (0..pieces.min(self.slots.len() - pieces)).try_fold(1, choose),
            Aspect::Twist => usize::from(self.piece.twists).checked_pow(pieces as u32),
        };
        answers.unwrap_or(usize::MAX)
    }

    /// The answer for the position that has `piece_at` each slot.
    #[inline]
    pub(super) fn answer(&self, piece_at: impl Fn(usize) -> Piece) -> u128 {
        let mut holds = self.slots.iter().map(|&slot| piece_at(slot).id == self.piece.id);
        match self.aspect {
            Aspect::Place if self.home.len() == 1 => {
                holds.position(|held| held).map_or(u128::MAX, |at| at as u128)
            }
            Aspect::Place => holds.rfold(0, |set, held| set << 1 | u128::from(held)),
            Aspect::Twist => self.home.iter().fold(0, |twists: u128, &slot| {
                twists
                    .wrapping_mul(self.piece.twists.into())
                    .wrapping_add(piece_at(slot).twist.into())
            }),
        }
    }
}
