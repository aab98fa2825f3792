//! Solutions in the moves and the frame of the puzzle's owner.

use std::ops::ControlFlow;

use cubarium_job::Stored;
use cubarium_tables::StagedSolver;
use hashbrown::HashSet;

use crate::route::{Framed, Start};
use crate::{Distance, Job, Position, ReadError, Request, Solution, Study, Table, TableError};

/// Which solutions are wanted. The default is the shortest, however long they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// The most moves.
    pub max_length: Option<usize>,
    /// Also those that are up to this much longer than the shortest.
    pub slack: usize,
}

/// Finds shortest solutions, from a table or by search. Each has been applied and checked.
///
/// Whatever the study's goal ignores in a position is left out, so it need not be [masked](Study::masked).
#[derive(Debug)]
pub struct Solver<'a> {
    pub(crate) framed: Framed<'a>,
    pub(crate) core: cubarium_tables::Solver,
}

/// Finds short solutions at once, by stages. Each has been applied and checked.
#[derive(Debug)]
pub struct FastSolver<'a> {
    framed: Framed<'a>,
    pub(crate) core: StagedSolver,
}

impl Study<'_> {
    /// A solver that builds the whole table if it is small, and otherwise searches.
    pub fn solver(&self, job: &Job) -> Result<Solver<'_>, TableError> {
        let framed = Framed::for_solving(self)?;
        Ok(Solver { core: cubarium_tables::Solver::new(&framed.space, job)?, framed })
    }

    /// A solver by stages, unless the puzzle has rules or several goals, or its moves make no chain
    /// of subgroups with small enough steps.
    pub fn fast_solver(&self, job: &Job) -> Result<Option<FastSolver<'_>>, TableError> {
        let framed = Framed::for_solving(self)?;
        Ok(StagedSolver::new(&framed.space, job)?.map(|core| FastSolver { framed, core }))
    }

    /// A solver with the table that `request` asks for, which can be [written](Table::write).
    pub fn table_solver(&self, request: &Request, job: &Job) -> Result<Solver<'_>, TableError> {
        let table = self.table(&request.clone().keeping_distances(), job)?;
        Ok(Solver { framed: Framed::new(self, self.frame.clone())?, core: table.try_into()? })
    }

    /// A solver with a table that was written for this study.
    pub fn stored_solver(&self, bytes: &Stored) -> Result<Solver<'_>, ReadError> {
        let read = |framed: Result<Framed<'_>, TableError>| {
            Table::read(&framed.map_err(|_| ReadError::Foreign)?.space, bytes.clone())
        };
        let (table, framed) = match read(Framed::for_solving(self)) {
            Err(ReadError::Foreign) => (
                read(Framed::new(self, self.frame.clone()))?,
                Framed::new(self, self.frame.clone()),
            ),
            table => (table?, Framed::for_solving(self)),
        };
        let core = table.try_into().map_err(|_| ReadError::Damaged)?;
        Ok(Solver { framed: framed.map_err(|_| ReadError::Foreign)?, core })
    }
}

impl<'a> Solver<'a> {
    /// The study that it solves for.
    pub fn study(&self) -> &'a Study<'a> {
        self.framed.study
    }

    /// The table, if it uses one.
    pub fn table(&self) -> Option<&Table> {
        self.core.table()
    }

    /// The positions that its searches have looked at so far.
    pub fn nodes(&self) -> u64 {
        self.core.nodes()
    }

    /// For each of the table's [farthest](Table::farthest) positions, a sequence that makes it.
    pub fn farthest(&self) -> Vec<String> {
        let Some(table) = self.table() else { return Vec::new() };
        table
            .farthest()
            .iter()
            .filter_map(|position| self.framed.recipe(position, &table.solve(position)?))
            .collect()
    }

    /// What is known of the position without a search.
    pub fn distance(&self, position: &Position) -> Distance {
        let distances = self
            .framed
            .starts(&self.study().look(position))
            .into_iter()
            .map(|start| self.core.distance(&start.position));
        distances.min().unwrap_or(Distance::Unreachable)
    }

