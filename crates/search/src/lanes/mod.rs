//! Exact cover on a bit matrix whose columns are 512 nodes of the search tree.
//!
//! Dancing links spends its time on one node's links, and a bit matrix of items and options on one
//! node's population counts. Both mispredict a few branches at every node. But neighbouring nodes
//! ask nearly the same questions, so we turn the matrix round. Each item gets a *plane*: one bit
//! for each of 512 nodes, its *lanes*, set where the item is still open.
//!
//! ```text
//!              lanes →
//! item a       1 1 0 1 1 0 …
//! item b       1 0 1 1 0 1 …
//! option a b   1 0 0 1 0 0 …    alive = a AND b
//! ```
//!
//! An option is alive where all its items are open, which takes a few ANDs for all 512 nodes. A
//! tree of full adders counts each item's live options, and a comparator picks each lane's hardest
//! item. Only bitwise operations are used, so the same source serves every vector width.

mod batch;
mod level;
mod matrix;
mod plane;
mod walk;

pub(crate) use matrix::Matrix;
pub(crate) use walk::LaneWalker;
