//! `pack explain` and `pack estimate`, which tell what to expect of a puzzle.

use std::time::Duration;

use cubarium_api::pack::{self, Explanation, Figures, Probes, Puzzle};
use cubarium_api::render::{Table, approximately, bold, counted, printable, with_commas};
use indicatif::HumanDuration;

use super::text;
use crate::context::Context;
use crate::failure::{Failure, Outcome};

const SECONDS_IN_A_YEAR: f64 = 31_557_600.0;
const COLUMNS: [&str; 6] =
    ["piece", "cells", "placements", "up to symmetry", "in a corner", "in solutions"];
const KEY: &str = "\
After \"placements\", each column counts up to symmetry. \"In a corner\" means covering a corner
and stranding no cell.";

pub(super) fn explain(puzzle: &Puzzle, context: &Context) -> Result<Outcome, Failure> {
    let found = pack::explain(puzzle, context.job())?;
    context.show(&found, || {
        let mut text = text::heading(&found.caveats) + &placements(&found) + &orders(&found);
        for opening in found.openings() {
            text += &format!("\n{}\n{}\n", bold(&opening.title), opening.summary);
            for (words, placement, layers) in opening.ways {
                let drawing = layers.draw(context.columns());
                text += &format!("\n{words}\n{drawing} {}\n", text::place_flag(&placement));
            }
        }
        text
    })
}

fn placements(found: &Explanation<'_>) -> String {
    let headings = &COLUMNS[..COLUMNS.len() - usize::from(found.solutions.is_none())];
    let mut table = Table::with_numbers(headings, 1..COLUMNS.len());
    for piece in &found.pieces {
        let numbers = [piece.cells, piece.placements, piece.up_to_symmetry, piece.in_a_corner];
        let numbers = numbers.into_iter().chain(piece.poses.as_ref().map(Vec::len));
        table.row([piece.name]).texts(numbers.map(with_commas));
    }
    format!("{}\n\n{table}\n{KEY}\n", found.summary())
}

fn orders(found: &Explanation<'_>) -> String {
    let mut table = Table::with_numbers(&["strategy", "order", "partial packings"], 2..3);
    for order in &found.orders {
        let about = || format!("about {}", approximately(order.partial_packings));
        let work = if order.exact { with_commas(order.partial_packings) } else { about() };
        table.row([&order.strategy, &order.order.join("-"), &work]);
    }
    let advice: String = found.advice().iter().map(|line| printable(line) + "\n").collect();
    let text = format!("\n{}\n{}\n\n{table}\n{advice}", bold("Order"), Explanation::WORK);
    if found.orders.is_empty() { String::new() } else { text }
}

pub(super) fn estimate(puzzle: &Puzzle, context: &Context) -> Result<Outcome, Failure> {
    let estimate = pack::estimate(puzzle, context.job())?;
    let figures = match &estimate.figures {
        Figures::Counted { totals, seconds } => {
            let time = duration(*seconds);
            let table = Table::of_counts(totals.in_words());
            format!("{table}That is exact: counting took only {time}.\n")
        }
        Figures::Probed(probes) => {
            let threads = counted(context.job().threads(), "thread");
            let remark = probes.remark().map(|remark| format!("{remark}\n")).unwrap_or_default();
            format!("{}The time is for `pack count` on {threads}.\n{remark}", table(probes))
        }
    };
    context.show(&estimate, || text::heading(&estimate.caveats) + &figures)
}

fn table(probes: &Probes) -> Table {
    let mut table = Table::with_numbers(&["", "about", "likely range"], 1..2);
    let mut row = |label, mean: Option<f64>, range: [f64; 2], show: fn(f64) -> String| match mean {
        Some(mean) => _ = table.row([label, &show(mean)[..], &range.map(show).join(" to ")]),
        None => _ = table.row([label, "unknown", "no probe met one"]),
    };
    row("solutions", probes.solutions, probes.solutions_range, approximately);
    row("raw", probes.raw, probes.raw_range, approximately);
    row("nodes", probes.nodes, probes.nodes_range, approximately);
    row("time", probes.seconds, probes.seconds_range, duration);
    table
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..1.0 => format!("{:.0} ms", (seconds * 1000.0).max(1.0)),
        ..10.0 => format!("{seconds:.1} seconds"),
        ..SECONDS_IN_A_YEAR => HumanDuration(Duration::from_secs_f64(seconds)).to_string(),
        _ => format!("{} years", approximately(seconds / SECONDS_IN_A_YEAR)),
    }
}
