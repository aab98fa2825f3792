//! Breadth-first search on one row of each class under the puzzle's symmetries.
//!
//! A mask that every symmetry keeps sorts the positions into *rows*: those that look alike. It merges
//! only pieces that are alone of their kind, so a row's positions are one position *recoloured* by
//! each member of a small group. Those recolourings are the *columns*.
//!
//! A move takes a row to a row, and a symmetry takes that to the first of its class:
//!
//! ```text
//! row, column c ── move, symmetry σ ──▶ row′, column σ(c) · r
//! ```
//!
//! Only the row settles σ and the recolouring r, so they are listed once, as a *link*. A row counts
//! as often as its class has rows. One that is its own image needs no care, since it gathers from
//! all its neighbours.
//!
//! An entry is two bits: 0, or one more than the depth modulo 3.

mod columns;
mod design;
mod exchange;
mod gather;
mod links;
mod saved;
mod shard;
mod stored;

pub(crate) use design::{Candidate, Survey, least_cost};
pub(crate) use shard::SymmetricShard;
pub(crate) use stored::SymmetricDistances;
