//! Short solutions at once, in the moves and the frame of the puzzle's owner.

use cubarium_tables::StagedSolver;
use cubarium_words::WordSolver;

use crate::frame::Frame;
use crate::route::Route;
use crate::{Job, Position, Solution, Space, Study, TableError};

/// Finds solutions at once: short ones by stages, or on a larger puzzle long ones by 3-cycles. Each has been applied and checked.
#[derive(Debug)]
pub struct FastSolver {
    /// As for a [`Solver`](crate::Solver), but each with one goal.
    pub(crate) routes: Vec<(Route, Engine)>,
    /// Whether some goal that the moves can reach is left out.
    has_other_goals: bool,
}

#[derive(Debug)]
pub(crate) enum Engine {
    Stages(Box<StagedSolver>),
    Words(Box<WordSolver>),
}

impl Engine {
    fn new(space: &Space, job: &Job) -> Result<Option<Self>, TableError> {
        Ok(match StagedSolver::new(space, job)? {
            Some(stages) => Some(Self::Stages(stages.into())),
            None if cubarium_tables::Solver::new(space, job)?.table().is_some() => None,
            None => WordSolver::new(space, job)?.map(|words| Self::Words(words.into())),
        })
    }

    fn can_solve(&self, position: &Position) -> bool {
        match self {
            Self::Stages(stages) => stages.can_solve(position),
            Self::Words(words) => words.can_solve(position),
        }
    }

    pub(crate) fn solve(
        &mut self,
        position: &Position,
        max_length: Option<usize>,
        job: &Job,
    ) -> Result<Option<Vec<usize>>, TableError> {
        let is_short = |moves: &Vec<usize>| max_length.is_none_or(|most| moves.len() <= most);
        match self {
            Self::Stages(stages) => stages.solve(position, max_length, job),
            Self::Words(words) => Ok(words.solve(position, job)?.filter(is_short)),
        }
    }
}

impl Study {
    /// There is none if the puzzle has rules or several goals, or is past the [limits](cubarium_words::limits).
    /// There may be none if its [whole table](Self::solver) is small.
    pub fn fast_solver(&self, job: &Job) -> Result<Option<FastSolver>, TableError> {
        let route = Route::to(self, Frame::for_solving(self), self.upright_goals())?;
        let has_other_goals = matches!(route.frame, Frame::Compared(_));
        let engine = Engine::new(&route.space, job)?;
        Ok(engine.map(|engine| FastSolver { routes: vec![(route, engine)], has_other_goals }))
    }
}

impl FastSolver {
    /// Whether the puzzle is so small that every solution so far is a shortest one.
    pub fn is_optimal(&self) -> bool {
        let is_optimal =
            |engine: &Engine| matches!(engine, Engine::Stages(own) if own.is_optimal());
        !self.has_other_goals && self.routes.iter().all(|(_, engine)| is_optimal(engine))
    }

    /// Whether any moves solve the position.
    pub fn can_solve(&self, position: &Position) -> bool {
        let (route, engine) = &self.routes[0];
        let position = route.study.look(position);
        match route.start(&position) {
            Some(start) => engine.can_solve(&start.position),
            None => !route.other_goals(&position).is_empty(),
        }
    }

    /// A short solution, unless none within `max_length` is found.
    pub fn solve(
        &mut self,
        position: &Position,
        max_length: Option<usize>,
        job: &Job,
    ) -> Result<Option<Solution>, TableError> {
        let position = &self.routes[0].0.study.look(position);
        if self.routes.iter().all(|(route, _)| route.start(position).is_none())
            && let [goal, others @ ..] = &self.routes[0].0.other_goals(position)[..]
        {
            let route = Route::to(&self.routes[0].0.study, Frame::Fixed, vec![*goal])?;
            self.has_other_goals |= !others.is_empty();
            let engine = Engine::new(&route.space, job)?;
            self.routes.extend(engine.map(|engine| (route, engine)));
        }
        for (route, engine) in &mut self.routes {
            if let Some(start) = route.start(position) {
                let moves = engine.solve(&start.position, max_length, job)?;
                return Ok(moves.and_then(|moves| route.owners(position, &start, &moves)));
            }
        }
        Ok(None)
    }
}
