//! Shortest solutions, in the moves and the frame of the puzzle's owner.

use std::ops::ControlFlow;

use cubarium_job::{Bytes, Stored};
use cubarium_tables::{Groupoid, Solver as Engine};
use hashbrown::HashSet;

use crate::frame::Frame;
use crate::route::{Route, Start};
use crate::{Distance, Job, Position, ReadError, Request, Solution, Study, Table, TableError};

/// No table of so many positions is built unasked.
const VAST: u64 = 1 << 32;

/// Which solutions are wanted. The default is the shortest, however long they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// The most moves.
    pub max_length: Option<usize>,
    /// Also those that are up to this much longer than the shortest.
    pub slack: usize,
}

impl Bounds {
    /// Wants none of more than this many moves. It takes a number or an `Option`.
    #[must_use]
    pub fn with_max_length(self, moves: impl Into<Option<usize>>) -> Self {
        Self { max_length: moves.into(), ..self }
    }

    /// Also wants those that are up to this much longer than the shortest.
    #[must_use]
    pub fn with_slack(self, slack: usize) -> Self {
        Self { slack, ..self }
    }
}

/// Finds shortest solutions, from a table or by search. Each has been applied and checked.
///
/// Whatever the study's goal ignores in a position is left out, so it need not be [masked](Study::masked).
#[derive(Debug)]
pub struct Solver {
    /// The first is for positions that are held as the goal is. Another is added for each way up
    /// that it cannot serve, as with a subgroup's moves and a goal that ignores one side.
    pub(crate) routes: Vec<(Route, Engine)>,
}

/// A position that a [`Solver`] has [taken up](Solver::prospect), and that may have solutions.
#[derive(Clone, Debug)]
pub struct Prospect {
    /// As the goal sees it.
    position: Position,
    route: usize,
    start: Start,
    least_length: usize,
}

impl Prospect {
    /// It has no shorter solution. With a table, it has one that is just so long.
    pub fn least_length(&self) -> usize {
        self.least_length
    }
}

impl Study {
    /// A solver that builds the whole table if it is small, and otherwise searches.
    pub fn solver(&self, job: &Job) -> Result<Solver, TableError> {
        let route = Route::new(self, Frame::for_solving(self))?;
        // With rules, only trying tells that a table is small. That it is not may be plain at once.
        let is_vast = !route.space.rules().is_empty()
            && Groupoid::fewest_positions(&route.space, job)? > VAST.into();
        let engine = match is_vast {
            true => Engine::searching(&route.space)?,
            false => Engine::new(&route.space, job)?,
        };
        Ok(Solver { routes: vec![(route, engine)] })
    }

    /// A solver with the table that `request` asks for, which can be [written](Table::write).
    pub fn table_solver(&self, request: &Request, job: &Job) -> Result<Solver, TableError> {
        let request = request.clone().keeping_distances();
        let engine = self.table(&request, job)?.try_into()?;
        Ok(Solver { routes: vec![(self.table_route(&request)?, engine)] })
    }

    /// A solver with a table that was written for this study.
    pub fn stored_solver(&self, bytes: &Stored) -> Result<Solver, ReadError> {
        let foreign = |_: TableError| ReadError::Foreign;
        for frame in [Frame::for_solving(self), self.frame.clone()] {
            let route = Route::new(self, frame).map_err(foreign)?;
            let engine = match Table::read(&route.space, bytes.clone()) {
                Err(ReadError::Foreign) => continue,
                table => table?.try_into().map_err(|_| ReadError::Damaged)?,
            };
            return Ok(Solver { routes: vec![(route, engine)] });
        }
        // Version 1 may hold distances to one way up, with no regard to bans, or between positions that
        // this study merges. So the table is only checked, and a search takes its place.
        let stored = self.with_stored_goals().map_err(|_| ReadError::Foreign)?;
        let plain = Route::to(&stored, Frame::Fixed, stored.upright_goals()).map_err(foreign)?;
        Table::read(&plain.space, bytes.clone())?;
        let route = Route::new(self, Frame::for_solving(self)).map_err(foreign)?;
        let engine = Engine::searching(&route.space).map_err(foreign)?;
        Ok(Solver { routes: vec![(route, engine)] })
    }
}

impl Solver {
    /// The study that it solves for.
    pub fn study(&self) -> &Study {
        &self.routes[0].0.study
    }

    /// The table, if it uses one.
    pub fn table(&self) -> Option<&Table> {
        self.routes[0].1.table()
    }

    /// The positions that its searches have looked at so far.
    pub fn nodes(&self) -> u64 {
        self.routes.iter().map(|(_, engine)| engine.nodes()).sum()
    }

    /// Does as [`cubarium_tables::Solver::prepare`].
    pub fn prepare(&mut self, job: &Job) -> Result<Bytes, TableError> {
        self.routes[0].1.prepare(job)
    }

    /// For each of the table's [farthest](Table::farthest) positions, a sequence that makes it.
    pub fn farthest(&self) -> Vec<String> {
        let Some(table) = self.table() else { return Vec::new() };
        let scramble =
            |position| self.routes[0].0.scramble(position, &table.solve(position)?, None);
        table.farthest().iter().filter_map(scramble).collect()
    }

    /// What is known of the position without a search.
    pub fn distance(&self, position: &Position) -> Distance {
        let position = self.study().look(position);
        match self.start(&position) {
            Some((route, start)) => self.routes[route].1.distance(&start.position),
            None if self.routes[0].0.other_goals(&position).is_empty() => Distance::Unreachable,
            None => Distance::Unknown,
        }
    }

