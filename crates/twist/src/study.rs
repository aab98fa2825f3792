//! A puzzle with its moves, metric and goal fixed.

use std::fmt;
use std::sync::{Arc, OnceLock};

use cubarium_state::{Mask, Space};
use hashbrown::HashSet;

use crate::frame::{Bans, Frame, Route, Spellings};
use crate::goal::{self, Goal};
use crate::steps::{self, Generator};
use crate::{
    Ignore, Job, Metric, Options, Position, Puzzle, Request, Rotation, Sequence, Solution, Step,
    StudyError, Table, TableError, Transformation,
};

/// A puzzle, and what is asked of it.
///
/// If the puzzle is solved [any way up](crate::Definition::any_way_up), so is every goal, and
/// positions that differ by a rotation are counted as one. That holds whatever the moves are, and
/// whichever piece they leave still.
#[derive(Clone, Debug)]
pub struct Study {
    pub(crate) puzzle: Puzzle,
    pub(crate) metric: Metric,
    pub(crate) generators: Vec<Generator>,
    pub(crate) steps: Vec<Step>,
    /// Whether no list of moves was asked for.
    pub(crate) has_usual_moves: bool,
    pub(crate) bans: Option<Bans>,
    mask: Mask,
    /// The solved position, as it looks.
    solved: Position,
    pub(crate) goals: Vec<Goal>,
    goal_set: HashSet<Position>,
    /// The rotations after which a goal is still one, the identity first.
    pub(crate) ways_up: Arc<[Rotation]>,
    pub(crate) asks_for_rotations: bool,
    pub(crate) frame: Frame,
    is_alike_from_every_side: OnceLock<bool>,
    spellings: OnceLock<Spellings>,
}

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
        Self::of_goals(puzzle, options, goal::goals(puzzle, options, job)?, ways_up)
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

    fn of_goals(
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
            metric: options.metric,
            bans: Bans::among(puzzle, &steps)?,
            generators,
            steps,
            has_usual_moves,
            solved: mask.apply(puzzle.solved()).ok_or(StudyError::ForeignPosition)?,
            mask,
            goal_set: goals.iter().map(|goal| goal.position.clone()).collect(),
            goals,
            ways_up: Arc::clone(ways_up),
            asks_for_rotations: options.up_to_rotation,
            frame: Frame::Fixed,
            is_alike_from_every_side: OnceLock::new(),
            spellings: OnceLock::new(),
        };
        let is_plain = options.ignore == Ignore::default() && options.goals.is_empty();
        study.frame = Frame::of(&study, !options.up_to_rotation && (is_plain || !has_usual_moves))?;
        Ok(study)
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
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

    pub(crate) fn is_alike_from_every_side(&self) -> bool {
        self.ways_up.len() == 1
            || *self.is_alike_from_every_side.get_or_init(|| self.find_alike_from_every_side())
    }

    pub(crate) fn spellings(&self) -> &Spellings {
        self.spellings.get_or_init(|| Spellings::of(self))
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

    /// Counts the positions at each depth.
    pub fn table(&self, request: &Request, job: &Job) -> Result<Table, TableError> {
        let (space, request) = self.table_search(request)?;
        Table::build(&space, &request, job)
    }

    /// The space and the request that [`Self::table`] would search, for running that elsewhere.
    pub fn table_search(&self, request: &Request) -> Result<(Space, Request), TableError> {
        let route = self.table_route(request)?;
        Ok((route.space, request.clone().counting_up_to(self.frame.equivalences().to_vec())))
    }

    pub(crate) fn table_route(&self, request: &Request) -> Result<Route, TableError> {
        match request.keeps_distances() {
            true => Route::new(self, self.frame.clone()),
            false => Route::for_counting(self),
        }
    }

    /// The numbers of positions at each depth, in the proportions that random positions have. They
    /// are those of the [table](Self::table), unless some of its classes are smaller than others.
    pub fn even_depths(&self, job: &Job) -> Result<Vec<u64>, TableError> {
        let table = match &self.frame {
            Frame::Compared(_) => {
                Table::build(&Route::new(self, self.frame.clone())?.space, &Request::new(), job)?
            }
            _ => self.table(&Request::new(), job)?,
        };
        Ok(table.depths().to_vec())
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
impl fmt::Display for Study {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves: Vec<&str> = self.moves().collect();
        write!(f, "{} ({} metric, moves {})", self.puzzle.name, self.metric, moves.join(", "))
    }
}
