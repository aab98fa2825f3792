//! `cubarium twist scramble`.

use std::num::NonZeroU64;

use clap::Args;
use cubarium_api::Sink;
use cubarium_api::render::printable;
use cubarium_api::twist::{self, Scramble, ScrambleRequest, TrainingRequest};

use super::input::Input;
use super::step::StepArgs;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::values::{fresh_seed, parse_positive};

#[derive(Debug, Args)]
#[command(mut_arg("step", |step| step.conflicts_with("min_depth").help("Draw positions in which this step is next: cross, oll, pll, last-layer, another that `list` shows, or a file")))]
pub(crate) struct ScrambleArgs {
    /// Draw this many positions
    #[arg(short = 'n', long, value_name = "N", default_value = "1", value_parser = parse_positive::<NonZeroU64>)]
    count: NonZeroU64,
    /// Draw the same ones as another run with this seed [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Draw only positions that need at least this many moves [default: the WCA's least, or 1]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    min_depth: usize,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    step: StepArgs,
    /// Draw only positions whose step takes just this many moves
    #[arg(long, value_name = "N", requires = "with_step", help_heading = "Steps")]
    length: Option<usize>,
    /// Draw only positions with this case of the step, by a name such as "OLL 27" or T, or a sequence that sets it up
    #[arg(
        long,
        requires = "with_step",
        conflicts_with = "length",
        help_heading = "Steps",
        group = "with_case"
    )]
    case: Option<String>,
    /// Turn these layers at random before and after the case, such as U
    #[arg(long, value_name = "MOVES", requires = "with_case", help_heading = "Steps")]
    layer: Vec<String>,
}

pub(super) fn run(args: &ScrambleArgs, context: &Context) -> Result<Outcome, Failure> {
    let puzzle = args.input.puzzle(context)?;
    let job = &context.caching_job(&puzzle.name);
    let study = args.input.study(&puzzle, job)?;
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let request = ScrambleRequest { count: args.count.get(), seed, min_depth: args.min_depth };
    let print = |drawn: &Scramble, number: u64| {
        if number == 1 && !drawn.random_state {
            context.warn("this puzzle is too large to solve, so these are random moves and not random positions");
        }
        let line = match drawn.scramble.as_deref() {
            // A line with no move would be skipped in a file of scrambles.
            Some("") => "()",
            Some(moves) => moves,
            None => &drawn.position,
        };
        context.show(drawn, || printable(line) + "\n")
    };
    let training = args.step.read()?.map(|step| TrainingRequest {
        step,
        fixed_metric: args.input.metric.is_some(),
        length: args.length,
        case: args.case.clone(),
        layers: args.layer.clone(),
        count: request.count,
        seed,
    });
    let draw = |sink: Sink<'_, Scramble>| match &training {
        Some(training) => twist::train(&study, training, job, sink),
        None => twist::scramble(&study, &request, job, sink),
    };
    context.stream(draw, print)?;
    Ok(Outcome::Done)
}
