//! Orbits whose pieces can be put in any even order, with any twists that add up to nothing.
//!
//! All that 3-cycles cannot change in such an orbit is its parity and its sum of twists. Each of those
//! that shows becomes a slot of its own, a *tally*, whose twist the moves add to.

use cubarium_state::{Arrival, BigUint, Group, Piece, Transformation};
use hashbrown::{HashMap, HashSet};

use crate::word::{Alphabet, gcd};

/// With fewer slots, the 3-cycles are not all conjugate.
const FEWEST_SLOTS: usize = 5;
/// The most entries in an orbit's table of 3-cycles.
const MOST_CYCLES: usize = 1 << 24;

#[derive(Debug)]
pub(crate) struct Loose {
    pub(crate) slots: Vec<usize>,
    /// The moves, on its slots alone.
    pub(crate) alphabet: Alphabet,
    pub(crate) goal: Vec<Piece>,
    pub(crate) twists: usize,
    /// The number of parities that can be told apart, and of sums of twists.
    shown: [usize; 2],
}

impl Loose {
    /// The orbit, if it is one of these.
    pub(crate) fn new(slots: &[usize], alphabet: &Alphabet, goal: &[Piece]) -> Option<Self> {
        let twists = usize::from(alphabet.effects[0].arrivals()[slots[0]].twists);
        let cycles = slots.len().checked_pow(3)?.checked_mul(twists * twists)?;
        (slots.len() >= FEWEST_SLOTS && cycles <= MOST_CYCLES).then_some(())?;
        let (alphabet, goal) = (alphabet.within(slots), slots.iter().map(|&slot| goal[slot]));
        let mut orbit = Self {
            slots: slots.to_vec(),
            alphabet,
            goal: goal.collect(),
            twists,
            shown: [2, twists],
        };

        let mut effects = orbit.alphabet.effects.clone();
        effects.sort_unstable();
        effects.dedup();
        let tallies =
            |effect: &Transformation| Transformation::new(orbit.tallies_of(effect, 0)).ok();
        let tallies: Vec<Transformation> = effects.iter().map(tallies).collect::<Option<_>>()?;
        let even: BigUint = (3..=slots.len()).product();
        let twisted = BigUint::from(twists).pow(slots.len() as u32 - 1);
        let most = even * twisted * Group::new(&tallies).ok()?.order();
        (Group::new(&effects).ok()?.order() == most).then_some(())?;

        let kinds = HashSet::<u16>::from_iter(orbit.goal.iter().map(|piece| piece.id)).len();
        let sums = orbit.goal.iter().fold(twists, |all, piece| gcd(all, piece.twists.into()));
        orbit.shown = [if kinds == slots.len() { 2 } else { 1 }, sums];
        Some(orbit)
    }

    /// What an effect on its slots does to its tallies, if those begin at slot `first`.
    pub(crate) fn tallies_of(&self, effect: &Transformation, first: usize) -> Vec<Arrival> {
        let sources = effect.arrivals().iter().map(|own| usize::from(own.from));
        let sum = effect.arrivals().iter().map(|own| usize::from(own.twist)).sum();
        let tallies = self.tallies(parity(sources.collect()), sum).zip(first as u16..);
        tallies.map(|(Piece { twist, twists, .. }, from)| Arrival { from, twist, twists }).collect()
    }

    /// The tallies of a position that has the goal's pieces.
    pub(crate) fn tallies_in(&self, pieces: &[Piece]) -> impl Iterator<Item = Piece> {
        let homes: HashMap<u16, usize> = self.goal.iter().map(|piece| piece.id).zip(0..).collect();
        let own = || self.slots.iter().map(|&slot| pieces[slot]);
        let is_distinct = homes.len() == self.slots.len();
        let odd =
            if is_distinct { parity(own().map(|piece| homes[&piece.id]).collect()) } else { 0 };
        self.tallies(odd, own().map(|piece| usize::from(piece.twist)).sum())
    }

    fn tallies(&self, parity: usize, sum: usize) -> impl Iterator<Item = Piece> + use<> {
        let shown = [parity, sum].into_iter().zip(self.shown).filter(|&(_, shown)| shown > 1);
        shown.map(|(value, shown)| Piece {
            id: 0,
            twist: (value % shown) as u8,
            twists: shown as u8,
        })
    }
}

/// 1 if a permutation is odd, and otherwise 0.
pub(crate) fn parity(mut order: Vec<usize>) -> usize {
    let mut swaps = 0;
    for slot in 0..order.len() {
        while order[slot] != slot {
            let other = order[slot];
            order.swap(slot, other);
            swaps += 1;
        }
    }
    swaps % 2
}
