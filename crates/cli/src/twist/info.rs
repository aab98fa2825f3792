//! `cubarium twist info`.

use cubarium_render::{Align, Table, with_commas};

use super::input::{Input, noted, warn_of_turning_whole};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;

/// A longer number is shown by its first digits and its power of ten.
const MOST_DIGITS: usize = 60;

pub(super) fn run(input: &Input, context: &Context) -> Result<Outcome, Failure> {
    let puzzle = input.puzzle(context)?;
    let study = input.study(&puzzle, context.job())?;
    let budget = context.job().memory();
    let info = study.info()?;
    let has_rules = !puzzle.rules.is_empty();
    let json = || {
        let integer = |number: Option<String>| number.unwrap_or_else(|| "null".to_owned());
        (Json::new().with("group_order", info.group_order.to_string()))
            .raw("positions", integer(info.positions.as_ref().map(ToString::to_string)))
            .raw("symmetries", integer(info.symmetries.as_ref().map(ToString::to_string)))
            .with("table_bytes", info.memory.map(|memory| memory.0))
            .with("turns_whole_puzzle", info.turns_whole_puzzle)
            .and(noted(&puzzle))
    };
    let unknown = if has_rules {
        "not known without a search, since moves can be blocked"
    } else {
        "not known without a search"
    };
    let memory = match (info.memory, &info.positions) {
        (Some(memory), _) if memory > budget => {
            format!("{memory}, which is more than the {budget} allowed")
        }
        (Some(memory), _) => memory.to_string(),
        (None, Some(positions)) => {
            format!("at least {} bytes, at 2 bits a position", long(positions / 4u32))
        }
        (None, None) => unknown.to_owned(),
    };
    let mut table = Table::new(&[("", Align::Left), ("", Align::Left)]);
    table.row([
        "group order",
        &(long(&info.group_order) + if has_rules { ", if no move were blocked" } else { "" }),
    ]);
    table.row(["positions", &info.positions.as_ref().map_or(unknown.to_owned(), long)]);
    table.row(["symmetries", &info.symmetries.as_ref().map_or("not determined".to_owned(), long)]);
    table.row(["table's memory", &memory]);
    context.emit(json, || format!("{}\n{table}", input.heading(&puzzle, &study)))?;
    if info.turns_whole_puzzle {
        warn_of_turning_whole(&puzzle, context);
    }
    Ok(Outcome::Done)
}

fn long(number: impl ToString) -> String {
    let digits = number.to_string();
    if digits.len() <= MOST_DIGITS {
        with_commas(digits)
    } else {
        format!("{}.{}… × 10^{}", &digits[..1], &digits[1..6], digits.len() - 1)
    }
}
