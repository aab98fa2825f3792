//! `cubarium twist method`.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};

use clap::Args;
use cubarium_api::output::Output;
use cubarium_api::render::{bold, printable};
use cubarium_api::twist::{self, JudgeRequest, Method, Sampling};
use cubarium_api::{Error, Family};
use cubarium_report::twist as report;

use super::input::warn_of_note;
use crate::context::Context;
use crate::disk::{self, Disk};
use crate::failure::{Failure, Outcome};
use crate::paths::check_apart;
use crate::values::parse_positive;

#[derive(Debug, Args)]
#[command(
    after_help = "`cubarium show slim-tower-three-step --source` prints a method to start from."
)]
pub(crate) struct MethodArgs {
    /// A built-in name, a file, or - for standard input
    method: PathBuf,
    /// For each stage, list up to this many of the cases that its algorithms miss
    #[arg(long, value_name = "N", default_value_t = 10)]
    missed: usize,
    /// Write a picture of each case too: .svg to print, or .html for a browser
    #[arg(short, long, value_name = "FILE", group = "with_output")]
    output: Option<PathBuf>,
    /// Picture up to this many cases of each stage, spread evenly over them all
    #[arg(long, value_name = "N", default_value = "120", requires = "with_output", value_parser = parse_positive::<NonZeroUsize>)]
    limit: NonZeroUsize,
    /// Judge a colour-neutral solver, who begins on the side whose first stage is shortest
    #[arg(long, conflicts_with_all = ["missed", "output"], group = "with_neutral")]
    neutral: bool,
    /// Give that solver so many random positions, if the puzzle has more
    #[arg(long, value_name = "N", default_value = "10000", requires = "with_neutral", value_parser = parse_positive::<NonZeroU64>)]
    sample: NonZeroU64,
    /// Draw those with this seed
    #[arg(long, value_name = "N", default_value_t = 0, requires = "with_neutral")]
    seed: u64,
}

pub(super) fn read(name: &Path) -> Result<Method, Error> {
    Method::load(disk::find(name, Some(Family::Method))?)
}

pub(super) fn run(args: &MethodArgs, context: &Context) -> Result<Outcome, Failure> {
    let method = read(&args.method)?;
    let definition = method.find_puzzle(&Disk)?;
    let puzzle = twist::load(&definition)?;
    warn_of_note(&puzzle, context);
    let output = Output::for_pictures(args.output.as_deref())?;
    output.iter().try_for_each(|output| check_apart(output.path, definition.path.as_deref()))?;
    let request = JudgeRequest {
        missed: args.missed,
        pictures: output.as_ref().map(|_| args.limit),
        neutral: args.neutral.then_some(Sampling { most: args.sample, seed: args.seed }),
    };
    let verdict = twist::judge(&method, &puzzle, &request, &context.caching_job(&puzzle.name))?;
    context.save_sheet(output, verdict.sheet.as_ref())?;
    let heading = format!("{}\n{}", bold(method.name()), printable(&verdict.summary));
    context.show(&verdict, || format!("{heading}\n\n{}", report::verdict(&verdict)))
}
