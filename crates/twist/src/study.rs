//! A puzzle with its moves, metric and goal fixed.

use std::fmt;
use std::sync::{Arc, OnceLock};

use cubarium_state::Mask;
use hashbrown::HashSet;

use crate::frame::{Bans, Frame, Spellings};
use crate::steps::Generator;
use crate::{
    Metric, Options, Position, Puzzle, Rotation, Sequence, Solution, Step, StudyError,
    Transformation,
};

/// A puzzle, and what is asked of it.
///
/// If the puzzle is solved [any way up](crate::Definition::any_way_up), so is every goal, and
/// positions that differ by a rotation are counted as one. That holds whatever the moves are, and
/// whichever piece they leave still.
#[derive(Clone, Debug)]
pub struct Study {
    pub(crate) puzzle: Puzzle,
    pub(crate) options: Options,
    pub(crate) generators: Vec<Generator>,
    pub(crate) steps: Vec<Step>,
    /// Whether no list of moves was asked for.
    pub(crate) has_usual_moves: bool,
    pub(crate) bans: Option<Bans>,
    pub(crate) mask: Mask,
    /// The solved position, as it looks.
    pub(crate) solved: Position,
    pub(crate) goals: Vec<Goal>,
    pub(crate) goal_set: HashSet<Position>,
    /// The rotations after which a goal is still one, the identity first.
    pub(crate) ways_up: Arc<[Rotation]>,
    pub(crate) frame: Frame,
    pub(crate) is_alike_from_every_side: OnceLock<bool>,
    pub(crate) spellings: OnceLock<Spellings>,
}

impl Study {
    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        self.options.metric
    }

    /// The moves that cost 1.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// What each of the [steps](Self::steps) does.
    pub fn effects(&self) -> Vec<Transformation> {
        self.steps.iter().map(|step| step.action.effect().clone()).collect()
    }

    /// The names of the moves whose powers are searched with.
    pub fn moves(&self) -> impl Iterator<Item = &str> {
        self.generators.iter().map(|generator| generator.name.as_str())
    }

    /// The same steps in an order that has none of the puzzle's [forbidden
    /// pairs](crate::Definition::forbidden_pairs), if there is such an order.
    pub fn obeying_bans(&self, solution: Solution) -> Option<Solution> {
        let Some(bans) = &self.bans else { return Some(solution) };
        let index = |step: &Step| self.steps.iter().position(|own| own == step);
        let steps = bans.obeying(solution.steps().iter().map(index).collect::<Option<_>>()?)?;
        Some(steps.into_iter().map(|index| self.steps[index].clone()).collect())
    }

    /// The solved position, as it looks.
    pub fn solved(&self) -> &Position {
        &self.solved
    }

    /// The goals, as they look, each in one way up. There is at least one.
    pub fn goals(&self) -> impl ExactSizeIterator<Item = &Position> {
        self.goals.iter().map(|goal| &goal.position)
    }

    /// Whether a [masked](Self::masked) position is a goal, in any way up that counts.
    pub fn is_goal(&self, position: &Position) -> bool {
        self.goal_set.contains(position) || self.rotations_to_goal(position).next().is_some()
    }

    /// The rotations that count and that take a [masked](Self::masked) position to one of the [goals](Self::goals).
    pub fn rotations_to_goal(&self, position: &Position) -> impl Iterator<Item = &Rotation> {
        let ways_up = if position.suits(self.puzzle.identity()) { &self.ways_up[..] } else { &[] };
        ways_up.iter().filter(|way| self.goal_set.contains(&position.after(&way.effect)))
    }

    /// The rotations that change nothing about the question, the identity first: the goal counts
    /// after them, and the moves make the same cuts.
    pub fn free_rotations(&self) -> &[Rotation] {
        if self.is_alike_from_every_side() { &self.ways_up[..] } else { &self.ways_up[..1] }
    }

    /// Whether a rotation brings the fixed centres of a [masked](Self::masked) position home. Every
    /// rotation does if the puzzle has none, or if the goal ignores them.
    pub fn is_upright(&self, position: &Position, rotation: &Rotation) -> bool {
        let is_home =
            |&slot: &usize| rotation.piece(position, slot).id == self.solved.pieces()[slot].id;
        position.pieces().len() == self.solved.pieces().len()
            && self.puzzle.core().iter().all(is_home)
    }

    /// The way up with this effect, if it is one.
    pub(crate) fn rotation(&self, effect: &Transformation) -> Option<&Rotation> {
        match &self.ways_up[..] {
            [upright] => effect.is_identity().then_some(upright),
            _ => self.puzzle.rotation_group()?.find(effect),
        }
    }

    /// The way up that undoes the one with this index.
    pub(crate) fn undoing(&self, rotation: usize) -> &Rotation {
        let back = (rotation != 0).then(|| self.rotation(&self.ways_up[rotation].effect.inverse()));
        back.flatten().unwrap_or(&self.ways_up[0])
    }

    /// The position that a sequence makes of the solved puzzle, as it looks.
    pub fn scrambled(&self, sequence: &Sequence<'_>) -> Result<Position, StudyError> {
        self.masked(&sequence.position()?)
    }

    /// A position of the puzzle, or of the [whole](Puzzle::whole), with what the goal ignores left out.
    pub fn masked(&self, position: &Position) -> Result<Position, StudyError> {
        self.mask
            .apply(&self.puzzle.part_of(position))
            .filter(|masked| masked.suits(self.puzzle.identity()))
            .ok_or(StudyError::ForeignPosition)
    }

    /// The position as the goal sees it. A foreign one stays as it is, and no moves solve it.
    pub(crate) fn look(&self, position: &Position) -> Position {
        self.masked(position).unwrap_or_else(|_| position.clone())
    }
}

/// Names the puzzle, the metric and the moves.
impl fmt::Display for Study {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves: Vec<&str> = self.moves().collect();
        write!(
            f,
            "{} ({} metric, moves {})",
            self.puzzle.name,
            self.options.metric,
            moves.join(", ")
        )
    }
}

/// A position that counts as solved, as it looks.
#[derive(Clone, Debug)]
pub(crate) struct Goal {
    pub(crate) position: Position,
    /// What makes it of the solved puzzle.
    pub(crate) sequence: String,
}
