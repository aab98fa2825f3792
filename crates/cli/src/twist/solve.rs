//! `cubarium twist solve`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;
use cubarium_files::FileError;
use cubarium_methods::Method;
use cubarium_render::Sheet;
use cubarium_twist::{Bounds, Job, Options, Study};
use cubarium_twist_formats::{
    ScrambleEntry, ScrambleSettings, for_each_scramble, open_table, write_cycles,
};

use super::answer::{Answerer, Means, Pictures};
use super::given::{Given, GivenArgs};
use super::input::{Input, explain};
use super::method;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::output::Output;
use crate::report::counted;
use crate::values::HowMany;

#[derive(Debug, Args)]
pub(crate) struct SolveArgs {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    given: GivenArgs,
    /// Solve each scramble of a file: a sequence a line, or the records of twsearch or ksolve
    #[arg(long, value_name = "FILE", conflicts_with = "given", help_heading = None)]
    scrambles: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Solutions")]
    how_many: HowMany,
    /// List also the solutions that are up to N moves longer than the shortest
    #[arg(long, value_name = "N")]
    slack: Option<u16>,
    /// Look only for solutions up to this long
    #[arg(long, value_name = "N")]
    max_depth: Option<usize>,
    /// Solve at once, by stages; the solution is short, but may not be the shortest
    #[arg(long, conflicts_with_all = ["all", "limit", "slack", "table"])]
    fast: bool,
    /// Solve stage by stage as this method does: a built-in name or a file
    #[arg(long, value_name = "METHOD", conflicts_with_all = ["all", "limit", "slack", "table", "fast", "max_depth", "moves", "metric", "goal_options"])]
    method: Option<PathBuf>,
    /// Use a table that `twist table --save` wrote
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// Picture each step too: .svg to print, or .html for a browser
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Show the work done
    #[arg(long, conflicts_with_all = ["fast", "method"])]
    stats: bool,
}

pub(super) fn run(args: &SolveArgs, context: &Context) -> Result<Outcome, Failure> {
    let puzzle = args.input.puzzle(context)?;
    let output = Output::for_pictures(args.output.as_deref())?;
    let given = args.given.read(&puzzle)?;
    if given.is_none() && args.scrambles.is_none() {
        return Err(Failure::new("there is nothing to solve").with_help(
            "give a scramble such as \"R U2 F'\", or --stickers, --position or --scrambles",
        ));
    }
    let batch = args.scrambles.as_deref().map(crate::disk::open).transpose()?;
    let job = &context.caching_job(&puzzle.name);
    let study = args.input.study(&puzzle, job)?;
    let method =
        args.method.as_deref().map(|name| method::for_puzzle(name, &puzzle, job)).transpose()?;
    let mut bounds = Bounds::default();
    (bounds.max_length, bounds.slack) = (args.max_depth, args.slack.map_or(0, usize::from));
    let mut answerer = Answerer {
        means: means(args, &study, method.as_ref(), job, context)?,
        limit: args.how_many.asked().or(args.slack.map(|_| u64::MAX)),
        study,
        bounds,
        pictures: output.as_ref().map(|_| Pictures::default()),
        job,
        context,
    };
    let outcome = match (given, batch) {
        (Some(given), _) => answerer.answer(&given, None, None)?,
        (_, Some((name, reader))) => answer_all(args, &mut answerer, &name, reader)?,
        _ => Outcome::Done,
    };
    let sections = answerer.pictures.take().unwrap_or_default().sections;
    if let Some(output) = output.filter(|_| !sections.is_empty()) {
        let sheet = Sheet::new(&puzzle.name, "Each picture is before its move.");
        output.save_sheet(&sheet.with(sections), context)?;
    }
    if let (Means::Optimal(solver), true) = (&answerer.means, args.stats) {
        context.tell(match solver.table() {
            Some(table) => format!("solved from a table of {}", counted(table.total(), "position")),
            None => format!("searched {}", counted(solver.nodes(), "node")),
        });
    }
    Ok(outcome)
}

