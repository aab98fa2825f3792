//! Counting and listing a puzzle's symmetries, within a budget of work.

use num_bigint::BigUint;

use super::search::Search;
use super::{Symmetry, SymmetryGroup};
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
        Self::listed(goal, moves, most).members
    }

    pub(super) fn listed(goal: &Position, moves: &[Transformation], most: usize) -> SymmetryGroup {
        let mut group = SymmetryGroup { members: Vec::new(), is_whole: true };
        let Some(mut search) = Search::new(goal, moves, LISTING_BUDGET) else { return group };
        let permutations: Vec<Vec<usize>> =
            moves.iter().map(|each| search.permutation(each)).collect();
        search.keep_to(&permutations);
        group.members.extend(search.symmetry((0..search.looks.len()).collect(), &permutations));
        let mut generators = group.members.clone();
        for fixed in (0..search.sources.len()).rev() {
            let renamings = search.moving(fixed);
            group.is_whole &= renamings.is_some();
            for renamed in renamings.into_iter().flatten() {
                let new = search.symmetry(renamed, &permutations);
                if group.members.iter().any(|known| new.iter().any(|new| known.moves == new.moves))
                {
                    continue;
                }
                let more = new.map(|new| [&generators[..], &[new]].concat());
                match more.and_then(|more| Some((Self::closure(&more, most)?, more))) {
                    Some(larger) => (group.members, generators) = larger,
                    None => group.is_whole = false,
                }
            }
        }
        group
    }
}
