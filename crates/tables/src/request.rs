//! What is wanted of a table.

use cubarium_state::Transformation;

use crate::Engine;

/// What to find out. By default: the number of positions at every depth, and nothing more.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub(crate) max_depth: Option<usize>,
    pub(crate) keep_distances: bool,
    pub(crate) farthest: usize,
    pub(crate) engine: Option<Engine>,
    pub(crate) equivalences: Vec<Transformation>,
}

impl Request {
    /// Only the counts.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after this depth.
    #[must_use]
    pub fn to_depth(mut self, depth: usize) -> Self {
        self.max_depth = Some(depth);
        self
    }

    /// Keeps what [`Table::solve`](crate::Table::solve) needs.
    #[must_use]
    pub fn keeping_distances(mut self) -> Self {
        self.keep_distances = true;
        self
    }

    /// Keeps up to `limit` positions of the last depth.
    #[must_use]
    pub fn keeping_farthest(mut self, limit: usize) -> Self {
        self.farthest = limit;
        self
    }

    /// Counts a position only if none that one of `group` makes of it was counted before. The
    /// transformations must be a whole group. This takes the hashed engine.
    #[must_use]
    pub fn counting_up_to(mut self, group: Vec<Transformation>) -> Self {
        self.equivalences = group;
        self
    }

    /// Uses this engine if it can search the space at all.
    #[must_use]
    pub fn with_engine(mut self, engine: Engine) -> Self {
        self.engine = Some(engine);
        self
    }

    pub(crate) fn allows(&self, depth: usize) -> bool {
        self.max_depth.is_none_or(|most| depth <= most)
    }
}
