//! Permutations of slots, with twists.

use std::hash::{Hash, Hasher};

use num_bigint::BigUint;

use crate::{StateError, limits};

/// What a transformation brings to one slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, align(4))]
pub struct Arrival {
    /// The slot that the piece comes from.
    pub from: u16,
    /// The twist that it gains on the way.
    pub twist: u8,
    /// The number of twists that the slot has.
    pub twists: u8,
}

impl Hash for Arrival {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Self::hash_slice(&[*self], state);
    }

    /// Field by field, hashing would be most of the cost of compiling moves.
    fn hash_slice<H: Hasher>(arrivals: &[Self], state: &mut H) {
        for five in arrivals.chunks(5) {
            let pack = |all: u128, one: &Self| {
                all << 24 | u128::from(one.from) << 8 | u128::from(one.twist)
            };
            state.write_u128(five.iter().fold(0, pack));
        }
    }
}

impl Arrival {
    #[inline]
    pub(crate) fn twisted(self, gain: u8) -> Self {
        let sum = self.twist + gain;
        Self { twist: sum.min(sum.wrapping_sub(self.twists)), ..self }
    }

    #[inline]
    pub(crate) fn is_still(self, slot: usize) -> bool {
        usize::from(self.from) == slot && self.twist == 0
    }
}

/// A permutation of slots with twists: the effect of a move or of a sequence.
///
/// ```
/// use cubarium_state::{Arrival, Transformation};
///
/// // Two corners swap, and the one that comes to slot 0 gains one twist of three.
/// let swap = [(1, 1), (0, 0)].map(|(from, twist)| Arrival { from, twist, twists: 3 });
/// assert_eq!(Transformation::new(swap)?.order(), 6u32.into());
/// # Ok::<(), cubarium_state::StateError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Transformation(pub(crate) Box<[Arrival]>);

impl Transformation {
    /// The transformation that brings each slot, in order, its arrival.
    pub fn new(arrivals: impl IntoIterator<Item = Arrival>) -> Result<Self, StateError> {
        let arrivals: Box<[Arrival]> = arrivals.into_iter().take(limits::SLOTS + 1).collect();
        if arrivals.len() > limits::SLOTS {
            return Err(StateError::TooManySlots);
        }
        let mut taken = vec![false; arrivals.len()];
        for (slot, arrival) in arrivals.iter().enumerate() {
            let from = usize::from(arrival.from);
            if taken.get_mut(from).is_none_or(|taken| std::mem::replace(taken, true)) {
                return Err(StateError::NotAPermutation { slot });
            }
            if arrival.twist >= arrival.twists || arrival.twists > limits::TWISTS {
                return Err(StateError::TwistOutOfRange { slot });
            }
            if arrival.twists != arrivals[from].twists {
                return Err(StateError::TwistsDiffer { slot });
            }
        }
        Ok(Self(arrivals))
    }

    /// The transformation of slots without twists that fills each from the slot given for it.
    pub fn from_sources(sources: impl IntoIterator<Item = u16>) -> Result<Self, StateError> {
        Self::new(sources.into_iter().map(|from| Arrival { from, twist: 0, twists: 1 }))
    }

    /// What arrives at each slot.
    pub fn arrivals(&self) -> &[Arrival] {
        &self.0
    }

    /// The transformation of the same slots that changes nothing.
    #[must_use]
    pub fn identity(&self) -> Self {
        Self(
            self.0
                .iter()
                .zip(0..)
                .map(|(&arrival, from)| Arrival { from, twist: 0, ..arrival })
                .collect(),
        )
    }

    /// Whether nothing moves or twists.
    pub fn is_identity(&self) -> bool {
        self.0.iter().enumerate().all(|(slot, arrival)| arrival.is_still(slot))
    }

    /// This transformation, and then `next`, which must have [the same slots](Self::has_slots_of).
    ///
    /// # Panics
    /// If it has another number of slots.
    #[must_use]
    pub fn then(&self, next: &Self) -> Self {
        assert_eq!(self.0.len(), next.0.len(), "the transformations have different slots");
        Self(next.0.iter().map(|&arrival| self.through(arrival)).collect())
    }

    /// What `arrival` brings, if this transformation came first.
    #[inline]
    pub(crate) fn through(&self, arrival: Arrival) -> Arrival {
        self.0[usize::from(arrival.from)].twisted(arrival.twist)
    }

    /// The transformation that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let mut inverse = self.0.clone();
        for (arrival, from) in self.0.iter().zip(0..) {
            let twist = if arrival.twist == 0 { 0 } else { arrival.twists - arrival.twist };
            inverse[usize::from(arrival.from)] = Arrival { from, twist, ..*arrival };
        }
        Self(inverse)
    }

    /// This transformation done `exponent` times, or undone if that is negative.
    #[must_use]
    pub fn power(&self, exponent: i64) -> Self {
        let mut square = if exponent < 0 { self.inverse() } else { self.clone() };
        let mut result = self.identity();
        let mut rest = exponent.unsigned_abs();
        while rest > 0 {
            if rest % 2 == 1 {
                result = result.then(&square);
            }
            square = square.then(&square);
            rest /= 2;
        }
        result
    }

    /// The least number of repeats that changes nothing.
    pub fn order(&self) -> BigUint {
        let mut seen = vec![false; self.0.len()];
        let mut order = BigUint::from(1u32);
        for first in 0..self.0.len() {
            let mut slot = first;
            let mut length = 0;
            let mut twist = 0;
            while !std::mem::replace(&mut seen[slot], true) {
                length += 1;
                twist += u32::from(self.0[slot].twist);
                slot = usize::from(self.0[slot].from);
            }
            if length > 0 {
                let twists = u32::from(self.0[first].twists);
                let period = length * twists / gcd(twists, twist);
                order *= period / gcd(period, u32::try_from(&order % period).unwrap_or(0));
            }
        }
        order
    }

    /// What the transformation does to some sorted slots, unless it takes pieces in or out of them.
    pub fn within(&self, slots: &[usize]) -> Option<Self> {
        let arrival = |&slot: &usize| {
            let arrival = *self.0.get(slot)?;
            let from = slots.binary_search(&arrival.from.into()).ok()? as u16;
            Some(Arrival { from, ..arrival })
        };
        Self::new(slots.iter().map(arrival).collect::<Option<Vec<Arrival>>>()?).ok()
    }

    /// Whether both have the same slots, with the same numbers of twists.
    pub fn has_slots_of(&self, other: &Self) -> bool {
        self.0.iter().map(|arrival| arrival.twists).eq(other.0.iter().map(|arrival| arrival.twists))
    }
}

pub(crate) fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}
