//! Finding a puzzle's symmetries from its moves alone.
//!
//! A move permutes *facelets*: slots with a twist. A symmetry renames the facelets so that each move
//! becomes a move or its inverse, and alike-looking facelets stay alike. Once it is known what each
//! move becomes, one facelet's new name settles its whole orbit's. So we search over what the moves
//! become, and count as Schreier–Sims does: for each move in turn, its possible images while the
//! earlier ones stay as they are.

mod find;
mod of_space;
mod search;

use hashbrown::{HashMap, HashSet};

pub use self::of_space::SymmetryGroup;
use crate::{Piece, Position};

/// A way to turn or mirror a puzzle, and to recolour it, that leaves its goal and its set of moves
/// as they are. It takes each position to one that is as far from the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    facelets: Vec<(usize, u8)>,
    /// By facelet: its new name.
    renamed: Vec<usize>,
    /// By slot: the slot that is read for it, and the twist that is added.
    sources: Vec<(usize, u8)>,
    looks: HashMap<Piece, Piece>,
    moves: Vec<usize>,
}

impl Symmetry {
    /// All products of `generators`, which begin with the identity, unless they are over `most`.
    /// Those that permute the moves alike count once.
    pub fn closure(generators: &[Self], most: usize) -> Option<Vec<Self>> {
        let mut all = generators.to_vec();
        let mut seen: HashSet<Vec<usize>> = all.iter().map(|each| each.moves.clone()).collect();
        let mut next = 0;
        while next < all.len() && all.len() <= most {
            for second in generators {
                let moves: Vec<usize> =
                    all[next].moves.iter().map(|&to| second.moves[to]).collect();
                if seen.insert(moves.clone()) {
                    all.push(all[next].then(second, moves));
                }
            }
            next += 1;
        }
        (all.len() <= most).then_some(all)
    }

    fn then(&self, next: &Self, moves: Vec<usize>) -> Self {
        let facelets = self.facelets.clone();
        let renamed: Vec<usize> = self.renamed.iter().map(|&to| next.renamed[to]).collect();
        let looks = self.looks.iter().map(|(&from, &to)| (from, next.look(to))).collect();
        Self { sources: sources(&facelets, &renamed), facelets, renamed, looks, moves }
    }

    /// The position that it makes of one, unless that is of another puzzle.
    pub fn apply(&self, position: &Position) -> Option<Position> {
        let piece =
            |&(from, twist): &(usize, u8)| Some(self.look(position.0.get(from)?.twisted(twist)));
        Some(Position(self.sources.iter().map(piece).collect::<Option<_>>()?))
    }

    /// By move: the move that it becomes, or the first of several that do the same.
    pub fn moves(&self) -> &[usize] {
        &self.moves
    }

    /// By slot: the slot whose piece is shown there, and the twist that it gains before it is
    /// [recoloured](Self::look).
    pub fn sources(&self) -> &[(usize, u8)] {
        &self.sources
    }

    /// Each twisted piece of the goal, with what it is recoloured to.
    pub fn looks(&self) -> impl Iterator<Item = (Piece, Piece)> {
        self.looks.iter().map(|(&from, &to)| (from, to))
    }

    /// What a twisted piece is recoloured to.
    pub fn look(&self, piece: Piece) -> Piece {
        self.looks.get(&piece).copied().unwrap_or(piece)
    }
}

fn sources(facelets: &[(usize, u8)], renamed: &[usize]) -> Vec<(usize, u8)> {
    let mut sources = vec![(0, 0); facelets.last().map_or(0, |&(slot, _)| slot + 1)];
    for (&source, &to) in facelets.iter().zip(renamed) {
        if let (slot, 0) = facelets[to] {
            sources[slot] = source;
        }
    }
    sources
}
