//! Methods: a puzzle solved in stages.

mod bandaged;
mod blocked_step;
mod file;
mod groups;
mod judge;
mod known;
mod neutral;
mod reference;
mod rotations;
mod sided_step;
mod sides;
mod solve;
mod stage;
mod stage_solver;
mod step;
mod step_search;
mod step_terms;
mod training;

use std::fmt;
use std::sync::Arc;

use cubarium_files::{BuiltIn, built_ins};
use cubarium_twist::{Job, Metric, Options, Puzzle, Study};

pub use self::file::MethodFile;
pub use self::judge::{Case, Neutral, StageVerdict, Verdict};
pub use self::solve::{Attempt, MethodSolver, Shortfall, StageSolution};
use self::stage::{Stage, StageDefinition};
pub use self::step::StepSolver;
pub use self::step_terms::{Niss, StepOptions, StepSolution};
pub use self::training::{Drill, Trainer};
use crate::MethodError;

/// Some well-known methods, for the built-in puzzles of `cubarium-twist-formats`.
pub const BUILT_INS: &[BuiltIn] =
    built_ins![".toml": "floppy-two-step", "slim-tower-three-step", "thistlethwaite"];

/// Well-known [steps](StepSolver) of the 3×3×3.
pub const STEPS: &[BuiltIn] = built_ins![".toml":
    "cross", "xcross", "pair", "oll", "pll", "last-layer", "eoline", "first-block", "2x2x2", "2x2x3",
    "eo", "dr", "dr-eo", "htr", "dr-finish",
];

/// A method, checked against its puzzle, with the cases and the goal of each stage worked out.
#[derive(Clone)]
pub struct Method {
    /// The whole puzzle, in the method's metric.
    whole: Arc<Study>,
    file: Arc<MethodFile>,
    stages: Arc<[Stage]>,
    finishes: bool,
    /// As the puzzle tells, which takes it a while.
    holds_a_piece: bool,
}

impl Method {
    /// Works out the stages. For a bandaged puzzle that takes a search of all its positions.
    pub fn new(file: &MethodFile, puzzle: &Puzzle, job: &Job) -> Result<Self, MethodError> {
        let (metric, definitions) = file.definitions(puzzle, None)?;
        Self::of_stages(file, puzzle, metric, definitions, job)
    }

    fn of_stages(
        file: &MethodFile,
        puzzle: &Puzzle,
        metric: Metric,
        definitions: Vec<StageDefinition>,
        job: &Job,
    ) -> Result<Self, MethodError> {
        let (stages, finishes) = match puzzle.rules.is_empty() {
            true => groups::stages(puzzle, definitions)?,
            false => bandaged::stages(puzzle, definitions, job)?,
        };
        let mut options = Options::default();
        options.metric = metric;
        let whole = Arc::new(Study::new(puzzle, &options, job)?);
        Ok(Self {
            whole,
            file: file.clone().into(),
            stages: stages.into(),
            finishes,
            holds_a_piece: puzzle.holds_a_piece(),
        })
    }

    /// The last stage, and those before it.
    fn split(&self) -> (&Stage, &[Stage]) {
        let (before, last) = self.stages.split_at(self.stages.len() - 1);
        (&last[0], before)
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
