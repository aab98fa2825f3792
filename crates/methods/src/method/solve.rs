//! Solving as a method does.

use std::fmt;

use cubarium_twist::{Job, Position, Solution, StudyError};

use super::Method;
use super::rotations::is_rotation;
use super::stage::StageSolver;
use crate::MethodError;

/// Solves positions stage by stage, each in the fewest moves that it allows.
pub struct MethodSolver<'a> {
    method: &'a Method<'a>,
    solvers: Vec<StageSolver<'a>>,
}

impl Method<'_> {
    /// Prepares each stage.
    pub fn solver(&self, job: &Job) -> Result<MethodSolver<'_>, MethodError> {
        let solvers = self.stages.iter().map(|stage| stage.solver(self.puzzle, job));
        Ok(MethodSolver { method: self, solvers: solvers.collect::<Result<_, _>>()? })
    }
}

impl<'a> MethodSolver<'a> {
    /// Each stage's name, moves and length, which have been applied and checked. It is a
    /// [`MethodError::MissedCase`] if some stage has no way on.
    pub fn solve(&mut self, position: &Position, job: &Job) -> Result<Vec<Leg<'a>>, MethodError> {
        let puzzle = self.method.puzzle;
        if !position.suits(puzzle.identity()) || !position.has_pieces_of(puzzle.solved()) {
            return Err(StudyError::ForeignPosition.into());
        }
        let (mut position, mut legs) = (puzzle.as_held(position), Vec::new());
        for (stage, solver) in self.method.stages.iter().zip(&mut self.solvers) {
            let found = stage
                .mask
                .apply(&position)
                .map(|start| solver.solve(&start, job))
                .transpose()?
                .flatten();
            let is_goal =
                |end: &Position| stage.mask.apply(end).is_some_and(|end| stage.space.is_goal(&end));
            let end = found
                .as_ref()
                .and_then(|(moves, _)| puzzle.apply(&position, moves))
                .filter(is_goal);
            let (Some((moves, length)), Some(end)) = (found, end) else {
                return Err(MethodError::MissedCase(stage.recipe.name.clone()));
            };
            legs.push(Leg { stage: &stage.recipe.name, moves, length });
            position = end;
        }
        // A rotation that no turn follows only brings a solved puzzle back to the method's frame.
        for leg in legs.iter_mut().rev().take_while(|_| puzzle.any_way_up && self.method.finishes) {
            let steps = leg.moves.steps();
            let turns = steps.iter().rposition(|step| !is_rotation(puzzle, step));
            leg.moves = steps[..turns.map_or(0, |last| last + 1)].iter().cloned().collect();
            if turns.is_some() {
                break;
            }
        }
        Ok(legs)
    }
}

/// One stage of a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leg<'a> {
    /// The stage's name.
    pub stage: &'a str,
    /// Its moves.
    pub moves: Solution,
    /// What they count as in the method's metric.
    pub length: usize,
}

impl fmt::Debug for MethodSolver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MethodSolver").field("method", self.method).finish_non_exhaustive()
    }
}
