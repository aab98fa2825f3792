//! `cubarium twist`.

mod find;
mod given;
mod input;
mod method;
mod query;
mod scramble;
mod show;
mod solve;
mod spread;
mod step;
mod table;

use clap::Subcommand;
use cubarium_api::twist;
use cubarium_report::twist as report;

pub(crate) use self::show::show;
use crate::context::Context;
use crate::failure::{Failure, Outcome};

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Count the positions at each distance from solved: God's algorithm
    Table(table::TableArgs),
    /// Solve a scramble, a position, or the colours of the stickers
    Solve(Box<solve::SolveArgs>),
    /// Build and cache the largest pruning tables that fit --memory, for long searches
    Prepare(input::Input),
    /// List positions by their depth, their pieces or a regular expression
    Query(query::QueryArgs),
    /// Draw positions at random, each with a sequence that makes it
    Scramble(Box<scramble::ScrambleArgs>),
    /// Find algorithms: for a case, for every case of a step, or for a new puzzle
    Find(Box<find::FindArgs>),
    /// Judge a method that solves in stages
    Method(method::MethodArgs),
    /// Tell the group's order, the positions, the symmetries and a table's size, without searching
    Info(input::Input),
}

pub(crate) fn run(command: Command, context: &Context) -> Result<Outcome, Failure> {
    match command {
        Command::Table(args) => table::run(&args, context),
        Command::Solve(args) => solve::run(&args, context),
        Command::Prepare(input) => prepare(&input, context),
        Command::Query(args) => query::run(&args, context),
        Command::Scramble(args) => scramble::run(&args, context),
        Command::Find(args) => find::run(&args, context),
        Command::Method(args) => method::run(&args, context),
        Command::Info(input) => info(&input, context),
    }
}

fn prepare(input: &input::Input, context: &Context) -> Result<Outcome, Failure> {
    let puzzle = input.puzzle(context)?;
    let job = &context.caching_job(&puzzle.name);
    let prepared = twist::prepare(&input.study(&puzzle, job)?, job)?;
    context.show(&prepared, || report::prepared(prepared))
}

fn info(input: &input::Input, context: &Context) -> Result<Outcome, Failure> {
    let puzzle = input.puzzle(context)?;
    let study = input.study(&puzzle, context.job())?;
    let info = twist::info(&study)?;
    context.show(&info, || report::info(&info, &study, context.job().memory()))?;
    if info.turns_whole_puzzle {
        input::warn_of_turning_whole(&puzzle, context);
    }
    Ok(Outcome::Done)
}
