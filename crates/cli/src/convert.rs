//! `cubarium convert`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use cubarium_api::output::{self, Written};
use cubarium_api::{ConvertRequest, Family, Source};

use crate::context::Context;
use crate::disk;
use crate::failure::{Failure, Outcome};
use crate::values::parse_positive;

#[derive(Debug, Args)]
#[command(after_help = "Formats go by the output's ending, or by --to:
  packing puzzles  toml, xmpuzzle (BurrTools), def (polycube), txt (Soma figures), dlx (Knuth)
  twisty puzzles   toml, tws (twsearch), json (KPuzzle)")]
pub(crate) struct ConvertArgs {
    /// A built-in name, a file, or - for standard input
    puzzle: PathBuf,
    /// The file to write [default: standard output]
    #[arg(required_unless_present = "to")]
    output: Option<PathBuf>,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Option<String>,
    /// Convert only this problem of a file that has several, from 1
    #[arg(long, value_name = "K", value_parser = parse_positive::<NonZeroUsize>)]
    problem: Option<NonZeroUsize>,
    /// Write the file even if the format cannot hold the same puzzle, or it replaces another
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(args: &ConvertArgs, context: &Context) -> Result<Outcome, Failure> {
    let source = disk::find(&args.puzzle, None)?;
    if args.problem.is_some() && source.family() != Family::Pack {
        return Err(Failure::new("--problem is for files of packing puzzles"));
    }
    let output = args.output.as_deref().filter(|&path| path != Path::new("-"));
    output.iter().try_for_each(|path| output::check_folder(path))?;
    let named = args.to.as_ref().map(|to| to.trim_start_matches('.').to_lowercase());
    let ending = named.or(output.map(output::ending)).or(Some("toml".to_owned()));
    let request =
        ConvertRequest { ending, problem: args.problem, face_order: None, may_differ: args.force };
    write(&source, &request, output, context)
}

/// Writes a puzzle to a file, or else prints it.
pub(crate) fn write(
    source: &Source,
    request: &ConvertRequest,
    path: Option<&Path>,
    context: &Context,
) -> Result<Outcome, Failure> {
    let converted = cubarium_api::convert(source, request, context.silent_job())?;
    let losses = &converted.losses;
    losses.warnings.iter().for_each(|warning| context.warn(warning));
    let Some(path) = path else {
        return context
            .show_file(&converted.text, Some(losses).filter(|losses| !losses.left_out.is_empty()));
    };
    output::save_puzzle(path, converted.bytes(), request.may_differ)?;
    context.show(&Written::before(losses, path), String::new)
}
