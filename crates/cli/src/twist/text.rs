//! The text that several twisty commands print.

use cubarium_api::render::{Align, Table, bar, bold, printable, with_commas};
use cubarium_api::twist::Study;

/// The longest bar of a chart, and the columns that its numbers take.
const BAR_COLUMNS: usize = 40;
const NUMBER_COLUMNS: usize = 26;

/// The puzzle's name, and what is being counted.
pub(super) fn heading(study: &Study) -> String {
    format!("{}\n{}\n", bold(&study.puzzle().name), printable(&study.summary()))
}

/// A bar for each depth.
pub(super) fn bars(depths: &[u64], columns: usize) -> Table {
    let most = depths.iter().copied().max().unwrap_or(0);
    let longest = columns.saturating_sub(NUMBER_COLUMNS).clamp(4, BAR_COLUMNS);
    let mut chart =
        Table::new(&[("depth", Align::Right), ("positions", Align::Right), ("", Align::Left)]);
    for (depth, &count) in depths.iter().enumerate() {
        chart.row([depth.to_string(), with_commas(count), bar(count, most, longest)]);
    }
    chart
}
