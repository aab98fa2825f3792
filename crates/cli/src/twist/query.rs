//! `cubarium twist query`.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use cubarium_api::render::{counted, printable, with_commas};
use cubarium_api::twist::{Query, QueryRequest, Row};
use cubarium_api::{Error, to_json};

use super::input::{Input, export_file, names, too_large};
use super::text::bars;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::printer::Printer;
use crate::values::{parse_positive, parse_sizes};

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
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// Let --export replace a file that holds anything but an earlier export
    #[arg(long, requires = "export")]
    force: bool,
    #[command(flatten)]
    input: Input,
}

pub(super) fn run(args: &QueryArgs, context: &Context) -> Result<Outcome, Failure> {
    let puzzle = args.input.puzzle(context)?;
    let export = export_file(args.export.as_deref(), args.force)?;
    let job = context.job();
    let study = args.input.study(&puzzle, job)?;
    let request = QueryRequest {
        depths: args.depth.clone(),
        patterns: args.patterns.clone(),
        solved: names(&args.solved),
        placed: names(&args.placed),
        oriented: names(&args.oriented),
        only: names(&args.only),
        changed: args.changed.clone(),
        shape: args.shape.clone(),
        limit: args.limit.map(NonZeroU64::get),
    };
    let query = Query::new(&study, &request)?;
    let too_deep = |error: Error| too_large(error, "--depth ..");
    if let Some(file) = export {
        let rows = file.write(&query, job).map_err(too_deep)?;
        context.note(format!("wrote {} rows to {}", with_commas(rows.total), rows.written));
        return context.show(&rows, String::new);
    } else if args.count {
        let count = query.count(job).map_err(too_deep)?;
        let chart =
            (count.total > 0).then(|| format!("{}\n", bars(&count.depths, context.columns())));
        let total = counted(count.total, "position");
        return context.show(&count, || format!("{}{total}\n", chart.unwrap_or_default()));
    }
    let mut printer = Printer::new(context);
    let mut is_first = true;
    let total = query.list(job, &mut |row| {
        if context.is_json {
            return printer.line(&to_json(row));
        } else if std::mem::take(&mut is_first) {
            printer.line(&line(row, "depth", &row.columns))?;
        }
        printer.line(&line(row, &row.depth.to_string(), &row.texts))
    });
    let total = total.map_err(too_deep)?;
    printer.finish()?;
    context.note(counted(total, "position"));
    Ok(Outcome::Done)
}

/// Some cells, in the widths of a row. The solution has no fixed width, so it comes last.
fn line(row: &Row, depth: &str, cells: &[String]) -> String {
    let widths = row.columns.iter().zip(&row.texts).map(|(name, text)| name.len().max(text.len()));
    let fixed = cells.iter().zip(widths).skip(2);
    let fixed: String = fixed.map(|(cell, width)| format!("{cell:width$}  ")).collect();
    printable(format!("{depth:>5}  {fixed}{}", cells[0]).trim_end())
}
