//! Solving as a method does.

use std::fmt;

use cubarium_twist::{Job, Position, Solution, Step, StudyError};

use super::Method;
use super::rotations::{is_rotation, shortened};
use super::stage::Stage;
use super::stage_solver::StageSolver;
use crate::MethodError;

/// Solves positions stage by stage, each in the fewest moves that it allows.
pub struct MethodSolver {
    method: Method,
    pub(super) solvers: Vec<StageSolver>,
}

/// How far a method gets with a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// The stages that it does. Their moves have been applied and checked.
    pub legs: Vec<StageSolution>,
    /// Why the puzzle is not solved after them, unless it is.
    pub shortfall: Option<Shortfall>,
}

impl Attempt {
    /// Adds a last stage that the method does not know, if that has moves and the rest is solved.
    pub fn finish_with(&mut self, stage: &str, moves: Solution) {
        if self.shortfall.is_none() && !moves.is_empty() {
            self.legs.push(StageSolution { stage: stage.to_owned(), length: moves.len(), moves });
        }
    }
}

/// One stage of a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StageSolution {
    /// The stage's name.
    pub stage: String,
    /// Its moves.
    pub moves: Solution,
    /// What they count as in the method's metric.
    pub length: usize,
}

/// Why a method leaves a position unsolved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Shortfall {
    /// The stage with this name has no way on.
    #[error("the method's stage `{0}` cannot solve this case")]
    MissedCase(String),
    /// Every stage is done.
    #[error("the method's last stage does not leave the puzzle solved")]
    Unfinished,
}

impl Method {
    /// Prepares each stage.
    pub fn solver(&self, job: &Job) -> Result<MethodSolver, MethodError> {
        let solvers = self.stages.iter().map(|stage| stage.solver(job));
        Ok(MethodSolver { method: self.clone(), solvers: solvers.collect::<Result<_, _>>()? })
    }
}

impl MethodSolver {
    /// Does each stage in turn, as far as that goes.
    pub fn solve(&mut self, position: &Position, job: &Job) -> Result<Attempt, MethodError> {
        let puzzle = self.method.whole.puzzle();
        if !position.suits(puzzle.identity()) || !position.has_pieces_of(puzzle.solved()) {
            return Err(StudyError::ForeignPosition.into());
        }
        // Fixed centres say which side is which. Without them, the pieces' own names do.
        let mut position =
            if puzzle.holds_a_piece() { position.clone() } else { puzzle.as_held(position) };
        let mut legs = Vec::new();
        let mut before = None;
        for (stage, solver) in self.method.stages.iter().zip(&mut self.solvers) {
            let Some((leg, end)) = leg(stage, before.replace(stage), solver, &position, job)?
            else {
                return Ok(Attempt {
                    legs,
                    shortfall: Some(Shortfall::MissedCase(stage.definition.name.clone())),
                });
            };
            legs.push(leg);
            position = end;
        }
        if !self.method.whole.is_goal(&position) {
            return Ok(Attempt { legs, shortfall: Some(Shortfall::Unfinished) });
        }
        // A rotation that no turn follows only brings a solved puzzle back to the method's frame.
        for leg in legs.iter_mut().rev().take_while(|_| puzzle.any_way_up) {
            let steps = leg.moves.steps();
            let turns = steps.iter().rposition(|step| !is_rotation(puzzle, step));
            leg.moves = steps[..turns.map_or(0, |last| last + 1)].iter().cloned().collect();
            if turns.is_some() {
                break;
            }
        }
        Ok(Attempt { legs, shortfall: None })
    }
}

/// One stage's moves from a position of the puzzle, and the position after them.
fn leg(
    stage: &Stage,
    before: Option<&Stage>,
    solver: &mut StageSolver,
    position: &Position,
    job: &Job,
) -> Result<Option<(StageSolution, Position)>, MethodError> {
    let study = &stage.study;
    let puzzle = stage.study.puzzle();
    let look = study.masked(position)?;
    let name = stage.definition.name.clone();
    if study.is_goal(&look) {
        let nothing = StageSolution { stage: name, moves: Solution::default(), length: 0 };
        return Ok(Some((nothing, position.clone())));
    }
    let grip = stage.grip(position, before);
    let start = grip.map_or(look.clone(), |grip| look.after(grip.effect()));
    let Some((moves, length)) = solver.solve(&start, job)? else { return Ok(None) };
    let turning = grip.map_or(&[][..], |grip| grip.moves().steps());
    let steps: Vec<Step> = turning.iter().chain(moves.steps()).cloned().collect();
    let moves = if turning.is_empty() { moves } else { shortened(puzzle, &steps) };
    let end = puzzle.apply(position, &moves).filter(|end| stage.is_done(end));
    Ok(end.map(|end| (StageSolution { stage: name, moves, length }, end)))
}

impl fmt::Debug for MethodSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MethodSolver").field("method", &self.method).finish_non_exhaustive()
    }
}
