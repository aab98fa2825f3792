//! `cubarium pack`.

mod apart;
mod cases;
mod count;
mod cuts;
mod draw;
mod enumerate;
mod envelope;
mod estimate;
mod explain;
mod hint;
mod input;
mod keep;
mod labels;
mod long_run;
pub(crate) mod merge;
mod pictures;
mod sets;
mod shard_file;
mod show;
mod sizes;
mod solve;
mod steps;
mod survey;

use clap::Subcommand;

pub(crate) use self::show::{ShowArgs, show};
use crate::context::Context;
use crate::failure::{Failure, Outcome};

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Count the packings: up to symmetry, up to rotation, and raw
    Count(count::CountArgs),
    /// Draw a packing, several, or one of each class
    Solve(solve::SolveArgs),
    /// Test which packings come apart by sliding, and find their levels
    Apart(apart::ApartArgs),
    /// Show how a person should attack the puzzle
    Explain(input::Input),
    /// Predict the number of solutions and the time to count them, in about a second
    Estimate(input::Input),
    /// Count or list the polycubes of N cells, or the pieces that lie within a shape
    Enumerate(enumerate::EnumerateArgs),
}

pub(crate) fn run(command: Command, context: &Context) -> Result<Outcome, Failure> {
    match command {
        Command::Count(args) => count::run(&args, context),
        Command::Solve(args) => solve::run(&args, context),
        Command::Apart(args) => apart::run(&args, context),
        Command::Explain(input) => {
            input.load(false, context)?.for_each(context, |case| explain::run(case, context))
        }
        Command::Estimate(input) => {
            input.load(false, context)?.for_each(context, |case| estimate::run(case, context))
        }
        Command::Enumerate(args) => enumerate::run(&args, context),
    }
}
