//! Listing solutions in one fixed order, lazily on one thread or streamed from many.

use std::fmt;
use std::ops::ControlFlow;

use crate::keeping::Bookmark;
use crate::tasks::{TaskSplitter, Tasks};
use crate::walker::{Findings, Walker};
use crate::{Cancelled, Job, OptionId, Search, Shard, Stats};

/// One solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Solution {
    /// Its options in ascending order, its start's included.
    pub options: Vec<OptionId>,
    /// The number of the start that it was found under, from 0.
    pub start: usize,
}

impl Solution {
    pub(crate) fn new(mut options: Vec<OptionId>, start: usize) -> Self {
        options.sort_unstable();
        Self { options, start }
    }
}

impl Search<'_> {
    /// Passes each solution through `select` on the job's threads, and hands what that keeps to
    /// `consume` until it breaks. The order is that of the iterator, and memory is bounded.
    ///
    /// After a break, the work counted includes what other threads had done ahead.
    pub fn stream<T: Send>(
        &self,
        job: &Job,
        select: impl Fn(Solution) -> Option<T> + Sync,
        mut consume: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<Stats, Cancelled> {
        let none = Bookmark::default();
        let folded =
            self.fold_share(&mut (), Shard::WHOLE, &none, job, select, |(), (_, item), _| {
                Ok(consume(item))
            });
        // Without a journal, nothing but cancelling can stop it.
        folded.map(|share| share.stats).or(Err(Cancelled))
    }
}

impl<'p> IntoIterator for Search<'p> {
    type Item = Solution;
    type IntoIter = Solutions<'p>;

    fn into_iter(self) -> Solutions<'p> {
        // A job without an observer is never cancelled.
        let job = Job::new();
        Solutions {
            walker: self.walker(job.vector_path()),
            tasks: Tasks::in_order(&self, &job).ok(),
            splitter: TaskSplitter::new(job.vector_path()),
            next_leg: 0,
            search: self,
            start: None,
            ready: Vec::new(),
        }
    }
}

/// The solutions of a [`Search`], found on the calling thread as they are asked for.
pub struct Solutions<'p> {
    search: Search<'p>,
    walker: Box<dyn Walker + 'p>,
    tasks: Option<Tasks>,
    splitter: TaskSplitter<'p>,
    next_leg: u64,
    /// The start of the leg that is being walked.
    start: Option<usize>,
    /// Solutions not yet handed out, the next one last.
    ready: Vec<Solution>,
}

impl Iterator for Solutions<'_> {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        while self.ready.is_empty() {
            let Some(start) = self.start else {
                let tasks =
                    self.tasks.as_ref().filter(|tasks| self.next_leg < tasks.leg_count())?;
                let leg = self.splitter.leg(&self.search, tasks, self.next_leg);
                self.walker.begin(&self.search.starts[leg.start], &leg.routes);
                self.start = Some(leg.start);
                self.next_leg += 1;
                continue;
            };
            let mut findings = Findings::keeping_solutions();
            if !self.walker.advance(&mut findings) {
                self.start = None;
            }
            let found = findings.kept.into_iter().flatten().rev();
            self.ready.extend(found.map(|options| Solution::new(options, start)));
        }
        self.ready.pop()
    }
}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("search", &self.search).finish_non_exhaustive()
    }
}
