//! Progress reports and cancelling.

use std::error::Error;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

/// Hears of a search's progress, from any of its threads, and may cancel it.
pub trait Observer: Send + Sync {
    /// Called often, up to thousands of times a second, so it should be cheap.
    fn progress(&self, _progress: Progress<'_>) {}

    /// Whether the search should stop. Once true, it must stay true.
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// A flag that cancels the search once it is set.
impl Observer for AtomicBool {
    fn is_cancelled(&self) -> bool {
        self.load(Ordering::Relaxed)
    }
}

/// How far one activity of a search has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// What is being done, such as "counting".
    pub activity: &'a str,
    /// The estimated share of the activity's work that is done, from 0 to 1, if it can be known.
    pub fraction: Option<f64>,
    /// The number of things found so far.
    pub found: u64,
    /// The steps taken so far, such as nodes, or 0 if they are not counted.
    pub work: u64,
}

impl<'a> Progress<'a> {
    /// A report on `activity`.
    pub fn new(activity: &'a str, fraction: Option<f64>, found: u64) -> Self {
        Self { activity, fraction: fraction.map(|share| share.clamp(0.0, 1.0)), found, work: 0 }
    }

    /// Adds the number of steps taken.
    #[must_use]
    pub fn with_work(self, work: u64) -> Self {
        Self { work, ..self }
    }
}

/// The observer stopped the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

impl fmt::Display for Cancelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl Error for Cancelled {}
