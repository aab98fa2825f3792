//! `cubarium pack`.

mod enumerate;
mod file;
mod findings;
mod input;
mod long_runs;
mod preview;
mod show;
mod solve;
mod text;

use clap::Subcommand;

use self::input::{Input, for_each};
pub(crate) use self::long_runs::{MergeArgs, merge};
pub(crate) use self::show::{ShowArgs, show};
use crate::context::Context;
use crate::failure::{Failure, Outcome};

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Count the packings: up to symmetry, up to rotation, and raw
    Count(long_runs::CountArgs),
    /// Draw a packing, several, or one of each class
    Solve(solve::SolveArgs),
    /// Test which packings come apart by sliding, and find their levels
    Apart(long_runs::ApartArgs),
    /// Show how a person should attack the puzzle
    Explain(Input),
    /// Predict the number of solutions and the time to count them, in about a second
    Estimate(Input),
    /// Count or list the polycubes of N cells, or the pieces that lie within a shape
    Enumerate(enumerate::EnumerateArgs),
}

pub(crate) fn run(command: Command, context: &Context) -> Result<Outcome, Failure> {
    match command {
        Command::Count(args) => long_runs::count(&args, context),
        Command::Solve(args) => solve::run(&args, context),
        Command::Apart(args) => long_runs::apart(&args, context),
        Command::Explain(args) => for_each(&args.load(false, context)?, context, preview::explain),
        Command::Estimate(args) => {
            for_each(&args.load(false, context)?, context, preview::estimate)
        }
        Command::Enumerate(args) => enumerate::run(&args, context),
    }
}
