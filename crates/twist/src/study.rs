//! A puzzle with its moves, metric and goal fixed.

use std::fmt;
use std::ops::ControlFlow;

use cubarium_state::{Mask, Move, Space};

use crate::frame::{self, Frame};
use crate::hold::Hold;
use crate::steps::{self, Generator};
use crate::{
    Ignore, Job, Metric, Options, Position, Puzzle, Request, Sequence, Step, StudyError, Table,
    TableError, Transformation,
};

/// A puzzle, and what is asked of it.
#[derive(Clone, Debug)]
pub struct Study<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) metric: Metric,
    pub(crate) generators: Vec<Generator>,
    pub(crate) steps: Vec<Step>,
    /// Whether no list of moves was asked for.
    pub(crate) has_usual_moves: bool,
    mask: Mask,
    /// The goals as they look, each with a sequence that makes it. Unless a shape is the goal, the
    /// solved position is the first.
    pub(crate) goals: Vec<(Position, String)>,
    pub(crate) frame: Frame,
}

impl<'a> Study<'a> {
    /// Checks the options against the puzzle. A goal that is a shape, or that ignores where glued
    /// pieces are, takes a search of the whole puzzle to list. Such pieces must keep the home shape.
    pub fn new(puzzle: &'a Puzzle, options: &Options, job: &Job) -> Result<Self, StudyError> {
        let mask = puzzle
            .mask(&puzzle.slots(&options.ignore.twists)?, &[puzzle.slots(&options.ignore.places)?]);
        if options.shape.is_none() && !puzzle.hides_ruled_piece(&mask) {
            return Self::masked_by(puzzle, options, mask);
        }
        let shapes = puzzle.shapes();
        let shape = match (&shapes, &options.shape) {
            (None, Some(_)) => return Err(StudyError::NoShapes),
            (shapes, typed) => shapes
                .as_ref()
                .map(|shapes| shapes.parse(typed.as_deref().unwrap_or("home")))
                .transpose()?,
        };
        let mut study = Self::masked_by(puzzle, options, Mask::showing_all(puzzle.solved()))?;
        let looks: Vec<Option<Position>> =
            study.goals.iter().map(|(goal, _)| mask.apply(goal)).collect();
        let mut goals = Vec::new();
        let whole = Self::masked_by(puzzle, &Options::default(), study.mask.clone())?;
        whole.for_each_position(None, job, |listed| {
            if (options.shape.is_some() || looks.contains(&mask.apply(listed.position())))
                && shapes.as_ref().map(|shapes| shapes.of(listed.position())) == shape
            {
                let mut sequence = String::new();
                listed.write_scramble(&mut sequence);
                goals.push((listed.position().clone(), sequence));
            }
            ControlFlow::Continue(())
        })?;
        study.goals =
            Some(goals).filter(|goals| !goals.is_empty()).ok_or(StudyError::UnreachedShape)?;
        Ok(study)
    }

    fn masked_by(puzzle: &'a Puzzle, options: &Options, mask: Mask) -> Result<Self, StudyError> {
        let generators = Generator::all(puzzle, options.moves.as_deref(), options.metric)?;
        let steps = steps::steps(puzzle, &generators, options.metric)?;
        let goals =
            vec![(mask.apply(puzzle.solved()).ok_or(StudyError::ForeignPosition)?, String::new())];
        let mut study = Self {
            puzzle,
            metric: options.metric,
            generators,
            steps,
            has_usual_moves: options.moves.is_none(),
            mask,
            goals,
            frame: Frame::Fixed,
        };
        for text in &options.goals {
            let sequence = puzzle
                .parse(text)
                .map_err(|source| StudyError::Notation { text: text.clone(), source })?;
            study.goals.push((study.scrambled(&sequence)?, text.clone()));
        }
        // Slices can turn the whole puzzle, and that metric's positions are the puzzle's usual ones.
        if options.up_to_rotation
            || (options.metric == Metric::SliceTurn && options.moves.is_none() && puzzle.any_way_up)
        {
            let rotations = frame::rotations(puzzle)?;
            if rotations.len() == 1 {
                return Err(StudyError::NoRotations);
            }
            study.frame = study.hold(&rotations).map_or(Frame::Compared(rotations), Frame::Held);
        } else if puzzle.any_way_up
            && options.moves.is_none()
            && (options.ignore != Ignore::default() || !options.goals.is_empty())
        {
            // Such a goal may ignore or move the very piece that the puzzle's own moves hold.
            study.frame = study.hold(&frame::rotations(puzzle)?).map_or(Frame::Fixed, Frame::Held);
        }
        Ok(study)
    }

