//! Optimal solutions from a table, in the moves and the frame of the puzzle's owner.

use std::fmt;

use cubarium_state::Space;
use hashbrown::HashMap;

use crate::frame;
use crate::steps::{self, Step};
use crate::study::Frame;
use crate::{Job, Piece, Position, Request, Study, Table, TableError, Transformation};

/// A sequence of moves, each of which costs 1. `Display` writes it as cubers do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    moves: Vec<String>,
}

impl Solution {
    fn of(steps: Vec<&Step>) -> Self {
        Self { moves: steps.iter().map(|step| step.name.clone()).collect() }
    }

    /// The moves' names.
    pub fn moves(&self) -> &[String] {
        &self.moves
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.moves.join(" "))
    }
}

/// A table that remembers the way home.
#[derive(Debug)]
pub struct Solver<'a> {
    study: &'a Study<'a>,
    frame: Frame,
    space: Space,
    table: Table,
}

impl Study<'_> {
    /// Builds the table that `request` asks for, to solve positions with.
    pub fn solver_with(&self, request: &Request, job: &Job) -> Result<Solver<'_>, TableError> {
        // A puzzle that is solved any way up may be handed over any way up.
        let hold =
            || frame::rotations(self.puzzle).ok().and_then(|rotations| self.hold(&rotations));
        let frame = match &self.frame {
            Frame::Fixed if self.puzzle.any_way_up => hold().map_or(Frame::Fixed, Frame::Held),
            frame => frame.clone(),
        };
        self.solver_in(frame, request, job)
    }

    /// Builds the table, and gives up to `limit` of its deepest positions, each as a sequence that
    /// makes it from the solved puzzle.
    pub fn table_with_farthest(
        &self,
        request: &Request,
        limit: usize,
        job: &Job,
    ) -> Result<(Table, Vec<String>), TableError> {
        let solver =
            self.solver_in(self.frame.clone(), &request.clone().keeping_farthest(limit), job)?;
        let undoing =
            steps::steps(self.puzzle, &self.generators, self.metric, -1).unwrap_or_default();
        let recipes = solver.table.farthest().iter().filter_map(|position| {
            let mut route = solver.route(position)?;
            let end = route.pop()?;
            let (goal, sequence) =
                self.goals.iter().find(|(goal, _)| solver.righted(goal).as_ref() == Some(&end))?;
            let moves = Solution::of(solver.follow(goal, route.iter().rev(), &undoing)?);
            Some(format!("{sequence} {moves}").trim().to_owned())
        });
        let recipes = recipes.collect();
        Ok((solver.table, recipes))
    }

    fn solver_in(
        &self,
        frame: Frame,
        request: &Request,
        job: &Job,
    ) -> Result<Solver<'_>, TableError> {
        let table = self.table_in(&frame, &request.clone().keeping_distances(), job)?;
        Ok(Solver { study: self, space: self.space(&frame)?, frame, table })
    }
}

impl Solver<'_> {
    /// The table.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// A shortest solution, which has been applied and checked, or `None` if the table has none.
    pub fn solve(&self, position: &Position) -> Option<Solution> {
        if !position.suits(self.study.puzzle.identity()) {
            return None;
        }
        let solutions: Vec<Vec<&Step>> = match &self.frame {
            // The table has the position in some of its ways up. From this side, the same turns may
            // go by other names, or be no moves at all.
            Frame::Compared(rotations) => rotations
                .iter()
                .filter_map(|rotation| self.solve_turned(position, rotation))
                .collect(),
            Frame::Fixed if self.study.puzzle.any_way_up => {
                let rotations = frame::rotations(self.study.puzzle).ok()?;
                rotations
                    .iter()
                    .filter_map(|rotation| self.solve_to_turned_goal(position, rotation))
                    .collect()
            }
            _ => vec![self.solve_as_it_is(position)?],
        };
        solutions.into_iter().min_by_key(Vec::len).map(Solution::of)
    }

    fn solve_as_it_is(&self, position: &Position) -> Option<Vec<&Step>> {
        self.follow(position, self.route(&self.righted(position)?)?[1..].iter(), &self.study.steps)
    }

    /// Solves by the route that the table has for the position after a rotation.
    fn solve_turned(&self, position: &Position, rotation: &Transformation) -> Option<Vec<&Step>> {
        let back = rotation.inverse();
        let route: Vec<Position> =
            self.route(&position.after(rotation))?.iter().map(|stop| stop.after(&back)).collect();
        self.follow(position, route[1..].iter(), &self.study.steps)
    }

    /// Solves to the goal after a rotation, by giving each piece the name that it would have if that
    /// were the goal itself.
    fn solve_to_turned_goal(
        &self,
        position: &Position,
        rotation: &Transformation,
    ) -> Option<Vec<&Step>> {
        let solved = &self.study.goals[0].0;
        let turned = solved.after(rotation);
        let names: HashMap<u16, (&Piece, &Piece)> =
            turned.pieces().iter().zip(solved.pieces()).map(|pair| (pair.0.id, pair)).collect();
        let renamed = |piece: &Piece| {
            names
                .get(&piece.id)
                .map(|(old, new)| new.twisted((piece.twist + old.twists - old.twist) % old.twists))
        };
        let steps = self.solve_as_it_is(
            &Position::new(position.pieces().iter().map(renamed).collect::<Option<Vec<Piece>>>()?)
                .ok()?,
        )?;
        // Renaming knows nothing of blocks, nor of a goal that looks different from another side.
        let end = steps.iter().try_fold(position.clone(), |position, step| {
            self.study.puzzle.rules.apply(&position, &step.action)
        })?;
        self.study.goals.iter().any(|(goal, _)| goal.after(rotation) == end).then_some(steps)
    }

    fn righted(&self, position: &Position) -> Option<Position> {
        match &self.frame {
            Frame::Held(hold) => hold.righted(position),
            _ => Some(position.clone()),
        }
    }

    /// The table's positions from `start` to a goal, both included.
    fn route(&self, start: &Position) -> Option<Vec<Position>> {
        let mut route = vec![start.clone()];
        for index in self.table.solve(start)? {
            route.push(route.last()?.after(self.space.moves()[index].effect()));
        }
        Some(route)
    }

    /// The steps that lead from `start` through positions that are `stops` once righted.
    fn follow<'p, 's>(
        &self,
        start: &Position,
        stops: impl Iterator<Item = &'p Position>,
        steps: &'s [Step],
    ) -> Option<Vec<&'s Step>> {
        let mut position = start.clone();
        let step_to = |stop: &Position| {
            let (step, after) = steps.iter().find_map(|step| {
                let after = self.study.puzzle.rules.apply(&position, &step.action)?;
                (self.righted(&after).as_ref() == Some(stop)).then_some((step, after))
            })?;
            position = after;
            Some(step)
        };
        stops.map(step_to).collect()
    }
}
