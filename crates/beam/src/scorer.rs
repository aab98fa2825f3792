//! How far from a subgroup a position seems, after each of some moves.
//!
//! The score is a sum of squares of the tables' distances. So it prefers positions in which all features are
//! about equally near, to those in which most are right and the last can only be mended by undoing them.

use std::sync::Arc;

use crate::distances::STEPS;
use crate::features::{MATCH_BITS, Match};
use crate::items::{Items, Place};
use crate::keys::{Labelled, Lexicon, Terms, add, among, key, keys_after, mix};
use crate::table::Table;

/// The score of a position that is as far as can be in every table.
const FARTHEST: f64 = 60_000.0;
/// The moves that a piece without a partner counts for.
const UNMATCHED: f32 = 0.5;

/// A table, as it is looked up for some parts, and what it counts for.
#[derive(Debug)]
pub(crate) struct Reading {
    pub(crate) parts: Vec<usize>,
    pub(crate) table: Arc<Table>,
    pub(crate) weight: f64,
}

/// What a stage looks at, whatever the moves.
#[derive(Debug)]
pub(crate) struct Measure {
    pub(crate) parts: Vec<Vec<Labelled>>,
    pub(crate) matches: Vec<Match>,
    pub(crate) witnesses: Vec<Labelled>,
    pub(crate) readings: Vec<Reading>,
}

/// What a position looks like to a stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Look {
    /// It is 0 just where every feature is right.
    pub(crate) score: u16,
    /// The key of the features, and one that also tells positions apart which have the same.
    pub(crate) seen: u32,
    pub(crate) key: u64,
}

#[derive(Debug)]
pub(crate) struct Scorer {
    pub(crate) items: Items,
    pub(crate) parts: Vec<Vec<Terms>>,
    matches: Vec<Vec<Terms>>,
    witnesses: Vec<Terms>,
    /// The parts of each reading, its table, and the score of each distance.
    readings: Vec<(Vec<usize>, Arc<Table>, [u16; 256])>,
    /// By the number of pieces without a partner.
    unmatched: [u16; MATCH_BITS + 1],
}

impl Scorer {
    pub(crate) fn new(items: Items, measure: &Measure) -> Self {
        let apart = |count: usize| (count as f64 * f64::from(UNMATCHED * STEPS)).powi(2);
        let far =
            |reading: &Reading, distance: usize| reading.weight * (distance * distance) as f64;
        let farthest = measure.readings.iter().map(|own| far(own, own.table.largest().into()));
        let total: f64 = farthest.chain(measure.matches.iter().map(|own| apart(own.len()))).sum();
        let scaled = |square: f64| (square / total * FARTHEST).ceil() as u16;
        let reading = |own: &Reading| {
            (own.parts.clone(), own.table.clone(), std::array::from_fn(|at| scaled(far(own, at))))
        };
        let bits =
            |own: &Match| own.iter().map(|(item, bits)| Terms::new(&items, *item, bits)).collect();
        let mut lexicon = Lexicon::default();
        Self {
            parts: measure.parts.iter().map(|part| lexicon.terms(&items, part)).collect(),
            matches: measure.matches.iter().map(bits).collect(),
            witnesses: lexicon.terms(&items, &measure.witnesses),
            readings: measure.readings.iter().map(reading).collect(),
            unmatched: std::array::from_fn(|count| scaled(apart(count))),
            items,
        }
    }

    pub(crate) fn moves(&self) -> usize {
        self.items.effects.len()
    }

    pub(crate) fn look(&self, places: &[Place], scratch: &mut Vec<u64>) -> Look {
        let mut looks = [Look::default()];
        self.looks(|terms, keys| keys[0] = key(among(terms, places)), scratch, &mut looks);
        looks[0]
    }

    /// The look after each move.
    pub(crate) fn looks_after(&self, places: &[Place], scratch: &mut Vec<u64>, looks: &mut [Look]) {
        self.looks(|terms, keys| keys_after(among(terms, places), keys), scratch, looks);
    }

    /// The looks of some positions, for which `keys_of` gives the keys of any items.
    #[inline]
    fn looks(
        &self,
        keys_of: impl Fn(&[Terms], &mut [u64]),
        scratch: &mut Vec<u64>,
        looks: &mut [Look],
    ) {
        let count = looks.len();
        scratch.resize(count * (self.parts.len() + 1), 0);
        let (sums, keys) = scratch.split_at_mut(count);
        sums.fill(0);
        for (part, keys) in self.parts.iter().zip(keys.chunks_exact_mut(count)) {
            keys_of(part, keys);
            add(sums, keys);
        }
        looks
            .iter_mut()
            .zip(&*sums)
            .for_each(|(look, &key)| *look = Look { key, ..Look::default() });
        for (own, salt) in self.matches.iter().zip(1..) {
            keys_of(own, sums);
            for (look, &bits) in looks.iter_mut().zip(&*sums) {
                let alone = (bits as u32 ^ (bits >> MATCH_BITS) as u32).count_ones();
                look.score = look.score.saturating_add(self.unmatched[alone as usize]);
                look.key = look.key.wrapping_add(mix(bits ^ mix(salt)));
            }
        }
        keys_of(&self.witnesses, sums);
        for (look, &rest) in looks.iter_mut().zip(&*sums) {
            (look.seen, look.key) = ((look.key >> 32) as u32, look.key.wrapping_add(rest));
        }
        for (parts, table, scores) in &self.readings {
            sums.fill(0);
            parts.iter().for_each(|&part| add(sums, &keys[part * count..]));
            table.look_up(sums);
            for (look, &distance) in looks.iter_mut().zip(&*sums) {
                look.score = look.score.saturating_add(scores[usize::from(distance as u8)]);
            }
        }
    }
}
