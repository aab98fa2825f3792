//! `cubarium cover`.

use std::path::PathBuf;

use clap::Args;
use cubarium_dlx::DlxFile;
use cubarium_job::Bytes;
use cubarium_render::printable;
use cubarium_search::Search;

use crate::args::HowMany;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::report::{Listing, counted, stats_json, stats_text};
use crate::source::Source;

#[derive(Debug, Args)]
pub(crate) struct CoverArgs {
    /// A file in the text format of DLX1, DLX2 or DLX3, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    how_many: HowMany,
    /// Show the work done
    #[arg(long)]
    stats: bool,
}

pub(crate) fn run(args: &CoverArgs, context: &Context) -> Result<Outcome, Failure> {
    let source = Source::file(&args.file)?;
    let to_read = DlxFile::memory_to_read(&source.text);
    context.job().afford(to_read)?;
    let file = DlxFile::read(&source.text).map_err(|error| source.blame(error))?;
    let search = Search::new(file.cover.problem());
    context.job().afford(Bytes(to_read.0 + search.least_memory().0))?;
    let job = &context.job().clone().with_memory(Bytes(context.job().memory().0 - to_read.0));
    let dropped = || (file.dropped > 0).then(|| Json::new().with("dropped_options", file.dropped));
    if file.dropped > 0 {
        let options = counted(file.dropped, "option");
        context.say(|| format!("Left out for having no primary item: {options}.\n"))?;
    }
    let Some(limit) = args.how_many.asked() else {
        let count = search.count(job)?;
        let stats = args.stats.then_some(count.stats);
        context.emit(
            || {
                Json::new()
                    .raw("solutions", &count.solutions)
                    .and(stats.map(stats_json))
                    .and(dropped())
            },
            || {
                format!(
                    "{}\n{}",
                    counted(&count.solutions, "solution"),
                    stats.map(|stats| stats_text(stats, context) + "\n").unwrap_or_default()
                )
            },
        )?;
        return Ok(Outcome::Done);
    };
    let mut listing = Listing::up_to(limit);
    let stats = search.stream(
        job,
        |solution| Some(file.cover.labels(&solution.options)),
        |options| {
            listing.add(|number| {
                let json = || {
                    Json::new()
                        .with(
                            "options",
                            options
                                .iter()
                                .map(|option| option.split_whitespace().collect())
                                .collect::<Vec<Vec<&str>>>(),
                        )
                        .and(dropped())
                };
                let lines = options
                    .iter()
                    .map(|option| format!("  {}\n", printable(&option.replace('\t', " "))));
                context.emit(json, || format!("Solution {number}\n{}", lines.collect::<String>()))
            })
        },
    )?;
    listing.conclude(args.stats.then(|| stats_text(stats, context)), context)
}
