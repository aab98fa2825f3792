//! Predicting a count and its time, in about a second.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use cubarium_job::{Observer, Progress, Stopwatch};

use crate::{Count, Engine, Interval, Job, PackError, Packer};

/// How long the real count is tried, and how long its speed is measured if it was still sweeping.
const TRIAL: Duration = Duration::from_millis(400);
/// The speed of a trial is itself uncertain, by about a third.
const SPEED_MARGIN: f64 = 1.3;
/// The probes visit this many nodes times cells of all placements, which is about half a second.
const PROBING_WORK: u64 = 30_000_000_000;
/// The bit-sliced engine visits this many nodes in the time that the sparse one visits one.
const SPARSE_SLOWDOWN: u64 = 16;
/// What a node of a probe costs however small the problem is, in uses of items.
const NODE_OVERHEAD: u64 = 5000;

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
        /// The seconds that it would take on the job's threads, at the speed of a short trial. If the
        /// job has no clock, the mean is 0, and the range has no end.
        seconds: Interval,
        /// Whether the count was still merging equal regions when the trial ended. If that goes on
        /// well, it takes far less time than backtracking.
        may_merge: bool,
    },
}

/// Stops a search after [`TRIAL`], and notes how fast it went. Without a clock it stops it at once.
struct Trial {
    outer: Job,
    watch: Stopwatch,
    /// The time and the work at the first and at the latest report of nodes.
    readings: Mutex<Vec<(Duration, u64)>>,
}

impl Trial {
    fn start(outer: &Job) -> (Arc<Self>, Job) {
        let trial = Arc::new(Self {
            outer: outer.clone(),
            watch: outer.stopwatch(),
            readings: Mutex::default(),
        });
        (Arc::clone(&trial), outer.clone().with_observer(trial))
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

impl Observer for Trial {
    fn progress(&self, progress: Progress<'_>) {
        if progress.work > 0
            && let Some(elapsed) = self.watch.elapsed()
        {
            let mut readings = self.readings.lock().unwrap_or_else(PoisonError::into_inner);
            readings.truncate(1);
            readings.push((elapsed, progress.work));
        }
    }

    fn is_cancelled(&self) -> bool {
        self.outer.check().is_err() || self.watch.elapsed().is_none_or(|elapsed| elapsed > TRIAL)
    }
}

impl Packer<'_> {
    /// Estimates the count from a fixed seed, and its time from a short trial.
    pub fn estimate(&self) -> Result<Forecast, PackError> {
        let (trial, timed) = Trial::start(&self.job);
        // Without a stock there is nothing to search or to probe.
        let job = if self.stock.is_ok() { &timed } else { &self.job };
        let stock = match (self.count_in(job), &self.stock) {
            (Err(PackError::Cancelled(_)), Ok(stock)) => stock,
            (count, _) => {
                return Ok(Forecast::Counted(count?, trial.watch.elapsed().unwrap_or_default()));
            }
        };
        let prepared = self.prepare(stock, &self.job)?;
        let search = self.search(&prepared);
        let engine = search.backtracker();
        let effort = PROBING_WORK
            / (self.board.uses() as u64 + NODE_OVERHEAD)
            / if engine == Engine::Sparse { SPARSE_SLOWDOWN } else { 1 };
        let watch = self.job.stopwatch();
        let estimate = search.estimate(effort, &self.job)?;
        let probing_speed = watch.elapsed().map(|time| time.as_secs_f64() / effort as f64);

        let first_trial = trial.seconds_per_node();
        let seconds_per_node = first_trial.or_else(|| {
            let (trial, timed) = Trial::start(&self.job);
            let _ = search.with_engine(engine).count(&timed);
            trial.seconds_per_node().or(probing_speed)
        });
        self.job.check()?;
        let mut seconds = estimate.nodes.scaled(seconds_per_node.unwrap_or(0.0));
        seconds.low /= SPEED_MARGIN;
        seconds.high *= SPEED_MARGIN;
        if seconds_per_node.is_none() {
            seconds = plausible(Interval::default());
        }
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
