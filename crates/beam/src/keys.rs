//! Keys of some items' places, as sums with a term for each item.
//!
//! So items with the same terms can trade places unseen, and the keys after all moves are a sum of rows.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use crate::items::{Items, Place};

/// An item by its index, and a label. Items with one track and label have the same random terms.
pub(crate) type Labelled = (usize, u64);

/// Scrambles a number, one to one, as SplitMix64 does.
#[inline]
pub(crate) fn mix(number: u64) -> u64 {
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

/// A key for a list, in which the order matters.
pub(crate) fn digest(numbers: impl IntoIterator<Item = u64>) -> u64 {
    numbers.into_iter().fold(1, |all, number| mix(all ^ number).wrapping_add(1))
}

/// The terms of one item.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    pub(crate) item: usize,
    pub(crate) track: usize,
    /// By place.
    pub(crate) own: Arc<[u64]>,
    /// By place, then by move: that of the place that it leads to.
    after: Arc<[u64]>,
}

impl Terms {
    pub(crate) fn new(items: &Items, item: usize, own: &[u64]) -> Self {
        let track = items.starts[item].0;
        let after = items.tracks[track].moved.iter().map(|&to| own[usize::from(to)]);
        Self { item, track, after: after.collect(), own: own.into() }
    }
}

/// Makes random terms, and shares those that are the same.
#[derive(Debug, Default)]
pub(crate) struct Lexicon(HashMap<(usize, u64), Terms>);

impl Lexicon {
    pub(crate) fn terms(&mut self, items: &Items, members: &[Labelled]) -> Vec<Terms> {
        let terms = |&(item, label): &Labelled| {
            let track = items.starts[item].0;
            let known = self.0.entry((track, label)).or_insert_with(|| {
                let term = |place: usize| digest([track as u64, label, place as u64]);
                Terms::new(items, item, &Vec::from_iter((0..items.tracks[track].places).map(term)))
            });
            Terms { item, ..known.clone() }
        };
        members.iter().map(terms).collect()
    }
}

/// Each of some items with its place, of those of all items.
#[inline]
pub(crate) fn among<'a>(
    terms: &'a [Terms],
    all: &[Place],
) -> impl Iterator<Item = (&'a Terms, Place)> {
    terms.iter().map(|own| (own, all[own.item]))
}

/// The key of some items in these places.
#[inline]
pub(crate) fn key<'a>(all: impl Iterator<Item = (&'a Terms, Place)>) -> u64 {
    all.fold(0, |sum, (terms, place)| sum.wrapping_add(terms.own[usize::from(place)]))
}

/// Adds one list of keys to another.
#[inline]
pub(crate) fn add(sums: &mut [u64], keys: &[u64]) {
    sums.iter_mut().zip(keys).for_each(|(sum, &key)| *sum = sum.wrapping_add(key));
}

/// Their key after each move.
#[inline]
pub(crate) fn keys_after<'a>(all: impl Iterator<Item = (&'a Terms, Place)>, keys: &mut [u64]) {
    keys.fill(0);
    all.for_each(|(terms, place)| add(keys, &terms.after[usize::from(place) * keys.len()..]));
}

/// The keys that some moves reach from the goal, each with places of the items that have it.
pub(crate) fn orbit(items: &Items, terms: &[Terms], moves: &[usize]) -> Vec<(u64, Vec<Place>)> {
    let home = Vec::from_iter(terms.iter().map(|own| items.starts[own.item].1));
    let mut all = vec![(key(terms.iter().zip(home.iter().copied())), home)];
    let mut seen = HashSet::<u64>::from_iter([all[0].0]);
    let (mut keys, mut next) = (vec![0; items.effects.len()], 0);
    while let Some((_, places)) = all.get(next).cloned() {
        keys_after(terms.iter().zip(places.iter().copied()), &mut keys);
        for &index in moves.iter().filter(|&&index| seen.insert(keys[index])) {
            let after = |(own, &place): (&Terms, &Place)| items.after(own.track, place, index);
            all.push((keys[index], terms.iter().zip(&places).map(after).collect()));
        }
        next += 1;
    }
    all
}
