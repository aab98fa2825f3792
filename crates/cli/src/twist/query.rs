//! `cubarium twist query`.

use std::num::NonZeroU64;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;

use clap::Args;
use cubarium_export::{ExportError, Query};
use cubarium_files::FileError;
use cubarium_render::printable;
use cubarium_twist::{Job, Puzzle, TableError};

use super::chart;
use super::export::Target;
use super::input::{Input, explain, noted, slots, too_large};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::printer::Printer;
use crate::report::counted;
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
    let target = args.export.as_deref().map(|path| Target::new(path, args.force)).transpose()?;
    let job = context.job();
    let study = args.input.study(&puzzle, job)?;
    let query = filtered(args, &puzzle, Query::new(&study))?;
    if let Some(target) = target {
        let rows = target.export(&query, job, context, too_deep)?;
        context.emit(
            || {
                Json::new()
                    .with("written", target.path.display().to_string())
                    .with("total", rows)
                    .and(noted(&puzzle))
            },
            String::new,
        )?;
    } else if args.count {
        let mut depths: Vec<u64> = Vec::new();
        let total = query
            .for_each(job, |row| {
                depths.resize(row.depth() + 1, 0);
                depths[row.depth()] += 1;
                ControlFlow::Continue(())
            })
            .map_err(too_deep)?;
        let chart =
            if total == 0 { String::new() } else { chart::bars(&depths, context.columns()) + "\n" };
        context.emit(
            || Json::new().with("depths", &depths).with("total", total).and(noted(&puzzle)),
            || format!("{chart}{}\n", counted(total, "position")),
        )?;
    } else {
        list(&query, job, context)?;
    }
    Ok(Outcome::Done)
}

fn too_deep(error: TableError) -> Failure {
    too_large(error, "--depth ..")
}

fn filtered<'a>(args: &QueryArgs, puzzle: &Puzzle, query: Query<'a>) -> Result<Query<'a>, Failure> {
    let free = slots(puzzle, &args.only)?;
    let still: Vec<usize> = (0..puzzle.solved.len())
        .filter(|slot| !args.only.is_empty() && !free.contains(slot))
        .collect();
    let mut query = (query.with_solved(&still))
        .with_solved(&slots(puzzle, &args.solved)?)
        .with_placed(&slots(puzzle, &args.placed)?)
        .with_oriented(&slots(puzzle, &args.oriented)?)
        .with_limit(args.limit.map_or(u64::MAX, NonZeroU64::get));
    query = args.depth.clone().into_iter().fold(query, Query::with_depths);
    query = args.changed.clone().into_iter().fold(query, Query::with_changed);
    if let Some(typed) = &args.shape {
        query = query.with_shape(typed).map_err(|error| explain(error, puzzle))?;
    }
    let names = query.columns().names().to_vec();
    let columns = format!("the columns are {}", names.join(", "));
    args.patterns.iter().try_fold(query, |query, typed| {
        let misspelt =
            || Failure::new(format!("`{typed}` is not COLUMN=REGEX")).with_help(&columns);
        let (column, pattern) = typed.split_once('=').ok_or_else(misspelt)?;
        query.matching(column.trim(), pattern).map_err(|error| match error {
            ExportError::UnknownColumn(_) => FileError::new(error).with_help(&columns).into(),
            _ => Failure::new(error),
        })
    })
}

fn list(query: &Query<'_>, job: &Job, context: &Context) -> Result<(), Failure> {
    let names = query.columns().names();
    let (mut texts, mut printer, mut is_first) = (Vec::new(), Printer::new(context), true);
    let total = query
        .for_each(job, |row| {
            let texts = row.texts(&mut texts);
            if context.is_json {
                let columns = names.iter().zip(texts);
                let json = columns
                    .fold(Json::new().with("depth", row.depth()), |json, (name, text)| {
                        json.with(name, text)
                    });
                return printer.line(&json.to_string());
            }
            // The solution is the one column that is not of a fixed width, so it comes last.
            let line = |depth: &str, cells: &[String], last: &str| {
                let widths = names.iter().zip(texts).map(|(name, text)| name.len().max(text.len()));
                let cells: String = cells
                    .iter()
                    .zip(widths)
                    .skip(2)
                    .map(|(cell, width)| format!("{cell:width$}  "))
                    .collect();
                printable(format!("{depth:>5}  {cells}{last}").trim_end())
            };
            if std::mem::take(&mut is_first) {
                printer.line(&line("depth", names, &names[0]))?;
            }
            printer.line(&line(&row.depth().to_string(), texts, &texts[0]))
        })
        .map_err(too_deep)?;
    printer.finish()?;
    context.note(counted(total, "position"));
    Ok(())
}
