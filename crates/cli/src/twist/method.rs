//! `cubarium twist method`.

use std::path::{Path, PathBuf};

use clap::Args;
use cubarium_methods::{Method, MethodError, MethodFile, StageVerdict, Verdict};
use cubarium_render::{Align, Table, bold, printable, with_commas};
use cubarium_twist::{Job, Puzzle};

use super::input::read_titled;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::report::counted;
use crate::source::{Family, Source};

#[derive(Debug, Args)]
#[command(
    after_help = "`cubarium show slim-tower-three-step --source` prints a method to start from."
)]
pub(crate) struct MethodArgs {
    /// A built-in name, a file, or - for standard input
    method: PathBuf,
    /// For each stage, list up to this many of the cases that its algorithms miss
    #[arg(long, value_name = "N", default_value_t = 10)]
    missed: usize,
}

fn read(name: &Path) -> Result<(Source, MethodFile), Failure> {
    let source = Source::puzzle(name, Some(Family::Method))?;
    let file = MethodFile::read(&source.text).map_err(|error| source.blame(error))?;
    Ok((source, file))
}

fn check<'a>(
    source: &Source,
    file: &MethodFile,
    puzzle: &'a Puzzle,
    job: &Job,
    context: &Context,
) -> Result<Method<'a>, Failure> {
    let method = Method::new(file, puzzle, job).map_err(|error| match error {
        MethodError::File(error) => source.blame(error),
        _ => error.into(),
    })?;
    if !method.finishes() {
        context.warn("the method's last stage does not leave the puzzle solved");
    }
    Ok(method)
}

/// A method, for a puzzle that is given rather than the one that it names.
pub(super) fn for_puzzle<'a>(
    name: &Path,
    puzzle: &'a Puzzle,
    job: &Job,
    context: &Context,
) -> Result<Method<'a>, Failure> {
    let (source, file) = read(name)?;
    check(&source, &file, puzzle, job, context).map_err(|failure| match failure {
        Failure::Bad(_, ref error) if error.help().is_none() => {
            failure.with_help(format!("the method is for `{}`", file.puzzle()))
        }
        _ => failure,
    })
}

pub(super) fn run(args: &MethodArgs, context: &Context) -> Result<Outcome, Failure> {
    let (source, file) = read(&args.method)?;
    let puzzle = read_titled(&Source::puzzle(&source.beside(file.puzzle()), Some(Family::Twist))?)?;
    let job = &context.caching_job(&puzzle.name);
    let method = check(&source, &file, &puzzle, job, context)?;
    let verdict = method.judge(args.missed, job)?;
    let stage_json = |stage: &StageVerdict| {
        let setups: Vec<String> =
            stage.some_missed.iter().map(|case| case.setup.to_string()).collect();
        (Json::new()
            .with("name", &stage.name)
            .with("cases", stage.cases)
            .with("worst", stage.worst()))
        .with("mean", rounded(stage.mean()))
        .with("lengths", &stage.lengths)
        .with("missed", stage.missed())
        .with("missed_setups", setups)
    };
    context.emit(
        || {
            (Json::new()
                .list("stages", verdict.stages.iter().map(stage_json))
                .with("worst", verdict.worst()))
            .with("mean", rounded(verdict.mean()))
            .with("gods_number", verdict.gods_number)
            .with("finishes", method.finishes())
        },
        || {
            let about = printable(&format!("{}, {} metric", puzzle.name, method.metric()));
            format!("{}\n{about}\n\n{}", bold(source.title(file.name())), report(&verdict))
        },
    )?;
    Ok(Outcome::Done)
}

fn rounded(mean: f64) -> f64 {
    (mean * 1e4).round() / 1e4
}

fn report(verdict: &Verdict) -> String {
    let mut table = Table::new(&[
        ("stage", Align::Left),
        ("cases", Align::Right),
        ("worst", Align::Right),
        ("mean", Align::Right),
    ]);
    for stage in &verdict.stages {
        table.row([
            stage.name.clone(),
            with_commas(stage.cases),
            stage.worst().to_string(),
            format!("{:.2}", stage.mean()),
        ]);
    }
    table.row([
        "in all".to_owned(),
        String::new(),
        verdict.worst().to_string(),
        format!("{:.2}", verdict.mean()),
    ]);
    let mut text = table.to_string();
    text.extend(verdict.gods_number.map(|number| format!("\nGod's number is {number}.\n")));
    for stage in verdict.stages.iter().filter(|stage| stage.missed() > 0) {
        let (missed, cases) = (with_commas(stage.missed()), counted(stage.cases, "case"));
        text += &format!(
            "\nStage `{}` misses {missed} of its {cases}; the figures leave them out.\n",
            printable(&stage.name)
        );
        text.extend(
            stage
                .some_missed
                .iter()
                .map(|case| format!("  set up by {}\n", printable(&case.setup.to_string()))),
        );
    }
    text
}
