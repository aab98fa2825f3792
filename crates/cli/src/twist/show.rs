//! `cubarium show`, for twisty puzzles.

use std::path::Path;

use cubarium_api::output::{Output, Written};
use cubarium_api::render::bold;
use cubarium_api::{Source, twist};
use cubarium_report::twist as report;

use crate::context::Context;
use crate::failure::{Failure, Outcome};

pub(crate) fn show(
    source: &Source,
    scramble: Option<&str>,
    output: Option<&Path>,
    context: &Context,
) -> Result<Outcome, Failure> {
    if let Some(path) = output {
        let sheet = twist::draw(&twist::load(source)?, scramble)?;
        context.save_sheet(Output::for_pictures(output)?, Some(&sheet))?;
        return context.show(&Written::after((), path), String::new);
    }
    let (described, columns) = (twist::describe(source)?, context.columns());
    let shown = twist::look(&described.puzzle, scramble.unwrap_or(""))?;
    let title = bold(source.title(&described.puzzle.name)) + "\n";
    match scramble {
        Some(_) => context.show(&shown, || title + &report::appearance(&shown, columns)),
        None => {
            context.show(&described, || title + &report::description(&described, &shown, columns))
        }
    }
}
