//! What is asked of a step, and what it answers.

use std::str::FromStr;

use cubarium_twist::{Metric, Skeleton};

/// What may differ from a step's file. The default is as it is written, on every side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepOptions {
    /// What counts as one move.
    pub metric: Option<Metric>,
    /// The moves to use on every side, as the owner holds the puzzle, such as `R,U,F`.
    pub moves: Option<String>,
    /// The sides to try, between commas, such as `U,D`. Part of a name stands for all that have it.
    pub sides: Option<String>,
}

/// One way to do a step. It has been applied and checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepSolution {
    /// The moves, each of which counts as one.
    pub moves: Skeleton,
    /// The side, if the step has such and they differ.
    pub side: Option<String>,
    /// Whether the stages before the step were done on no side, so that these moves do them too.
    pub from_scratch: bool,
}

/// Where the moves of a solution may be: NISS is the normal–inverse scramble switch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Niss {
    /// After the scramble.
    #[default]
    Normal,
    /// After its inverse.
    Inverse,
    /// All after the one, or all after the other.
    Either,
    /// Also some after each.
    Both,
}

impl FromStr for Niss {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_lowercase().as_str() {
            "normal" => Ok(Self::Normal),
            "inverse" => Ok(Self::Inverse),
            "either" => Ok(Self::Either),
            "both" => Ok(Self::Both),
            _ => Err("expected normal, inverse, either or both"),
        }
    }
}
