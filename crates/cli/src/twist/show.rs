//! `cubarium show`, for twisty puzzles.

use std::path::Path;

use cubarium_api::output::{Output, Written};
use cubarium_api::render::{bold, counted};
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
    let puzzle = &described.puzzle;
    let shown = twist::look(puzzle, scramble.unwrap_or(""))?;
    let title = bold(source.title(&puzzle.name)) + "\n";
    if scramble.is_some() {
        return context.show(&shown, || title + &report::appearance(&shown, columns));
    }
    context.show(&described, || {
        let mut text = title + &report::pieces(puzzle, columns);
        if !puzzle.faces.is_empty() {
            let faces = report::faces(puzzle, columns);
            text += &format!("\n{}, as --stickers reads them\n{faces}", bold("faces"));
            let solved = format!("\n{}\n{}", bold("solved"), report::appearance(&shown, columns));
            text.extend((!puzzle.rules.blocks.is_empty()).then_some(solved));
        }
        text += &report::moves(&described, columns);
        let rules = [
            (puzzle.rules.blocks.len(), "bandaged block"),
            (puzzle.rules.forbidden.len(), "ban"),
            (puzzle.forbidden_pairs.len(), "forbidden pair"),
        ];
        for (count, noun) in rules.into_iter().filter(|&(count, _)| count > 0) {
            text += &format!("\n{}; --source lists them.\n", counted(count, noun));
        }
        text
    })
}
