//! Shortest solutions, from a table where that is quick and by search where it is not.

use std::ops::ControlFlow;

use cubarium_job::{Bytes, Job};
use cubarium_state::{MoveAutomaton, Position, Reach, Space};

use crate::prune::WORTH_STORING;
use crate::search::Searcher;
use crate::{Request, Table, TableError};

/// A table of up to this many positions is built sooner than a search is set up and run.
pub(crate) const QUICK_POSITIONS: u64 = 20_000_000;
/// The size of a space with rules is not known beforehand, so its table is tried within this memory.
const TRIAL_MEMORY: Bytes = Bytes(160 << 20);
/// A walk holds a position for each move. Up to this many are not counted against the job's memory.
const TRIFLING_LENGTH: usize = 1000;

/// What is known of a position's distance without a search. The more hopeful is the less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Distance {
    /// It needs just so many moves.
    Exactly(usize),
    /// A search must tell. The position may have no solution, if rules stop some moves or if the
    /// puzzle has very many identical pieces; such a search never ends by itself.
    Unknown,
    /// It is not in the table, which ends at this depth.
    Beyond(usize),
    /// No moves take it to a goal.
    Unreachable,
}

enum Backend {
    Table(Box<Table>),
    /// With what the moves reach from each goal, where that can be known.
    Search(Box<Searcher>, Option<Vec<Reach>>),
}

/// Finds shortest solutions in one space. They are the same whatever the backend, threads and memory.
///
/// A search is IDA*. It starts without pruning tables, and builds larger ones, within the job's
/// memory, whenever searching has cost as much as they would. They go to the job's store.
pub struct Solver {
    space: Space,
    automaton: MoveAutomaton,
    backend: Backend,
}

impl Solver {
    /// Builds the whole table if it is small, or takes it from the job's store; and otherwise searches.
    pub fn new(space: &Space, job: &Job) -> Result<Self, TableError> {
        let key = [b"table 1", &space.fingerprint()[..]].concat();
        let stored = job.store().and_then(|store| Table::read(space, store.get(&key)?).ok());
        if let Some(table) = stored {
            return table.try_into();
        }
        let reaches = reaches(space)?;
        let is_large = |reaches: &Vec<Reach>| reaches[0].count() > QUICK_POSITIONS.into();
        if space.rules().is_empty() && reaches.as_ref().is_none_or(is_large) {
            return Ok(Self::searching_within(space, reaches));
        }
        let watch = job.stopwatch();
        let trial = job.clone().with_memory(job.memory().min(TRIAL_MEMORY));
        let table = match Table::build(space, &Request::new().keeping_distances(), &trial) {
            Err(TableError::TooLarge { .. }) => return Ok(Self::searching_within(space, reaches)),
            table => table?,
        };
        if let Some(store) = job.store().filter(|_| watch.is_past(WORTH_STORING)) {
            store.put(&key, &format!("all {} positions", table.total()), &|out| table.write(out));
        }
        table.try_into()
    }

    /// Searches, however small the space is.
    pub fn searching(space: &Space) -> Result<Self, TableError> {
        Ok(Self::searching_within(space, reaches(space)?))
    }

    fn searching_within(space: &Space, reaches: Option<Vec<Reach>>) -> Self {
        let backend = Backend::Search(Box::new(Searcher::new(space)), reaches);
        Self { space: space.clone(), automaton: MoveAutomaton::new(space), backend }
    }

    /// The space.
    pub fn space(&self) -> &Space {
        &self.space
    }

    /// The table, if it uses one.
    pub fn table(&self) -> Option<&Table> {
        match &self.backend {
            Backend::Table(table) => Some(table),
            Backend::Search(..) => None,
        }
    }

    /// The positions that searches have looked up in pruning tables so far.
    pub fn nodes(&self) -> u64 {
        match &self.backend {
            Backend::Table(_) => 0,
            Backend::Search(searcher, _) => searcher.nodes(),
        }
    }

