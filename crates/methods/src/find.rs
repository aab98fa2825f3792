//! The shortest algorithms for one case.

use std::ops::ControlFlow;

use cubarium_twist::{Bounds, Job, Position, Rotation, Solution, Solver, Study, Transformation};

use crate::cases::{cases, changed};
use crate::{Costs, MethodError, limits};

/// Up to this many ways to change the pieces are searched for one by one.
const FEW_CASES: u64 = 400;

/// Which algorithms are wanted. The default is all the shortest.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Wanted {
    /// How long they may be.
    pub bounds: Bounds,
    /// What they are sorted by.
    pub costs: Costs,
    /// The most to list.
    pub limit: Option<usize>,
}

impl Wanted {
    /// Wants algorithms of these lengths.
    #[must_use]
    pub fn with_bounds(self, bounds: Bounds) -> Self {
        Self { bounds, ..self }
    }

    /// Sorts them by these costs.
    #[must_use]
    pub fn with_costs(self, costs: Costs) -> Self {
        Self { costs, ..self }
    }

    /// Lists at most this many. It takes a number or an `Option`.
    #[must_use]
    pub fn with_limit(self, limit: impl Into<Option<usize>>) -> Self {
        Self { limit: limit.into(), ..self }
    }
}

/// A sequence, and what it is worth.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Algorithm {
    /// The moves.
    pub moves: Solution,
    /// Their cost.
    pub cost: f64,
    /// What they do to the solved puzzle, as far as the goal shows it.
    pub change: Transformation,
}

impl Algorithm {
    /// The algorithm of some moves that leave the puzzle turned, so that `rotation` turns it back. It
    /// is spelt to need no rotation where that can be, unless moves have costs of their own.
    pub(crate) fn new(
        study: &Study,
        moves: Solution,
        rotation: Option<&Rotation>,
        costs: &Costs,
    ) -> Self {
        let solved = study.solved();
        let identity = study.puzzle().identity();
        let end = after(solved, &moves).after(rotation.map_or(identity, Rotation::effect));
        let change = solved.change_to(&end, identity).unwrap_or_else(|| identity.clone());
        let respelt = rotation
            .filter(|_| costs.is_uniform())
            .and_then(|back| study.with_rotation(&moves, back));
        Self { cost: costs.of(&moves), moves: respelt.unwrap_or(moves), change }
    }

    /// The algorithm of a solution of a masked case.
    pub(crate) fn solving(study: &Study, case: &Position, moves: Solution, costs: &Costs) -> Self {
        let end = after(case, &moves);
        let alone = after(study.solved(), &moves);
        let rotation = study.rotations_to_goal(&end).find(|back| study.is_upright(&alone, back));
        Self::new(study, moves, rotation, costs)
    }
}

/// The position after some moves, whatever would block them.
fn after(position: &Position, moves: &Solution) -> Position {
    moves.steps().iter().fold(position.clone(), |at, step| at.after(step.action().effect()))
}

/// Finds algorithms for one study: its goal says which pieces must end up solved.
#[derive(Debug)]
pub struct Finder<'a> {
    pub(crate) study: &'a Study,
    pub(crate) wanted: Wanted,
}

impl<'a> Finder<'a> {
    /// Checks that each cost is of one of the study's moves.
    pub fn new(study: &'a Study, wanted: Wanted) -> Result<Self, MethodError> {
        wanted.costs.check(study.steps())?;
        Ok(Self { study, wanted })
    }

    /// The algorithms that solve a case, the cheapest first.
    pub fn for_case(&self, case: &Position, job: &Job) -> Result<Vec<Algorithm>, MethodError> {
        let case = [self.study.masked(case)?];
        let found =
            self.shortest(&mut self.study.solver(job)?, &case, self.wanted.limit, |_| true, job)?;
        let algorithm =
            |(_, moves)| Algorithm::solving(self.study, &case[0], moves, &self.wanted.costs);
        Ok(found.into_iter().map(algorithm).collect())
    }

    /// The algorithms that change something, but nothing that the `looser` study's goal shows. That
    /// study has the same moves, and ignores the pieces to change too. No algorithm begins or ends
    /// with a move that would do alone.
    pub fn changing(&self, looser: &Study, job: &Job) -> Result<Vec<Algorithm>, MethodError> {
        let study = self.study;
        let limit = self.wanted.limit;
        let start = looser.masked(study.puzzle().solved())?;
        let found = match cases(study, looser, FEW_CASES, job)? {
            // A search from the goal to itself prunes late, so a few cases are quicker one by one.
            Some(mut cases) => {
                cases.retain(|case| !study.is_goal(case));
                let is_whole = |moves: &Solution| {
                    let stops = moves.steps().iter().scan(start.clone(), |at, step| {
                        *at = at.after(step.action().effect());
                        Some(looser.is_goal(at))
                    });
                    moves.len() > 1 && !stops.take(moves.len() - 1).any(|is_back| is_back)
                };
                self.shortest(&mut study.solver(job)?, &cases, limit, is_whole, job)?
            }
            None => {
                let changes = |moves: &Solution| {
                    moves.len() > 1 && !study.is_goal(&after(study.solved(), moves))
                };
                self.shortest(
                    &mut looser.solver(job)?,
                    std::slice::from_ref(&start),
                    limit,
                    changes,
                    job,
                )?
            }
        };
        let algorithm = |(_, moves): (usize, Solution)| {
            let loose_end = after(&start, &moves);
            let end = after(study.solved(), &moves);
            let rotation =
                looser.rotations_to_goal(&loose_end).min_by_key(|back| changed(study, &end, back));
            Algorithm::new(study, moves, rotation, &self.wanted.costs)
        };
        Ok(found.into_iter().map(algorithm).collect())
    }

    /// Up to `limit` accepted solutions of any of `starts`, each with its start's index, the cheapest first.
    /// They are within the slack of the shortest of them all.
    pub(crate) fn shortest(
        &self,
        solver: &mut Solver,
        starts: &[Position],
        limit: Option<usize>,
        accepts: impl Fn(&Solution) -> bool,
        job: &Job,
    ) -> Result<Vec<(usize, Solution)>, MethodError> {
        let costs = &self.wanted.costs;
        let limit = limit.unwrap_or(usize::MAX);
        let enough =
            if costs.is_uniform() { limit } else { usize::MAX }.min(limits::CANDIDATES + 1);
        let mut found = Vec::new();
        solver.solutions(starts, self.wanted.bounds, job, |start, moves| {
            let is_accepted = accepts(&moves);
            found.extend(is_accepted.then_some((start, moves)));
            if found.len() < enough {
                ControlFlow::Continue(is_accepted)
            } else {
                ControlFlow::Break(())
            }
        })?;
        if found.len() > limits::CANDIDATES {
            return Err(MethodError::TooManyAlgorithms);
        }
        found.sort_by(|(_, a), (_, b)| costs.of(a).total_cmp(&costs.of(b)));
        found.truncate(limit);
        Ok(found)
    }
}
