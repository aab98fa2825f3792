//! A puzzle with its moves, metric and goal fixed.

use cubarium_state::{Move, Space};

use crate::frame::{self, Hold};
use crate::goal::Mask;
use crate::steps::{self, Generator, Step};
use crate::{
    Ignore, Job, Metric, Position, Puzzle, Request, Sequence, Solver, StudyError, Table,
    TableError, Transformation,
};

/// How to study a puzzle. The default is its own moves, in the half-turn metric, to solved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// What counts as one move.
    pub metric: Metric,
    /// The moves to use instead of the puzzle's own, such as `U,D,R2`. One may be a whole sequence.
    pub moves: Option<String>,
    /// Whether positions that differ by a turn of the whole puzzle are one.
    pub up_to_rotation: bool,
    /// What does not matter in the goal.
    pub ignore: Ignore,
    /// Further goals beside the solved position, each as a sequence that makes it.
    pub goals: Vec<String>,
}

/// How turns of the whole puzzle are treated.
#[derive(Clone, Debug)]
pub(crate) enum Frame {
    /// A turned position is another position.
    Fixed,
    /// Some pieces are held still.
    Held(Hold),
    /// Turned positions are one, but must be recognised under these rotations.
    Compared(Vec<Transformation>),
}

/// A puzzle, and what is asked of it.
#[derive(Clone, Debug)]
pub struct Study<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) metric: Metric,
    pub(crate) generators: Vec<Generator>,
    pub(crate) steps: Vec<Step>,
    mask: Mask,
    /// The solved position as it looks, and then the other goals, each with its sequence.
    pub(crate) goals: Vec<(Position, String)>,
    pub(crate) frame: Frame,
}

impl<'a> Study<'a> {
    /// Checks the options against the puzzle.
    pub fn new(puzzle: &'a Puzzle, options: &Options) -> Result<Self, StudyError> {
        let generators = Generator::all(puzzle, options.moves.as_deref(), options.metric)?;
        let steps = steps::steps(puzzle, &generators, options.metric, 1)?;
        let mask = Mask::new(puzzle, &options.ignore)?;
        let goals =
            vec![(mask.apply(puzzle.solved()).ok_or(StudyError::ForeignPosition)?, String::new())];
        let mut study = Self {
            puzzle,
            metric: options.metric,
            generators,
            steps,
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
        self.table_in(&self.frame, request, job)
    }

    pub(crate) fn table_in(
        &self,
        frame: &Frame,
        request: &Request,
        job: &Job,
    ) -> Result<Table, TableError> {
        match frame {
            Frame::Compared(rotations) => Table::build(
                &self.space(frame)?,
                &request.clone().counting_up_to(rotations.clone()),
                job,
            ),
            _ => Table::build(&self.space(frame)?, request, job),
        }
    }

    /// Builds the whole table, to solve positions with.
    pub fn solver(&self, job: &Job) -> Result<Solver<'_>, TableError> {
        self.solver_with(&Request::new(), job)
    }

    /// The position that a sequence makes of the solved puzzle.
    pub fn scrambled(&self, sequence: &Sequence) -> Result<Position, StudyError> {
        sequence.0.iter().enumerate().try_fold(self.goals[0].0.clone(), |position, (at, turn)| {
            let named = self.puzzle.moves.get(turn.index).ok_or(StudyError::ForeignPosition)?;
            let step = self.puzzle.power(turn.index, turn.amount);
            // A power that changes nothing, or a turn of the whole, is never blocked.
            if step.effect().is_identity() || named.role == crate::Role::Rotation {
                return Ok(position.after(step.effect()));
            }
            self.puzzle
                .rules
                .apply(&position, &step)
                .ok_or_else(|| StudyError::Blocked { number: at + 1, name: named.name.clone() })
        })
    }

    /// A position of the puzzle, with what the goal ignores left out.
    pub fn masked(&self, position: &Position) -> Result<Position, StudyError> {
        self.mask
            .apply(position)
            .filter(|masked| masked.suits(self.puzzle.identity()))
            .ok_or(StudyError::ForeignPosition)
    }
}