fn means(
    args: &SolveArgs,
    study: &Study,
    method: Option<&Method>,
    job: &Job,
    context: &Context,
) -> Result<Means, Failure> {
    let open = |path: &Path| {
        open_table(path, study)
            .map_err(|error| Failure::Bad(Some(path.display().to_string()), error))
    };
    match (method, &args.table) {
        (Some(method), _) => return Ok(Means::Method(method.solver(job)?)),
        (_, Some(path)) => return open(path).map(Means::Optimal),
        _ if !args.fast => return Ok(Means::Optimal(study.solver(job)?)),
        _ => {}
    }
    if let Some(solver) = study.fast_solver(job)? {
        if !solver.is_optimal() {
            context.warn("--fast solves by stages, so a solution may not be optimal");
        }
        return Ok(Means::Fast(solver));
    }
    Some(study.solver(job)?)
        .filter(|solver| solver.table().is_some())
        .map(Means::Optimal)
        .ok_or_else(|| {
            Failure::new(
                "this puzzle's moves do not fall into stages that are small enough for --fast",
            )
            .with_help("write its stages as a method, and solve with --method")
        })
}

/// Asks of the answerer what a file asks for one scramble. `options` are those of its study.
fn obey(
    args: &SolveArgs,
    entry: &ScrambleEntry<'_>,
    options: &mut Options,
    answerer: &mut Answerer<'_>,
) -> Result<(), Failure> {
    let ScrambleSettings { metric, slack, max_depth, .. } = entry.settings;
    let slack = slack.filter(|&slack| slack > 0);
    let clash = |flag: &str| {
        Err(Failure::new(format!(
            "the file's settings for `{}` do not go with {flag}",
            entry.label
        )))
    };
    let mut wanted = args.input.options();
    wanted.metric = metric.unwrap_or(wanted.metric);
    wanted.ignore.places.extend(entry.open.places.iter().cloned());
    wanted.ignore.twists.extend(entry.open.twists.iter().cloned());
    if args.input.metric.is_some_and(|own| own != wanted.metric) {
        return clash("--metric");
    } else if args.slack.zip(slack).is_some_and(|(own, slack)| usize::from(own) != slack) {
        return clash("--slack");
    } else if args.fast && slack.is_some() {
        return clash("--fast");
    } else if args.method.is_some() && (wanted != *options || slack.or(max_depth).is_some()) {
        return clash("--method");
    }
    if wanted != *options {
        let puzzle = answerer.study.puzzle();
        let study =
            Study::new(puzzle, &wanted, answerer.job).map_err(|error| explain(error, puzzle))?;
        answerer.means = means(args, &study, None, answerer.job, answerer.context)?;
        (answerer.study, *options) = (study, wanted);
    }
    let slack = args.slack.map(usize::from).or(slack);
    answerer.bounds.slack = slack.unwrap_or(0);
    answerer.bounds.max_length = args.max_depth.into_iter().chain(max_depth).min();
    answerer.limit = args.how_many.asked().or(slack.map(|_| u64::MAX));
    Ok(())
}

fn answer_all(
    args: &SolveArgs,
    answerer: &mut Answerer<'_>,
    name: &str,
    reader: impl std::io::BufRead,
) -> Result<Outcome, Failure> {
    let (puzzle, context) = (&answerer.study.puzzle().clone(), answerer.context);
    let mut options = args.input.options();
    let mut answer = |scramble: Result<ScrambleEntry<'_>, FileError>| -> Result<Outcome, Failure> {
        answerer.job.check()?;
        let error = match scramble
            .map(|entry| obey(args, &entry, &mut options, answerer).map(|()| entry))
        {
            Ok(Ok(ScrambleEntry { label, position, is_random, .. })) => {
                let change =
                    puzzle.solved().change_to(&position, puzzle.identity()).filter(|_| is_random);
                let drawn = change.and_then(|change| write_cycles(puzzle, &change));
                return answerer.answer(&Given::Position(position), Some(label), drawn);
            }
            Ok(Err(Failure::Bad(_, error))) | Err(error) => error,
            Ok(Err(failure)) => return Err(failure),
        };
        // The line keeps the output in step with the file.
        context.emit(
            || Json::new().with("solution", ()).with("length", ()).with("error", error.to_string()),
            String::new,
        )?;
        context.complain(Failure::Bad(Some(name.to_owned()), error)).map(|()| Outcome::PartlyBad)
    };
    let mut worst = Ok(Outcome::Done);
    for_each_scramble(reader, puzzle, |scramble| {
        worst = answer(scramble).and_then(|outcome| Ok(outcome.max(worst.clone()?)));
        if worst.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })
    .map_err(|error| Failure::Bad(Some(name.to_owned()), error))?;
    worst
}
