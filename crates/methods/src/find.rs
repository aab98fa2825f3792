//! The shortest algorithms for one case.

use std::ops::ControlFlow;

use cubarium_state::{Group, Numbering};
use cubarium_twist::{Bounds, Job, Position, Solution, Solver, Study, Transformation};
use hashbrown::HashSet;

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
    pub(crate) fn new(
        study: &Study<'_>,
        moves: Solution,
        costs: &Costs,
    ) -> Result<Self, MethodError> {
        let (goal, identity) = (study.masked(study.puzzle().solved())?, study.puzzle().identity());
        let after =
            moves.steps().iter().fold(goal.clone(), |at, step| at.after(step.action().effect()));
        let change = goal.change_to(&after, identity).unwrap_or_else(|| identity.clone());
        Ok(Self { cost: costs.of(&moves), moves, change })
    }
}

/// Finds algorithms for one study: its goal says which pieces must end up solved.
#[derive(Debug)]
pub struct Finder<'a> {
    pub(crate) study: &'a Study<'a>,
    pub(crate) wanted: Wanted,
}

impl<'a> Finder<'a> {
    /// Checks that each cost is of one of the study's moves.
    pub fn new(study: &'a Study<'a>, wanted: Wanted) -> Result<Self, MethodError> {
        wanted.costs.check(study.steps())?;
        Ok(Self { study, wanted })
    }

    /// The algorithms that solve a case, the cheapest first.
    pub fn for_case(&self, case: &Position, job: &Job) -> Result<Vec<Algorithm>, MethodError> {
        let found = self.shortest(
            &mut self.study.solver(job)?,
            &[self.study.masked(case)?],
            self.wanted.limit,
            |_| true,
            job,
        )?;
        self.algorithms(found)
    }

    /// The algorithms that change something, but nothing that the `looser` study's goal shows. That
    /// study has the same moves, and ignores the pieces to change too. No algorithm begins or ends
    /// with a move that would do alone.
    pub fn changing(&self, looser: &Study<'_>, job: &Job) -> Result<Vec<Algorithm>, MethodError> {
        let puzzle = self.study.puzzle();
        let (goal, start) = (self.study.masked(puzzle.solved())?, looser.masked(puzzle.solved())?);
        let is_goal = |position: &Position| self.study.goals().any(|goal| goal == position);
        let found = match self.cases(looser, FEW_CASES, job)? {
            // A search from the goal to itself prunes late, so a few cases are quicker one by one.
            Some(mut cases) => {
                cases.retain(|case| !is_goal(case));
                let goals: HashSet<&Position> = looser.goals().collect();
                let is_whole = |moves: &Solution| {
                    let stops = moves.steps().iter().scan(start.clone(), |at, step| {
                        *at = at.after(step.action().effect());
                        Some(goals.contains(&*at))
                    });
                    moves.len() > 1 && !stops.take(moves.len() - 1).any(|is_back| is_back)
                };
                self.shortest(
                    &mut self.study.solver(job)?,
                    &cases,
                    self.wanted.limit,
                    is_whole,
                    job,
                )?
            }
            None => {
                let changes = |moves: &Solution| {
                    moves.len() > 1 && puzzle.apply(&goal, moves).is_some_and(|end| !is_goal(&end))
                };
                self.shortest(&mut looser.solver(job)?, &[start], self.wanted.limit, changes, job)?
            }
        };
        self.algorithms(found)
    }

    /// The positions in which the looser goal holds and which the moves can solve, unless they are over `most`.
    pub(crate) fn cases(
        &self,
        looser: &Study<'_>,
        most: u64,
        job: &Job,
    ) -> Result<Option<Vec<Position>>, MethodError> {
        let puzzle = self.study.puzzle();
        let (goal, looser_goal) =
            (self.study.masked(puzzle.solved())?, looser.masked(puzzle.solved())?);
        if !puzzle.rules.is_empty() {
            let (goals, mut all) = (looser.goals().collect::<HashSet<&Position>>(), Vec::new());
            self.study.for_each_position(None, job, |listed| {
                let is_case =
                    looser.masked(listed.position()).is_ok_and(|look| goals.contains(&look));
                all.extend(is_case.then(|| listed.position().clone()));
                if all.len() as u64 > most {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })?;
            return Ok(Some(all).filter(|all| all.len() as u64 <= most));
        }
        let effects: Vec<Transformation> = self.study.effects();
        let keeping = Group::new(&effects)?
            .stabiliser(&looser_goal)
            .map(|group| group.generators().cloned().collect::<Vec<_>>());
        let numbering = keeping
            .and_then(|keeping| Numbering::new(&goal, &keeping).ok())
            .filter(|all| all.size() <= most);
        Ok(numbering.map(|all| (0..all.size()).filter_map(|rank| all.unrank(rank)).collect()))
    }

    /// Up to `limit` accepted solutions of any of `starts`, each with its start's index, the cheapest first.
    /// They are within the slack of the shortest of them all.
    pub(crate) fn shortest(
        &self,
        solver: &mut Solver<'_>,
        starts: &[Position],
        limit: Option<usize>,
        accepts: impl Fn(&Solution) -> bool,
        job: &Job,
    ) -> Result<Vec<(usize, Solution)>, MethodError> {
        let (costs, limit) = (&self.wanted.costs, limit.unwrap_or(usize::MAX));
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

    fn algorithms(&self, found: Vec<(usize, Solution)>) -> Result<Vec<Algorithm>, MethodError> {
        found
            .into_iter()
            .map(|(_, moves)| Algorithm::new(self.study, moves, &self.wanted.costs))
            .collect()
    }
}
