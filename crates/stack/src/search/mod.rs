//! Choosing two subgraphs of the graph of opposite faces.
//!
//! Trying every ring of every cube finds each half-built tower again for each way to turn its cubes
//! round. The search here chooses only which pair of each cube faces front and back, and which
//! right and left: 6 ways and not 24. A choice can be turned into a tower exactly when no colour is
//! on more than two faces of either subgraph, since paths and cycles can always be given a direction.
//!
//! Such a choice for one cube, its orientation without regard to which way round each pair is, is a
//! *lie*. Each cube has a set of lies that are still open: its domain, in constraint propagation.
//! A *tally* holds the least and the most faces that
//! one colour can still get in one direction. Lies that would break a tally are struck out, and the
//! search branches on the tally that is hardest to complete. It finishes one subgraph before it
//! guesses at the other, since few subgraphs exist and each leaves little choice for its partner.

mod board;
mod branch_queue;
mod tally;

use std::ops::ControlFlow;

use cubarium_job::Progress;

use self::board::{Board, Mark};
use self::tally::Lies;
use crate::graph::{Graph, Lie};
use crate::{Job, SearchError};

const NODES_BETWEEN_REPORTS: u64 = 256;

/// A choice whose other side is still to be tried.
struct Branch {
    cube: usize,
    other: Lies,
    mark: Mark,
    /// The share of the whole tree that lies on each side of it.
    weight: f64,
}

/// Hands `visit` each way for the cubes to lie, up to exchanging twins and to a quarter turn, and
/// returns the number of choices that were tried.
pub(crate) fn for_each_choice(
    graph: &Graph,
    job: &Job,
    mut visit: impl FnMut(&[Lie]) -> Result<ControlFlow<()>, SearchError>,
) -> Result<u64, SearchError> {
    if graph.colours < graph.lies.len() {
        return Ok(0);
    }
    let mut board = Board::new(graph);
    let mut branches = Vec::<Branch>::new();
    let mut nodes = 0;
    let mut weight = 1.0;
    let mut done = 0.0;
    let mut is_alive = board.settle().is_some();
    loop {
        let (cube, lies) = match is_alive.then(|| board.choose()).flatten() {
            Some((cube, first)) => {
                weight /= 2.0;
                branches.push(Branch { cube, other: !first, mark: board.mark(), weight });
                (cube, first)
            }
            None => {
                let lies = || (0..graph.lies.len()).filter_map(|cube| board.lie(cube));
                if is_alive && visit(&lies().collect::<Vec<Lie>>())?.is_break() {
                    return Ok(nodes);
                }
                let Some(branch) = branches.pop() else { return Ok(nodes) };
                board.undo(branch.mark);
                done += weight;
                weight = branch.weight;
                (branch.cube, branch.other)
            }
        };
        nodes += 1;
        if nodes % NODES_BETWEEN_REPORTS == 0 {
            job.report(Progress::new("stacking", Some(done), 0).with_work(nodes))?;
        }
        is_alive = board.narrow(cube, lies).and_then(|()| board.settle()).is_some();
    }
}
