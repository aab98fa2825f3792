//! `cubarium show`, for packing puzzles.

use std::num::NonZeroUsize;
use std::path::Path;

use clap::Args;
use cubarium_api::Source;
use cubarium_api::pack::{self, CutList, CutPiece, Description};
use cubarium_api::render::{Layers, Table, bold, counted};

use super::file::{self, SizeArgs};
use super::input::for_each;
use super::text;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::output::{Output, Written};
use crate::values::parse_positive;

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
    let puzzles = pack::read(source, args.problem)?;
    if args.stored && puzzles.stores_nothing() {
        let message = format!("{} stores no solution for --stored to draw", source.name);
        return Err(Failure::new(message));
    }
    if args.cut_list {
        let puzzle = puzzles.only()?;
        let output = Output::for_pictures(output)?;
        let list = pack::cut_list(puzzle, args.sizes.cell, context.job())?;
        let sheet = output.as_ref().map(|_| list.sheet());
        context.save_sheet(output, sheet.as_ref())?;
        return context.show(&list, || cuts(&list, context.columns()));
    } else if let Some(path) = output {
        let puzzle = puzzles.only()?;
        let request = args.sizes.request(path, &["svg", "html", "stl"])?;
        let file = pack::draw(puzzle, &request, args.stored, context.job())?;
        file::save(&file, path, true, context)?;
        return context.show(&Written::before(file, path), String::new);
    }
    for_each(&puzzles, context, |puzzle, context| {
        let own = pack::describe(puzzle);
        context.show(&own, || text::title(puzzle) + &drawing(&own, args.stored, context.columns()))
    })
}

fn drawing(puzzle: &Description<'_>, with_stored: bool, columns: usize) -> String {
    let target = puzzle.target_layers().draw(columns);
    let pieces = Layers::draw_all(puzzle.piece_layers(), columns);
    let mut text = format!("Target: {}\n\n{target}\n{pieces}", puzzle.summary());
    if with_stored {
        for (layers, number) in puzzle.stored_layers().zip(1u64..) {
            let title = bold(&format!("Stored solution {number}"));
            text += &format!("\n{title}\n{}", layers.draw(columns));
        }
    } else if !puzzle.stored.is_empty() {
        let stored = counted(puzzle.stored.len(), "solution");
        text += &format!("\nThe file stores {stored}; --stored draws them.\n");
    }
    text
}

fn cuts(list: &CutList, columns: usize) -> String {
    let title = bold(&list.title);
    let table = Table::with_numbers(&["saw", "each of"], 0..1).with_rows(list.to_saw());
    let pieces = Layers::draw_all(list.pieces.iter().map(CutPiece::layers), columns);
    format!("{title}\n\n{table}\n{}.\nEach letter is one stick:\n\n{pieces}", list.summary())
}