    /// The first of the shortest solutions, unless there is none within `max_length`.
    pub fn solve(
        &mut self,
        position: &Position,
        max_length: Option<usize>,
        job: &Job,
    ) -> Result<Option<Solution>, TableError> {
        let mut first = None;
        self.solutions(
            std::slice::from_ref(position),
            Bounds { max_length, slack: 0 },
            job,
            |_, solution| {
                first = Some(solution);
                ControlFlow::Break(())
            },
        )?;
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
        let positions: Vec<Position> = positions.iter().map(|own| self.study().look(own)).collect();
        let known = |(own, start): (usize, Start)| match self.core.distance(&start.position) {
            Distance::Exactly(distance) => Some((own, start, distance)),
            Distance::Unknown => Some((own, start, 0)),
            Distance::Beyond(_) | Distance::Unreachable => None,
        };
        let all = positions.iter().enumerate().flat_map(|(own, position)| {
            self.framed.starts(position).into_iter().map(move |start| (own, start))
        });
        let mut starts: Vec<(usize, Start, usize)> = all.filter_map(known).collect();
        let farthest = starts.iter().map(|&(.., distance)| distance).max().unwrap_or(0);
        let most = bounds.max_length.unwrap_or(usize::MAX);
        let (most, mut last) =
            match self.table().map(|table| (table.depths().len() - 1, table.is_complete())) {
                None => (most, most),
                Some((deepest, false)) => (most.min(deepest.max(farthest)), farthest),
                // Every way from a goal to a goal is made of ways that are no longer than this.
                Some((deepest, true)) if farthest == 0 => (most, 2 * deepest + 1),
                Some(_) => (most, farthest),
            };
        let (mut length, mut has_first) = (0, false);
        while length <= last.min(most) && !starts.is_empty() {
            let (mut seen, mut exhausted, is_alone) =
                (HashSet::new(), Vec::new(), starts.len() == 1);
            for (at, &(own, ref start, _)) in
                starts.iter().enumerate().filter(|(_, (.., least))| *least <= length)
            {
                let offer = |moves: &[usize]| {
                    let solution = self.framed.owners(&positions[own], start, moves);
                    let new =
                        solution.filter(|solution| is_alone || seen.insert(solution.to_string()));
                    if new.map_or(ControlFlow::Continue(false), |new| visit(own, new))?
                        && !has_first
                    {
                        (has_first, last) = (true, length.saturating_add(bounds.slack));
                    }
                    ControlFlow::Continue(())
                };
                if self.core.solutions(&start.position, length, job, offer)?.is_break() {
                    return Ok(());
                }
                exhausted.extend(self.core.is_exhausted().then_some(at));
            }
            exhausted.into_iter().rev().for_each(|at| drop(starts.remove(at)));
            length += 1;
        }
        Ok(())
    }
}

impl FastSolver<'_> {
    /// Whether the puzzle is so small that every solution is a shortest one.
    pub fn is_optimal(&self) -> bool {
        self.core.is_optimal()
    }

    /// Whether any moves solve the position.
    pub fn can_solve(&self, position: &Position) -> bool {
        let starts = self.framed.starts(&self.framed.study.look(position));
        starts.iter().any(|start| self.core.can_solve(&start.position))
    }

    /// A short solution, unless none within `max_length` is found.
    pub fn solve(
        &mut self,
        position: &Position,
        max_length: Option<usize>,
        job: &Job,
    ) -> Result<Option<Solution>, TableError> {
        let (position, mut solutions) = (&self.framed.study.look(position), Vec::new());
        for start in self.framed.starts(position) {
            let moves = self.core.solve(&start.position, max_length, job)?;
            solutions.extend(moves.and_then(|moves| self.framed.owners(position, &start, &moves)));
        }
        Ok(solutions.into_iter().min_by_key(Solution::len))
    }
}