    fn start(&self, position: &Position) -> Option<(usize, Start)> {
        let mut routes = self.routes.iter().enumerate();
        routes.find_map(|(index, (route, _))| Some((index, route.start(position)?)))
    }

    /// Takes up a position for [`Self::solutions_of_length`], unless it is known to have no solution.
    pub fn prospect(
        &mut self,
        position: &Position,
        job: &Job,
    ) -> Result<Option<Prospect>, TableError> {
        let position = self.study().look(position);
        let mut found = self.start(&position);
        if found.is_none()
            && let goals = self.routes[0].0.other_goals(&position)
            && !goals.is_empty()
        {
            let route = Route::to(self.study(), Frame::Fixed, goals)?;
            let engine = Engine::new(&route.space, job)?;
            self.routes.push((route, engine));
            found = self.start(&position);
        }
        Ok(found.and_then(|(route, start)| {
            let least_length = match self.routes[route].1.distance(&start.position) {
                Distance::Exactly(distance) => distance,
                Distance::Unknown => 0,
                Distance::Beyond(_) | Distance::Unreachable => return None,
            };
            Some(Prospect { position, route, start, least_length })
        }))
    }

    /// Visits those of the [solutions](Self::solutions) of one of its own prospects that have just
    /// `length` moves. Unless `visit` breaks off, it says whether there may be longer ones.
    pub fn solutions_of_length(
        &mut self,
        prospect: &Prospect,
        length: usize,
        job: &Job,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<ControlFlow<(), bool>, TableError> {
        let Some((route, engine)) = self.routes.get_mut(prospect.route) else {
            return Ok(ControlFlow::Continue(false));
        };
        if length < prospect.least_length {
            return Ok(ControlFlow::Continue(true));
        }
        let may_repeat = route.has_lookalike_moves();
        let mut texts = HashSet::new();
        let mut orders = HashSet::new();
        let offer = |moves: &[usize]| {
            (route.owners(&prospect.position, &prospect.start, moves))
                .filter(|_| route.order_free(moves).is_none_or(|order| orders.insert(order)))
                .filter(|solution| !may_repeat || texts.insert(solution.to_string()))
                .map_or(ControlFlow::Continue(()), &mut *visit)
        };
        let flow = engine.solutions(&prospect.start.position, length, job, offer)?;
        Ok(flow.map_continue(|()| !engine.is_exhausted()))
    }

    /// The first of the shortest solutions, unless there is none within `max_length`.
    pub fn solve(
        &mut self,
        position: &Position,
        max_length: Option<usize>,
        job: &Job,
    ) -> Result<Option<Solution>, TableError> {
        let mut first = None;
        let keep = |_, solution| {
            first = Some(solution);
            ControlFlow::Break(())
        };
        self.solutions(std::slice::from_ref(position), Bounds { max_length, slack: 0 }, job, keep)?;
        Ok(first)
    }

    /// Visits the solutions of any of `positions`, the shortest first, each with its position's index.
    /// None passes through a goal on its way, and of those that
    /// differ only in the order of commuting moves, or in how they spell a turn, there is one.
    ///
    /// `visit` says whether it accepts each; the slack counts from the first that it does.
    pub fn solutions(
        &mut self,
        positions: &[Position],
        bounds: Bounds,
        job: &Job,
        mut visit: impl FnMut(usize, Solution) -> ControlFlow<(), bool>,
    ) -> Result<(), TableError> {
        self.visit_solutions(positions, bounds, job, &mut visit)
    }

    /// Not generic, so that it is compiled and optimised here, and not in the caller's crate.
    fn visit_solutions(
        &mut self,
        positions: &[Position],
        bounds: Bounds,
        job: &Job,
        visit: &mut dyn FnMut(usize, Solution) -> ControlFlow<(), bool>,
    ) -> Result<(), TableError> {
        let mut sources: Vec<(usize, Prospect)> = Vec::new();
        for (index, position) in positions.iter().enumerate() {
            sources.extend(self.prospect(position, job)?.map(|prospect| (index, prospect)));
        }
        let farthest = sources.iter().map(|(_, own)| own.least_length).max().unwrap_or(0);
        let most = bounds.max_length.unwrap_or(usize::MAX);
        let has_table = |(_, own): &(usize, Prospect)| self.routes[own.route].1.table().is_some();
        let table = self.table().filter(|_| sources.iter().all(has_table));
        let (most, mut last) =
            match table.map(|table| (table.depths().len() - 1, table.is_complete())) {
                None => (most, most),
                Some((deepest, false)) => (most.min(deepest.max(farthest)), farthest),
                // Every way from a goal to a goal is made of ways that are no longer than this.
                Some((deepest, true)) if farthest == 0 => (most, 2 * deepest + 1),
                Some(_) => (most, farthest),
            };
        let mut length = 0;
        let mut has_first = false;
        while length <= last.min(most) && !sources.is_empty() {
            let is_alone = sources.len() == 1;
            let mut texts = HashSet::new();
            let mut exhausted = HashSet::new();
            for (index, prospect) in &sources {
                let mut offer = |solution: Solution| {
                    let is_new = is_alone || texts.insert(solution.to_string());
                    if is_new && visit(*index, solution)? && !has_first {
                        has_first = true;
                        last = length.saturating_add(bounds.slack);
                    }
                    ControlFlow::Continue(())
                };
                match self.solutions_of_length(prospect, length, job, &mut offer)? {
                    ControlFlow::Break(()) => return Ok(()),
                    ControlFlow::Continue(goes_on) => {
                        exhausted.extend((!goes_on).then_some(*index))
                    }
                }
            }
            sources.retain(|(index, _)| !exhausted.contains(index));
            length += 1;
        }
        Ok(())
    }
}
