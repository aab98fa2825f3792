//! Measuring time, where there is a clock to measure it by.

use std::time::Duration;

/// Tells the time since some fixed moment. It must never go back.
pub type Clock = fn() -> Duration;

/// The time since [`Job::stopwatch`](crate::Job::stopwatch) was called.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Option<(Clock, Duration)>);

impl Stopwatch {
    pub(crate) fn start(clock: Option<Clock>) -> Self {
        Self(clock.map(|clock| (clock, clock())))
    }

    /// The time so far, or `None` if the job has no clock.
    pub fn elapsed(&self) -> Option<Duration> {
        self.0.map(|(clock, began)| clock().saturating_sub(began))
    }

    /// Whether more than `time` is known to have passed.
    pub fn is_past(&self, time: Duration) -> bool {
        self.elapsed().is_some_and(|elapsed| elapsed > time)
    }
}
