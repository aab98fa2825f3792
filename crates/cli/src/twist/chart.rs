//! A table of distances as a chart, in text or as a picture.

use cubarium_render::{Align, Card, Figure, Section, Sheet, bar, with_commas};
use cubarium_twist::Table;

use crate::report::counted;

const BAR_COLUMNS: usize = 40;

/// The chart of a table, under a heading whose first line is its title.
pub(super) fn sheet(heading: &str, table: &Table) -> Sheet {
    let heading = anstream::adapter::strip_str(heading).to_string();
    let (title, about) = heading.split_once('\n').unwrap_or((&heading, ""));
    let chart = Figure::chart(["depth", "positions"], table.depths());
    Sheet::new(title, about).with([Section::new("", [Card::new(chart, totals(table), "")])])
}

fn totals(table: &Table) -> String {
    let (total, deepest) = (counted(table.total(), "position"), table.depths().len() - 1);
    if table.is_complete() {
        format!("{total} in all; diameter {deepest}; mean {:.3}", table.mean())
    } else {
        format!("{total} up to depth {deepest}; there are more beyond")
    }
}

/// A bar for each depth.
pub(super) fn bars(depths: &[u64], columns: usize) -> String {
    let most = depths.iter().copied().max().unwrap_or(0);
    let mut chart = cubarium_render::Table::new(&[
        ("depth", Align::Right),
        ("positions", Align::Right),
        ("", Align::Left),
    ]);
    for (depth, &count) in depths.iter().enumerate() {
        chart.row([
            depth.to_string(),
            with_commas(count),
            bar(count, most, columns.saturating_sub(26).clamp(4, BAR_COLUMNS)),
        ]);
    }
    chart.to_string()
}

pub(super) fn text(table: &Table, columns: usize) -> String {
    format!("{}\n{}\n", bars(table.depths(), columns), totals(table))
}
