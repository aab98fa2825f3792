//! One stage of a method.

use cubarium_files::FileError;
use cubarium_state::{Numbering, Space};
use cubarium_tables::Solver;
use cubarium_twist::{Job, Mask, Position, Puzzle, Solution, Step, Transformation};

use super::known::{Known, Repertoire};
use crate::{MethodError, limits};

/// A stage as its file gives it.
pub(super) struct Recipe {
    pub(super) name: String,
    /// An error that points at it.
    pub(super) place: FileError,
    /// Shows what this stage puts right.
    pub(super) mask: Mask,
    pub(super) subgroup: Option<Vec<Transformation>>,
    pub(super) shape: Option<String>,
    pub(super) steps: Vec<Step>,
    pub(super) algorithms: Option<Vec<Known>>,
}

/// The positions that a stage can start from, as they look to it.
pub(super) enum Starts {
    /// All that these make of the first goal. There are as many for each case as there are goals.
    Group(Vec<Transformation>),
    /// One for each case.
    Listed(Vec<Position>),
}

pub(super) struct Stage {
    pub(super) recipe: Recipe,
    /// Shows all that matters to it.
    pub(super) mask: Mask,
    pub(super) space: Space,
    pub(super) starts: Starts,
}

impl Stage {
    pub(super) fn new(
        puzzle: &Puzzle,
        recipe: Recipe,
        mask: Mask,
        goals: Vec<Position>,
        starts: Starts,
    ) -> Result<Self, MethodError> {
        let moves = recipe.steps.iter().map(|step| step.action().clone()).collect();
        Ok(Self { space: Space::new(goals, moves, puzzle.rules.clone())?, recipe, mask, starts })
    }

    /// The number of starts for each case.
    pub(super) fn starts_each(&self) -> u64 {
        match self.starts {
            Starts::Group(_) => self.space.goals().len() as u64,
            Starts::Listed(_) => 1,
        }
    }

    /// Every start, with their number.
    pub(super) fn all_starts(
        &self,
    ) -> Result<(u64, Box<dyn Iterator<Item = Position> + '_>), MethodError> {
        match &self.starts {
            Starts::Listed(all) => Ok((all.len() as u64, Box::new(all.iter().cloned()))),
            Starts::Group(generators) => {
                let numbering = Numbering::new(&self.space.goals()[0], generators).ok();
                let numbering = numbering
                    .filter(|all| all.size() <= limits::STAGE_CASES)
                    .ok_or_else(|| MethodError::TooManyCases {
                        what: format!("stage `{}`", self.recipe.name),
                        limit: limits::STAGE_CASES,
                    })?;
                Ok((
                    numbering.size(),
                    Box::new((0..numbering.size()).filter_map(move |rank| numbering.unrank(rank))),
                ))
            }
        }
    }

    pub(super) fn solver<'a>(
        &self,
        puzzle: &'a Puzzle,
        job: &Job,
    ) -> Result<StageSolver<'a>, MethodError> {
        Ok(match &self.recipe.algorithms {
            Some(algorithms) => StageSolver::Known(Repertoire::new(puzzle, self, algorithms, job)?),
            None => StageSolver::Free(
                Box::new(Solver::new(&self.space, job)?),
                self.recipe.steps.clone(),
            ),
        })
    }
}

pub(super) enum StageSolver<'a> {
    Free(Box<Solver>, Vec<Step>),
    Known(Repertoire<'a>),
}

impl StageSolver<'_> {
    /// The shortest way that the stage allows from a masked position, and its length.
    pub(super) fn solve(
        &mut self,
        start: &Position,
        job: &Job,
    ) -> Result<Option<(Solution, usize)>, MethodError> {
        Ok(match self {
            Self::Known(repertoire) => repertoire.solve(start),
            Self::Free(solver, steps) => (solver.solve(start, None, job)?).map(|moves| {
                (moves.iter().map(|&index| steps[index].clone()).collect(), moves.len())
            }),
        })
    }
}
