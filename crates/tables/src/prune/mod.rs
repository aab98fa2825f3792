//! Pruning tables for any puzzle.
//!
//! A *view* is some orbits of the puzzle under a mask, small enough to list. A *pattern* is two
//! views, and its table holds the distance of each pair of their positions, which is a lower bound
//! for the real one. The first view picks a row, once the puzzle's symmetries have taken it to the
//! first of its class, and the second picks the column:
//!
//! ```text
//! position ─┬─ key of view 1 ── class, symmetry ───── row
//!           └─ key of view 2 under that symmetry ──── column
//! ```
//!
//! In the usual terms a pattern's table is a pattern database, a view's key is a raw coordinate, the
//! row is a symmetry-reduced coordinate, and a *probe* is one look-up.
//!
//! A key is a sum with a term for each slot. So is the key of a turned, a mirrored or an inverted
//! position, and that of what a move makes of any of them, which is all that a search needs.

mod ball;
mod catalogue;
mod columns;
mod coordinate;
mod coverage;
mod fill;
mod halves;
mod inverse;
mod layout;
mod pair;
mod part;
mod pattern;
mod plan;
mod probe;
mod row_format;
mod sums;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use inverse::Inverter;
pub(crate) use pattern::WORTH_STORING;
pub(crate) use plan::{MOST_PROBES, Planner, Probes, Tier};
pub(crate) use probe::Probe;
pub(crate) use sums::{KEY_LANES, Keys};
