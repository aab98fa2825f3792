//! Exact cover on sparse sets, for what the bit-sliced engine cannot take: colours, options
//! without an exactly-once item, a fixed order of items, and very large problems.
//!
//! Each item keeps its live options at the front of an array. Killing an option swaps it past the
//! end of each of its items' live parts, so undoing is only a matter of growing those parts again
//! (Knuth's "dancing cells"). The walk keeps its own stack, so depth is no danger.

mod board;
mod cells;
mod fronts;
mod lookup;
mod minima;
#[cfg(test)]
mod tests;
mod walk;

use self::cells::DancingCells;
pub(crate) use self::lookup::Index;
use self::lookup::Lookup;
use self::walk::SparseWalker;
use crate::ItemId;
use crate::incidence::Incidence;
use crate::walker::Walker;

/// A walker on the board that suits the problem. It satisfies the items of `order` first.
pub(crate) fn walker<'a>(
    problem: &'a Incidence,
    index: Option<&'a Index>,
    order: &[ItemId],
) -> Box<dyn Walker + 'a> {
    match index {
        Some(index) => Box::new(SparseWalker::new(Lookup::new(problem, index), order)),
        None => Box::new(SparseWalker::new(DancingCells::new(problem), order)),
    }
}
