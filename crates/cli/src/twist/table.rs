//! `cubarium twist table`.

use std::path::PathBuf;

use clap::Args;
use cubarium_export::Query;
use cubarium_render::{Align, bar, printable, with_commas};
use cubarium_twist::{Request, Solver, Table};
use cubarium_twist_formats::save_table;

use super::input::{Input, warn_of_turning_whole};
use super::query::Target;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::report::counted;
use crate::source;

const BAR_COLUMNS: usize = 40;

#[derive(Debug, Args)]
pub(crate) struct TableArgs {
    /// Stop after this depth
    #[arg(long, value_name = "N")]
    max_depth: Option<usize>,
    /// List up to N of the farthest positions, each as a sequence that makes it
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "20")]
    farthest: Option<usize>,
    /// Save the table, for `twist solve --table`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write a row for each position, with a shortest solution, to a .sqlite or .csv file
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// Draw the chart too: .svg to print, or .html for a browser
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Show the engine, why it was chosen, and the work done
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    input: Input,
}

pub(super) fn run(args: &TableArgs, context: &Context) -> Result<Outcome, Failure> {
    let (source, puzzle) = args.input.puzzle(context)?;
    let output = source::Output::for_pictures(args.output.as_deref(), [&source])?;
    let target = args.export.as_deref().map(|path| Target::new(path, &source)).transpose()?;
    args.save.iter().try_for_each(|path| source::check_output(path, [&source]))?;
    if args.save.is_some() && args.save == args.export {
        return Err(Failure::new("--save and --export name the same file"));
    }
    let job = context.job();
    let study = args.input.study(&puzzle, job)?;
    let request = args.max_depth.into_iter().fold(Request::new(), Request::to_depth);
    let request = args.farthest.into_iter().fold(request, Request::keeping_farthest);
    let needs_distances = args.farthest.is_some() || args.save.is_some();
    let solver = needs_distances.then(|| study.table_solver(&request, job)).transpose()?;
    let counts;
    let table = match solver.as_ref().and_then(Solver::table) {
        Some(table) => table,
        None => {
            counts = study.table(&request, job)?;
            &counts
        }
    };
    let farthest = solver.as_ref().map(Solver::farthest).unwrap_or_default();
    if let Some(path) = &args.save {
        save_table(path, &study, table).map_err(|error| source::unwritable(path, error))?;
        context.note(format!("saved the table as {}", path.display()));
    }
    if let Some(target) = target {
        target.export(
            &Query::new(&study).at_depths(0..=args.max_depth.unwrap_or(usize::MAX)),
            job,
            context,
        )?;
    }
    if let Some(output) = output {
        output.check_against(args.save.as_deref())?;
        let sheet = super::chart::sheet(&args.input.heading(&puzzle, &study), table);
        output.save_sheet(&sheet, context)?;
    }
    let stats = table.stats();
    let json = || {
        let work = (Json::new()
            .with("engine", stats.engine.to_string())
            .with("reason", stats.reason.to_string()))
        .with("positions_per_lookup", stats.positions_per_lookup)
        .with("lookups", stats.lookups);
        (Json::new()
            .with("depths", table.depths())
            .with("total", table.total())
            .with("complete", table.is_complete()))
        .and(args.farthest.map(|_| Json::new().with("farthest", &farthest)))
        .and(args.stats.then(|| Json::new().raw("stats", work)))
    };
    context.emit(json, || {
        let mut text =
            format!("{}\n{}", args.input.heading(&puzzle, &study), chart(table, context.columns()));
        if args.farthest.is_some() {
            let all = table.depths().last().copied().unwrap_or(0);
            text += &format!(
                "\nSequences that make {} of the {} at that depth:\n",
                with_commas(farthest.len()),
                with_commas(all)
            );
            text.extend(farthest.iter().map(|sequence| format!("  {}\n", printable(sequence))));
        }
        let moved = counted(stats.positions_per_lookup, "position");
        let work = format!(
            "\nEngine: {} ({}), because {}.\n{} of {moved} each.\n",
            stats.engine,
            context.job().path(),
            stats.reason,
            counted(stats.lookups, "look-up")
        );
        text + if args.stats { &work } else { "" }
    })?;
    if table.is_complete() && study.turns_whole_puzzle() {
        warn_of_turning_whole(&puzzle, context);
    }
    Ok(Outcome::Done)
}

/// A bar for each depth.
pub(super) fn depth_chart(depths: &[u64], columns: usize) -> String {
    let most = depths.iter().copied().max().unwrap_or(0);
    let mut chart = cubarium_render::Table::new(&[
        ("depth", Align::Right),
        ("positions", Align::Right),
        ("", Align::Left),
    ]);
    for (depth, &count) in depths.iter().enumerate() {
        chart.row([
            depth.to_string(),
            with_commas(count),
            bar(count, most, columns.saturating_sub(26).clamp(4, BAR_COLUMNS)),
        ]);
    }
    chart.to_string()
}

fn chart(table: &Table, columns: usize) -> String {
    format!("{}\n{}\n", depth_chart(table.depths(), columns), super::chart::totals(table))
}
