//! What to expect of a puzzle.

use cubarium_api::pack::{Explanation, Figures, Placement, Probes};
use cubarium_render::{Table, approximately, bold, printable, with_commas};

const COLUMNS: [&str; 6] =
    ["piece", "cells", "placements", "up to symmetry", "in a corner", "in solutions"];
const KEY: &str = "\
After \"placements\", each column counts up to symmetry. \"In a corner\" means covering a corner
and stranding no cell.";

/// How a person should attack a puzzle. Under each way to begin stands what `how_to_place` says of it.
pub fn explanation(
    found: &Explanation<'_>,
    columns: usize,
    how_to_place: impl Fn(&Placement) -> String,
) -> String {
    let mut text = placements(found) + &orders(found);
    for opening in found.openings() {
        text += &format!("\n{}\n{}\n", bold(&opening.title), opening.summary);
        for (words, placement, layers) in opening.ways {
            text += &format!("\n{words}\n{} {}\n", layers.draw(columns), how_to_place(&placement));
        }
    }
    text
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

/// The figures of an estimate, whose seconds `duration` spells. `timed` says what an estimated time is of.
pub fn estimate(figures: &Figures, timed: &str, duration: fn(f64) -> String) -> String {
    match figures {
        Figures::Counted { totals, seconds } => {
            let table = Table::of_counts(totals.in_words());
            format!("{table}That is exact: counting took only {}.\n", duration(*seconds))
        }
        Figures::Probed(probes) => {
            let remark = probes.remark().map(|remark| format!("{remark}\n")).unwrap_or_default();
            format!("{}The time is for {timed}.\n{remark}", table(probes, duration))
        }
    }
}

fn table(probes: &Probes, duration: fn(f64) -> String) -> Table {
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
