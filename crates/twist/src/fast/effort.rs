//! How much time is spent on a shorter solution.

use std::str::FromStr;

/// The ways through the first of two stages that are tried.
const TRIES: f64 = 600.0;
/// A beam's width times the puzzle's slots, and its greatest width.
const SLOTS: f64 = 2e6;
const WIDEST: f64 = 40_000.0;

/// The work that a [`FastSolver`](super::FastSolver) does for a solution, in times the usual.
/// It parses from a number from 0.01 to 100.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort(f64);

/// A text or number is no [`Effort`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a number from 0.01 to 100")]
pub struct ParseEffortError;

impl Effort {
    /// Enough for a scramble, which need not be very short.
    pub const LIGHT: Self = Self(0.1);

    pub(super) fn tries(self) -> usize {
        (TRIES * self.0) as usize
    }

    /// The width of a beam on a puzzle with so many slots.
    pub(super) fn width(self, slots: usize) -> usize {
        ((SLOTS / slots as f64).min(WIDEST) * self.0) as usize
    }
}

impl Default for Effort {
    fn default() -> Self {
        Self(1.0)
    }
}

impl TryFrom<f64> for Effort {
    type Error = ParseEffortError;

    fn try_from(times: f64) -> Result<Self, ParseEffortError> {
        (0.01..=100.0).contains(&times).then_some(Self(times)).ok_or(ParseEffortError)
    }
}

impl FromStr for Effort {
    type Err = ParseEffortError;

    fn from_str(text: &str) -> Result<Self, ParseEffortError> {
        text.trim().parse::<f64>().map_err(|_| ParseEffortError)?.try_into()
    }
}
