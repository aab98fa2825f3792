//! One stage of a method.

use cubarium_files::FileError;
use cubarium_state::Numbering;
use cubarium_twist::{
    Distance, Job, Mask, Options, Position, Puzzle, Rotation, Solution, Solver, Step, Study,
    Transformation,
};

use super::known::{KnownAlgorithm, Repertoire};
use super::rotations::{free_rotations, turned_back};
use crate::{MethodError, limits};

/// A stage as its file gives it.
pub(super) struct StageDefinition {
    pub(super) name: String,
    /// An error that points at it.
    pub(super) place: FileError,
    /// Shows what this stage puts right.
    pub(super) mask: Mask,
    pub(super) subgroup: Option<Vec<Transformation>>,
    pub(super) shape: Option<String>,
    /// The metric and the moves.
    pub(super) options: Options,
    pub(super) steps: Vec<Step>,
    pub(super) algorithms: Option<Vec<KnownAlgorithm>>,
}

impl StageDefinition {
    /// What each of its moves and algorithms does.
    pub(super) fn effects(&self, puzzle: &Puzzle) -> Vec<Transformation> {
        let whole = |steps: &[Step]| {
            steps
                .iter()
                .fold(puzzle.identity().clone(), |all, step| all.then(step.action().effect()))
        };
        let algorithms = self.algorithms.iter().flatten().map(|known| known.moves.steps());
        self.steps.chunks(1).chain(algorithms).map(whole).collect()
    }
}

/// The positions that a stage can start from, as they look to it.
pub(super) enum Starts {
    /// All that the `generators` make of the first goal. There are as many for each case as there are
    /// goals.
    Group {
        generators: Vec<Transformation>,
        /// The slot of the [piece that they hold](super::reference), if any.
        reference: Option<usize>,
        /// What makes them in every way up that leaves the stages before as they are.
        every_way_up: Vec<Transformation>,
    },
    /// One for each case.
    Listed(Vec<Position>),
}

pub(super) struct Stage {
    pub(super) definition: StageDefinition,
    /// It shows all that matters to the stage.
    pub(super) study: Study,
    pub(super) starts: Starts,
}

impl Stage {
    pub(super) fn new(
        puzzle: &Puzzle,
        mut definition: StageDefinition,
        mask: Mask,
        goals: &[Position],
        starts: Starts,
        before: Option<&Self>,
    ) -> Result<Self, MethodError> {
        let ways = |known: KnownAlgorithm| {
            turned_back(puzzle, &known.moves, before)
                .into_iter()
                .map(move |moves| KnownAlgorithm { moves, ..known })
        };
        definition.algorithms =
            definition.algorithms.map(|all| all.into_iter().flat_map(ways).collect());
        Ok(Self {
            study: Study::of_stage(puzzle, &definition.options, mask, goals)?,
            definition,
            starts,
        })
    }

    /// Whether a position of the puzzle meets its goal just as it lies.
    pub(super) fn is_upright_goal(&self, position: &Position) -> bool {
        self.rotation_to_goal(position).is_some_and(|rotation| rotation.moves().is_empty())
    }

    /// The shortest rotation after which a position of the puzzle is one of its goals as they were given.
    fn rotation_to_goal(&self, position: &Position) -> Option<&Rotation> {
        let look = self.study.masked(position).ok()?;
        self.study.rotations_to_goal(&look).min_by_key(|rotation| rotation.moves().len())
    }

    /// How to hold a position for the stage's own moves and algorithms, where that matters.
    pub(super) fn grip<'s>(
        &'s self,
        position: &Position,
        before: Option<&'s Self>,
    ) -> Option<&'s Rotation> {
        let puzzle = self.study.puzzle();
        if self.definition.algorithms.is_none() && self.study.free_rotations().len() > 1 {
            return None;
        }
        match self.starts {
            Starts::Group { reference: Some(slot), .. } => free_rotations(puzzle)
                .iter()
                .find(|way| way.piece(position, slot) == puzzle.solved[slot]),
            _ => before?.rotation_to_goal(position),
        }
    }

    /// The number of starts for each case.
    pub(super) fn starts_each(&self) -> u64 {
        match self.starts {
            Starts::Group { .. } => self.study.goals().len() as u64,
            Starts::Listed(_) => 1,
        }
    }

    /// Every start, with their number.
    pub(super) fn all_starts(
        &self,
    ) -> Result<(u64, Box<dyn Iterator<Item = Position> + '_>), MethodError> {
        match &self.starts {
            Starts::Listed(all) => Ok((all.len() as u64, Box::new(all.iter().cloned()))),
            Starts::Group { generators, .. } => {
                let too_many = || MethodError::TooManyCases {
                    what: format!("stage `{}`", self.definition.name),
                    limit: limits::STAGE_CASES,
                };
                let numbering = Numbering::new(self.study.solved(), generators).ok();
                let all = numbering
                    .filter(|all| all.size() <= limits::STAGE_CASES)
                    .ok_or_else(too_many)?;
                Ok((all.size(), Box::new((0..all.size()).filter_map(move |rank| all.unrank(rank)))))
            }
        }
    }

    pub(super) fn solver(&self, job: &Job) -> Result<StageSolver, MethodError> {
        Ok(match &self.definition.algorithms {
            Some(algorithms) => {
                StageSolver::KnownAlgorithm(Box::new(Repertoire::new(self, algorithms, job)?))
            }
            None => StageSolver::Free(self.study.solver(job)?),
        })
    }
}

pub(super) enum StageSolver {
    Free(Solver),
    KnownAlgorithm(Box<Repertoire>),
}

impl StageSolver {
    /// The shortest way that the stage allows from a masked position, and its length.
    pub(super) fn solve(
        &mut self,
        start: &Position,
        job: &Job,
    ) -> Result<Option<(Solution, usize)>, MethodError> {
        Ok(match self {
            Self::KnownAlgorithm(repertoire) => repertoire.solve(start),
            Self::Free(solver) => {
                solver.solve(start, None, job)?.map(|moves| (moves.clone(), moves.len()))
            }
        })
    }

    /// Just that length.
    pub(super) fn length(
        &mut self,
        start: &Position,
        job: &Job,
    ) -> Result<Option<usize>, MethodError> {
        if let Self::Free(solver) = self
            && let Distance::Exactly(length) = solver.distance(start)
        {
            return Ok(Some(length));
        }
        Ok(self.solve(start, job)?.map(|(_, length)| length))
    }
}
