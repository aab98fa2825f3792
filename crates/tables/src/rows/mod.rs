//! Breadth-first search on rows of bits.
//!
//! A position's rank is split into a *block*, a *row* in it and a *column*. Because ranks come from
//! a chain of subgroups, a move sends a whole block to one block, and a whole row to one row with
//! its columns permuted in one of a few ways:
//!
//! ```text
//! rank = │ block │ row │ column │
//!            │      │       └─ up to 128 bits, gathered by a byte shuffle
//!            │      └─ one table look-up
//!            └─ a look-up for each digit, shared by the block's rows
//! ```
//!
//! Each level is *pulled*: a row becomes itself OR its neighbours' rows, read from the level
//! before. No two threads write one row, and blocks that are full, or whose neighbours did not
//! change, are skipped.

mod bitmap;
mod block_moves;
mod exchange;
mod level;
mod marks;
mod narrow;
mod pull;
mod saved;
mod shape;
mod shard;
mod source;
mod wide;
mod work_forecast;

pub(crate) use shape::{RowShape, best_numbering};
pub(crate) use shard::{RowShard, TableLayout};
