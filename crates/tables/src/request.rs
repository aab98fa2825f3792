//! What is wanted of a table.

use cubarium_job::Bookmark;
use cubarium_state::{Space, Transformation};

use crate::Engine;

/// What to find out. By default: the number of positions at every depth, and nothing more.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub(crate) max_depth: Option<usize>,
    pub(crate) keep_distances: bool,
    pub(crate) farthest: usize,
    pub(crate) counts_classes: bool,
    pub(crate) engine: Option<Engine>,
    pub(crate) equivalences: Vec<Transformation>,
    pub(crate) bookmark: Bookmark,
}

impl Request {
    /// Only the counts.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after this depth.
    #[must_use]
    pub fn with_max_depth(mut self, depth: usize) -> Self {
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

    /// Also counts the classes under all the space's [symmetries](Space::symmetries).
    #[must_use]
    pub fn counting_classes(mut self) -> Self {
        self.counts_classes = true;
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

    /// Saves finished levels at `bookmark`, and goes on from the one that is there. It must have been
    /// made for a request and a space with the same [`fingerprint`](Self::fingerprint).
    #[must_use]
    pub fn with_bookmark(mut self, bookmark: Bookmark) -> Self {
        self.bookmark = bookmark;
        self
    }

    /// Bytes that differ between any two searches of which one cannot go on from the other.
    /// Checkpoints are tied to them, so they stay the same from release to release.
    pub fn fingerprint(&self, space: &Space) -> Vec<u8> {
        let mut bytes = vec![self.keep_distances.into(), (self.farthest > 0).into()];
        let counts =
            [self.max_depth.map_or(u64::MAX, |most| most as u64), self.equivalences.len() as u64];
        bytes.extend(counts.into_iter().flat_map(u64::to_le_bytes));
        for arrival in self.equivalences.iter().flat_map(Transformation::arrivals) {
            bytes.extend(arrival.from.to_le_bytes().into_iter().chain([arrival.twist]));
        }
        bytes.extend(space.fingerprint());
        bytes.extend(self.counts_classes.then_some(1));
        bytes
    }

    /// Whether it [keeps distances](Self::keeping_distances).
    pub fn keeps_distances(&self) -> bool {
        self.keep_distances
    }

    /// Whether it [counts classes](Self::counting_classes).
    pub fn counts_classes(&self) -> bool {
        self.counts_classes
    }

    pub(crate) fn allows(&self, depth: usize) -> bool {
        self.max_depth.is_none_or(|most| depth <= most)
    }
}
