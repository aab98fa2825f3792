//! Numbering millions of arrangements with two small tables.
//!
//! The slots are cut in two. Which first halves go with a second half depends only on the pieces
//! that it leaves over, and on the twist that it leaves to make up. So an arrangement's number is
//! the start of its second half's run, plus the rank of its first half among those like it.

use std::ops::Range;

use cubarium_state::Piece;
use hashbrown::HashMap;

use super::part::Part;
use crate::packed::{Codec, Terms};

/// A half's key, and its number, have this many bits.
pub(super) const HALF_BITS: u32 = 16;

pub(super) struct Halves {
    pub(super) slots: [Range<usize>; 2],
    ranges: [u32; 2],
}

/// Arrangements, numbered without gaps.
pub(super) struct Listing {
    /// By half, then by its key: what it adds to the number.
    pub(super) numbers: [Vec<u32>; 2],
    /// By half: the codes of each that occurs.
    pub(super) codes: [Vec<u32>; 2],
    /// By number: the places of its halves in `codes`, the first in the low bits.
    pub(super) halves: Vec<u32>,
}

impl Halves {
    /// The most even cut, unless it leaves a half with too many keys.
    pub(super) fn new(codec: &Codec) -> Option<Self> {
        let slots = codec.fields.len();
        let range = |slots: Range<usize>| {
            let mut sizes = slots.map(|slot| codec.alphabet(slot).len() as u32);
            sizes.try_fold(1, u32::checked_mul).filter(|&range| range <= 1 << HALF_BITS)
        };
        let cut = |at: usize| {
            Some(Self { ranges: [range(0..at)?, range(at..slots)?], slots: [0..at, at..slots] })
        };
        (1..slots).filter_map(cut).min_by_key(|halves| halves.ranges[0].max(halves.ranges[1]))
    }

    pub(super) fn keys(&self) -> f64 {
        f64::from(self.ranges[0] + self.ranges[1])
    }

    /// The terms of both keys, the first half's in the low bits.
    pub(super) fn terms(&self, codec: &Codec) -> Terms<u32> {
        let mut terms = Vec::new();
        for (slots, mut weight) in self.slots.iter().zip([1u64, 1 << HALF_BITS]) {
            for size in slots.clone().map(|slot| codec.alphabet(slot).len() as u64) {
                terms.push((0..size).map(|code| (code * weight) as u32).collect());
                weight *= size;
            }
        }
        terms
    }

    /// Numbers the [conceivable](Part::conceivable) arrangements of a goal's pieces.
    pub(super) fn list(&self, part: &Part, codec: &Codec, goal: &[u32]) -> Listing {
        let tallies = Tallies::new(part, codec, goal);
        let whole = tallies.of(0, goal);
        let decoded = |half: usize, mut key: u32| -> Vec<u32> {
            let code = |slot: usize| {
                let size = codec.alphabet(slot).len() as u32;
                let code = key % size;
                key /= size;
                code
            };
            self.slots[half].clone().map(code).collect()
        };
        let mut listing = Listing {
            numbers: self.ranges.map(|range| vec![0; range as usize]),
            codes: Default::default(),
            halves: Vec::new(),
        };
        let mut firsts: HashMap<Vec<u32>, Vec<u32>> = HashMap::new();
        for (half, slots) in self.slots.iter().enumerate() {
            for key in 0..self.ranges[half] {
                let codes = decoded(half, key);
                let own = tallies.of(slots.start, &codes);
                let Some(rest) = tallies.rest(&whole, &own) else { continue };
                let place = (listing.codes[half].len() / slots.len()) as u32;
                listing.codes[half].extend(codes);
                listing.numbers[half][key as usize] = if half == 0 {
                    let alike = firsts.entry(own).or_default();
                    alike.push(place);
                    alike.len() as u32 - 1
                } else {
                    let start = listing.halves.len();
                    let partners = firsts.get(&rest).into_iter().flatten();
                    listing.halves.extend(partners.map(|first| first | place << HALF_BITS));
                    start as u32
                };
            }
        }
        listing
    }
}

/// Counts each orbit's twist, and then each kind of piece in each orbit.
struct Tallies {
    /// By orbit: what its twist is counted modulo.
    laws: Vec<u32>,
    kinds: usize,
    /// By slot, then by code: its orbit, its kind and its twist.
    pieces: Terms<(usize, usize, u32)>,
}

impl Tallies {
    fn new(part: &Part, codec: &Codec, goal: &[u32]) -> Self {
        let mut kinds: HashMap<(usize, Piece), usize> = HashMap::new();
        let mut pieces = vec![Vec::new(); goal.len()];
        for (index, orbit) in part.orbits.iter().enumerate() {
            for &slot in &orbit.slots {
                for &piece in codec.alphabet(slot) {
                    let next = kinds.len();
                    let kind = *kinds.entry((index, orbit.kind(piece))).or_insert(next);
                    pieces[slot].push((index, kind, piece.twist.into()));
                }
            }
        }
        let goal = codec.position(goal);
        let law = |orbit| goal.as_ref().map_or(1, |goal| part.twist_law(orbit, goal).into());
        Self { laws: part.orbits.iter().map(law).collect(), kinds: kinds.len(), pieces }
    }

    /// The tally of the slots from `first` on.
    fn of(&self, first: usize, codes: &[u32]) -> Vec<u32> {
        let mut tally = vec![0; self.laws.len() + self.kinds];
        for (pieces, &code) in self.pieces[first..].iter().zip(codes) {
            let (orbit, kind, twist) = pieces[code as usize];
            tally[orbit] = (tally[orbit] + twist) % self.laws[orbit];
            tally[self.laws.len() + kind] += 1;
        }
        tally
    }

    /// What `own` leaves of `whole`, unless it has too many of some kind.
    fn rest(&self, whole: &[u32], own: &[u32]) -> Option<Vec<u32>> {
        let rest = |(index, (whole, own)): (usize, (&u32, &u32))| match self.laws.get(index) {
            Some(law) => Some((whole + law - own) % law),
            None => whole.checked_sub(*own),
        };
        whole.iter().zip(own).enumerate().map(rest).collect()
    }
}
