//! `cubarium twist table`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use cubarium_api::output::Output;
use cubarium_api::twist::{
    self, ExportFile, Query, QueryRequest, Study, Table, TableFile, TableRequest,
};
use cubarium_report::twist as report;

use super::input::{Input, too_large, warn_of_turning_whole};
use super::spread::SpreadArgs;
use crate::checkpoint::CheckpointArgs;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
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
    /// Also count the classes of positions that the puzzle's symmetries take to each other
    #[arg(long)]
    classes: bool,
    /// Save the table, for `twist solve --table`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write a row for each position, with a shortest solution, to a .sqlite or .csv file
    #[arg(long, value_name = "FILE", group = "with_export")]
    export: Option<PathBuf>,
    /// Let --export replace a file that holds anything but an earlier export
    #[arg(long, requires = "with_export")]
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
    let export = args.export.as_deref().map(|to| ExportFile::new(to, args.force)).transpose()?;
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
        let rows = file.write(&query, context.job());
        context.note(report::exported(&rows.map_err(|error| too_large(error, DEPTH_FLAG))?));
    }
    context.save_sheet(output, args.output.is_some().then(|| table.chart(&study)).as_ref())?;
    context.show(&table, || report::table(&table, &study, context.job(), context.columns()))?;
    if table.turns_whole_puzzle {
        warn_of_turning_whole(&puzzle, context);
    }
    Ok(Outcome::Done)
}

fn build(args: &TableArgs, study: &Study, context: &Context) -> Result<Table, Failure> {
    let TableArgs { max_depth, farthest, classes, stats, .. } = *args;
    let (distances, job) = (args.save.is_some(), context.job());
    let request = TableRequest { max_depth, farthest, distances, classes, stats };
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
