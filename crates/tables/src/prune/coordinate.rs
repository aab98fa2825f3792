//! Listing the positions of a view, one of each class under some symmetries.

use cubarium_job::{Bytes, Job};
use cubarium_state::{Piece, Position, Symmetry, Transformation};

use super::view::View;
use crate::TableError;
use crate::packed::{Codec, PackedMoves};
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
    /// In each of `count` positions, a slot has the piece of the slot that `source` names for it,
    /// with that twist, in the look that `recolour` gives it.
    fn new(
        view: &View,
        codec: &Codec,
        count: usize,
        source: impl Fn(usize, usize) -> (usize, u8),
        recolour: impl Fn(usize, Piece) -> Piece,
    ) -> Self {
        let slots = 0..view.part.slots.len();
        let mut terms: Vec<Vec<u32>> =
            slots.clone().map(|slot| vec![0; codec.alphabet(slot).len() * count]).collect();
        for (sum, slot) in (0..count).flat_map(|sum| slots.clone().map(move |slot| (sum, slot))) {
            let (from, twist) = source(sum, slot);
            for (code, piece) in codec.alphabet(from).iter().enumerate() {
                let piece = recolour(sum, piece.twisted(twist));
                terms[from][code * count + sum] += view.layout.term(&view.part, slot, piece);
            }
        }
        Self { count, terms }
    }

    fn of_moves(view: &View, codec: &Codec, moves: &[Transformation]) -> Self {
        let source = |index: usize, slot: usize| {
            let arrival = moves[index].arrivals()[slot];
            (arrival.from.into(), arrival.twist)
        };
        Self::new(view, codec, moves.len(), source, |_, piece| piece)
    }

    fn of_symmetries(view: &View, codec: &Codec, symmetries: &[Symmetry]) -> Self {
        let colours: Vec<_> =
            symmetries.iter().map(|symmetry| view.recolouring(symmetry)).collect();
        let source = |index: usize, slot: usize| match symmetries.get(index) {
            Some(symmetry) => {
                let (from, twist) = symmetry.sources()[view.part.slots[slot]];
                (view.part.slots.partition_point(|&other| other < from), twist)
            }
            None => (slot, 0),
        };
        let recolour = |index: usize, piece: Piece| {
            let colours = colours.get(index).and_then(Option::as_ref);
            colours.and_then(|colours| colours.get(&piece)).copied().unwrap_or(piece)
        };
        Self::new(view, codec, symmetries.len().max(1), source, recolour)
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
    firsts: Vec<u32>,
    codec: Codec,
    /// The entry of each goal.
    pub(super) goals: Vec<Entry>,
}

impl Coordinate {
    /// Lists the classes. `symmetries` are a group that leaves the view as it is, or none.
    pub(super) fn new(view: &View, symmetries: &[Symmetry], job: &Job) -> Result<Self, TableError> {
        let part = &view.part;
        let slots = view.part.slots.len();
        let goals: Vec<Position> =
            part.goals.iter().filter_map(|goal| view.mask.apply(goal)).collect();
        let codec = Codec::new(&goals, &part.effects);
        let turns = PackedMoves::new(&codec, &part.effects);
        let moved = Sums::of_moves(view, &codec, &part.effects);
        let turned = Sums::of_symmetries(view, &codec, symmetries);
        let mut pages = LargeArray::new(4 * view.layout.range() as u64)?;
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
        let codes = goals.iter().filter_map(|goal| codec.codes(goal));
        let goals: Vec<Entry> = codes.map(|codes| entry_of(&codes, entries, &mut firsts)).collect();
        let mut after = Vec::new();
        let mut keys = Vec::new();
        let mut child = vec![0; slots];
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
                    turns.apply_to_codes(index, &firsts[class * slots..][..slots], &mut child);
                    entry_of(&child, entries, &mut firsts);
                }
                after.push(Entry(entries[key as usize]));
            }
            class += 1;
        }
        Ok(Self { entries: pages, classes: class, after, firsts, codec, goals })
    }

    /// By key: its [`Entry`], as a number.
    #[inline]
    pub(super) fn entries(&self) -> &[u32] {
        bytemuck::cast_slice(&self.entries)
    }

    /// By symmetry, then by class: the class that it makes of the class's first position.
    pub(super) fn images(&self, view: &View, symmetries: &[Symmetry]) -> Vec<Vec<u32>> {
        let turned = Sums::of_symmetries(view, &self.codec, symmetries);
        let mut images = vec![Vec::new(); turned.count];
        let mut keys = Vec::new();
        for codes in self.firsts.chunks(view.part.slots.len()) {
            turned.add_up(codes, &mut keys);
            for (images, &key) in images.iter_mut().zip(&keys) {
                images.push(Entry(self.entries()[key as usize]).class() as u32);
            }
        }
        images
    }

    /// Frees what only the filling of a table needs.
    pub(super) fn shrink(&mut self) {
        self.after = Vec::new();
        self.firsts = Vec::new();
    }
}