    /// Builds the largest pruning tables that fit the job's memory, which searches would otherwise
    /// have to earn, and returns their size. A solver with a [table](Self::table) needs none.
    pub fn prepare(&mut self, job: &Job) -> Result<Bytes, TableError> {
        match &mut self.backend {
            Backend::Table(_) => Ok(Bytes(0)),
            Backend::Search(searcher, _) => searcher.prepare(&self.automaton, job),
        }
    }

    /// What is known of the position at once.
    pub fn distance(&self, position: &Position) -> Distance {
        match &self.backend {
            Backend::Table(table) => match table.solve(position) {
                Some(solution) => Distance::Exactly(solution.len()),
                None if table.is_complete() => Distance::Unreachable,
                None => Distance::Beyond(table.deepest),
            },
            Backend::Search(_, Some(reaches))
                if !reaches.iter().any(|reach| reach.contains(position)) =>
            {
                Distance::Unreachable
            }
            Backend::Search(searcher, _) if !searcher.knows(position) => Distance::Unreachable,
            Backend::Search(..) => Distance::Unknown,
        }
    }

    /// The first of the shortest solutions, as indices of the space's moves, unless it is longer
    /// than `max_length`.
    pub fn solve(
        &mut self,
        position: &Position,
        max_length: Option<usize>,
        job: &Job,
    ) -> Result<Option<Vec<usize>>, TableError> {
        let most = max_length.unwrap_or(usize::MAX);
        let mut first = self.table().and_then(|table| table.solve(position));
        if self.table().is_none() && self.distance(position) == Distance::Unknown {
            for length in 0..=most {
                let keep = |solution: &[usize]| {
                    first = Some(solution.to_vec());
                    ControlFlow::Break(())
                };
                if self.solutions(position, length, job, keep)?.is_break() || self.is_exhausted() {
                    break;
                }
            }
        }
        Ok(first.filter(|solution| solution.len() <= most))
    }

    /// Whether the latest search showed that no longer solution exists: every sequence came to a
    /// dead end before its length.
    pub fn is_exhausted(&self) -> bool {
        matches!(&self.backend, Backend::Search(searcher, _) if searcher.is_exhausted())
    }

    /// Visits, in order, the [plain](MoveAutomaton) sequences of just `length` moves that end at a goal
    /// and pass through none. Returns `Break` if `visit` did.
    pub fn solutions(
        &mut self,
        position: &Position,
        length: usize,
        job: &Job,
        mut visit: impl FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, TableError> {
        if length > TRIFLING_LENGTH {
            let per_move = (size_of_val(position.pieces()) + 64) as u64;
            job.afford(Bytes(per_move.saturating_mul(length as u64)))?;
        }
        match &mut self.backend {
            Backend::Table(table) => {
                Ok(table.solutions(position, length, &self.automaton, job, &mut visit)?)
            }
            Backend::Search(searcher, _) => {
                searcher.solutions(position, length, &self.automaton, job, &mut visit)
            }
        }
    }
}

/// Solves from the table alone, which must have kept its distances.
impl TryFrom<Table> for Solver {
    type Error = TableError;

    fn try_from(table: Table) -> Result<Self, TableError> {
        if table.distances.is_none() {
            return Err(TableError::NoDistances);
        }
        let space = table.space.clone();
        Ok(Self {
            automaton: MoveAutomaton::new(&space),
            space,
            backend: Backend::Table(Box::new(table)),
        })
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("table", &self.table()).finish_non_exhaustive()
    }
}

/// What the moves would reach from the goals if no rule stopped them.
fn reaches(space: &Space) -> Result<Option<Vec<Reach>>, TableError> {
    let mut reaches: Vec<Reach> = Vec::new();
    let effects = space.effects();
    for goal in space.goals() {
        if !reaches.iter().any(|reach| reach.contains(goal)) {
            let Some(reach) = Reach::new(goal, &effects)? else { return Ok(None) };
            reaches.push(reach);
        }
    }
    Ok(Some(reaches))
}
