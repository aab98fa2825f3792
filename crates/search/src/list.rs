//! Listing solutions in one fixed order, lazily on one thread or streamed from many.

use std::ops::ControlFlow;

use crate::meter::Meter;
use crate::tasks::{Task, Tasks};
use crate::walker::{Findings, Walker};
use crate::{Cancelled, Job, OptionId, Search, Stats};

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
    fn new(mut options: Vec<OptionId>, start: usize) -> Self {
        options.sort_unstable();
        Self { options, start }
    }
}

impl Search<'_> {
    fn tasks(&self, job: &Job) -> Result<Tasks, Cancelled> {
        Tasks::new(self, &self.size_up(job)?, job)
    }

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
        let tasks = self.tasks(job)?;
        let meter = Meter::new(self, &tasks, job);
        job.stream(
            &tasks.list,
            || self.walker(job.path()),
            |walker, task, outlet| {
                meter.run(walker.as_mut(), task, &mut Findings::keeping_solutions(), |findings| {
                    let found = findings.kept.iter_mut().flat_map(|kept| kept.drain(..));
                    let selected: Vec<T> = found
                        .filter_map(|options| select(Solution::new(options, task.start)))
                        .collect();
                    if !selected.is_empty() {
                        outlet.send(selected);
                    }
                    outlet.is_open()
                })
            },
            |selected| selected.into_iter().try_for_each(&mut consume),
        )?;
        Ok(meter.finish())
    }
}

impl<'p> IntoIterator for Search<'p> {
    type Item = Solution;
    type IntoIter = Solutions<'p>;

    fn into_iter(self) -> Solutions<'p> {
        // A job without an observer is never cancelled.
        let job = Job::new();
        let tasks = self.tasks(&job).map_or(Vec::new(), |tasks| tasks.list).into_iter();
        Solutions {
            walker: self.walker(job.path()),
            search: self,
            tasks,
            start: None,
            ready: Vec::new(),
        }
    }
}

/// The solutions of a [`Search`], found on the calling thread as they are asked for.
pub struct Solutions<'p> {
    search: Search<'p>,
    walker: Box<dyn Walker + 'p>,
    tasks: std::vec::IntoIter<Task>,
    /// The start of the task that is being walked.
    start: Option<usize>,
    /// Solutions not yet handed out, the next one last.
    ready: Vec<Solution>,
}

impl Iterator for Solutions<'_> {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        while self.ready.is_empty() {
            let Some(start) = self.start else {
                let task = self.tasks.next()?;
                self.walker.begin(&self.search.starts[task.start], &task.routes);
                self.start = Some(task.start);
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
