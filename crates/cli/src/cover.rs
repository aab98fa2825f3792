//! `cubarium cover`.

use std::path::PathBuf;

use clap::Args;
use cubarium_api::cover;
use cubarium_api::render::counted;
use cubarium_report::cover as text;

use crate::context::Context;
use crate::disk;
use crate::failure::{Failure, Outcome};
use crate::values::HowMany;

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
    let source = disk::read(&args.file)?;
    let problem = cover::load(&source, context.job())?;
    if let Some(dropped) = problem.dropped_options() {
        context.say(|| {
            format!("Left out for having no primary item: {}.\n", counted(dropped, "option"))
        })?;
    }
    let Some(limit) = args.how_many.asked() else {
        let count = cover::count(&problem, args.stats, context.job())?;
        let work = count
            .stats
            .as_ref()
            .map(|done| text::work(done, context.job()) + "\n")
            .unwrap_or_default();
        return context
            .show(&count, || format!("{}\n{work}", counted(&count.solutions, "solution")));
    };
    let mut listed = 0;
    let done = context.stream(
        |sink| cover::solve(&problem, limit, context.job(), sink),
        |solution, number| {
            listed = number;
            context.show(solution, || text::solution(solution, number))
        },
    )?;
    end_list(listed, args.stats.then(|| text::work(&done, context.job())), context)
}

/// Ends a list of exact covers: with the work done if that is wanted, and with a note if it is empty.
pub(crate) fn end_list(
    listed: u64,
    work: Option<String>,
    context: &Context,
) -> Result<Outcome, Failure> {
    if let Some(work) = work {
        context.say(|| "\n".to_owned())?;
        context.append(&work)?;
    }
    if listed == 0 {
        context.note("there is no solution");
    }
    Ok(if listed == 0 { Outcome::NothingFound } else { Outcome::Done })
}
