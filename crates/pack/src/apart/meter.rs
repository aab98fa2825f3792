//! The progress of a survey.
//!
//! The search for assemblies runs ahead of their testing, which is often most of the work. So its
//! own measure is scaled by the share of what it has found that has been tested.

use std::sync::{Mutex, MutexGuard, PoisonError};

use cubarium_job::{Job, Observer, Progress};

/// Stands between the search and the job's own observer.
pub(super) struct SurveyMeter {
    job: Job,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The search's latest report.
    activity: String,
    searched: Option<f64>,
    solutions: u64,
    nodes: u64,
    /// This run's assemblies.
    found: u64,
    tested: u64,
    /// The largest share that has been reported as done.
    fraction: f64,
}

impl SurveyMeter {
    pub(super) fn new(job: &Job) -> Self {
        let state = State { activity: "searching".to_owned(), ..State::default() };
        Self { job: job.clone(), state: Mutex::new(state) }
    }

    pub(super) fn note_found(&self) {
        self.state().found += 1;
    }

    /// Notes that the search is over, and has left so many assemblies to test.
    pub(super) fn end_search(&self, pending: usize) {
        let mut state = self.state();
        state.searched = Some(1.0);
        state.found = state.tested + pending as u64;
    }

    pub(super) fn note_tested(&self, assemblies: usize) {
        let mut state = self.state();
        state.tested += assemblies as u64;
        self.report(&mut state);
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The lock is held, so that the threads' reports arrive in order.
    fn report(&self, state: &mut State) {
        let tested =
            if state.tested < state.found { state.tested as f64 / state.found as f64 } else { 1.0 };
        let fraction = state.searched.map(|searched| state.fraction.max(searched * tested));
        state.fraction = fraction.unwrap_or(state.fraction);
        let progress = Progress::new(&state.activity, fraction, state.solutions);
        // The search and the tests each ask for themselves whether they are cancelled.
        _ = self.job.report(progress.with_work(state.nodes));
    }
}

impl Observer for SurveyMeter {
    fn progress(&self, progress: Progress<'_>) {
        let mut state = self.state();
        progress.activity.clone_into(&mut state.activity);
        state.searched = progress.fraction;
        state.solutions = progress.found;
        state.nodes = progress.work;
        self.report(&mut state);
    }

    fn is_cancelled(&self) -> bool {
        self.job.check().is_err()
    }
}
