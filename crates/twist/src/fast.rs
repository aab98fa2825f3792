//! Short solutions at once, in the moves and the frame of the puzzle's owner.

use cubarium_tables::StagedSolver;

use crate::frame::Frame;
use crate::route::Route;
use crate::{Job, Position, Solution, Study, TableError};

/// Finds short solutions at once, by stages. Each has been applied and checked.
#[derive(Debug)]
pub struct FastSolver {
    /// As for a [`Solver`](crate::Solver), but each with one goal.
    pub(crate) routes: Vec<(Route, StagedSolver)>,
    /// Whether some goal that the moves can reach is left out.
    has_other_goals: bool,
}

impl Study {
    /// A solver by stages, unless the puzzle has rules or several goals, or its moves make no chain
    /// of subgroups with small enough steps.
    pub fn fast_solver(&self, job: &Job) -> Result<Option<FastSolver>, TableError> {
        let route = Route::to(self, Frame::for_solving(self), self.upright_goals())?;
        let has_other_goals = matches!(route.frame, Frame::Compared(_));
        let engine = StagedSolver::new(&route.space, job)?;
        Ok(engine.map(|engine| FastSolver { routes: vec![(route, engine)], has_other_goals }))
    }
}

impl FastSolver {
    /// Whether the puzzle is so small that every solution so far is a shortest one.
    pub fn is_optimal(&self) -> bool {
        !self.has_other_goals && self.routes.iter().all(|(_, engine)| engine.is_optimal())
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
            let engine = StagedSolver::new(&route.space, job)?;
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
