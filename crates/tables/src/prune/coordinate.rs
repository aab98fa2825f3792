//! Listing the positions of a view, one of each class under some symmetries.

use cubarium_job::{Bytes, Job};

use super::view::{CodedView, View};
use crate::TableError;
use crate::packed::{CodeMap, Terms};
use crate::pages::{LargeArray, prefetch};

pub(super) const MOST_CLASSES: usize = 1 << 24;

/// A class, and the symmetry that makes a position of the class's first. It is 0 for no position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Entry(pub(super) u32);

impl Entry {
    fn new(class: usize, symmetry: usize) -> Self {
        Self((class << 8 | 0x80 | symmetry) as u32)
    }

    #[inline]
    pub(super) fn class(self) -> usize {
        (self.0 >> 8) as usize
    }

    #[inline]
    pub(super) fn symmetry(self) -> usize {
        (self.0 & 0x7f) as usize
    }
}

/// The keys of several positions that are made of one, each a sum with a term for each slot.
struct Sums {
    count: usize,
    /// By slot, by code, and then by sum.
    terms: Vec<Vec<u32>>,
}

impl Sums {
    /// The keys of what each of `maps` makes of a position.
    fn new(maps: &[CodeMap], key: &Terms<u32>) -> Self {
        let count = maps.len();
        let mut terms: Terms<u32> = key.iter().map(|own| vec![0; own.len() * count]).collect();
        for (sum, map) in maps.iter().enumerate() {
            for (all, own) in terms.iter_mut().zip(map.terms_before(key, u32::wrapping_add)) {
                own.into_iter().enumerate().for_each(|(code, term)| all[code * count + sum] = term);
            }
        }
        Self { count, terms }
    }

    fn add_up(&self, codes: &[u32], keys: &mut Vec<u32>) {
        keys.clear();
        keys.resize(self.count, 0);
        for (terms, &code) in self.terms.iter().zip(codes) {
            let terms = &terms[code as usize * self.count..][..self.count];
            keys.iter_mut().zip(terms).for_each(|(key, term)| *key += term);
        }
    }
}

/// The classes of a view's positions.
pub(super) struct Coordinate {
    /// By key: its [`Entry`].
    entries: LargeArray,
    pub(super) classes: usize,
    /// By class, then by move: where the move takes the class's first position.
    pub(super) after: Vec<Entry>,
    /// By class: the codes of its first position.
    pub(super) firsts: Vec<u32>,
    /// The terms of a key.
    pub(super) terms: Terms<u32>,
    /// The entry of each goal.
    pub(super) goals: Vec<Entry>,
}

impl Coordinate {
    /// Lists the classes under a group of the view's symmetries.
    pub(super) fn new(
        view: &View,
        coded: &CodedView,
        symmetries: &[CodeMap],
        job: &Job,
    ) -> Result<Self, TableError> {
        let part = &view.part;
        let slots = view.part.slots.len();
        let terms = coded.codec.terms(|slot, piece| view.layout.term(part, slot, piece));
        let turns: Vec<CodeMap> =
            part.effects.iter().map(|effect| CodeMap::of_move(&coded.codec, effect)).collect();
        let moved = Sums::new(&turns, &terms);
        let turned = Sums::new(symmetries, &terms);
        let mut pages = crate::pages::zeroed(4 * view.layout.range() as u64)?;
        let entries: &mut [u32] = bytemuck::cast_slice_mut(&mut pages);

        let mut firsts = Vec::new();
        let mut classes = 0;
        let mut images = Vec::new();
        let mut entry_of = |codes: &[u32], entries: &mut [u32], firsts: &mut Vec<u32>| {
            turned.add_up(codes, &mut images);
            if entries[images[0] as usize] == 0 {
                for (symmetry, &key) in images.iter().enumerate().rev() {
                    entries[key as usize] = Entry::new(classes, symmetry).0;
                }
                firsts.extend_from_slice(codes);
                classes += 1;
            }
            Entry(entries[images[0] as usize])
        };
        let goals = coded.goals.iter().map(|codes| entry_of(codes, entries, &mut firsts)).collect();
        let mut after = Vec::new();
        let mut keys = Vec::new();
        let mut child = Vec::new();
        let mut class = 0;
        while class * slots < firsts.len() {
            job.check()?;
            if class + part.effects.len() >= MOST_CLASSES {
                return Err(TableError::OutOfMemory(Bytes(4 * after.len() as u64)));
            }
            moved.add_up(&firsts[class * slots..][..slots], &mut keys);
            keys.iter().for_each(|&key| prefetch(entries.as_ptr().wrapping_add(key as usize)));
            for (index, &key) in keys.iter().enumerate() {
                if entries[key as usize] == 0 {
                    child.clear();
                    child.extend(turns[index].apply(&firsts[class * slots..][..slots]));
                    entry_of(&child, entries, &mut firsts);
                }
                after.push(Entry(entries[key as usize]));
            }
            class += 1;
        }
        Ok(Self { entries: pages, classes: class, after, firsts, terms, goals })
    }

    /// By key: its [`Entry`], as a number.
    #[inline]
    pub(super) fn entries(&self) -> &[u32] {
        bytemuck::cast_slice(&self.entries)
    }

    /// Frees what only the filling of a table needs.
    pub(super) fn shrink(&mut self) {
        self.after = Vec::new();
        self.firsts = Vec::new();
    }
}
