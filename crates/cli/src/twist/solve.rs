//! `cubarium twist solve`.

use std::path::PathBuf;

use clap::Args;
use cubarium_api::Sink;
use cubarium_api::output::Output;
use cubarium_api::render::counted;
use cubarium_api::twist::{Answer, Approach, Effort, Niss, SolveRequest, Solver, Work};
use cubarium_report::twist as report;

use super::given::GivenArgs;
use super::input::Input;
use super::method;
use super::step::StepArgs;
use crate::advice::advised;
use crate::context::Context;
use crate::disk;
use crate::failure::{Failure, Outcome};
use crate::values::HowMany;

#[derive(Debug, Args)]
#[command(mut_arg("step", |step| step.conflicts_with_all(["fast", "method", "table", "stats"])))]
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
    /// Solve any puzzle at once, by stages; the solution may not be the shortest
    #[arg(long, conflicts_with_all = ["all", "limit", "slack", "table"], group = "with_fast")]
    fast: bool,
    /// Work so many times as long for a shorter solution: 0.01 to 100
    #[arg(long, value_name = "TIMES", requires = "with_fast")]
    effort: Option<Effort>,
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
    #[command(flatten)]
    step: StepArgs,
    /// Go on from these moves; those in (brackets) are on the inverse
    #[arg(long, value_name = "MOVES", conflicts_with = "method", help_heading = "Steps")]
    skeleton: Option<String>,
    /// Read (brackets) in a scramble as moves on its inverse, and search: normal, inverse, either or both
    #[arg(long, value_name = "WHERE", conflicts_with = "method", help_heading = "Steps")]
    niss: Option<Niss>,
}

pub(super) fn run(args: &SolveArgs, context: &Context) -> Result<Outcome, Failure> {
    let puzzle = args.input.puzzle(context)?;
    let output = Output::for_pictures(args.output.as_deref())?;
    let start = args.given.read(&puzzle, args.niss.is_some())?;
    if start.is_none() && args.scrambles.is_none() {
        return Err(Failure::new("there is nothing to solve").with_help(
            "give a scramble such as \"R U2 F'\", or --stickers, --position or --scrambles",
        ));
    }
    let file = args.scrambles.as_deref().map(disk::open).transpose()?;
    let job = &context.caching_job(&puzzle.name);
    let study = args.input.study(&puzzle, job)?;
    let request = SolveRequest {
        approach: match (&args.method, &args.table) {
            _ if let Some(step) = args.step.read()? => Approach::Step(step.into()),
            (Some(name), _) => Approach::Method(method::read(name)?.into()),
            (_, Some(path)) => Approach::SavedTable(path.clone()),
            _ if args.fast => Approach::Fast,
            _ => Approach::Shortest,
        },
        limit: args.how_many.asked(),
        slack: args.slack.map(usize::from),
        max_depth: args.max_depth,
        effort: args.effort,
        fixed_metric: args.input.metric.is_some(),
        skeleton: args.skeleton.clone(),
        niss: args.niss,
        pictures: output.is_some(),
    };
    let mut solver = Solver::new(study, request, job)?;
    let solve = |sink: Sink<'_, Answer>| match (start, file) {
        (Some(start), _) => solver.solve(&start, job, sink),
        (_, Some((name, reader))) => solver.solve_file(&name, reader, job, sink),
        _ => Ok(()),
    };
    let mut worst = Outcome::Done;
    let mut has_warned = false;
    context.stream(solve, |answer, _| {
        if answer.optimal == Some(false) && !std::mem::replace(&mut has_warned, true) {
            context.warn("--fast solves by stages, so a solution may not be optimal");
        }
        print(answer, context).inspect(|&outcome| worst = worst.max(outcome))
    })?;
    context.save_sheet(output, solver.take_sheet().as_ref())?;
    match solver.work().filter(|_| args.stats) {
        Some(Work::Table(all)) => {
            context.tell(format!("solved from a table of {}", counted(all, "position")));
        }
        Some(Work::Search(nodes)) => context.tell(format!("searched {}", counted(nodes, "node"))),
        None => {}
    }
    Ok(worst)
}

fn print(answer: &Answer, context: &Context) -> Result<Outcome, Failure> {
    if let Some(error) = &answer.error {
        // The line of JSON keeps the output in step with the file.
        let mut line = answer.clone();
        line.error = Some(advised(error.clone()));
        context.show(&line, String::new)?;
        return context.complain(error.clone().into()).map(|()| Outcome::PartlyBad);
    }
    match &answer.reason {
        Some(reason) if answer.label.is_none() && answer.stages.is_none() => context.tell(reason),
        _ => _ = context.show(answer, || report::answer(answer))?,
    }
    Ok(if answer.solution.is_some() { Outcome::Done } else { Outcome::NothingFound })
}
