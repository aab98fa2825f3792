//! Scrambles to practise one step on.

use cubarium_job::Job;
use cubarium_methods::{CaseNames, Drill};
use cubarium_twist::{Effort, Options, Position, Solution};

use super::lists::{effect, layers};
use super::scramble::Scramble;
use super::stepwise::Step;
use super::study::{Study, cycles_between, note};
use crate::error::Error;
use crate::sink::Sink;

/// What [`train`] is to draw.
#[derive(Clone, Debug)]
pub struct TrainingRequest {
    /// The step. The stages before it are done on the first of its sides.
    pub step: Step,
    /// Whether the study's metric is meant, and not the step's own.
    pub fixed_metric: bool,
    /// The moves that the step takes on its best side.
    pub length: Option<usize>,
    /// The case that it is to have, by its usual name or as a sequence that sets it up.
    pub case: Option<String>,
    /// The layers that may be turned before and after that case, such as `U`.
    pub layers: Vec<String>,
    /// How many positions.
    pub count: u64,
    /// The same seed draws the same ones.
    pub seed: u64,
}

/// Draws positions in which a step is next, each with the same chance.
pub fn train(
    study: &Study,
    request: &TrainingRequest,
    job: &Job,
    sink: Sink<'_, Scramble>,
) -> Result<(), Error> {
    let puzzle = study.puzzle();
    let has_own_moves = study.options.moves.is_some() || request.fixed_metric;
    if has_own_moves && request.length.is_none() {
        return Err(Error::new(
            "a step's moves and metric matter to its scrambles only with a length",
        ));
    } else if request.length == Some(0) {
        return Err(Error::new("a step that is still to be done takes at least one move"));
    }
    let solver = request.step.solver(study, request.fixed_metric, job)?;
    let mut drill = Drill::default();
    drill.length = request.length;
    drill.layers = layers(puzzle, &request.layers)?;
    if let Some(typed) = &request.case {
        let names = CaseNames::usual(puzzle);
        let named = names.called(typed).find(|case| solver.has_case(&case.setup));
        drill.layers.extend(named.into_iter().flat_map(|case| case.layers.clone()));
        let no_name = |error: Error| match names.is_empty() {
            true => error,
            false => {
                Error::new(format!("`{typed}` names no case of this step, and is no sequence"))
                    .with_help("a sheet of the step has the names, such as `OLL 27` or `T perm`")
            }
        };
        drill.case = Some(match named {
            Some(case) => case.setup.clone(),
            None => effect(puzzle, typed).map_err(no_name)?,
        });
    }
    let mut trainer = solver.into_trainer(drill, request.seed)?;

    let whole = Study::new(puzzle, Options::default(), job)?.compiled;
    let mut fast = whole.fast_solver(job)?.map(|fast| fast.with_effort(Effort::LIGHT));
    let small = fast.is_none().then(|| whole.solver(job)).transpose()?;
    let mut small = small.filter(|own| own.table().is_some());
    let mut solve = |position: &Position| -> Result<Option<Solution>, Error> {
        Ok(match (&mut fast, &mut small) {
            (Some(fast), _) => fast.solve(position, None, job)?,
            (_, Some(small)) => small.solve(position, None, job)?,
            _ => None,
        })
    };
    for _ in 0..request.count {
        let position = trainer.draw(job)?;
        let scramble = Scramble {
            scramble: solve(&position)?.map(|moves| moves.inverse().to_string()),
            position: cycles_between(puzzle, puzzle.solved(), &position).unwrap_or_default(),
            random_state: true,
            seed: request.seed,
            note: note(puzzle),
        };
        if sink(&scramble).is_break() {
            break;
        }
    }
    Ok(())
}
