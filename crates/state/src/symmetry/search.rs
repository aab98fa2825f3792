//! The search for renamings of the facelets.

use hashbrown::{HashMap, HashSet};

use super::{Symmetry, sources};
use crate::{Piece, Position, Transformation};

pub(super) struct Search {
    /// Each move and its inverse, once, as a permutation of facelets.
    moves: Vec<Vec<usize>>,
    /// By move: the generator that it is, or undoes.
    owners: Vec<usize>,
    /// By move: a move can only become one that is the same here.
    kinds: Vec<[bool; 2]>,
    /// By generator: its move.
    pub(super) sources: Vec<usize>,
    facelets: Vec<(usize, u8)>,
    /// By slot: its first facelet.
    firsts: Vec<usize>,
    pub(super) looks: Vec<Piece>,
    /// The renaming that was found last.
    found: Vec<usize>,
    spent: u64,
    budget: u64,
}

impl Search {
    pub(super) fn new(goal: &Position, generators: &[Transformation], budget: u64) -> Option<Self> {
        goal.check(generators).ok()?;
        let slots = generators.first()?.arrivals().iter().enumerate();
        let facelets: Vec<(usize, u8)> =
            slots.flat_map(|(slot, to)| (0..to.twists).map(move |twist| (slot, twist))).collect();
        let mut search = Self {
            moves: Vec::new(),
            owners: Vec::new(),
            kinds: Vec::new(),
            sources: Vec::new(),
            firsts: (0..facelets.len()).filter(|&at| facelets[at].1 == 0).collect(),
            looks: facelets.iter().map(|&(slot, twist)| goal.0[slot].twisted(twist)).collect(),
            facelets,
            found: Vec::new(),
            spent: 0,
            budget,
        };
        for generator in generators.iter().filter(|generator| !generator.is_identity()) {
            let forward = search.permutation(generator);
            let backward = search.permutation(&generator.inverse());
            if !search.moves.contains(&forward) {
                search.sources.push(search.moves.len());
                search
                    .moves
                    .extend((forward != backward).then_some(forward).into_iter().chain([backward]));
                search.owners.resize(search.moves.len(), search.sources.len());
            }
        }
        search.kinds = vec![[true; 2]; search.moves.len()];
        Some(search)
    }

    /// Lets no move of `given` become an inverse that is not one of them.
    pub(super) fn keep_to(&mut self, given: &[Vec<usize>]) {
        let is_given: Vec<bool> = self.moves.iter().map(|own| given.contains(own)).collect();
        for (index, kind) in self.kinds.iter_mut().enumerate() {
            let mut pair =
                (0..is_given.len()).filter(|&other| self.owners[other] == self.owners[index]);
            *kind = [is_given[index], pair.all(|other| is_given[other])];
        }
    }

    pub(super) fn permutation(&self, effect: &Transformation) -> Vec<usize> {
        let source = |&(slot, twist): &(usize, u8)| {
            let arrival = effect.0[slot].twisted(twist);
            self.firsts[usize::from(arrival.from)] + usize::from(arrival.twist)
        };
        self.facelets.iter().map(source).collect()
    }

    /// For each other move that one generator can become while the earlier ones stay, a renaming.
    pub(super) fn moving(&mut self, fixed: usize) -> Option<Vec<Vec<usize>>> {
        let own = self.sources[fixed];
        let mut renamings = Vec::new();
        for image in (0..self.moves.len()).filter(|&image| image != own) {
            if self.extends(&mut self.sources[..fixed].to_vec(), image)? {
                renamings.push(std::mem::take(&mut self.found));
            }
        }
        Some(renamings)
    }

    /// The symmetry of a renaming, if it takes `moves` to themselves and recolours all orbits alike.
    pub(super) fn symmetry(&self, renamed: Vec<usize>, moves: &[Vec<usize>]) -> Option<Symmetry> {
        let pairs = || self.looks.iter().zip(&renamed).map(|(&look, &to)| (look, self.looks[to]));
        let looks: HashMap<Piece, Piece> = pairs().collect();
        let image = |own: &Vec<usize>| {
            let is_image = |other: &Vec<usize>| {
                own.iter().zip(&renamed).all(|(&from, &to)| renamed[from] == other[to])
            };
            moves.iter().position(is_image)
        };
        let moves = moves.iter().map(image).collect::<Option<Vec<usize>>>()?;
        pairs().all(|(from, to)| looks[&from] == to).then_some(())?;
        let facelets = self.facelets.clone();
        let sources = sources(&self.facelets, &renamed);
        Some(Symmetry { facelets, renamed, sources, looks, moves })
    }

    /// Whether some symmetry takes the first generators to `images`, and the next to `next`.
    fn extends(&mut self, images: &mut Vec<usize>, next: usize) -> Option<bool> {
        let is_taken = images.iter().any(|&image| self.owners[image] == self.owners[next]);
        if is_taken || self.kinds[next] != self.kinds[self.sources[images.len()]] {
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
        let mut renamed = vec![None; size];
        let mut is_taken = vec![false; size];
        let mut orbit = Vec::new();
        for first in 0..size {
            // Orbits that can stand for each other are all alike, so the first that fits will do.
            let mut guesses = (first..size).chain(0..first);
            while renamed[first].is_none() {
                let Some(guess) = guesses.next() else {
                    return (self.spent < self.budget).then_some(false);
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
        self.found = renamed.into_iter().flatten().collect();
        (self.spent < self.budget).then_some(true)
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
        renamed[seed.0] = Some(seed.1);
        is_taken[seed.1] = true;
        orbit.push(seed);
        let mut next = 0;
        while let Some(&(from, to)) = orbit.get(next) {
            for (&source, &image) in self.sources.iter().zip(images).rev() {
                let (from, to) = (self.moves[source][from], self.moves[image][to]);
                match renamed[from] {
                    Some(known) if known == to => {}
                    None if !is_taken[to] => {
                        renamed[from] = Some(to);
                        is_taken[to] = true;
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
            orbit.iter().map(|&(from, to)| look(from, to)).collect::<HashSet<_>>().len()
        };
        let pairs = distinct(&|from, to| (self.looks[from], self.looks[to]));
        pairs == distinct(&|from, _| (self.looks[from], self.looks[from]))
            && pairs == distinct(&|_, to| (self.looks[to], self.looks[to]))
    }
}
