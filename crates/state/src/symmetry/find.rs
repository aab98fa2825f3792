//! Counting and listing a puzzle's symmetries, within a budget of work.

use num_bigint::BigUint;

use super::Symmetry;
use super::search::Search;
use crate::{Position, Transformation};

/// The facelets that the search may visit, to count symmetries and to list them.
const COUNTING_BUDGET: u64 = 150_000_000;

const LISTING_BUDGET: u64 = 10_000_000;

impl Symmetry {
    /// The number of symmetries that permute the generators and their inverses differently, unless
    /// finding them would take long.
    pub fn count(goal: &Position, generators: &[Transformation]) -> Option<BigUint> {
        let mut search = Search::new(goal, generators, COUNTING_BUDGET)?;
        (0..search.sources.len()).map(|fixed| Some(search.moving(fixed)?.len() + 1)).product()
    }

    /// A group of at most `most` symmetries of `moves`, the identity first. It has them all, unless
    /// they are more than that or finding them would take long.
    pub fn group(goal: &Position, moves: &[Transformation], most: usize) -> Vec<Self> {
        let Some(mut search) = Search::new(goal, moves, LISTING_BUDGET) else { return Vec::new() };
        let permutations: Vec<Vec<usize>> =
            moves.iter().map(|each| search.permutation(each)).collect();
        let mut group: Vec<Self> =
            search.symmetry((0..search.looks.len()).collect(), &permutations).into_iter().collect();
        for fixed in (0..search.sources.len()).rev() {
            for renamed in search.moving(fixed).into_iter().flatten() {
                let Some(new) = search.symmetry(renamed, &permutations) else { continue };
                if group.iter().all(|known| known.moves != new.moves) {
                    let generators = [&group[..], &[new]].concat();
                    group = Self::closure(&generators, most).unwrap_or(group);
                }
            }
        }
        group
    }
}
