//! A search of a problem: where it starts, how it branches, and on which engine.

use std::fmt;
use std::sync::Arc;

use cubarium_job::VectorPath;

use crate::ahead::{AheadWalker, Roots};
use crate::lanes::{LaneWalker, Matrix};
use crate::start::Start;
use crate::walker::Walker;
use crate::{ItemId, Problem, sparse};

/// A way of searching.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "bookmarks", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "bookmarks", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Engine {
    /// Backtracking on 512 nodes at once. Every option needs an exactly-once item and no colour.
    BitSliced,
    /// Backtracking on sparse sets, which takes any problem.
    Sparse,
    /// Counting item by item, merging equal subproblems. It needs what `BitSliced` does, and suits
    /// problems whose options each span a short run of the exactly-once items.
    Sweep,
    /// Backtracking that first strikes out the options that clash with all those of some item. It takes
    /// no colours, suits long options, and is used only when asked for.
    LookAhead,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BitSliced => "bit-sliced",
            Self::Sparse => "sparse",
            Self::Sweep => "sweep",
            Self::LookAhead => "look-ahead",
        })
    }
}

/// The work that a search did. It does not depend on the processor or the number of threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "bookmarks", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Stats {
    /// The engine that did it.
    pub engine: Engine,
    /// The number of times that an option was added to a partial solution.
    pub nodes: u64,
    /// The number of tasks that the search was cut into.
    pub tasks: usize,
}

/// A search of a [`Problem`], ready to count, list or estimate. Cheap to clone.
///
/// ```
/// use cubarium_search::{Job, Problem, Search};
///
/// // Dominoes on a strip of 2 × 100 cells: the 101st Fibonacci number.
/// let mut strip = Problem::new();
/// let cells: Vec<_> = (0..200).map(|_| strip.add_item(1..=1)).collect::<Result<_, _>>()?;
/// for cell in 0..200 {
///     if cell % 2 == 0 { strip.add_option([cells[cell], cells[cell + 1]])?; }
///     if cell < 198 { strip.add_option([cells[cell], cells[cell + 2]])?; }
/// }
/// let count = Search::new(&strip).count(&Job::new())?;
/// assert_eq!(count.solutions.to_string(), "573147844013817084101");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search<'p> {
    pub(crate) problem: &'p Problem,
    pub(crate) starts: Arc<[Start]>,
    pub(crate) preferred: Option<Engine>,
    order: Vec<ItemId>,
}

impl<'p> Search<'p> {
    /// A search for all solutions, which branches on the item with the fewest options left.
    pub fn new(problem: &'p Problem) -> Self {
        Self { problem, starts: Arc::new([Start::new([])]), preferred: None, order: Vec::new() }
    }

    /// Searches these parts, one after another, instead of the whole.
    #[must_use]
    pub fn with_starts(mut self, starts: impl IntoIterator<Item = Start>) -> Self {
        self.starts = starts.into_iter().collect();
        self
    }

    /// Satisfies these items first, in this order and without looking ahead, as a person or a
    /// simple program would. This takes the sparse engine.
    #[must_use]
    pub fn with_order(mut self, order: impl IntoIterator<Item = ItemId>) -> Self {
        self.order = order.into_iter().collect();
        self.with_engine(Engine::Sparse)
    }

    /// Uses this engine wherever it can do what is asked.
    #[must_use]
    pub fn with_engine(mut self, engine: Engine) -> Self {
        self.preferred = Some(engine);
        self
    }

    pub(crate) fn compiled(&self) -> Compiled<'p> {
        let problem = self.problem;
        let by_structure = || problem.matrix().filter(|matrix| !matrix.is_deep());
        let compiled = match self.preferred {
            Some(Engine::Sparse) => None,
            Some(Engine::BitSliced) => problem.matrix().map(Compiled::BitSliced),
            Some(Engine::LookAhead) => (problem.roots().map(Compiled::LookAhead))
                .or_else(|| by_structure().map(Compiled::BitSliced)),
            Some(Engine::Sweep) | None => by_structure().map(Compiled::BitSliced),
        };
        compiled.unwrap_or(Compiled::Sparse)
    }

    /// The engine that backtracks: for lists and estimates, and for counts that are not swept.
    pub fn backtracker(&self) -> Engine {
        match self.compiled() {
            Compiled::BitSliced(_) => Engine::BitSliced,
            Compiled::LookAhead(_) => Engine::LookAhead,
            Compiled::Sparse => Engine::Sparse,
        }
    }

    pub(crate) fn walker(&self, path: VectorPath) -> Box<dyn Walker + 'p> {
        let incidence = &self.problem.incidence;
        match self.compiled() {
            Compiled::BitSliced(matrix) => {
                Box::new(LaneWalker::new(incidence, Arc::clone(matrix), path.level()))
            }
            Compiled::LookAhead(roots) => {
                Box::new(AheadWalker::new(Arc::clone(roots), path.level()))
            }
            Compiled::Sparse => sparse::walker(incidence, self.problem.index(), &self.order),
        }
    }
}

/// A problem as the engine that backtracks reads it.
pub(crate) enum Compiled<'p> {
    BitSliced(&'p Arc<Matrix>),
    LookAhead(&'p Arc<Roots>),
    Sparse,
}
