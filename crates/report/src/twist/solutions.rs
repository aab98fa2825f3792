//! Solutions, algorithms and methods.

use cubarium_api::twist::{Algorithms, Answer, Neutral, SoFar, Verdict};
use cubarium_render::{Align, Table, counted, printable, with_commas};

/// A solution with its stages, or why there is none.
pub fn answer(answer: &Answer) -> String {
    let label = answer.label.as_ref().map(|label| format!("{label}: ")).unwrap_or_default();
    let side = answer.side.as_ref().map(|side| format!(", on {side}")).unwrap_or_default();
    let scratch = if answer.from_scratch { ", with the stages before it" } else { "" };
    let head = match answer.solution.as_deref().zip(answer.length) {
        Some(("", _)) if answer.side.is_some() => format!("(done already{side})"),
        Some(("", _)) => "(solved already)".to_owned(),
        Some((moves, length)) => format!("{moves}  ({}{side}{scratch})", counted(length, "move")),
        None => answer.reason.clone().unwrap_or_default(),
    };
    let mut stages = Table::new(&[("", Align::Left), ("", Align::Right), ("", Align::Left)]);
    for stage in answer.stages.iter().flatten() {
        stages.row([&format!("  {}", stage.name), &stage.length.to_string(), &stage.solution]);
    }
    let so_far = answer.so_far.as_ref().map(|SoFar { skeleton, total, finished, .. }| {
        let what = if *finished { "solution" } else { "so far" };
        format!("  {what}: {}  ({})\n", printable(skeleton), counted(total, "move"))
    });
    format!("{}\n{stages}{}", printable(&(label + &head)), so_far.unwrap_or_default())
}

/// A row for each algorithm.
pub fn algorithms(found: &Algorithms) -> String {
    let rows = found.rows();
    let column = |&(heading, _): &(&'static str, String)| match heading {
        "rank" | "moves" | "cost" | "positions" => (heading, Align::Right),
        _ => (heading, Align::Left),
    };
    let columns: Vec<(&str, Align)> = rows.iter().take(1).flatten().map(column).collect();
    let mut table = Table::new(&columns);
    for (row, own) in rows.iter().zip(&found.list) {
        // What is of the case stands just beside its first algorithm.
        let is_shown = |heading: &str| {
            !own.is_alternative() || !["group", "name", "positions", "case"].contains(&heading)
        };
        table.row(row.iter().map(|(heading, text)| if is_shown(heading) { text } else { "" }));
    }
    table.to_string()
}

/// The figures of a method's stages, and the cases that they miss.
pub fn verdict(verdict: &Verdict) -> String {
    let mut table = Table::new(&[
        ("stage", Align::Left),
        ("cases", Align::Right),
        ("worst", Align::Right),
        ("mean", Align::Right),
    ]);
    let mut row = |name: &str, cases: &str, worst: usize, mean: f64| {
        table.row([name, cases, &worst.to_string(), &format!("{mean:.2}")]);
    };
    for stage in &verdict.stages {
        row(&stage.name, &with_commas(stage.cases), stage.worst, stage.mean);
    }
    row("in all", "", verdict.worst, verdict.mean);
    let mut text = table.to_string();
    text.extend(verdict.neutral.map(|Neutral { sides, positions, sample, .. }| {
        let (sides, positions) = (counted(sides, "side"), counted(positions, "position"));
        let which = match sample {
            true => format!("{positions} drawn at random; worse cases may exist"),
            false => format!("all {positions}"),
        };
        format!("\nFrom the best of {sides}, on {which}.\n")
    }));
    text.extend(verdict.gods_number.map(|number| format!("\nGod's number is {number}.\n")));
    for stage in verdict.stages.iter().filter(|stage| stage.missed > 0) {
        text += &format!(
            "\nStage `{}` misses {} of its {}; the figures leave them out.\n",
            printable(&stage.name),
            with_commas(stage.missed),
            counted(stage.cases, "case")
        );
        text.extend(
            stage.missed_setups.iter().map(|by| format!("  set up by {}\n", printable(by))),
        );
    }
    text.extend(
        (!verdict.finishes).then_some("\nThe last stage does not leave the puzzle solved.\n"),
    );
    text
}
