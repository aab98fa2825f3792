//! `cubarium stack`.

mod design;
mod draw;
mod explain;
mod memory;
mod new;
mod pictures;
mod solve;

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use cubarium_stack::{FaceOrder, SearchError, Tower};

use self::memory::Need;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::source::{Family, Source};

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Count the ways to stack the cubes so that no side repeats a colour
    Count(solve::CountArgs),
    /// Show how to stack the cubes
    Solve(solve::SolveArgs),
    /// Give the pencil-and-paper proof, by the graph of opposite faces
    Explain(explain::ExplainArgs),
    /// Ask for the colours of your cubes, and save them as a file
    New(new::NewArgs),
    /// Make a set with exactly one solution, and its nets to fold
    Design(design::DesignArgs),
}

#[derive(Debug, Args)]
struct Input {
    /// A built-in name, a file of nets or of pairs of opposite faces, or - for standard input
    puzzle: PathBuf,
    /// The order of the faces, for a file with six colours a line, such as UDFBRL
    #[arg(long, value_name = "ORDER")]
    face_order: Option<FaceOrder>,
}

impl Input {
    fn load(&self) -> Result<(Source, Tower), Failure> {
        let source = Source::puzzle(&self.puzzle, Some(Family::Stack))?;
        let tower = read(&source, self.face_order)?;
        Ok((source, tower))
    }
}

pub(crate) fn read(source: &Source, order: Option<FaceOrder>) -> Result<Tower, Failure> {
    Tower::read(&source.text, order).map_err(|error| match error.message() {
        FaceOrder::MISSING => source.blame(error).with_help(
            "give the order of the faces, such as `--face-order UDFBRL`, or write three pairs: \
             `RO WO GG`",
        ),
        _ => source.blame(error),
    })
}

impl From<SearchError> for Failure {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::Cancelled(_) => Self::Interrupted,
            _ => Self::new(error).with_help("allow more with --memory"),
        }
    }
}

pub(crate) fn run(command: Command, context: &Context) -> Result<Outcome, Failure> {
    match command {
        Command::Count(args) => solve::count(&args, context),
        Command::Solve(args) => solve::run(&args, context),
        Command::Explain(args) => explain::run(&args, context),
        Command::New(args) => new::run(&args, context),
        Command::Design(args) => design::run(&args, context),
    }
}

pub(crate) fn show(
    source: &Source,
    order: Option<FaceOrder>,
    output: Option<&Path>,
    context: &Context,
) -> Result<Outcome, Failure> {
    let tower = read(source, order)?;
    let output = pictures::output(output, &tower)?;
    Need::to_draw(&tower).with_pictures(output.is_some(), &tower).check(context)?;
    if let Some(output) = output {
        output.save_sheet(&pictures::to_fold(&source.name, &tower), context)?;
    }
    context.emit(
        || draw::json(&tower),
        || format!("{}\n{}", draw::heading(source, &tower), draw::nets(&tower, context.columns())),
    )?;
    Ok(Outcome::Done)
}
