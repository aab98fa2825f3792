//! `cubarium twist table`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use cubarium_export::Query;
use cubarium_job::Bytes;
use cubarium_render::{printable, with_commas};
use cubarium_twist::{Request, Solver, Study, Table, TableError};
use cubarium_twist_formats::{is_table, save_table};

use super::chart;
use super::export::Target;
use super::input::{Input, noted, too_large, warn_of_turning_whole};
use super::spread::{self, SpreadArgs};
use crate::checkpoint::{CheckpointArgs, Subject};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::output;
use crate::report::counted;
use crate::values::parse_positive;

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

/// A table, however it was built.
enum Made {
    Counts(Table),
    WithDistances(Box<Solver>),
    /// With the bytes that this process sent to the others.
    Spread(Table, u64),
}

impl Made {
    fn table(&self) -> Option<&Table> {
        match self {
            Self::Counts(table) | Self::Spread(table, _) => Some(table),
            Self::WithDistances(solver) => solver.table(),
        }
    }
}

fn too_deep(error: TableError) -> Failure {
    too_large(error, "--max-depth ")
}

fn make(args: &TableArgs, study: &Study, context: &Context) -> Result<Made, Failure> {
    let needs_distances = args.farthest.is_some() || args.save.is_some();
    let request = args.max_depth.into_iter().fold(Request::new(), Request::with_max_depth);
    let request = args.farthest.into_iter().fold(request, Request::keeping_farthest);
    let request = if needs_distances { request.keeping_distances() } else { request };
    let (search, cluster) = (study.table_search(&request)?, args.spread.cluster()?);
    let depth = args.max_depth.map(|depth| format!(" to depth {depth}")).unwrap_or_default();
    let subject = || Subject {
        label: format!("{study}{depth}{}", if needs_distances { " with distances" } else { "" }),
        bytes: search.1.fingerprint(&search.0),
    };
    if let Some(cluster) = cluster {
        let built = spread::build(cluster, &search, &args.checkpoint, subject(), context)?;
        return Ok(Made::Spread(built.table, built.bytes_sent));
    }
    args.checkpoint.keep(subject, context, |bookmark| {
        let (request, job) = (request.with_bookmark(bookmark), context.job());
        Ok(if needs_distances {
            Made::WithDistances(study.table_solver(&request, job).map_err(too_deep)?.into())
        } else {
            Made::Counts(study.table(&request, job).map_err(too_deep)?)
        })
    })
}

pub(super) fn run(args: &TableArgs, context: &Context) -> Result<Outcome, Failure> {
    let puzzle = args.input.puzzle(context)?;
    let output = output::Output::for_pictures(args.output.as_deref())?;
    let target = args.export.as_deref().map(|path| Target::new(path, args.force)).transpose()?;
    if let Some(save) = &args.save {
        output::check_folder(save)?;
        if save.metadata().is_ok_and(|old| old.len() > 0) && !is_table(save) {
            let name = save.display();
            return Err(Failure::new(format!(
                "`{name}` is no saved table, and will not be written over"
            )));
        }
    }
    let job = context.job();
    let study = args.input.study(&puzzle, job)?;
    let made = make(args, &study, context)?;
    let table = made.table().ok_or_else(|| Failure::new("no table was built"))?;
    let (farthest, sent) = match &made {
        Made::Counts(_) => (Vec::new(), None),
        Made::WithDistances(solver) => (solver.farthest(), None),
        Made::Spread(_, bytes) => (Vec::new(), Some(*bytes)),
    };
    if let (Some(path), Made::WithDistances(solver)) = (&args.save, &made) {
        save_table(path, solver).map_err(|error| output::unwritable(path, error))?;
        context.note(format!("saved the table as {}", path.display()));
    }
    if let Some(target) = target {
        target.export(
            &Query::new(&study).with_depths(0..=args.max_depth.unwrap_or(usize::MAX)),
            job,
            context,
            too_deep,
        )?;
    }
    if let Some(output) = output {
        let sheet = chart::sheet(&args.input.heading(&puzzle, &study), table);
        output.save_sheet(&sheet, context)?;
    }
    let stats = table.stats();
    let turns_whole = table.is_complete() && study.turns_whole_puzzle();
    let json = || {
        let work = (Json::new()
            .with("engine", stats.engine.to_string())
            .with("reason", stats.reason.to_string()))
        .with("positions_per_lookup", stats.positions_per_lookup)
        .with("lookups", stats.lookups)
        .and(sent.map(|bytes| Json::new().with("bytes_sent", bytes)));
        (Json::new()
            .with("depths", table.depths())
            .with("total", table.total())
            .with("complete", table.is_complete()))
        .and(turns_whole.then(|| Json::new().with("turns_whole_puzzle", true)))
        .and(noted(&puzzle))
        .and(args.farthest.map(|_| Json::new().with("farthest", &farthest)))
        .and(args.stats.then(|| Json::new().raw("stats", work)))
    };
    context.emit(json, || {
        let mut text = format!(
            "{}\n{}",
            args.input.heading(&puzzle, &study),
            chart::text(table, context.columns())
        );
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
            context.job().vector_path(),
            stats.reason,
            counted(stats.lookups, "look-up")
        );
        let traffic = sent.map(|bytes| format!("This process sent {}.\n", Bytes(bytes)));
        if args.stats { text + &work + &traffic.unwrap_or_default() } else { text }
    })?;
    if turns_whole {
        warn_of_turning_whole(&puzzle, context);
    }
    Ok(Outcome::Done)
}
