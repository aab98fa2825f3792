//! Solving just one step, such as a cross or a domino reduction.

use std::ops::ControlFlow;

use cubarium_job::Job;
use cubarium_methods::{StepOptions, StepSolver};
use cubarium_render::counted;
use cubarium_twist::{Bounds, Diagnosis, Options, Position, Solution};

use super::answer::Answer;
use super::continuation::Continuation;
use super::method::Method;
use super::study::Study;
use crate::error::Error;
use crate::sink::Limited;

/// The last stage of a method, done on whichever of its sides is shortest.
#[derive(Clone, Debug)]
pub struct Step {
    /// The method.
    pub method: Method,
    /// The sides to try, between commas, such as `U,D`. By default they are all.
    pub sides: Option<String>,
}

impl Step {
    /// A solver with the study's moves if it names any, and its metric if that is `fixed`.
    pub(super) fn solver(
        &self,
        study: &Study,
        fixed_metric: bool,
        job: &Job,
    ) -> Result<StepSolver, Error> {
        let Options { metric, moves, .. } = study.options.clone();
        if study.has_own_goal() {
            return Err(Error::new("a step has its own goal"));
        }
        let mut options = StepOptions::default();
        options.metric = (fixed_metric || metric != Options::default().metric).then_some(metric);
        options.moves = moves;
        options.sides.clone_from(&self.sides);
        self.method.as_step(study.puzzle(), &options, job)
    }
}

/// One position for a step's solver, and what to do with each solution.
pub(super) struct StepQuestion<'a> {
    pub(super) left: &'a Position,
    pub(super) continuation: &'a Continuation,
    pub(super) bounds: Bounds,
    pub(super) facts: &'a Answer,
}

/// What is handed the moves after the scramble of each solution, to draw them.
pub(super) type Draw<'a> = &'a mut dyn FnMut(&Solution) -> Result<(), Error>;

impl StepQuestion<'_> {
    /// Lists the solutions. If there is none, it returns the answer that says why.
    pub(super) fn list(
        &self,
        solver: &mut StepSolver,
        draw: Draw<'_>,
        job: &Job,
        mut listing: Limited<'_, Answer>,
    ) -> Result<Option<Answer>, Error> {
        let Self { left, continuation, bounds, facts } = *self;
        let whole = solver.whole();
        let mut drawing = Ok(());
        solver.solutions(
            &whole.puzzle().part_of(left),
            continuation.niss,
            bounds,
            job,
            &mut |found| {
                drawing = draw(&found.moves.normal);
                if drawing.is_err() {
                    return ControlFlow::Break(());
                }
                let answer = continuation.answer(facts, &whole, left, &found.moves);
                listing.add(&Answer {
                    side: found.side,
                    from_scratch: found.from_scratch,
                    ..answer
                })
            },
        )?;
        drawing?;
        let reason = || match (whole.diagnose(left), bounds.max_length) {
            (Diagnosis::OtherMoves | Diagnosis::Blocked, Some(most)) => {
                format!("there is no solution of up to {}", counted(most, "move"))
            }
            (Diagnosis::OtherMoves | Diagnosis::Blocked, None) => {
                "these moves cannot do the step".to_owned()
            }
            (diagnosis, _) => format!("this position cannot be solved: {diagnosis}"),
        };
        Ok((listing.listed == 0).then(|| facts.unsolved(reason())))
    }
}
