//! `cubarium show`, for packing puzzles.

use std::num::NonZeroUsize;
use std::path::Path;

use clap::Args;
use cubarium_api::output::{Output, Written};
use cubarium_api::render::counted;
use cubarium_api::{Source, pack};
use cubarium_report::pack as report;

use super::file::{self, SizeArgs};
use super::input::for_each;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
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
        return context.show(&list, || report::cut_list(&list, context.columns()));
    } else if let Some(path) = output {
        let puzzle = puzzles.only()?;
        let request = args.sizes.request(path, &["svg", "html", "stl"])?;
        let file = pack::draw(puzzle, &request, args.stored, context.job())?;
        file::save(&file, path, true, context)?;
        return context.show(&Written::before(file, path), String::new);
    }
    for_each(&puzzles, context, |puzzle, context| {
        let own = pack::describe(puzzle);
        let stored = counted(own.stored.len(), "solution");
        let hint = format!("\nThe file stores {stored}; --stored draws them.\n");
        let hint = if args.stored || own.stored.is_empty() { "" } else { &hint };
        let drawing = || report::description(&own, args.stored, context.columns());
        context.show(&own, || report::title(puzzle) + &drawing() + hint)
    })
}
