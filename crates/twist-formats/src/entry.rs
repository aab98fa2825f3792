//! One scramble of a file, and the settings that the file gives it.

use cubarium_twist::{Ignore, Metric, Position};

/// One scramble of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScrambleEntry<'a> {
    /// Its name or, if it has none, its moves.
    pub label: &'a str,
    /// What it makes of the solved puzzle.
    pub position: Position,
    /// Whether that was drawn at random, for ksolve's `RandomScramble`.
    pub is_random: bool,
    /// The pieces and twists that it leaves open with `?`, so that they need not be solved.
    pub open: Ignore,
    /// What the file has asked for up to here.
    pub settings: ScrambleSettings,
}

impl<'a> ScrambleEntry<'a> {
    pub(crate) fn new(label: &'a str, position: Position) -> Self {
        Self {
            label,
            position,
            is_random: false,
            open: Default::default(),
            settings: Default::default(),
        }
    }
}

/// The settings of ksolve's files of scrambles. Each lasts until it is given again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScrambleSettings {
    /// From `QTM` or `HTM`.
    pub metric: Option<Metric>,
    /// From `Slack`: solutions may be this much longer than the shortest.
    pub slack: Option<usize>,
    /// From `MaxDepth`: the most moves.
    pub max_depth: Option<usize>,
}
