//! A finished table.

use std::io;
use std::io::Write;

use cubarium_state::{Position, Space};
use serde::{Deserialize, Serialize};

use crate::{Engine, Reason};

/// How a table was built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stats {
    /// The engine.
    pub engine: Engine,
    /// Why that one.
    pub reason: Reason,
    /// The positions that one look-up moves: a row's, or 1.
    pub positions_per_lookup: usize,
    /// The number of times that a move was tried on a row or a position.
    pub lookups: u64,
}

/// The numbers of positions if those count as one that a symmetry takes to each other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Classes {
    /// The number of the space's symmetries.
    pub symmetries: usize,
    /// The number of classes that need 0, 1, 2… moves.
    pub depths: Vec<u64>,
}

/// What an engine remembers of each position's depth.
pub(crate) trait Distances: Send + Sync {
    /// The position's depth, or with a `period` its depth modulo that.
    fn mark(&self, position: &Position) -> Option<usize>;

    fn period(&self) -> Option<usize>;

    /// Writes them in one of the stored forms.
    fn write(&self, space: &Space, out: &mut dyn Write) -> io::Result<()>;
}

/// The number of positions at each distance from the goal, and whatever else was asked for.
pub struct Table {
    pub(crate) space: Space,
    pub(crate) depths: Vec<u64>,
    pub(crate) classes: Option<Classes>,
    /// The last level that has positions. With equivalences, it may have no new classes.
    pub(crate) deepest: usize,
    pub(crate) is_complete: bool,
    pub(crate) farthest: Vec<Position>,
    pub(crate) distances: Option<Box<dyn Distances>>,
    pub(crate) stats: Stats,
}

impl Table {
    /// The number of positions that need 0, 1, 2… moves.
    pub fn depths(&self) -> &[u64] {
        &self.depths
    }

    /// The classes, if they were [counted](crate::Request::counting_classes).
    pub fn classes(&self) -> Option<&Classes> {
        self.classes.as_ref()
    }

    /// The number of positions in the table.
    pub fn total(&self) -> u64 {
        self.depths.iter().sum()
    }

    /// The mean number of moves that the table's positions need.
    pub fn mean(&self) -> f64 {
        let moves: f64 =
            self.depths.iter().enumerate().map(|(depth, &count)| depth as f64 * count as f64).sum();
        moves / self.total() as f64
    }

    /// Whether no position lies beyond the last depth.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The positions that [`keeping_farthest`](crate::Request::keeping_farthest) asked for, sorted.
    pub fn farthest(&self) -> &[Position] {
        &self.farthest
    }

    /// How the table was built.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Table")
            .field("depths", &self.depths)
            .field("stats", &self.stats)
            .finish_non_exhaustive()
    }
}
