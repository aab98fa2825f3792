//! What the backtracking engines have in common: a resumable walk below some nodes of the tree.

use crate::random::Random;
use crate::{OptionId, Start};

/// The way from a start down to a node, in steps that only the engine that made it can read.
pub(crate) type Route = Vec<u32>;

/// What a walk has met.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub(crate) nodes: u64,
    pub(crate) solutions: u64,
    /// The solutions themselves, if they are wanted, each with its options in no fixed order.
    pub(crate) kept: Option<Vec<Vec<OptionId>>>,
}

impl Findings {
    pub(crate) fn keeping_solutions() -> Self {
        Self { kept: Some(Vec::new()), ..Self::default() }
    }
}

/// One unbiased guess at the size of a tree.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Probe {
    pub(crate) nodes: f64,
    pub(crate) solutions: f64,
    /// The nodes that the probe itself visited.
    pub(crate) visited: u64,
}

/// One thread's scratch for walking a problem's tree. What it finds, and in which order, never
/// depends on what it walked before.
pub(crate) trait Walker: Send {
    /// Prepares to walk the subtrees at the ends of `routes`.
    fn begin(&mut self, start: &Start, routes: &[Route]);

    /// Does a little of the walk, and says whether there may be more.
    fn advance(&mut self, findings: &mut Findings) -> bool;

    /// Routes one step longer that lead to the same solutions, and the number of new nodes.
    fn deepen(&mut self, start: &Start, routes: &[Route]) -> (Vec<Route>, u64);

    /// Samples the tree below `start`, and stops early once it has over `ceiling` nodes.
    fn probe(&mut self, start: &Start, ceiling: f64, rng: &mut Random) -> Probe;
}
