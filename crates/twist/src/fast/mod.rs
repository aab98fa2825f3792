//! Short solutions at once, in the moves and the frame of the puzzle's owner.

mod effort;
mod engine;
mod reduction;

use cubarium_tables::Groupoid;
use cubarium_words::WordSolver;

pub use self::effort::{Effort, ParseEffortError};
use self::engine::Engine;
use self::reduction::Reduction;
use crate::frame::Frame;
use crate::route::Route;
use crate::{Job, Position, Solution, Study, TableError};

/// Finds solutions at once: short ones by stages, or where a puzzle has none long ones by 3-cycles.
/// Each has been applied and checked.
#[derive(Debug)]
pub struct FastSolver {
    /// As for a [`Solver`](crate::Solver), but each with one goal.
    pub(crate) routes: Vec<(Route, Engine)>,
    /// Whether some goal that the moves can reach is left out.
    has_other_goals: bool,
    /// Once it has been needed: the definition's own stages, if it has any that suit the study.
    reduction: Option<Option<Reduction>>,
    effort: Effort,
}

impl Study {
    /// There is none if the puzzle has several goals or very many shapes, or is past the [limits](cubarium_words::limits).
    /// There may be none if its [whole table](Self::solver) is small.
    pub fn fast_solver(&self, job: &Job) -> Result<Option<FastSolver>, TableError> {
        let route = Route::to(self, Frame::for_solving(self), self.upright_goals())?;
        let has_other_goals = matches!(route.frame, Frame::Compared(_));
        let engine = match self.has_unique_solutions() {
            true => WordSolver::new(&route.space, job)?.map(|words| Engine::Words(words.into())),
            false => Engine::new(&route.space, job)?,
        };
        Ok(engine.map(|engine| FastSolver {
            routes: vec![(route, engine)],
            has_other_goals,
            reduction: None,
            effort: Effort::default(),
        }))
    }
}

impl FastSolver {
    /// Has it work so hard for a short solution.
    #[must_use]
    pub fn with_effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    /// A solution of a masked position by the definition's own stages, if those find one.
    pub(crate) fn reduced(
        &mut self,
        position: &Position,
        effort: Effort,
        job: &Job,
    ) -> Result<Option<Solution>, TableError> {
        let study = &self.routes[0].0.study;
        if self.reduction.is_none() && !self.is_optimal() {
            self.reduction = Some(Reduction::new(study, job)?);
        }
        self.reduction
            .iter()
            .flatten()
            .next()
            .map_or(Ok(None), |own| own.solve(study, position, effort, job))
    }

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
        let start =
            |(at, (route, _)): (usize, &(Route, Engine))| Some((at, route.start(position)?));
        let Some((at, start)) = self.routes.iter().enumerate().find_map(start) else {
            return Ok(None);
        };
        let is_short = |solution: &Solution| max_length.is_none_or(|most| solution.len() <= most);
        let mut moves = self.routes[at].1.glance(&start.position, job)?;
        if moves.is_none() && self.routes[at].1.can_solve(&start.position) {
            if let Some(solution) = self.reduced(position, self.effort, job)? {
                return Ok(Some(solution).filter(is_short));
            }
            moves = self.routes[at].1.solve(&start.position, max_length, self.effort, job)?;
        }
        Ok(moves
            .and_then(|moves| self.routes[at].0.owners(position, &start, &moves))
            .filter(is_short))
    }
}
