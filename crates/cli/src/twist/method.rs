//! `cubarium twist method`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use cubarium_methods::{Case, Method, MethodError, MethodFile, StageVerdict, Verdict};
use cubarium_render::{Align, Card, Section, Sheet, Table, bold, printable, with_commas};
use cubarium_twist::{Job, Puzzle};

use super::input::{noted, read_titled};
use super::pictures::{GREY, Painter};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::output::Output;
use crate::paths::check_apart;
use crate::report::counted;
use crate::values::parse_positive;
use cubarium_api::{Family, Source};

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
    /// Write a picture of each case too: .svg to print, or .html for a browser
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Picture up to this many cases of each stage, spread evenly over them all
    #[arg(long, value_name = "N", default_value = "120", requires = "output", value_parser = parse_positive::<NonZeroUsize>)]
    limit: NonZeroUsize,
}

fn read(name: &Path) -> Result<(Source, MethodFile), Failure> {
    let source = crate::disk::find(name, Some(Family::Method))?;
    let file =
        MethodFile::read(&source.text).map_err(|error| Failure::from(source.blame(error)))?;
    Ok((source, file))
}

fn check(
    source: &Source,
    file: &MethodFile,
    puzzle: &Puzzle,
    job: &Job,
) -> Result<Method, Failure> {
    Method::new(file, puzzle, job).map_err(|error| match error {
        MethodError::File(error) => Failure::from(source.blame(error)),
        _ => error.into(),
    })
}

/// A method, for a puzzle that is given rather than the one that it names.
pub(super) fn for_puzzle(name: &Path, puzzle: &Puzzle, job: &Job) -> Result<Method, Failure> {
    let (source, file) = read(name)?;
    check(&source, &file, puzzle, job).map_err(|failure| match failure {
        Failure::Bad(_, ref error) if error.help().is_none() => {
            failure.with_help(format!("the method is for `{}`", file.puzzle()))
        }
        _ => failure,
    })
}

pub(super) fn run(args: &MethodArgs, context: &Context) -> Result<Outcome, Failure> {
    let (source, file) = read(&args.method)?;
    let definition = crate::disk::find(
        &source
            .path
            .as_ref()
            .map(|path| path.with_file_name("").join(file.puzzle()))
            .filter(|near| near.is_file())
            .unwrap_or(file.puzzle().into()),
        Some(Family::Twist),
    )?;
    let puzzle = read_titled(&definition)?;
    if !puzzle.note.is_empty() {
        context.warn(&puzzle.note);
    }
    let output = Output::for_pictures(args.output.as_deref())?;
    output.iter().try_for_each(|output| check_apart(output.path, definition.path.as_deref()))?;
    let job = &context.caching_job(&puzzle.name);
    let method = check(&source, &file, &puzzle, job)?;
    let verdict = method.judge(args.missed, job)?;
    let about = format!("{}, {} metric", puzzle.name, method.metric());
    if let Some(output) = output {
        let (painter, limit) = (Painter::new(&puzzle), args.limit.get());
        let pictured = verdict.stages.iter().map(|stage| stage.cases.min(limit as u64));
        painter.afford(pictured.fold(0, u64::saturating_add).try_into().unwrap_or(usize::MAX))?;
        let stages = verdict.stages.iter().zip(method.cases(limit, job)?).zip(1..);
        let sections =
            stages.map(|((stage, cases), number)| section(stage, number, &cases, &painter));
        let summary = format!("{about}. At worst {}. {GREY}", counted(verdict.worst(), "move"));
        output
            .save_sheet(&Sheet::new(source.title(file.name()), summary).with(sections), context)?;
    }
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
            .and(noted(&puzzle))
        },
        || {
            let about = printable(&about);
            let unfinished = if method.finishes() {
                ""
            } else {
                "\nThe last stage does not leave the puzzle solved.\n"
            };
            format!(
                "{}\n{about}\n\n{}{unfinished}",
                bold(source.title(file.name())),
                report(&verdict)
            )
        },
    )?;
    Ok(Outcome::Done)
}

fn section(stage: &StageVerdict, number: u32, cases: &[Case], painter: &Painter<'_>) -> Section {
    let looks = cases.iter().map(|case| &case.position);
    let figures =
        cases.first().map(|first| painter.cases(&first.solved, looks)).unwrap_or_default();
    let cards = figures.into_iter().zip(cases).map(|(figure, case)| match &case.solution {
        Some((moves, length)) => Card::new(figure, moves.to_string(), counted(length, "move")),
        None => Card::new(figure, "not solved", format!("Set up by {}", case.setup)),
    });
    let unsolved = stage.cases.saturating_sub(1);
    let some = if (cases.len() as u64) < unsolved {
        format!("{} of ", cases.len())
    } else {
        String::new()
    };
    let (unsolved, worst) = (counted(unsolved, "unsolved case"), counted(stage.worst(), "move"));
    let text = format!("{some}{unsolved}. At worst {worst}, and {:.2} on average.", stage.mean());
    Section::new(format!("Stage {number}: {}", stage.name), cards).with_text(text)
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
