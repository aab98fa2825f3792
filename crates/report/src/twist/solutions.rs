//! Solutions, algorithms and methods.

use cubarium_api::twist::{Algorithms, Answer, Verdict};
use cubarium_render::{Align, Table, counted, printable, with_commas};

/// A solution with its stages, or why there is none.
pub fn answer(answer: &Answer) -> String {
    let label = answer.label.as_ref().map(|label| format!("{label}: ")).unwrap_or_default();
    let head = match answer.solution.as_deref().zip(answer.length) {
        Some(("", _)) => "(solved already)".to_owned(),
        Some((moves, length)) => format!("{moves}  ({})", counted(length, "move")),
        None => answer.reason.clone().unwrap_or_default(),
    };
    let mut stages = Table::new(&[("", Align::Left), ("", Align::Right), ("", Align::Left)]);
    for stage in answer.stages.iter().flatten() {
        stages.row([&format!("  {}", stage.name), &stage.length.to_string(), &stage.solution]);
    }
    format!("{}\n{stages}", printable(&(label + &head)))
}

/// A row for each algorithm.
pub fn algorithms(found: &Algorithms) -> String {
    let rows = found.rows();
    let column = |&(heading, _): &(&'static str, String)| match heading {
        "moves" | "cost" | "positions" => (heading, Align::Right),
        _ => (heading, Align::Left),
    };
    let columns: Vec<(&str, Align)> = rows.iter().take(1).flatten().map(column).collect();
    let mut table = Table::new(&columns);
    rows.iter().for_each(|row| _ = table.row(row.iter().map(|(_, text)| text)));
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
