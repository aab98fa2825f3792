//! Counting and listing towers.

use std::ops::ControlFlow;

use cubarium_faces::Symmetry;
use cubarium_job::Bytes;
use num_bigint::BigUint;

use crate::error::SearchError;
use crate::graph::Graph;
use crate::orient::Towers;
use crate::search::for_each_choice;
use crate::{Colour, Cube, Job, Ring, Tower};

/// The result of [`Tower::count`]. Cubes that can show the same rings are interchangeable.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The solutions, up to turning the tower and standing it on its head.
    pub solutions: BigUint,
    /// The ways to give each cube a ring so that no side repeats a colour.
    pub raw: BigUint,
    /// The work done.
    pub stats: Stats,
}

/// The work that a search did. It does not depend on the machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The number of guesses at how some cube lies.
    pub nodes: u64,
}

/// A solution: how each cube stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stacking {
    cubes: Vec<Cube<Colour>>,
}

impl Stacking {
    fn new(tower: &Tower, rings: &[Ring<Colour>]) -> Self {
        let cubes = tower.cubes().iter().zip(rings).filter_map(|(cube, ring)| {
            Symmetry::rotations()
                .map(|rotation| cube.turned(rotation))
                .find(|turned| turned.ring() == *ring)
        });
        Self { cubes: cubes.collect() }
    }

    /// The tower's cubes in their order, each turned as it stands.
    pub fn cubes(&self) -> &[Cube<Colour>] {
        &self.cubes
    }
}

impl Tower {
    /// The memory that a search begins with. It takes more only to tell symmetric solutions apart.
    pub fn search_memory(&self) -> Bytes {
        Graph::memory(self.cubes().len(), self.colours().len())
    }

    /// Counts the solutions.
    pub fn count(&self, job: &Job) -> Result<Count, SearchError> {
        job.afford(self.search_memory())?;
        let graph = Graph::new(self);
        let mut count = Count::default();
        count.stats.nodes = for_each_choice(&graph, job, |lies| {
            let mut add = |power: usize, size: u64| {
                count.solutions += BigUint::from(1u8) << power;
                count.raw += BigUint::from(size) << power;
                ControlFlow::Continue(())
            };
            let towers = Towers::new(&graph, lies);
            match towers.shortcut() {
                Some((power, size)) => Ok(add(power, size)),
                None => towers.for_each(job, |_, size| add(0, size)),
            }
        })?;
        Ok(count)
    }

    /// Hands one solution of each class to `consume`, in a fixed order, until it breaks.
    pub fn solve(
        &self,
        job: &Job,
        mut consume: impl FnMut(Stacking) -> ControlFlow<()>,
    ) -> Result<Stats, SearchError> {
        self.solve_into(job, &mut consume)
    }

    /// Not generic, so that it is compiled and optimised here, and not in the caller's crate.
    fn solve_into(
        &self,
        job: &Job,
        consume: &mut dyn FnMut(Stacking) -> ControlFlow<()>,
    ) -> Result<Stats, SearchError> {
        job.afford(self.search_memory())?;
        let graph = Graph::new(self);
        let nodes = for_each_choice(&graph, job, |lies| {
            Towers::new(&graph, lies).for_each(job, |rings, _| consume(Stacking::new(self, rings)))
        })?;
        Ok(Stats { nodes })
    }

    /// The first `most` solutions, or all if there are fewer.
    pub(crate) fn first_solutions(
        &self,
        most: usize,
        job: &Job,
    ) -> Result<Vec<Stacking>, SearchError> {
        let mut found = Vec::new();
        self.solve(job, |stacking| {
            found.push(stacking);
            if found.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(found)
    }
}
