//! One stage of a method.

use cubarium_files::FileError;
use cubarium_state::Numbering;
use cubarium_twist::{
    Mask, Options, Position, Puzzle, Rotation, Solution, Step, Study, Transformation,
};

use super::rotations::free_rotations;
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
        /// What is left to do after the stage.
        kept: Vec<Transformation>,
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

    /// Whether a position of the puzzle meets its goal.
    pub(super) fn is_done(&self, position: &Position) -> bool {
        self.study.masked(position).is_ok_and(|look| self.study.is_goal(&look))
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
}

/// The ways to end an algorithm with the puzzle turned back: so that the stage `before` lies as it did
/// if that can be, and then so that the fewest pieces have changed, or as it was typed.
pub(super) fn turned_back(
    puzzle: &Puzzle,
    moves: &Solution,
    before: Option<&Stage>,
) -> Vec<Solution> {
    let all = puzzle.rotations().ok().filter(|_| puzzle.any_way_up).unwrap_or_default();
    let Some(end) = puzzle.apply(puzzle.solved(), moves).filter(|_| !all.is_empty()) else {
        return vec![moves.clone()];
    };
    let mut ends: Vec<(Position, &Rotation)> =
        all.iter().map(|back| (end.after(back.effect()), back)).collect();
    let holds_a_piece = puzzle.holds_a_piece();
    let is_upright = |end: &Position| match holds_a_piece {
        true => before.is_none_or(|stage| stage.is_upright_goal(end)),
        false => puzzle.as_held(end) == *end,
    };
    let changed = |end: &Position| {
        end.pieces().iter().zip(&puzzle.solved).filter(|(own, home)| own != home).count()
    };
    let fewest = |ends: &[(Position, &Rotation)], only_upright: bool| {
        ends.iter()
            .filter(|(end, _)| !only_upright || is_upright(end))
            .map(|(end, _)| changed(end))
            .min()
    };
    let fewest_upright = fewest(&ends, true);
    // With fixed centres, a slice may be meant to move them.
    let fewest_anyhow = fewest(&ends, false).filter(|_| !holds_a_piece || fewest_upright.is_none());
    ends.retain(|(end, back)| match is_upright(end) {
        true => back.moves().is_empty() || Some(changed(end)) == fewest_upright,
        false => {
            (back.moves().is_empty() && fewest_upright.is_none())
                || Some(changed(end)) == fewest_anyhow
        }
    });
    ends.iter()
        .map(|(_, back)| moves.steps().iter().chain(back.moves().steps()).cloned().collect())
        .collect()
}

/// An algorithm, and the moves that it counts as.
#[derive(Clone)]
pub(super) struct KnownAlgorithm {
    pub(super) moves: Solution,
    pub(super) length: usize,
}
