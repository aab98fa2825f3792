//! Finding a puzzle's symmetries from its moves alone.
//!
//! A move permutes *facelets*: slots with a twist. A symmetry renames the facelets so that each move
//! becomes a move or its inverse, and alike-looking facelets stay alike. Once it is known what each
//! move becomes, one facelet's new name settles its whole orbit's. So we search over what the moves
//! become, and count as Schreier–Sims does: for each move in turn, its possible images while the
//! earlier ones stay as they are.

use num_bigint::BigUint;

use crate::{Piece, Position, Transformation};

/// The facelets that the search may visit.
const BUDGET: u64 = 150_000_000;

/// The number of symmetries that permute the moves differently, unless the search gave up.
pub(crate) fn count(solved: &Position, generators: &[Transformation]) -> Option<BigUint> {
    let mut search = Search::new(solved, generators);
    let mut total = BigUint::from(1u32);
    for fixed in 0..search.sources.len() {
        let mut images = 1u32;
        let own = search.sources[fixed];
        for image in (0..search.moves.len()).filter(|&image| image != own) {
            images += u32::from(search.extends(&mut search.sources[..fixed].to_vec(), image)?);
        }
        total *= images;
    }
    Some(total)
}

struct Search {
    /// Each move and its inverse, once, as a permutation of facelets.
    moves: Vec<Vec<usize>>,
    /// By move: the generator that it is, or undoes.
    owners: Vec<usize>,
    /// By generator: its move.
    sources: Vec<usize>,
    looks: Vec<Piece>,
    spent: u64,
}

impl Search {
    fn new(solved: &Position, generators: &[Transformation]) -> Self {
        let slots = generators[0].arrivals();
        let firsts: Vec<usize> = slots
            .iter()
            .scan(0, |next, slot| Some(std::mem::replace(next, *next + usize::from(slot.twists))))
            .collect();
        let facelets = || {
            slots
                .iter()
                .enumerate()
                .flat_map(|(slot, arrival)| (0..arrival.twists).map(move |twist| (slot, twist)))
        };
        let permutation = |effect: &Transformation| -> Vec<usize> {
            let arrivals = effect.arrivals();
            facelets()
                .map(|(slot, twist)| {
                    firsts[usize::from(arrivals[slot].from)]
                        + usize::from((twist + arrivals[slot].twist) % arrivals[slot].twists)
                })
                .collect()
        };
        let looks = facelets().map(|(slot, twist)| solved.pieces()[slot].twisted(twist)).collect();
        let mut search =
            Self { moves: Vec::new(), owners: Vec::new(), sources: Vec::new(), looks, spent: 0 };
        for generator in generators.iter().filter(|generator| !generator.is_identity()) {
            let (forward, backward) = (permutation(generator), permutation(&generator.inverse()));
            if !search.moves.contains(&forward) {
                search.sources.push(search.moves.len());
                search
                    .moves
                    .extend((forward != backward).then_some(forward).into_iter().chain([backward]));
                search.owners.resize(search.moves.len(), search.sources.len());
            }
        }
        search
    }

    /// Whether some symmetry takes the first generators to `images`, and the next to `next`.
    fn extends(&mut self, images: &mut Vec<usize>, next: usize) -> Option<bool> {
        if images.iter().any(|&image| self.owners[image] == self.owners[next]) {
            return Some(false);
        }
        images.push(next);
        let mut found = self.has_renaming(images)?;
        if found && images.len() < self.sources.len() {
            found = false;
            for candidate in 0..self.moves.len() {
                found = found || self.extends(images, candidate)?;
            }
        }
        images.pop();
        Some(found)
    }

    /// Whether some renaming takes the first generators to `images`. Looks count once all are there.
    fn has_renaming(&mut self, images: &[usize]) -> Option<bool> {
        let size = self.looks.len();
        let (mut renamed, mut is_taken) = (vec![None; size], vec![false; size]);
        let mut orbit = Vec::new();
        for first in 0..size {
            // Orbits that can stand for each other are all alike, so the first that fits will do.
            let mut guesses = (first..size).chain(0..first);
            while renamed[first].is_none() {
                let Some(guess) = guesses.next() else {
                    return (self.spent < BUDGET).then_some(false);
                };
                let fits = !is_taken[guess]
                    && self.spread(images, (first, guess), &mut renamed, &mut is_taken, &mut orbit);
                self.spent += 1 + (orbit.len() * images.len()) as u64;
                if !fits || (images.len() == self.sources.len() && !self.keeps_looks(&orbit)) {
                    orbit
                        .iter()
                        .for_each(|&(from, to)| (renamed[from], is_taken[to]) = (None, false));
                }
                orbit.clear();
            }
        }
        (self.spent < BUDGET).then_some(true)
    }

    /// Renames the orbit of one facelet, and says whether that went without a clash.
    fn spread(
        &self,
        images: &[usize],
        seed: (usize, usize),
        renamed: &mut [Option<usize>],
        is_taken: &mut [bool],
        orbit: &mut Vec<(usize, usize)>,
    ) -> bool {
        (renamed[seed.0], is_taken[seed.1]) = (Some(seed.1), true);
        orbit.push(seed);
        let mut next = 0;
        while let Some(&(from, to)) = orbit.get(next) {
            for (&source, &image) in self.sources.iter().zip(images).rev() {
                let (from, to) = (self.moves[source][from], self.moves[image][to]);
                match renamed[from] {
                    Some(known) if known == to => {}
                    None if !is_taken[to] => {
                        (renamed[from], is_taken[to]) = (Some(to), true);
                        orbit.push((from, to));
                    }
                    _ => return false,
                }
            }
            next += 1;
        }
        true
    }

    fn keeps_looks(&self, orbit: &[(usize, usize)]) -> bool {
        let distinct = |look: &dyn Fn(usize, usize) -> (Piece, Piece)| {
            orbit.iter().map(|&(from, to)| look(from, to)).collect::<hashbrown::HashSet<_>>().len()
        };
        let pairs = distinct(&|from, to| (self.looks[from], self.looks[to]));
        pairs == distinct(&|from, _| (self.looks[from], self.looks[from]))
            && pairs == distinct(&|_, to| (self.looks[to], self.looks[to]))
    }
}
