//! Setting up a study from a puzzle and its options.

use std::sync::{Arc, OnceLock};

use cubarium_state::Mask;

use crate::frame::{Bans, Frame};
use crate::goal::Listing;
use crate::steps::Generator;
use crate::study::{Goal, Study};
use crate::{Ignore, Job, Options, Position, Puzzle, Rotation, StudyError, goal, steps};

impl Study {
    /// Checks the options against the puzzle. A goal that is a shape, or that ignores where glued
    /// pieces are, takes a search of the whole puzzle to list. Such pieces must keep the home shape.
    pub fn new(puzzle: &Puzzle, options: &Options, job: &Job) -> Result<Self, StudyError> {
        let is_turned = puzzle.any_way_up || options.up_to_rotation;
        let ways_up = match is_turned {
            true => &puzzle.rotation_group().ok_or(StudyError::TooManyRotations)?.all,
            false => puzzle.upright(),
        };
        if options.up_to_rotation && ways_up.len() == 1 {
            return Err(StudyError::NoRotations);
        }
        Self::of_goals(
            puzzle,
            options,
            goal::goals(puzzle, options, Listing::Merged, job)?,
            ways_up,
        )
    }

    /// A study of one stage of a method, with the metric and the moves of `options`. Its goals are
    /// given as they look under `mask`. They count any way up only if the puzzle
    /// [holds a piece](Puzzle::holds_a_piece): otherwise a method goes by the fixed centres.
    pub fn of_stage(
        puzzle: &Puzzle,
        options: &Options,
        mask: Mask,
        goals: &[Position],
    ) -> Result<Self, StudyError> {
        let solved = mask.apply(puzzle.solved()).ok_or(StudyError::ForeignPosition)?;
        let is_own = |goal: &Position| goal.suits(puzzle.identity()) && goal.has_pieces_of(&solved);
        if goals.is_empty() || !goals.iter().all(is_own) {
            return Err(StudyError::ForeignPosition);
        }
        let goal =
            |position: &Position| Goal { position: position.clone(), sequence: String::new() };
        let ways_up = if puzzle.holds_a_piece() { puzzle.ways_up() } else { puzzle.upright() };
        let study =
            Self::of_goals(puzzle, options, (mask, goals.iter().map(goal).collect()), ways_up)?;
        match study.frame {
            Frame::Remembering(_) => Err(StudyError::Bans("a method")),
            _ => Ok(study),
        }
    }

    /// The mask that hides all that the goal ignores. A [masked](Self::masked) position shows more
    /// where the rules must tell ignored pieces apart.
    pub fn ignoring_mask(&self) -> Result<Mask, StudyError> {
        self.options.ignore.mask(&self.puzzle, &Default::default())
    }

    /// The same study with the goals that a table of version 1 has.
    pub(crate) fn with_stored_goals(&self) -> Result<Self, StudyError> {
        let (_, goals) = goal::goals(&self.puzzle, &self.options, Listing::Version1, &Job::new())?;
        Ok(Self { goals, ..self.clone() })
    }

    pub(crate) fn of_goals(
        puzzle: &Puzzle,
        options: &Options,
        (mask, goals): (Mask, Vec<Goal>),
        ways_up: &Arc<[Rotation]>,
    ) -> Result<Self, StudyError> {
        let generators = Generator::all(puzzle, options.moves.as_deref(), options.metric)?;
        let steps = steps::steps(puzzle, &generators, options.metric)?;
        let has_usual_moves = options.moves.is_none();
        let mut study = Self {
            puzzle: puzzle.clone(),
            options: options.clone(),
            bans: Bans::among(puzzle, &steps)?,
            generators,
            steps,
            has_usual_moves,
            solved: mask.apply(puzzle.solved()).ok_or(StudyError::ForeignPosition)?,
            mask,
            goal_set: goals.iter().map(|goal| goal.position.clone()).collect(),
            goals,
            ways_up: Arc::clone(ways_up),
            frame: Frame::Fixed,
            is_alike_from_every_side: OnceLock::new(),
            spellings: OnceLock::new(),
        };
        let is_plain = options.ignore == Ignore::default() && options.goals.is_empty();
        study.frame = Frame::of(&study, !options.up_to_rotation && (is_plain || !has_usual_moves))?;
        Ok(study)
    }
}
