//! Predicting a count and its time, in about a second.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use cubarium_job::{Observer, Progress};

use crate::{Count, Engine, Interval, Job, PackError, Packer};

/// How long the real count is tried, and how long its speed is measured if it was still sweeping.
const TRIAL: Duration = Duration::from_millis(400);
/// The probes visit this many nodes times cells of all placements, which is about half a second.
const PROBING_WORK: u64 = 30_000_000_000;
/// The bit-sliced engine visits this many nodes in the time that the sparse one visits one.
const SPARSE_SLOWDOWN: u64 = 16;

/// What a count would find, and how long it would take.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Forecast {
    /// The count was so quick that it was simply done.
    Counted(Count, Duration),
    /// Random probes suggest these numbers.
    #[non_exhaustive]
    Estimated {
        /// The solutions, if few of them are symmetric. If no probe met one, nothing is known of
        /// their number: the mean is 0, and the range has no end.
        solutions: Interval,
        /// The raw count.
        raw: Interval,
        /// The nodes of a backtracking search.
        nodes: Interval,
        /// The seconds that it would take on the job's threads, at the speed of a short trial.
        seconds: Interval,
        /// Whether the count was still merging equal regions when the trial ended. If that goes on
        /// well, it takes far less time than backtracking.
        may_merge: bool,
    },
}

/// Stops a search after [`TRIAL`], and notes how fast it went.
struct Stopwatch {
    outer: Job,
    began: Instant,
    /// The time and the work at the first and at the latest report of nodes.
    readings: Mutex<Vec<(Instant, u64)>>,
}

impl Stopwatch {
    fn start(outer: &Job) -> (Arc<Self>, Job) {
        let watch = Arc::new(Self {
            outer: outer.clone(),
            began: Instant::now(),
            readings: Mutex::default(),
        });
        (Arc::clone(&watch), outer.clone().with_observer(watch))
    }

    fn seconds_per_node(&self) -> Option<f64> {
        match self.readings.lock().unwrap_or_else(PoisonError::into_inner)[..] {
            [(early, first), (late, last)] if last > first => {
                Some((late - early).as_secs_f64() / (last - first) as f64)
            }
            _ => None,
        }
    }
}

impl Observer for Stopwatch {
    fn progress(&self, progress: Progress<'_>) {
        if progress.work > 0 {
            let mut readings = self.readings.lock().unwrap_or_else(PoisonError::into_inner);
            readings.truncate(1);
            readings.push((Instant::now(), progress.work));
        }
    }

    fn is_cancelled(&self) -> bool {
        self.outer.check().is_err() || self.began.elapsed() > TRIAL
    }
}

impl Packer<'_> {
    /// Estimates the count from a fixed seed, and its time from a short trial.
    pub fn estimate(&self) -> Result<Forecast, PackError> {
        let (watch, trial) = Stopwatch::start(&self.job);
        let stock = match (self.count_in(&trial), &self.stock) {
            (Err(PackError::Cancelled(_)), Ok(stock)) => stock,
            (count, _) => return Ok(Forecast::Counted(count?, watch.began.elapsed())),
        };
        let prepared = self.prepare(stock, &self.job)?;
        let search = self.search(&prepared);
        let engine = search.backtracker();
        let effort = PROBING_WORK
            / (self.board.uses() as u64 + 5000)
            / if engine == Engine::Sparse { SPARSE_SLOWDOWN } else { 1 };
        let began = Instant::now();
        let estimate = search.estimate(effort, &self.job)?;
        let probing_speed = began.elapsed().as_secs_f64() / effort as f64;

        let first_trial = watch.seconds_per_node();
        let seconds_per_node = first_trial.unwrap_or_else(|| {
            let (watch, trial) = Stopwatch::start(&self.job);
            let _ = search.with_engine(engine).count(&trial);
            watch.seconds_per_node().unwrap_or(probing_speed)
        });
        self.job.check()?;
        // The speed of a trial is itself uncertain, by about a third.
        let mut seconds = estimate.nodes.scaled(seconds_per_node);
        (seconds.low, seconds.high) = (seconds.low / 1.3, seconds.high * 1.3);
        let solutions = plausible(estimate.solutions.scaled(1.0 / self.group(stock).len() as f64));
        let may_merge = first_trial.is_none() && engine != Engine::Sparse;
        Ok(Forecast::Estimated {
            solutions,
            raw: plausible(estimate.solutions),
            nodes: estimate.nodes,
            seconds,
            may_merge,
        })
    }
}

/// Probes that met no solution give no bound on their number, and a probe that met one proves it.
fn plausible(mut count: Interval) -> Interval {
    if count.mean == 0.0 {
        count.high = f64::INFINITY;
    } else {
        [count.low, count.mean, count.high] =
            [count.low, count.mean, count.high].map(|number| number.max(1.0));
    }
    count
}
