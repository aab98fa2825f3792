//! `cubarium twist`.

mod info;
mod input;
mod show;
mod solve;
mod table;

use clap::Subcommand;

pub(crate) use self::input::read;
pub(crate) use self::show::show;
use crate::context::Context;
use crate::failure::{Failure, Outcome};

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Count the positions at each distance from solved: God's algorithm
    Table(table::TableArgs),
    /// Find a shortest solution of a scramble
    Solve(solve::SolveArgs),
    /// Tell the group's order, the positions, the symmetries and a table's size, without searching
    Info(input::Input),
}

pub(crate) fn run(command: Command, context: &Context) -> Result<Outcome, Failure> {
    match command {
        Command::Table(args) => table::run(&args, context),
        Command::Solve(args) => solve::run(&args, context),
        Command::Info(input) => info::run(&input, context),
    }
}