    fn actions(&self) -> Vec<Move> {
        self.steps.iter().map(|step| step.action.clone()).collect()
    }

    pub(crate) fn hold(&self, rotations: &[Transformation]) -> Option<Hold> {
        let hold = Hold::find(&self.goals[0].0, &self.actions(), rotations, &self.puzzle.rules)?;
        self.goals.iter().all(|(goal, _)| hold.righted(goal).is_some()).then_some(hold)
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &'a Puzzle {
        self.puzzle
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The moves that cost 1.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// What each of the [steps](Self::steps) does.
    pub fn effects(&self) -> Vec<Transformation> {
        self.steps.iter().map(|step| step.action.effect().clone()).collect()
    }

    /// The goals, as they look. There is at least one.
    pub fn goals(&self) -> impl ExactSizeIterator<Item = &Position> {
        self.goals.iter().map(|(goal, _)| goal)
    }

    /// The names of the moves whose powers are searched with.
    pub fn moves(&self) -> impl Iterator<Item = &str> {
        self.generators.iter().map(|generator| generator.name.as_str())
    }

    /// What a table searches, in a frame.
    pub(crate) fn space(&self, frame: &Frame) -> Result<Space, TableError> {
        let goals = self.goals.iter().map(|(goal, _)| goal);
        let (goals, moves) = match frame {
            Frame::Held(hold) => {
                (goals.filter_map(|goal| hold.righted(goal)).collect(), hold.moves.clone())
            }
            _ => (goals.cloned().collect(), self.actions()),
        };
        Ok(Space::new(goals, moves, self.puzzle.rules.clone())?)
    }

    /// Counts the positions at each depth.
    pub fn table(&self, request: &Request, job: &Job) -> Result<Table, TableError> {
        let (space, request) = self.table_search(request)?;
        Table::build(&space, &request, job)
    }

    /// The space and the request that [`Self::table`] would search, for running that elsewhere.
    pub fn table_search(&self, request: &Request) -> Result<(Space, Request), TableError> {
        let request = match &self.frame {
            Frame::Compared(rotations) => request.clone().counting_up_to(rotations.clone()),
            _ => request.clone(),
        };
        Ok((self.space(&self.frame)?, request))
    }

    /// The position that a sequence makes of the solved puzzle, as it looks.
    pub fn scrambled(&self, sequence: &Sequence<'_>) -> Result<Position, StudyError> {
        self.masked(&sequence.position()?)
    }

    /// A position of the puzzle, with what the goal ignores left out.
    pub fn masked(&self, position: &Position) -> Result<Position, StudyError> {
        self.mask
            .apply(position)
            .filter(|masked| masked.suits(self.puzzle.identity()))
            .ok_or(StudyError::ForeignPosition)
    }

    /// The position as the goal sees it. A foreign one stays as it is, and no moves solve it.
    pub(crate) fn look(&self, position: &Position) -> Position {
        self.masked(position).unwrap_or_else(|_| position.clone())
    }
}

/// Names the puzzle, the metric and the moves.
impl fmt::Display for Study<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves: Vec<&str> = self.moves().collect();
        write!(f, "{} ({} metric, moves {})", self.puzzle.name, self.metric, moves.join(", "))
    }
}
