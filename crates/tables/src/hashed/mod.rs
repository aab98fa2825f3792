//! Breadth-first search on packed keys, which needs no structure at all.
//!
//! A position is a few words. The keys are spread over buckets by their hash, and a level is found
//! in rounds: threads first make the children of some positions and sort them by bucket, and then
//! each takes whole buckets and adds what is new. No lock is needed, and a bucket stays in the cache
//! while it is worked on. Under symmetries, one key stands for each class of positions.

mod children;
mod equivalents;
mod levels;
mod search;

pub(crate) use levels::{build, resume};
pub(crate) use search::{bytes_per_position, first_levels};
