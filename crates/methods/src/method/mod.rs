//! Methods: a puzzle solved in stages.

mod bandaged;
mod file;
mod groups;
mod judge;
mod known;
mod reference;
mod rotations;
mod solve;
mod stage;
mod stage_solver;

use std::fmt;
use std::sync::Arc;

use cubarium_files::{BuiltIn, built_ins};
use cubarium_twist::{Job, Metric, Options, Puzzle, Study};

pub use self::file::MethodFile;
pub use self::judge::{Case, StageVerdict, Verdict};
pub use self::solve::{Attempt, MethodSolver, Shortfall, StageSolution};
use self::stage::Stage;
use crate::MethodError;

/// Some well-known methods, for the built-in puzzles of `cubarium-twist-formats`.
pub const BUILT_INS: &[BuiltIn] =
    built_ins![".toml": "floppy-two-step", "slim-tower-three-step", "thistlethwaite"];

/// A method, checked against its puzzle, with the cases and the goal of each stage worked out.
#[derive(Clone)]
pub struct Method {
    /// The whole puzzle, in the method's metric.
    whole: Arc<Study>,
    gods_number: Option<usize>,
    stages: Arc<[Stage]>,
    finishes: bool,
}

impl Method {
    /// Works out the stages. For a bandaged puzzle that takes a search of all its positions.
    pub fn new(file: &MethodFile, puzzle: &Puzzle, job: &Job) -> Result<Self, MethodError> {
        let (metric, definitions) = file.definitions(puzzle)?;
        let (stages, finishes) = match puzzle.rules.is_empty() {
            true => groups::stages(puzzle, definitions)?,
            false => bandaged::stages(puzzle, definitions, job)?,
        };
        let mut options = Options::default();
        options.metric = metric;
        let whole = Arc::new(Study::new(puzzle, &options, job)?);
        Ok(Self { whole, gods_number: file.gods_number(), stages: stages.into(), finishes })
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        self.whole.metric()
    }

    /// Whether the last stage leaves the puzzle solved.
    pub fn finishes(&self) -> bool {
        self.finishes
    }
}

impl fmt::Debug for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Method")
            .field("puzzle", &self.whole.puzzle().name)
            .field("stages", &self.stages.len())
            .finish_non_exhaustive()
    }
}
