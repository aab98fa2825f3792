//! `cubarium twist info`.

use cubarium_api::job::Bytes;
use cubarium_api::render::{Align, Table, with_commas};
use cubarium_api::twist::{self, Info};

use super::input::{Input, warn_of_turning_whole};
use super::text::heading;
use crate::context::Context;
use crate::failure::{Failure, Outcome};

/// A longer number is shown by its first digits and its power of ten.
const MOST_DIGITS: usize = 60;

pub(super) fn run(input: &Input, context: &Context) -> Result<Outcome, Failure> {
    let puzzle = input.puzzle(context)?;
    let study = input.study(&puzzle, context.job())?;
    let info = twist::info(&study)?;
    let facts = facts(&info, !puzzle.rules.is_empty(), context.job().memory());
    context.show(&info, || format!("{}\n{facts}", heading(&study)))?;
    if info.turns_whole_puzzle {
        warn_of_turning_whole(&puzzle, context);
    }
    Ok(Outcome::Done)
}

fn facts(info: &Info, has_rules: bool, budget: Bytes) -> Table {
    let if_blocked = |words: &'static str| if has_rules { words } else { "" };
    let unknown =
        format!("not known without a search{}", if_blocked(", since moves can be blocked"));
    let memory = match (info.table_bytes.map(Bytes), &info.positions) {
        (Some(memory), _) if memory > budget => {
            format!("{memory}, which is more than the {budget} allowed")
        }
        (Some(memory), _) => memory.to_string(),
        (None, Some(all)) => {
            format!("at least {} bytes, at 2 bits a position", long(&all.0 / 4u32))
        }
        (None, None) => unknown.clone(),
    };
    let mut table = Table::new(&[("", Align::Left), ("", Align::Left)]);
    table
        .row(["group order", &(long(&info.group_order) + if_blocked(", if no move were blocked"))]);
    table.row(["positions", &info.positions.as_ref().map_or(unknown, long)]);
    table.row(["symmetries", &info.symmetries.as_ref().map_or("not determined".to_owned(), long)]);
    table.row(["table's memory", &memory]);
    table
}

fn long(number: impl ToString) -> String {
    let digits = number.to_string();
    if digits.len() <= MOST_DIGITS {
        with_commas(digits)
    } else {
        format!("{}.{}… × 10^{}", &digits[..1], &digits[1..6], digits.len() - 1)
    }
}
