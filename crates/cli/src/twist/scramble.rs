//! `cubarium twist scramble`.

use std::num::NonZeroU64;

use clap::Args;
use cubarium_render::printable;
use cubarium_twist_formats::write_cycles;

use super::given::masked;
use super::input::{Input, explain, noted};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::values::{fresh_seed, parse_positive};

#[derive(Debug, Args)]
pub(crate) struct ScrambleArgs {
    /// Draw this many positions
    #[arg(short = 'n', long, value_name = "N", default_value = "1", value_parser = parse_positive::<NonZeroU64>)]
    count: NonZeroU64,
    /// Draw the same ones as another run with this seed [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Draw only positions that need at least this many moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_depth: usize,
    #[command(flatten)]
    input: Input,
}

pub(super) fn run(args: &ScrambleArgs, context: &Context) -> Result<Outcome, Failure> {
    let puzzle = args.input.puzzle(context)?;
    let job = &context.caching_job(&puzzle.name);
    let study = args.input.study(&puzzle, job)?;
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let (mut scrambler, solved) =
        (study.scrambler(seed, args.min_depth, job)?, masked(&study, puzzle.solved())?);
    for number in 0..args.count.get() {
        job.check()?;
        let scramble = scrambler.draw(job).map_err(|error| explain(error, &puzzle))?;
        if number == 0 && scramble.sequence.is_none() {
            context.warn("this puzzle is too large to find sequences for, so each position is given as cycles");
        }
        let change = solved.change_to(&scramble.position, puzzle.identity());
        let cycles = change.and_then(|change| write_cycles(&puzzle, &change)).unwrap_or_default();
        context.emit(
            || {
                Json::new()
                    .with("scramble", &scramble.sequence)
                    .with("position", &cycles)
                    .with("seed", seed)
                    .and(noted(&puzzle))
            },
            // A line with no move would be skipped in a file of scrambles.
            || {
                printable(
                    scramble
                        .sequence
                        .as_deref()
                        .map_or(&cycles, |all| if all.is_empty() { "()" } else { all }),
                ) + "\n"
            },
        )?;
    }
    Ok(Outcome::Done)
}
