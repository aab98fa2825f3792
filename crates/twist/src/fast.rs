//! Short solutions at once, in the moves and the frame of the puzzle's owner.

use cubarium_tables::{Groupoid, StagedSolver};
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
    /// Where moves can be blocked: the shapes, and what solves their loops.
    Shapes(Box<Groupoid>, Box<Self>),
}

impl Engine {
    fn new(space: &Space, job: &Job) -> Result<Option<Self>, TableError> {
        if let Some(shapes) = Groupoid::unless_small(space, job)? {
            let loops = Self::new(shapes.loops(), job)?;
            return Ok(loops.map(|loops| Self::Shapes(shapes.into(), loops.into())));
        }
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
            Self::Shapes(shapes, loops) => {
                shapes.ways_home(position).iter().any(|(_, end)| loops.can_solve(end))
            }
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
            Self::Shapes(shapes, loops) => {
                Ok(shapes.solve(position, job, |end| loops.solve(end, None, job))?.filter(is_short))
            }
        }
    }
}

impl Study {
    /// There is none if the puzzle has several goals or too many shapes, or is past the [limits](cubarium_words::limits).
    /// There may be none if its [whole table](Self::solver) is small.
    pub fn fast_solver(&self, job: &Job) -> Result<Option<FastSolver>, TableError> {
        let route = Route::to(self, Frame::for_solving(self), self.upright_goals())?;
        let has_other_goals = matches!(route.frame, Frame::Compared(_));
        let engine = match self.has_unique_solutions() {
            true => WordSolver::new(&route.space, job)?.map(|words| Engine::Words(words.into())),
            false => Engine::new(&route.space, job)?,
        };
        Ok(engine.map(|engine| FastSolver { routes: vec![(route, engine)], has_other_goals }))
    }
}

impl FastSolver {
    /// The puzzle's shapes, if its moves can be blocked.
    pub(crate) fn groupoid(&self) -> Option<&Groupoid> {
        let Engine::Shapes(shapes, _) = &self.routes[0].1 else { return None };
        Some(shapes)
    }

    /// Whether the puzzle is so small that every solution so far is a shortest one.
    pub fn is_optimal(&self) -> bool {
        let is_optimal =
            |engine: &Engine| matches!(engine, Engine::Stages(own) if own.is_optimal());
        !self.has_other_goals && self.routes.iter().all(|(_, engine)| is_optimal(engine))
            || self.routes[0].0.study.has_unique_solutions()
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
