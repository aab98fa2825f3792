//! Methods: a puzzle solved in stages.

mod bandaged;
mod file;
mod groups;
mod judge;
mod known;
mod rotations;
mod solve;
mod stage;

use std::fmt;

use cubarium_files::{BuiltIn, built_ins};
use cubarium_twist::{Job, Metric, Puzzle};

pub use self::file::MethodFile;
pub use self::judge::{Case, StageVerdict, Verdict};
pub use self::solve::{Leg, MethodSolver};
use self::stage::Stage;
use crate::MethodError;

/// Some well-known methods, for the built-in puzzles of `cubarium-twist-formats`.
pub const BUILT_INS: &[BuiltIn] =
    built_ins![".toml": "floppy-two-step", "slim-tower-three-step", "thistlethwaite"];

/// A method, checked against its puzzle, with the cases and the goal of each stage worked out.
pub struct Method<'a> {
    puzzle: &'a Puzzle,
    metric: Metric,
    gods_number: Option<usize>,
    stages: Vec<Stage>,
    finishes: bool,
}

impl<'a> Method<'a> {
    /// Works out the stages. For a bandaged puzzle that takes a search of all its positions.
    pub fn new(file: &MethodFile, puzzle: &'a Puzzle, job: &Job) -> Result<Self, MethodError> {
        let (metric, recipes) = file.recipes(puzzle)?;
        let (stages, finishes) = match puzzle.rules.is_empty() {
            true => groups::stages(puzzle, recipes)?,
            false => bandaged::stages(puzzle, recipes, job)?,
        };
        Ok(Self { puzzle, metric, gods_number: file.gods_number(), stages, finishes })
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// Whether the last stage leaves the puzzle solved.
    pub fn finishes(&self) -> bool {
        self.finishes
    }
}

impl fmt::Debug for Method<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Method")
            .field("puzzle", &self.puzzle.name)
            .field("stages", &self.stages.len())
            .finish_non_exhaustive()
    }
}
