//! A table of distances as a picture.

use cubarium_render::{Card, Figure, Section, Sheet};
use cubarium_twist::Table;

use crate::report::counted;

/// The chart of a table, under a heading whose first line is its title.
pub(super) fn sheet(heading: &str, table: &Table) -> Sheet {
    let heading = anstream::adapter::strip_str(heading).to_string();
    let (title, about) = heading.split_once('\n').unwrap_or((&heading, ""));
    let chart = Figure::chart(["depth", "positions"], table.depths());
    Sheet::new(title, about).with([Section::new("", [Card::new(chart, totals(table), "")])])
}

pub(super) fn totals(table: &Table) -> String {
    let (total, deepest) = (counted(table.total(), "position"), table.depths().len() - 1);
    if table.is_complete() {
        format!("{total} in all; diameter {deepest}; mean {:.3}", table.mean())
    } else {
        format!("{total} up to depth {deepest}; there are more beyond")
    }
}
