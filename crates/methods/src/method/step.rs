//! A step: the last stage of a method, done on whichever side is shortest.

use std::ops::ControlFlow;
use std::sync::Arc;

use cubarium_twist::{Bounds, Job, Position, Puzzle, Study, StudyError};

use super::MethodFile;
use super::blocked_step::BlockedStep;
use super::sided_step::SidedStep;
use super::step_terms::{Niss, StepOptions, StepSolution};
use crate::MethodError;

/// Lists the ways to do the last stage of a method.
///
/// The sides on which the stages before it are done are searched with its own moves. If there is no
/// such side, all are searched with all the puzzle's moves.
///
/// ```
/// use std::ops::ControlFlow;
/// use cubarium_methods::twist::{Bounds, Cuboid, Job, Puzzle};
/// use cubarium_methods::{MethodFile, Niss, StepOptions, StepSolver};
///
/// let cube = Puzzle::new("3x3x3".parse::<Cuboid>()?.definition())?;
/// let cross = MethodFile::read(r#"
///     puzzle = "3x3x3"
///     side = "D"
///     stage = [{ name = "cross", solve = ["edges:D*"] }]
/// "#)?;
/// let job = Job::new();
/// let mut solver = StepSolver::new(&cross, &cube, &StepOptions::default(), &job)?;
/// let position = cube.parse("R U F")?.position()?;
/// solver.solutions(&position, Niss::Normal, Bounds::default(), &job, &mut |found| {
///     assert_eq!((found.moves.to_string(), found.side), ("F' R'".into(), Some("D".into())));
///     ControlFlow::Break(())
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct StepSolver(pub(super) Kind);

#[derive(Debug)]
pub(super) enum Kind {
    Sided(Box<SidedStep>),
    Blocked(Box<BlockedStep>),
}

impl StepSolver {
    /// Checks a step against a puzzle. Tables are built when they are first needed.
    pub fn new(
        file: &MethodFile,
        puzzle: &Puzzle,
        options: &StepOptions,
        job: &Job,
    ) -> Result<Self, MethodError> {
        Ok(Self(match puzzle.rules.is_empty() {
            true => Kind::Sided(SidedStep::new(file, puzzle, options, job)?.into()),
            false => Kind::Blocked(BlockedStep::new(file, puzzle, options, job)?.into()),
        }))
    }

    /// The whole puzzle, in the step's metric.
    pub fn whole(&self) -> Arc<Study> {
        Arc::clone(match &self.0 {
            Kind::Sided(step) => &step.method.whole,
            Kind::Blocked(step) => &step.whole,
        })
    }

    /// Leaves out the sides of which `is_known` says no, and tells whether any is left. It is given
    /// how the solved puzzle looks to each stage from that side, piece by piece.
    pub fn keep_sides(&mut self, is_known: impl Fn(&Position) -> bool) -> bool {
        match &mut self.0 {
            Kind::Sided(step) => step.keep_sides(is_known),
            Kind::Blocked(step) => is_known(step.whole.solved()),
        }
    }

    /// Visits the ways to do the step, the shortest first. None has a move to spare at its end, and
    /// of those on one side that differ only in the order of commuting moves, there is one.
    pub fn solutions(
        &mut self,
        position: &Position,
        niss: Niss,
        bounds: Bounds,
        job: &Job,
        visit: &mut dyn FnMut(StepSolution) -> ControlFlow<()>,
    ) -> Result<(), MethodError> {
        match &mut self.0 {
            Kind::Sided(step) => step.solutions(position, niss, bounds, job, visit),
            Kind::Blocked(_) if niss != Niss::Normal => Err(StudyError::NoInverses.into()),
            Kind::Blocked(step) => step.solutions(position, bounds, job, visit),
        }
    }
}
