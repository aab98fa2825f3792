//! Exact cover with long options, which looks ahead before it branches.
//!
//! A large piece that lies wrongly seldom leaves a cell that nothing can cover. It leaves a cell
//! whose every cover clashes with every cover of some other cell, and plain backtracking finds that
//! out again below each choice that it makes in between. So at each node this engine strikes out the
//! options that clash with *all* the live options of some anchor, until there are none. That is arc
//! consistency, and on a large burr it leaves under a hundredth of the nodes.
//!
//! ```text
//!                       options →
//! live                  1 1 1 1 0 1 1 …
//! anchor a has          1 1 0 0 0 0 0 …
//! its first clashes     1 1 1 0 1 1 0 …
//! its second clashes    1 1 0 1 1 1 0 …
//! struck out            0 0 0 0 0 1 0 …
//! ```
//!
//! Sets of options are bits in a [`table`], which is made anew for the live options alone whenever
//! those have become few. In a small table, a count remembers the nodes that it has finished.

mod block;
mod memo;
mod node;
mod roots;
mod table;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use roots::Roots;
pub(crate) use walk::AheadWalker;
