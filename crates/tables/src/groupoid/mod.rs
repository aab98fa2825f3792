//! Puzzles whose moves can be blocked, as a graph of shapes and a group.
//!
//! Which moves are allowed depends only on a position's *shape*: what the rules can see of it. The
//! sequences that lead from the goal's shape back to it, its *loops*, make a group, and no loop is ever
//! blocked there. So a solution is a way through the graph of shapes, and then a word in some loops.
//!
//! Long loops make long solutions, and short ones often make only a subgroup. If that has few cosets,
//! the first stage finds the right coset along with the shape, and short loops do the rest. On the
//! Square-1 these are the moves that keep it a cube, and the two cosets are its parity.

mod cosets;
mod near;
mod shapes;
mod shortcuts;

use cubarium_job::Job;
use cubarium_state::{BigUint, Position, Reach, Rules, Space, Transformation};

use self::cosets::Cosets;
use self::near::Near;
use self::shapes::Shapes;
use self::shortcuts::Shortcuts;
use crate::solver::QUICK_POSITIONS;
use crate::{Solver, TableError};

/// The positions that are looked at for a shortest solution, before the stages are used.
const GLANCE: u64 = 200_000;
/// The edges and the loops that a lower bound is taken from.
const GLANCED_EDGES: usize = 1 << 16;
const GLANCED_LOOPS: usize = 32;

/// A space with rules, split into its shapes and a group.
#[derive(Debug)]
pub struct Groupoid {
    space: Space,
    shapes: Shapes,
    cosets: Cosets,
    /// The goal, with the chosen loops as its moves.
    loops: Space,
    shortcuts: Shortcuts,
    near: Near,
}

impl Groupoid {
    /// The most shapes times moves.
    pub const MOST_EDGES: usize = 1 << 22;

    /// There is none if the space has no rules or several goals, if some move cannot be undone by one
    /// move, or if the shapes are too many for [the limit](Self::MOST_EDGES) or for the job's memory.
    pub fn new(space: &Space, job: &Job) -> Result<Option<Self>, TableError> {
        let ([goal], false) = (space.goals(), space.rules().is_empty()) else { return Ok(None) };
        let shapes = Shapes::of(space, Self::MOST_EDGES, job)?.filter(Shapes::is_complete);
        let Some(shapes) = shapes else { return Ok(None) };
        let cosets = Cosets::of(&shapes, job)?;
        let moves = cosets.loops.iter().map(|&own| shapes.loop_move(own)).collect();
        Ok(Some(Self {
            loops: Space::new(vec![goal.clone()], moves, Rules::default())?,
            shortcuts: Shortcuts::new(space),
            near: Near::new(space, &shapes),
            space: space.clone(),
            shapes,
            cosets,
        }))
    }

    /// As [`Self::new`], but there is none if a [`Solver`] has the whole table at once.
    pub fn unless_small(space: &Space, job: &Job) -> Result<Option<Self>, TableError> {
        let Some(groupoid) = Self::new(space, job)? else { return Ok(None) };
        let is_large = groupoid.positions()?.is_none_or(|count| count > QUICK_POSITIONS.into());
        Ok((is_large || Solver::new(space, job)?.table().is_none()).then_some(groupoid))
    }

    /// A lower bound on the positions of a space with rules, from a glance at the shapes near its goal.
    pub fn fewest_positions(space: &Space, job: &Job) -> Result<BigUint, TableError> {
        let Some(shapes) = Shapes::of(space, GLANCED_EDGES, job)? else { return Ok(1_u8.into()) };
        let sample = shapes.loops.iter().step_by(shapes.loops.len() / GLANCED_LOOPS + 1);
        let loops: Vec<Transformation> = sample.map(|own| own.effect.clone()).collect();
        let reach = Reach::new(&space.goals()[0], &loops)?;
        Ok(reach.map_or(1_u8.into(), |reach| reach.count().clone()) * shapes.len())
    }

    /// The number of shapes.
    pub fn shapes(&self) -> usize {
        self.shapes.len()
    }

