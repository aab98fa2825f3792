//! What counts as one move.

use std::fmt;
use std::str::FromStr;

/// What counts as one move. It parses from `htm`, `qtm`, `stm` or `clockwise`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Every power of a move.
    #[default]
    HalfTurn,
    /// A move and its inverse.
    QuarterTurn,
    /// Every power of a turn of one layer, inner or outer.
    SliceTurn,
    /// A move, and not its inverse.
    Clockwise,
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::HalfTurn => "half-turn",
            Self::QuarterTurn => "quarter-turn",
            Self::SliceTurn => "slice-turn",
            Self::Clockwise => "clockwise-only",
        })
    }
}

impl FromStr for Metric {
    type Err = ParseMetricError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().to_lowercase().as_str() {
            "htm" | "ftm" | "half-turn" => Ok(Self::HalfTurn),
            "qtm" | "quarter-turn" => Ok(Self::QuarterTurn),
            "stm" | "slice-turn" => Ok(Self::SliceTurn),
            "cw" | "clockwise" | "clockwise-only" => Ok(Self::Clockwise),
            _ => Err(ParseMetricError),
        }
    }
}

/// The text names no metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected htm, qtm, stm or clockwise")]
#[non_exhaustive]
pub struct ParseMetricError;
