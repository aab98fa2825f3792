//! The keys of probes: those of a position, and what a move adds to them.
//!
//! A key has the row's in its low half, and the column's in its high half.

use cubarium_state::Transformation;

use crate::packed::{Codec, Terms};

/// The probes whose keys are added up together.
pub(crate) const KEY_LANES: usize = 8;
pub(crate) type Keys = [u64; KEY_LANES];

/// The keys of a few probes, as one sum of vectors.
pub(crate) struct KeySums {
    /// Each slot that adds anything, and where the terms for its codes begin.
    reads: Vec<Read>,
    terms: Vec<Keys>,
}

/// A slot, and where the terms for its codes begin.
#[derive(Clone, Copy, Default)]
struct Read {
    slot: u32,
    start: u32,
}

impl KeySums {
    pub(super) fn new(keys: &[&Terms<u64>]) -> Self {
        let mut sums = Self { reads: Vec::new(), terms: Vec::new() };
        for (slot, own) in keys[0].iter().enumerate() {
            if keys.iter().any(|key| key[slot].iter().any(|&term| term != 0)) {
                sums.reads.push(Read { slot: slot as u32, start: sums.terms.len() as u32 });
                let lanes = |code: usize| {
                    std::array::from_fn(|lane| keys.get(lane).map_or(0, |key| key[slot][code]))
                };
                sums.terms.extend((0..own.len()).map(lanes));
            }
        }
        sums
    }

    #[inline(always)]
    pub(crate) fn of(&self, codes: &[u32]) -> Keys {
        let mut keys = Keys::default();
        for read in &self.reads {
            let terms = &self.terms[(read.start + codes[read.slot as usize]) as usize];
            keys.iter_mut().zip(terms).for_each(|(key, term)| *key = key.wrapping_add(*term));
        }
        keys
    }
}

/// What each move adds to one key.
pub(super) struct KeyChanges {
    /// By move, equally many fours for each: the slots whose pieces it takes away.
    reads: Vec<[Read; 4]>,
    pub(super) fours: usize,
    /// The first are all zero, for the reads that only fill up a move's list.
    terms: Vec<u64>,
}

impl KeyChanges {
    pub(super) fn new(codec: &Codec, effects: &[Transformation], key: &Terms<u64>) -> Self {
        let mut terms = vec![0; codec.alphabet(0).len()];
        let mut by_move: Vec<Vec<Read>> = Vec::new();
        for effect in effects {
            let mut reads = Vec::new();
            for (slot, arrival) in effect.arrivals().iter().enumerate() {
                let (from, start) = (usize::from(arrival.from), terms.len());
                terms.extend(codec.alphabet(from).iter().zip(&key[from]).map(
                    |(piece, &before)| {
                        key[slot][codec.code(slot, piece.twisted(arrival.twist)) as usize]
                            .wrapping_sub(before)
                    },
                ));
                if terms[start..].iter().all(|&change| change == 0) {
                    terms.truncate(start);
                } else {
                    reads.push(Read { slot: from as u32, start: start as u32 });
                }
            }
            by_move.push(reads);
        }
        let fours = by_move.iter().map(Vec::len).max().unwrap_or(0).div_ceil(4);
        by_move.iter_mut().for_each(|reads| reads.resize(4 * fours, Read::default()));
        Self { reads: by_move.concat().as_chunks().0.to_vec(), fours, terms }
    }

    /// Writes the keys of some children, whose parents have theirs in `lane`. The caller passes
    /// `fours` on, perhaps as a constant.
    #[inline(always)]
    pub(super) fn after(
        &self,
        fours: usize,
        (parents, lane): (Parents<'_>, usize),
        asked: &[Question],
        keys: &mut [u64],
    ) {
        let (reads, terms) = (&self.reads[..], &self.terms[..]);
        for (key, own) in keys.iter_mut().zip(asked) {
            let codes = &parents.codes[own.parent() * parents.slots..];
            let mut sum = parents.keys[own.parent()][lane % KEY_LANES];
            for four in &reads[own.step() * fours..own.step() * fours + fours] {
                for read in four {
                    sum = sum.wrapping_add(
                        terms[read.start.wrapping_add(codes[read.slot as usize]) as usize],
                    );
                }
            }
            *key = sum;
        }
    }
}

/// Some positions: the codes of so many slots each, and their keys for a few probes.
#[derive(Clone, Copy)]
pub(crate) struct Parents<'a> {
    pub(crate) codes: &'a [u32],
    pub(crate) slots: usize,
    pub(crate) keys: &'a [Keys],
}

/// The position that a move makes of a parent, with the caller's number for it. It is one word, since
/// lists of them are copied again and again.
#[derive(Clone, Copy, Default)]
pub(crate) struct Question(u64);

impl Question {
    /// The bits of each of its numbers.
    pub(crate) const BITS: u32 = 21;

    #[inline(always)]
    pub(crate) fn new(parent: usize, step: usize, child: usize) -> Self {
        Self(((parent as u64) << Self::BITS | step as u64) << Self::BITS | child as u64)
    }

    #[inline(always)]
    pub(crate) fn parent(self) -> usize {
        (self.0 >> (2 * Self::BITS)) as usize
    }

    #[inline(always)]
    pub(crate) fn step(self) -> usize {
        (self.0 >> Self::BITS) as usize % (1 << Self::BITS)
    }

    #[inline(always)]
    pub(crate) fn child(self) -> usize {
        self.0 as usize % (1 << Self::BITS)
    }
}
