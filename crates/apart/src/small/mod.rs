//! Parts of up to eight pieces, which are nearly all the work on most burrs.
//!
//! With so few, a position is one vector, a blocking graph is one word, and a set of pieces is a
//! byte. The search meets the same positions in the same order as the general one, and so finds the
//! same moves.

mod field;
mod graph;
mod pairs;
mod search;
mod splitter;

pub(crate) use field::{Members, PIECES};
pub(crate) use splitter::SmallSplitter;
