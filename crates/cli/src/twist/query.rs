//! `cubarium twist query`.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use cubarium_api::render::counted;
use cubarium_api::twist::{ExportFile, Query, QueryRequest, parse_names};
use cubarium_api::{Error, parse_sizes, to_json};
use cubarium_report::twist as report;

use super::input::{Input, too_large};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::printer::Printer;
use crate::values::parse_positive;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  cubarium twist query pocket-cube --depth 11 --count
  cubarium twist query pocket-cube --oriented corners --only URF,UFL,ULB
  cubarium twist query slim-tower --match 'solution=^R2 U' --depth ..4
  cubarium twist query bicube --shape home")]
pub(crate) struct QueryArgs {
    /// Only positions that need so many moves, such as 7, 3..5, ..4 or 10..
    #[arg(long, value_name = "RANGE", value_parser = parse_sizes)]
    depth: Option<RangeInclusive<usize>>,
    /// Only rows in whose column a regular expression is found; may be repeated
    #[arg(long = "match", value_name = "COLUMN=REGEX")]
    patterns: Vec<String>,
    /// These sets or pieces are solved
    #[arg(long, value_name = "PIECES")]
    solved: Vec<String>,
    /// These are in their places, however twisted
    #[arg(long, value_name = "PIECES")]
    placed: Vec<String>,
    /// Whichever pieces are in these places are not twisted
    #[arg(long, value_name = "PIECES")]
    oriented: Vec<String>,
    /// All pieces but these are solved
    #[arg(long, value_name = "PIECES")]
    only: Vec<String>,
    /// So many pieces are moved or twisted, such as 3 or 2..4
    #[arg(long, value_name = "RANGE", value_parser = parse_sizes)]
    changed: Option<RangeInclusive<usize>>,
    /// A bandaged puzzle has this shape: home, or one from the shape column
    #[arg(long, value_name = "SHAPE")]
    shape: Option<String>,
    /// Stop after this many positions
    #[arg(long, value_name = "N", value_parser = parse_positive::<NonZeroU64>)]
    limit: Option<NonZeroU64>,
    /// Only count them, by depth
    #[arg(long, conflicts_with = "export")]
    count: bool,
    /// Write them to a .sqlite or .csv file
    #[arg(long, value_name = "FILE", group = "with_export")]
    export: Option<PathBuf>,
    /// Let --export replace a file that holds anything but an earlier export
    #[arg(long, requires = "with_export")]
    force: bool,
    #[command(flatten)]
    input: Input,
}

pub(super) fn run(args: &QueryArgs, context: &Context) -> Result<Outcome, Failure> {
    let puzzle = args.input.puzzle(context)?;
    let export = args.export.as_deref().map(|to| ExportFile::new(to, args.force)).transpose()?;
    let job = context.job();
    let study = args.input.study(&puzzle, job)?;
    let request = QueryRequest {
        depths: args.depth.clone(),
        patterns: args.patterns.clone(),
        solved: parse_names(&args.solved),
        placed: parse_names(&args.placed),
        oriented: parse_names(&args.oriented),
        only: parse_names(&args.only),
        changed: args.changed.clone(),
        shape: args.shape.clone(),
        limit: args.limit.map(NonZeroU64::get),
    };
    let query = Query::new(&study, &request)?;
    let too_deep = |error: Error| too_large(error, "--depth ..");
    if let Some(file) = export {
        let rows = file.write(&query, job).map_err(too_deep)?;
        context.note(report::exported(&rows));
        return context.show(&rows, String::new);
    } else if args.count {
        let count = query.count(job).map_err(too_deep)?;
        return context.show(&count, || report::count(&count, context.columns()));
    }
    let mut printer = Printer::new(context);
    let mut is_first = true;
    let total = query.list(job, &mut |row| {
        if context.is_json {
            return printer.line(&to_json(row));
        } else if std::mem::take(&mut is_first) {
            printer.line(&report::row_heading(row))?;
        }
        printer.line(&report::row(row))
    });
    let total = total.map_err(too_deep)?;
    printer.finish()?;
    context.note(counted(total, "position"));
    Ok(Outcome::Done)
}
