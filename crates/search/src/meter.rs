//! Running one task while keeping an honest measure of the whole search's progress.

use std::sync::{Mutex, PoisonError};

use cubarium_job::Progress;

use crate::tasks::{Task, Tasks};
use crate::walker::{Findings, Walker};
use crate::{Cancelled, Job, Search, Stats};

/// The nodes between two reports from one thread.
const REPORT_EVERY: u64 = 1 << 15;
/// Once this share of the tasks is done, their real size weighs as much as the probes' guess.
const TRUSTED_SHARE: f64 = 0.02;

#[derive(Default)]
struct Totals {
    nodes: u64,
    solutions: u64,
    finished_nodes: f64,
    finished_share: f64,
}

pub(crate) struct Meter<'a> {
    search: &'a Search<'a>,
    tasks: &'a Tasks,
    job: &'a Job,
    totals: Mutex<Totals>,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(search: &'a Search<'a>, tasks: &'a Tasks, job: &'a Job) -> Self {
        Self { search, tasks, job, totals: Mutex::default() }
    }

    /// Walks a task, calling `go_on` after every step until it says no.
    pub(crate) fn run(
        &self,
        walker: &mut dyn Walker,
        task: &Task,
        findings: &mut Findings,
        mut go_on: impl FnMut(&mut Findings) -> bool,
    ) -> Result<(), Cancelled> {
        walker.begin(&self.search.starts[task.start], &task.routes);
        let mut reported = (0, 0);
        while walker.advance(findings) & go_on(findings) {
            self.job.check()?;
            if findings.nodes - reported.0 >= REPORT_EVERY {
                self.report(findings, &mut reported, None)?;
            }
        }
        self.report(findings, &mut reported, Some(task))
    }

    fn report(
        &self,
        findings: &Findings,
        reported: &mut (u64, u64),
        finished: Option<&Task>,
    ) -> Result<(), Cancelled> {
        let mut totals = self.totals.lock().unwrap_or_else(PoisonError::into_inner);
        totals.nodes += findings.nodes - reported.0;
        totals.solutions += findings.solutions - reported.1;
        *reported = (findings.nodes, findings.solutions);
        if let Some(task) = finished {
            totals.finished_nodes += findings.nodes as f64;
            totals.finished_share += task.share;
        }
        let fraction = self.tasks.estimated_nodes.map(|estimated| {
            let whole = (totals.finished_nodes + TRUSTED_SHARE * estimated)
                / (totals.finished_share + TRUSTED_SHARE);
            let expected = totals.finished_nodes + whole * (1.0 - totals.finished_share);
            totals.nodes as f64 / expected.max(totals.nodes as f64 + 1.0)
        });
        let activity =
            if fraction.is_some() { "searching" } else { "searching, with no end in sight" };
        let progress = Progress::new(activity, fraction, totals.solutions).with_work(totals.nodes);
        drop(totals);
        self.job.report(progress)
    }

    pub(crate) fn finish(self) -> Stats {
        self.tasks.stats(self.totals.into_inner().unwrap_or_else(PoisonError::into_inner).nodes)
    }
}
