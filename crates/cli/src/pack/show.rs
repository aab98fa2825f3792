//! `cubarium show`, for packing puzzles.

use std::num::NonZeroUsize;
use std::path::Path;

use clap::Args;
use cubarium_pack::{Piece, Placement, Site};
use cubarium_pack_formats::Problem;
use cubarium_render::{bold, side_by_side};

use super::pictures::{self, Pictures, only};
use super::sizes::SizeArgs;
use super::{cuts, draw};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::output::Output;
use crate::report::counted;
use crate::values::parse_positive;
use cubarium_api::Source;
use cubarium_api::pack::read_document;

#[derive(Debug, Default, PartialEq, Args)]
#[group(id = "packing")]
#[command(next_help_heading = "Packing puzzles")]
pub(crate) struct ShowArgs {
    /// Show only this problem of a file that has several, from 1
    #[arg(long, value_name = "K", value_parser = parse_positive::<NonZeroUsize>)]
    pub(crate) problem: Option<NonZeroUsize>,
    /// Also draw the solutions that are stored in a BurrTools file
    #[arg(long, conflicts_with = "source")]
    stored: bool,
    /// List the straight sticks to saw and glue for each piece
    #[arg(long, conflicts_with_all = ["source", "stored"])]
    cut_list: bool,
    #[command(flatten)]
    sizes: SizeArgs,
}

pub(crate) fn show(
    source: &Source,
    args: &ShowArgs,
    output: Option<&Path>,
    context: &Context,
) -> Result<Outcome, Failure> {
    args.sizes.check(output, args.cut_list)?;
    let problems = read_document(source, args.problem)?.problems;
    let has_none =
        |problem: &Result<Problem, _>| problem.as_ref().is_ok_and(|own| own.solutions.is_empty());
    if args.stored && problems.iter().all(has_none) {
        return Err(Failure::new(format!(
            "{} stores no solution for --stored to draw",
            source.name
        )));
    }
    if output.is_some() || args.cut_list {
        let problem = only(&problems)?.as_ref().map_err(|error| source.blame(error.clone()))?;
        let (puzzle, title) = (&problem.puzzle, source.title(&problem.puzzle.name));
        match output.filter(|_| !args.cut_list) {
            None => {
                cuts::run(puzzle, title, args.sizes.cell, Output::for_pictures(output)?, context)?
            }
            Some(path) => {
                let output = Output::new(path, &pictures::ENDINGS)?;
                let mut pictures = Pictures::of(puzzle, title, output, &args.sizes)?;
                stored(problem)
                    .filter(|_| args.stored)
                    .try_for_each(|one| pictures.add(&one, None, ""))?;
                let saved = pictures.save(context)?;
                context.emit(|| saved.json(), String::new)?;
            }
        }
        return Ok(Outcome::Done);
    }
    let mut outcome = Outcome::Done;
    for (index, problem) in problems.iter().enumerate() {
        let Ok(problem) = problem else {
            problem
                .as_ref()
                .err()
                .into_iter()
                .try_for_each(|error| context.complain(source.blame(error.clone()).into()))?;
            outcome = Outcome::PartlyBad;
            continue;
        };
        let name = source.title(&problem.puzzle.name);
        let title = if problems.len() > 1 {
            format!("Problem {}: {name}", index + 1)
        } else {
            name.to_owned()
        };
        let heading = format!("{}{}\n", if index > 0 { "\n" } else { "" }, bold(&title));
        context
            .emit(|| json(problem), || heading + &text(problem, args.stored, context.columns()))?;
    }
    Ok(outcome)
}

fn stored(problem: &Problem) -> impl Iterator<Item = Vec<Placement>> {
    problem.solutions.iter().map(|solution| {
        solution.placements.iter().map(|(_, placement)| placement.clone()).collect()
    })
}

fn json(problem: &Problem) -> Json {
    let puzzle = &problem.puzzle;
    let piece = |piece: &Piece| {
        draw::json(&Placement::new(&piece.name, piece.shape.clone()))
            .with("count", [piece.count.start(), piece.count.end()])
    };
    (Json::new().with("family", "pack").with("name", &puzzle.name).with("flip", puzzle.flip))
        .with("target", draw::cells(&puzzle.target))
        .and(draw::colours_json(&puzzle.target.relabelled(|_, site| site.colour)))
        .with("optional", draw::cells(&puzzle.target.filtered(|_, site| site.is_optional)))
        .list("pieces", puzzle.pieces.iter().map(piece))
        .list("placed", puzzle.placed.iter().map(draw::json))
        .list(
            "stored",
            stored(problem)
                .map(|solution| Json::new().list("pieces", solution.iter().map(draw::json))),
        )
}

fn text(problem: &Problem, with_stored: bool, columns: usize) -> String {
    let puzzle = &problem.puzzle;
    let optional = puzzle.target.iter().filter(|(_, site)| site.is_optional).count();
    let mut text = format!("Target: {}", counted(puzzle.target.len(), "cell"));
    text.extend((optional > 0).then(|| format!(", of which {optional} (+) may stay empty")));
    text.extend(puzzle.max_holes.map(|most| format!(", {most} at most")));
    text += if puzzle.flip { "\n\n" } else { "; pieces may not be turned over\n\n" };
    text += &if puzzle.placed.is_empty() {
        draw::alone(&puzzle.target, None, columns)
    } else {
        draw::in_target(puzzle, &puzzle.placed, draw::to_fill, columns)
    };
    text += &format!("\n{}", pieces(&puzzle.pieces, columns));
    if !with_stored && !problem.solutions.is_empty() {
        text += &format!(
            "\nThe file stores {}; --stored draws them.\n",
            counted(problem.solutions.len(), "solution")
        );
    }
    for (solution, number) in stored(problem).zip(1u64..).filter(|_| with_stored) {
        text += &format!(
            "\n{}\n{}",
            bold(&format!("Stored solution {number}")),
            draw::in_target(puzzle, &solution, |_| "-", columns)
        );
    }
    text
}

/// What follows a piece's name unless there is just one of it.
pub(super) fn copies(piece: &Piece) -> String {
    match (*piece.count.start(), *piece.count.end()) {
        (1, 1) => String::new(),
        (least, most) if least == most => format!(" ×{most}"),
        (least, u32::MAX) => format!(" ×{least} or more"),
        (least, most) => format!(" ×{least} to {most}"),
    }
}

/// Draws pieces side by side, each under its name.
pub(super) fn pieces(pieces: &[Piece], columns: usize) -> String {
    let drawing = |(number, piece): (usize, &Piece)| {
        let copies = copies(piece);
        let shape = piece.shape.relabelled(|_, colour| Site { is_optional: false, colour });
        format!(" {}{copies}\n{}", bold(&piece.name), draw::alone(&shape, Some(number), columns))
    };
    side_by_side(&pieces.iter().enumerate().map(drawing).collect::<Vec<String>>(), columns)
}
