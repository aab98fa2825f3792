//! Running one leg while keeping an honest measure of the whole search's progress.

use std::ops::AddAssign;
use std::sync::{Mutex, PoisonError};

use cubarium_job::Progress;

use crate::tasks::{Task, Tasks};
use crate::walker::{Findings, Walker};
use crate::{Cancelled, Engine, Job, Search};

/// The nodes between two reports from one thread.
const REPORT_EVERY: u64 = 1 << 15;
/// The same where a node can take a thousand times as long.
const REPORT_EVERY_LOOKING_AHEAD: u64 = 1 << 7;
/// Once this share of the tasks is done, their real size weighs as much as the probes' guess.
const TRUSTED_SHARE: f64 = 0.02;

/// The sums over some finished legs.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "bookmarks", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Finished {
    pub(crate) nodes: u64,
    pub(crate) solutions: u64,
    /// Their estimated share of the whole search.
    share: f64,
}

impl AddAssign for Finished {
    fn add_assign(&mut self, other: Self) {
        self.nodes = self.nodes.saturating_add(other.nodes);
        self.solutions = self.solutions.saturating_add(other.solutions);
        self.share += other.share;
    }
}

struct Totals {
    finished: Finished,
    /// The same with the legs that are under way.
    reported: Finished,
    /// The largest share that has been reported as done.
    fraction: f64,
}

pub(crate) struct ProgressMeter<'a> {
    search: &'a Search<'a>,
    /// The number of equal parts of the search, of which this is one, and its estimated nodes.
    parts: f64,
    estimated_nodes: Option<f64>,
    job: &'a Job,
    totals: Mutex<Totals>,
}

impl<'a> ProgressMeter<'a> {
    /// A meter for one of so many `parts` of the tasks, of which some legs are `finished`.
    pub(crate) fn new(
        search: &'a Search<'a>,
        tasks: &Tasks,
        parts: usize,
        finished: Finished,
        job: &'a Job,
    ) -> Self {
        let parts = parts as f64;
        let estimated_nodes = tasks.split.estimated_nodes.map(|nodes| nodes / parts);
        let totals = Mutex::new(Totals { finished, reported: finished, fraction: 0.0 });
        Self { search, parts, estimated_nodes, job, totals }
    }

    /// Walks a leg, calling `go_on` after every step until it says no.
    pub(crate) fn run(
        &self,
        walker: &mut dyn Walker,
        leg: &Task,
        findings: &mut Findings,
        mut go_on: impl FnMut(&mut Findings) -> bool,
    ) -> Result<Finished, Cancelled> {
        let looks_ahead = self.search.backtracker() == Engine::LookAhead;
        let every = if looks_ahead { REPORT_EVERY_LOOKING_AHEAD } else { REPORT_EVERY };
        let mut reported = Finished::default();
        findings.nodes += leg.nodes_above;
        if !leg.routes.is_empty() {
            walker.begin(&self.search.starts[leg.start], &leg.routes);
            while walker.advance(findings) & go_on(findings) {
                self.job.check()?;
                if findings.nodes - reported.nodes >= every {
                    self.report(findings, &mut reported, None)?;
                }
            }
        }
        let work =
            Finished { nodes: findings.nodes, solutions: findings.solutions, share: leg.share };
        self.report(findings, &mut reported, Some(work)).map(|()| work)
    }

    fn report(
        &self,
        findings: &Findings,
        reported: &mut Finished,
        finished: Option<Finished>,
    ) -> Result<(), Cancelled> {
        let mut totals = self.totals.lock().unwrap_or_else(PoisonError::into_inner);
        let news = Finished {
            nodes: findings.nodes - reported.nodes,
            solutions: findings.solutions - reported.solutions,
            share: 0.0,
        };
        *reported += news;
        totals.reported += news;
        totals.finished += finished.unwrap_or_default();
        let Finished { nodes, solutions, .. } = totals.reported;
        let done = totals.finished.nodes as f64;
        let share = totals.finished.share * self.parts;
        let fraction = self.estimated_nodes.map(|estimated| {
            let whole = (done + TRUSTED_SHARE * estimated) / (share + TRUSTED_SHARE);
            let fraction = nodes as f64 / (done + whole * (1.0 - share)).max(nodes as f64 + 1.0);
            // When the estimate grows, the report waits for the work to catch up.
            totals.fraction = totals.fraction.max(fraction);
            totals.fraction
        });
        let activity =
            if fraction.is_some() { "searching" } else { "searching, with no end in sight" };
        // The lock is still held, so that the threads' reports arrive in order.
        self.job.report(Progress::new(activity, fraction, solutions).with_work(nodes))
    }

    /// The nodes so far, in legs that are finished or not.
    pub(crate) fn nodes(&self) -> u64 {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner).reported.nodes
    }
}
