//! `cubarium twist solve`.

use std::path::PathBuf;

use clap::Args;
use cubarium_files::{FileError, Token};
use cubarium_render::printable;
use cubarium_twist::{Position, Request, Solver, Study};
use cubarium_twist_formats::{Scrambled, explain_notation, read_scrambles};

use super::input::Input;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::report::counted;
use crate::source::Source;

#[derive(Debug, Args)]
pub(crate) struct SolveArgs {
    #[command(flatten)]
    input: Input,
    /// The moves that scrambled it, such as "R U2 F'"
    #[arg(required_unless_present = "scrambles", conflicts_with = "scrambles", help_heading = None)]
    scramble: Vec<String>,
    /// Solve each scramble of a file: a sequence a line, or twsearch's records
    #[arg(long, value_name = "FILE", help_heading = None)]
    scrambles: Option<PathBuf>,
    /// Look only for solutions up to this long, for a puzzle whose whole table does not fit
    #[arg(long, value_name = "N", help_heading = None)]
    max_depth: Option<usize>,
}

pub(super) fn run(args: &SolveArgs, context: &Context) -> Result<Outcome, Failure> {
    let puzzle = args.input.puzzle(context)?;
    let study = args.input.study(&puzzle)?;
    let solver = || {
        study.solver_with(
            &args.max_depth.into_iter().fold(Request::new(), Request::to_depth),
            context.job(),
        )
    };
    let Some(path) = &args.scrambles else {
        let typed = args.scramble.join(" ");
        let sequence = puzzle
            .parse(&typed)
            .map_err(|error| explain_notation(&error, Token::new(&typed), &puzzle))?;
        let position = study.scrambled(&sequence).map_err(Failure::new)?;
        return solve(&solver()?, &position, None, context);
    };
    let source = Source::file(path)?;
    let mut scrambles = read_scrambles(&source.text, &puzzle).peekable();
    scrambles.peek().ok_or_else(|| source.blame(FileError::new("there is no scramble in it")))?;
    let solver = solver()?;
    scrambles.try_fold(Outcome::Done, |worst, scramble| {
        context.job().check()?;
        let placed = scramble.and_then(|scramble| {
            Ok((
                position(&study, &scramble.scrambled)
                    .map_err(|error| scramble.label.error(error))?,
                scramble.label,
            ))
        });
        Ok(worst.max(match placed {
            Ok((position, label)) => solve(&solver, &position, Some(&label), context)?,
            Err(error) => {
                // The line keeps the output in step with the file.
                context.emit(
                    || {
                        Json::new()
                            .with("solution", ())
                            .with("length", ())
                            .with("error", error.to_string())
                    },
                    String::new,
                )?;
                context.complain(source.blame(error)).map(|()| Outcome::PartlyBad)?
            }
        }))
    })
}

fn position(
    study: &Study<'_>,
    scrambled: &Scrambled,
) -> Result<Position, cubarium_twist::StudyError> {
    match scrambled {
        Scrambled::By(sequence) => study.scrambled(sequence),
        Scrambled::To(position) => study.masked(position),
    }
}

/// Solves a position, which has a `label` if it is one of a file's.
fn solve(
    solver: &Solver<'_>,
    position: &Position,
    label: Option<&str>,
    context: &Context,
) -> Result<Outcome, Failure> {
    let solution = solver.solve(position);
    let table = solver.table();
    let text = match &solution {
        Some(solution) if solution.moves().is_empty() => "(solved already)".to_owned(),
        Some(solution) => format!("{solution}  ({})", counted(solution.moves().len(), "move")),
        None if table.is_complete() => "no solution with these moves".to_owned(),
        None => format!("no solution of up to {}", counted(table.depths().len() - 1, "move")),
    };
    if solution.is_none() && label.is_none() {
        context.note(format!("there is {text}"));
        return Ok(Outcome::NothingFound);
    }
    let json = Json::new()
        .with("solution", solution.as_ref().map(ToString::to_string))
        .with("length", solution.as_ref().map(|solution| solution.moves().len()));
    context.emit(
        || json,
        || printable(&label.map_or(text.clone(), |label| format!("{label}: {text}"))) + "\n",
    )?;
    Ok(if solution.is_some() { Outcome::Done } else { Outcome::NothingFound })
}
