//! Counting the fixed polycubes that one symmetry leaves unchanged.
//!
//! Such a polycube is a union of orbits of cells, and those hang together, so Redelmeier's method
//! can grow it orbit by orbit. The orbits of a shape in several parts can hang together too, so each
//! result is tested.

use cubarium_job::{Cancelled, Job};
use hashbrown::HashMap;

use super::Polycubes;
use crate::{Cell, Face, Isometry, Symmetry};

pub(super) fn count(polycubes: Polycubes, symmetry: Symmetry, job: &Job) -> Result<u64, Cancelled> {
    let mut total = 0;
    for isometry in centrings(symmetry, polycubes.is_flat) {
        let mut orbits = Orbits::new(polycubes, isometry);
        for root in 0..orbits.cells.len() {
            if orbits.is_root[root] {
                orbits.offered = vec![root];
                total += orbits.grow(root, 0, job)?;
            }
        }
    }
    Ok(total)
}

fn cube_of(radius: i32) -> impl Iterator<Item = Cell> {
    let span = move || -radius..=radius;
    span().flat_map(move |z| span().flat_map(move |y| span().map(move |x| Cell { x, y, z })))
}

/// The ways for the symmetry's centre, axis or plane to lie in the grid: through cells or between.
fn centrings(symmetry: Symmetry, is_flat: bool) -> Vec<Isometry> {
    let mut found: Vec<Isometry> = Vec::new();
    for shift in cube_of(1).filter(|shift| {
        shift.to_array().iter().all(|&step| step >= 0) && (!is_flat || shift.z == 0)
    }) {
        let isometry = Isometry { symmetry, shift };
        let returns =
            (0..12).fold(Cell::default(), |cell, _| isometry.apply(cell)) == Cell::default();
        let is_shifted =
            |known: &Isometry| cube_of(2).any(|by| known.shift + by - by.turned(symmetry) == shift);
        if returns && !found.iter().any(is_shifted) {
            found.push(isometry);
        }
    }
    found
}

fn distance(a: Cell, b: Cell) -> usize {
    (a - b).to_array().iter().map(|step| step.unsigned_abs() as usize).sum()
}

/// The orbits that a polycube can reach, in the order that makes the first of a shape its root.
struct Orbits {
    size: usize,
    cells: Vec<Vec<Cell>>,
    neighbours: Vec<Vec<usize>>,
    /// Of the orbits that differ by a shift along the symmetry's axis or plane, one is a root.
    is_root: Vec<bool>,
    is_offered: Vec<bool>,
    offered: Vec<usize>,
    shape: Vec<Cell>,
}

impl Orbits {
    fn new(Polycubes { size, is_flat }: Polycubes, isometry: Isometry) -> Self {
        let dot = |a: Cell, b: Cell| a.x * b.x + a.y * b.y + a.z * b.z;
        let mut kept: Vec<Cell> = cube_of(1)
            .filter(|&step| step > Cell::default() && step.turned(isometry.symmetry) == step)
            .collect();
        kept.sort_by_key(|&step| dot(step, step));
        let mut slides: Vec<Cell> = Vec::new();
        for step in kept {
            slides.extend(slides.iter().all(|&slide| dot(slide, step) == 0).then_some(step));
        }

        let orbit = |first: Cell| -> Vec<Cell> {
            std::iter::successors(Some(first), |&cell| {
                Some(isometry.apply(cell)).filter(|&next| next != first)
            })
            .collect()
        };
        let is_near =
            |&cell: &Cell| (!is_flat || cell.z == 0) && distance(cell, isometry.apply(cell)) < size;
        let mut cells: Vec<Vec<Cell>> =
            cube_of(2 * size as i32).filter(is_near).map(orbit).collect();
        cells.retain(|orbit| orbit.iter().all(|&cell| cell >= orbit[0]));
        cells.sort_by_cached_key(|orbit| {
            (slides.iter().map(|&slide| dot(orbit[0], slide)).collect::<Vec<i32>>(), orbit[0])
        });
        let index: HashMap<Cell, usize> = cells
            .iter()
            .enumerate()
            .flat_map(|(index, orbit)| orbit.iter().map(move |&cell| (cell, index)))
            .collect();
        let around = |orbit: &Vec<Cell>| {
            Face::ALL
                .iter()
                .filter_map(|&face| index.get(&orbit[0].beyond(face)).copied())
                .collect()
        };
        Self {
            size,
            neighbours: cells.iter().map(around).collect(),
            is_root: cells
                .iter()
                .map(|orbit| {
                    slides
                        .iter()
                        .all(|&slide| (0..dot(slide, slide)).contains(&dot(orbit[0], slide)))
                })
                .collect(),
            is_offered: vec![false; cells.len()],
            cells,
            offered: Vec::new(),
            shape: Vec::new(),
        }
    }

    fn grow(&mut self, root: usize, first_untried: usize, job: &Job) -> Result<u64, Cancelled> {
        job.check()?;
        let end = self.offered.len();
        let filled = self.shape.len();
        let mut count = 0;
        for index in first_untried..end {
            let orbit = self.offered[index];
            self.shape.extend(&self.cells[orbit]);
            if self.shape.len() == self.size {
                count += u64::from(is_connected(&mut self.shape.clone()));
            } else if self.shape.len() < self.size {
                for &neighbour in
                    self.neighbours[orbit].iter().filter(|&&neighbour| neighbour > root)
                {
                    if !std::mem::replace(&mut self.is_offered[neighbour], true) {
                        self.offered.push(neighbour);
                    }
                }
                count += self.grow(root, index + 1, job)?;
                self.offered.drain(end..).for_each(|orbit| self.is_offered[orbit] = false);
            }
            self.shape.truncate(filled);
        }
        Ok(count)
    }
}

/// Floods from the first cell, moving the cells that are reached to the front.
fn is_connected(cells: &mut [Cell]) -> bool {
    let mut next = 0;
    let mut reached = 1;
    while next < reached {
        let unreached = reached..cells.len();
        for other in unreached {
            if distance(cells[next], cells[other]) == 1 {
                cells.swap(reached, other);
                reached += 1;
            }
        }
        next += 1;
    }
    reached == cells.len()
}
