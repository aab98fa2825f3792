//! Keeping a search within its job's memory, which may lower its threads and never changes a result.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cubarium_job::Bytes;

use crate::search::Compiled;
use crate::{Job, Search, Use};

/// What a problem takes for each use, in its lists and its compiled form, and for each item or option.
const SHARED_BYTES_PER_USE: u64 = size_of::<Use>() as u64 + 4;
const SHARED_BYTES_PER_NUMBER: u64 = 16;
/// The same for a walker of the sparse engine.
const SPARSE_BYTES_PER_USE: u64 = 16;
const SPARSE_BYTES_PER_NUMBER: u64 = 32;
/// What any thread takes, for its stack and the solutions in its hands.
const BYTES_PER_THREAD: u64 = 1 << 20;
/// The threads together take at most one part in so many of the job's memory, unless there is only one.
const THREADS_SHARE: u64 = 4;
/// The same for the solutions that wait for their turn, which never need more than some megabytes.
const BACKLOG_SHARE: u64 = 16;
const BACKLOG_BYTES: u64 = 64 << 20;
/// A thread that waits for room looks this often whether the search has been stopped.
const PATIENCE: Duration = Duration::from_millis(10);

impl Search<'_> {
    /// The memory that it is expected to take on one thread, its problem included. A search takes
    /// only as many more threads as its job has memory for.
    pub fn least_memory(&self) -> Bytes {
        Bytes(self.weighed(SHARED_BYTES_PER_USE, SHARED_BYTES_PER_NUMBER) + self.walker_bytes())
    }

    /// The job with as many threads as have room for a walker.
    pub(crate) fn fitted(&self, job: &Job) -> Job {
        job.with_threads_for(Bytes(THREADS_SHARE * (BYTES_PER_THREAD + self.walker_bytes())))
    }

    fn walker_bytes(&self) -> u64 {
        match self.compiled() {
            Compiled::BitSliced(matrix) => matrix.walker_bytes(),
            Compiled::LookAhead(roots) => roots.walker_bytes(),
            Compiled::Sparse => self.weighed(SPARSE_BYTES_PER_USE, SPARSE_BYTES_PER_NUMBER),
        }
    }

    fn weighed(&self, per_use: u64, per_number: u64) -> u64 {
        let numbers = self.problem.item_count() + self.problem.option_count();
        per_use * self.problem.incidence.all_uses().len() as u64 + per_number * numbers as u64
    }
}

/// The solutions that threads have found ahead of their consumer, in bytes. Legs are known by their
/// turns, from 0.
pub(crate) struct Backlog {
    most_bytes: u64,
    waiting: Mutex<Waiting>,
    has_shrunk: Condvar,
}

#[derive(Default)]
struct Waiting {
    /// The turn of the leg that is being consumed.
    front: u64,
    by_turn: BTreeMap<u64, u64>,
    total: u64,
}

impl Backlog {
    pub(crate) fn new(job: &Job) -> Self {
        let most_bytes = BACKLOG_BYTES.min(job.memory().0 / BACKLOG_SHARE);
        Self { most_bytes, waiting: Mutex::default(), has_shrunk: Condvar::new() }
    }

    /// Adds to a leg's bytes, once there is room or the consumer would otherwise have nothing to do.
    pub(crate) fn add(&self, turn: u64, bytes: u64, goes_on: impl Fn() -> bool) {
        let is_starved = |waiting: &Waiting| {
            waiting.front == turn && waiting.by_turn.get(&turn).is_none_or(|&own| own == 0)
        };
        let mut waiting = self.lock();
        while waiting.total > self.most_bytes && !is_starved(&waiting) && goes_on() {
            let woken = self.has_shrunk.wait_timeout(waiting, PATIENCE);
            waiting = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        *waiting.by_turn.entry(turn).or_default() += bytes;
        waiting.total += bytes;
    }

    /// Takes off what the consumer has dealt with.
    pub(crate) fn consume(&self, bytes: u64) {
        let mut waiting = self.lock();
        let front = waiting.front;
        *waiting.by_turn.entry(front).or_default() -= bytes;
        waiting.total -= bytes;
        self.has_shrunk.notify_all();
    }

    /// Notes that the consumer has come to the end of a leg.
    pub(crate) fn end_leg(&self) {
        let mut waiting = self.lock();
        let front = waiting.front;
        waiting.by_turn.remove(&front);
        waiting.front += 1;
        self.has_shrunk.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, Waiting> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
