//! Redelmeier's method: each fixed polycube is grown once, from its first cell in reading order.
//!
//! A shape keeps a list of *untried* neighbours. Each in turn is added, and offers its own new
//! neighbours; the ones before it on the list are then never added to that shape's descendants.

use cubarium_job::{Cancelled, Job};

use super::Polycubes;
use crate::Shape;

/// A cell's place in a grid 64 cells wide and deep, and 32 high, which any shape fits.
type Spot = u32;
const WIDTH: Spot = 64;
const SPOTS: usize = 1 << 17;
const FIRST: Spot = WIDTH * WIDTH + WIDTH * (WIDTH / 2) + WIDTH / 2;
/// The size of the shapes that tasks start from.
const SEED_SIZE: usize = 6;
/// Cancelling is checked at shapes with at least this many cells still to come.
const CHECKED_FROM: usize = 6;

/// A shape and its untried neighbours, with the neighbours that it has given up.
#[derive(Clone, Debug)]
pub(super) struct Seed {
    cells: Vec<Spot>,
    offered: Vec<Spot>,
    first_untried: usize,
}

pub(super) struct Grower {
    size: usize,
    steps: Vec<Spot>,
    /// Whether each spot is on `offered`, or before the first cell.
    is_taken: Box<[bool]>,
    cells: Vec<Spot>,
    offered: Vec<Spot>,
}

impl Grower {
    pub(super) fn new(polycubes: Polycubes) -> Self {
        let strides =
            [1, WIDTH, WIDTH * WIDTH].into_iter().take(if polycubes.is_flat { 2 } else { 3 });
        Self {
            size: polycubes.size,
            steps: strides.flat_map(|stride| [stride, stride.wrapping_neg()]).collect(),
            is_taken: (0..SPOTS).map(|spot| spot <= FIRST as usize).collect(),
            cells: Vec::new(),
            offered: vec![FIRST],
        }
    }

    /// Small shapes from which all others grow, each from one.
    pub(super) fn seeds(&mut self) -> Vec<Seed> {
        let mut seeds = Vec::new();
        self.grow(0, self.size.saturating_sub(4).min(SEED_SIZE), &mut |grower, first_untried| {
            seeds.push(Seed {
                cells: grower.cells.clone(),
                offered: grower.offered.clone(),
                first_untried,
            });
            true
        });
        seeds
    }

    /// The number of shapes that grow from a seed.
    pub(super) fn count(&mut self, seed: &Seed, job: &Job) -> Result<u64, Cancelled> {
        self.plant(seed);
        let mut count = 0;
        let checked = self.size.saturating_sub(CHECKED_FROM).max(seed.cells.len());
        self.grow(seed.first_untried, checked, &mut |grower, first_untried| {
            count += grower.count_from(first_untried, grower.size - checked);
            job.check().is_ok()
        });
        job.check().map(|()| count)
    }

    /// Visits the shapes that grow from a seed, until `visit` says no.
    pub(super) fn list(&mut self, seed: &Seed, visit: &mut dyn FnMut(Shape) -> bool) {
        self.plant(seed);
        let coordinates = |&spot: &Spot| {
            [spot % WIDTH, spot / WIDTH % WIDTH, spot / WIDTH / WIDTH].map(|at| at as i32)
        };
        self.grow(seed.first_untried, self.size, &mut |grower, _| {
            visit(Shape::new(grower.cells.iter().map(coordinates)))
        });
    }

    fn plant(&mut self, seed: &Seed) {
        self.withdraw(1);
        self.cells.clone_from(&seed.cells);
        self.offered.clone_from(&seed.offered);
        seed.offered.iter().for_each(|&spot| self.is_taken[spot as usize] = true);
    }

    fn offer_neighbours(&mut self, spot: Spot) {
        for neighbour in self.steps.iter().map(|&step| spot.wrapping_add(step)) {
            if !std::mem::replace(&mut self.is_taken[neighbour as usize], true) {
                self.offered.push(neighbour);
            }
        }
    }

    fn withdraw(&mut self, kept: usize) {
        self.offered.drain(kept..).for_each(|spot| self.is_taken[spot as usize] = false);
    }

    fn grow(
        &mut self,
        first_untried: usize,
        size: usize,
        visit: &mut dyn FnMut(&mut Self, usize) -> bool,
    ) -> bool {
        if self.cells.len() == size {
            return visit(self, first_untried);
        }
        let end = self.offered.len();
        (first_untried..end).all(|index| {
            self.cells.push(self.offered[index]);
            self.offer_neighbours(self.offered[index]);
            let goes_on = self.grow(index + 1, size, visit);
            self.withdraw(end);
            self.cells.pop();
            goes_on
        })
    }

    /// The last two cells are counted without being added.
    fn count_from(&mut self, first_untried: usize, to_come: usize) -> u64 {
        let end = self.offered.len();
        let untried = (end - first_untried) as u64;
        match to_come {
            1 => untried,
            2 => {
                let free = |&spot: &Spot| {
                    self.steps
                        .iter()
                        .filter(|&&step| !self.is_taken[spot.wrapping_add(step) as usize])
                        .count() as u64
                };
                untried * untried.saturating_sub(1) / 2
                    + self.offered[first_untried..].iter().map(free).sum::<u64>()
            }
            _ => (first_untried..end)
                .map(|index| {
                    self.offer_neighbours(self.offered[index]);
                    let count = self.count_from(index + 1, to_come - 1);
                    self.withdraw(end);
                    count
                })
                .sum(),
        }
    }
}
