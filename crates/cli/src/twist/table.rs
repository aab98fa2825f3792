//! `cubarium twist table`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use cubarium_api::job::Bytes;
use cubarium_api::render::{counted, printable, with_commas};
use cubarium_api::twist::{self, Query, QueryRequest, Study, Table, TableFile, TableRequest};

use super::input::{Input, export_file, too_large, warn_of_turning_whole};
use super::spread::SpreadArgs;
use super::text::{bars, heading};
use crate::checkpoint::CheckpointArgs;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::output::{self, Output};
use crate::values::parse_positive;

const DEPTH_FLAG: &str = "--max-depth ";

#[derive(Debug, Args)]
pub(crate) struct TableArgs {
    /// Stop after this depth
    #[arg(long, value_name = "N")]
    max_depth: Option<usize>,
    /// List up to N of the farthest positions, each as a sequence that makes it
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "20", value_parser = |text: &str| parse_positive(text).map(NonZeroUsize::get))]
    farthest: Option<usize>,
    /// Save the table, for `twist solve --table`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write a row for each position, with a shortest solution, to a .sqlite or .csv file
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// Let --export replace a file that holds anything but an earlier export
    #[arg(long, requires = "export")]
    force: bool,
    /// Draw the chart too: .svg to print, or .html for a browser
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Show the engine, why it was chosen, and the work done
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    checkpoint: CheckpointArgs,
    #[command(flatten)]
    spread: SpreadArgs,
}

pub(super) fn run(args: &TableArgs, context: &Context) -> Result<Outcome, Failure> {
    let puzzle = args.input.puzzle(context)?;
    let output = Output::for_pictures(args.output.as_deref())?;
    let export = export_file(args.export.as_deref(), args.force)?;
    args.save.as_deref().into_iter().try_for_each(output::check_folder)?;
    let save = args.save.as_deref().map(TableFile::new).transpose()?;
    let study = args.input.study(&puzzle, context.job())?;
    let table = build(args, &study, context)?;
    if let Some((file, path)) = save.zip(args.save.as_deref()) {
        file.save(&table)?;
        context.note(format!("saved the table as {}", path.display()));
    }
    if let Some(file) = export {
        let depths = args.max_depth.map(|deepest| 0..=deepest);
        let query = Query::new(&study, &QueryRequest { depths, ..Default::default() })?;
        let rows =
            file.write(&query, context.job()).map_err(|error| too_large(error, DEPTH_FLAG))?;
        context.note(format!("wrote {} rows to {}", with_commas(rows.total), rows.written));
    }
    context.save_sheet(output, Some(&table.chart(&study)))?;
    context.show(&table, || format!("{}\n{}", heading(&study), text(&table, context)))?;
    if table.turns_whole_puzzle {
        warn_of_turning_whole(&puzzle, context);
    }
    Ok(Outcome::Done)
}

fn build(args: &TableArgs, study: &Study, context: &Context) -> Result<Table, Failure> {
    let TableArgs { max_depth, farthest, stats, .. } = *args;
    let request = TableRequest { max_depth, farthest, distances: args.save.is_some(), stats };
    let job = context.job();
    let Some(cluster) = args.spread.cluster()? else {
        let table = args.checkpoint.with(context, |kept| twist::table(study, &request, kept, job));
        return table.map_err(|error| too_large(error, DEPTH_FLAG));
    };
    let spread = args
        .checkpoint
        .with(context, |kept| twist::cluster::table(study, &request, cluster, kept, job))?;
    if let Some(path) = args.checkpoint.checkpoint.as_ref().filter(|_| spread.first_depth > 0) {
        context.note(format!("went on from depth {} in {}", spread.first_depth, path.display()));
    }
    Ok(spread.table)
}

fn text(table: &Table, context: &Context) -> String {
    let mut text = format!("{}\n{}\n", bars(&table.depths, context.columns()), table.summary());
    if let Some(farthest) = &table.farthest {
        let some = with_commas(farthest.len());
        let all = with_commas(table.depths.last().unwrap_or(&0));
        text += &format!("\nSequences that make {some} of the {all} at that depth:\n");
        text.extend(farthest.iter().map(|sequence| format!("  {}\n", printable(sequence))));
    }
    if let Some(stats) = &table.stats {
        let path = context.job().vector_path();
        let lookups = counted(stats.lookups, "look-up");
        let moved = counted(stats.positions_per_lookup, "position");
        text += &format!("\nEngine: {} ({path}), because {}.\n", stats.engine, stats.reason);
        text += &format!("{lookups} of {moved} each.\n");
        text.extend(stats.bytes_sent.map(|sent| format!("This process sent {}.\n", Bytes(sent))));
    }
    text
}
