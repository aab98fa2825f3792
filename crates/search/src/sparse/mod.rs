//! Exact cover on sparse sets, for what the bit-sliced engine cannot take: colours, options
//! without an exactly-once item, a fixed order of items, and very large problems.
//!
//! Each item keeps its live options at the front of an array. Killing an option swaps it past the
//! end of each of its items' live parts, so undoing is only a matter of growing those parts again
//! (Knuth's "dancing cells"). The walk keeps its own stack, so depth is no danger.

mod board;
mod walk;

pub(crate) use walk::SparseWalker;
