//! `cubarium stack`.

mod design;
mod draw;
mod explain;
mod new;
mod pictures;
mod solve;

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use cubarium_render::bold;
use cubarium_stack::{FaceOrder, Tower};

use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::source::{Family, Source};

/// A set with more colours than this was hardly typed by hand.
const MOST_COLOURS_TYPED: usize = 12;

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
    fn load(&self, context: &Context) -> Result<(Source, Tower), Failure> {
        let source = Source::puzzle(&self.puzzle, Some(Family::Stack))?;
        let tower = read(&source, self.face_order)?;
        warn_of_slips(&tower, context);
        Ok((source, tower))
    }
}

/// A mistyped colour is one more colour, which makes solutions that the real cubes do not have.
fn warn_of_slips(tower: &Tower, context: &Context) {
    let (colours, cubes) = (tower.colours(), tower.cubes().len());
    if colours.len() > cubes && colours.len() <= MOST_COLOURS_TYPED {
        context.warn(format!(
            "this is {} ({}); is each always spelt the same?",
            draw::summary(tower),
            colours.join(", ")
        ));
    }
}

pub(crate) fn read(source: &Source, order: Option<FaceOrder>) -> Result<Tower, Failure> {
    cubarium_stack::Tower::read(&source.text, order).map_err(|error| source.blame(error))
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
    if let Some(output) = pictures::output(output, &tower)? {
        output.save_sheet(&pictures::to_fold(&source.name, &tower), context)?;
    }
    context.emit(
        || draw::json(&tower),
        || format!("{}\n{}", bold(&source.name), draw::nets(&tower, context.columns())),
    )?;
    Ok(Outcome::Done)
}