    /// The number of positions, unless identical pieces make it too hard to count. Each shape has as
    /// many as the loops make of the goal.
    pub fn positions(&self) -> Result<Option<BigUint>, TableError> {
        let loops: Vec<Transformation> = self.cosets.whole.generators().cloned().collect();
        let reach = Reach::new(&self.space.goals()[0], &loops)?;
        Ok(reach.map(|reach| reach.count() * self.shapes()))
    }

    /// What is left after the first stage: a space without rules, which may have no moves.
    pub fn loops(&self) -> &Space {
        &self.loops
    }

    /// For each coset, the shortest way from it to the goal's shape, and where that ends. The shortest
    /// comes first. A position has a solution just if one of those ends has one in [`Self::loops`].
    pub fn ways_home(&self, position: &Position) -> Vec<(Vec<usize>, Position)> {
        let is_own = position.has_pieces_of(&self.space.goals()[0]);
        let Some(shape) = self.shapes.find(position).filter(|_| is_own) else { return Vec::new() };
        let step = |at: Position, &index: &usize| at.after(self.space.moves()[index].effect());
        let mut ways = self.cosets.ways_home(&self.shapes, shape);
        ways.sort_by_key(Vec::len);
        let with_end = |way: Vec<usize>| {
            let end = way.iter().fold(position.clone(), step);
            (way, end)
        };
        ways.into_iter().map(with_end).collect()
    }

    /// A solution, as indices of the space's moves, if there is one. `finish` solves a position of
    /// [`Self::loops`] if it can. A position near the goal gets a shortest solution.
    pub fn solve(
        &self,
        position: &Position,
        job: &Job,
        finish: impl FnMut(&Position) -> Result<Option<Vec<usize>>, TableError>,
    ) -> Result<Option<Vec<usize>>, TableError> {
        match self.search(position, usize::MAX, GLANCE, job)? {
            None => self.by_stages(position, finish),
            shortest => Ok(shortest),
        }
    }

    /// As [`Self::solve`], but by the two stages however near the position is.
    pub fn by_stages(
        &self,
        position: &Position,
        mut finish: impl FnMut(&Position) -> Result<Option<Vec<usize>>, TableError>,
    ) -> Result<Option<Vec<usize>>, TableError> {
        for (mut moves, end) in self.ways_home(position) {
            let Some(loops) = finish(&end)? else { continue };
            let words = loops.iter().filter_map(|&index| self.cosets.loops.get(index));
            moves.extend(words.flat_map(|&own| self.shapes.word(own)));
            let shape = self.shapes.find(position);
            return Ok(shape.map(|shape| self.shortcuts.shortened(&self.shapes, shape, moves)));
        }
        Ok(None)
    }

    /// A shortest solution, unless it has more than `max_length` moves. The time grows exponentially.
    pub fn shortest(
        &self,
        position: &Position,
        max_length: usize,
        job: &Job,
    ) -> Result<Option<Vec<usize>>, TableError> {
        self.search(position, max_length, u64::MAX, job)
    }

    fn search(
        &self,
        position: &Position,
        max_length: usize,
        nodes: u64,
        job: &Job,
    ) -> Result<Option<Vec<usize>>, TableError> {
        let is_own = position.has_pieces_of(&self.space.goals()[0]);
        let Some(shape) = self.shapes.find(position).filter(|_| is_own) else { return Ok(None) };
        Ok(self.near.search(&self.shapes, (shape, position), max_length, nodes, job)?)
    }

    /// A position in which the moves with the indices in `free` are allowed, if there is one. Each has
    /// the same chance, if `below` draws uniformly from the numbers below its argument.
    pub fn random(&self, free: &[usize], mut below: impl FnMut(u32) -> u32) -> Option<Position> {
        let is_free = |&shape: &usize| {
            free.iter()
                .all(|&index| self.shapes.edges(shape).get(index).is_some_and(Option::is_some))
        };
        let shapes: Vec<usize> = (0..self.shapes()).filter(is_free).collect();
        let count = u32::try_from(shapes.len()).ok().filter(|&count| count > 0)?;
        let shape = *shapes.get(below(count) as usize)?;
        let at_home = self.space.goals()[0].after(&self.cosets.whole.random(below));
        Some(at_home.after(self.shapes.way_to(shape)))
    }
}
