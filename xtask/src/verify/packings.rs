//! Checking a cube's solutions with geometry of its own, which shares nothing with the libraries.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use anyhow::{Result, ensure};
use cubarium_pack::{Cell, Job, Packer, Puzzle};
use cubarium_pack_formats::Document;

use super::Regenerated;

type Point = [i32; 3];
/// Each piece's name and cells.
type Solution = Vec<(String, BTreeSet<Point>)>;

/// A signed permutation of the axes.
#[derive(Clone, Copy)]
struct Map {
    axes: [usize; 3],
    flips: usize,
    is_rotation: bool,
}

impl Map {
    fn all() -> impl Iterator<Item = Self> {
        let even_then_odd = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [1, 0, 2], [2, 1, 0]]
            .into_iter()
            .enumerate();
        even_then_odd.flat_map(|(index, axes)| {
            (0..8).map(move |flips: usize| Self {
                axes,
                flips,
                is_rotation: (index < 3) == flips.count_ones().is_multiple_of(2),
            })
        })
    }

    /// The cells' image, as the 3 × 3 × 3 cube goes onto itself.
    fn apply(self, cells: &BTreeSet<Point>) -> BTreeSet<Point> {
        let image = |cell: &Point| {
            [0, 1, 2].map(|axis| {
                if self.flips >> axis & 1 == 1 {
                    2 - cell[self.axes[axis]]
                } else {
                    cell[self.axes[axis]]
                }
            })
        };
        cells.iter().map(image).collect()
    }
}

fn at_origin(cells: &BTreeSet<Point>) -> BTreeSet<Point> {
    let least = [0, 1, 2].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0));
    cells.iter().map(|cell| [0, 1, 2].map(|axis| cell[axis] - least[axis])).collect()
}

/// Regenerates the solutions of a 3 × 3 × 3 puzzle. `published` are the three counts. They are drawn
/// for a snapshot only if `is_drawn`, which needs pieces that are their own mirror images.
pub(super) fn check(text: &str, published: [usize; 3], is_drawn: bool) -> Result<Regenerated> {
    let puzzle = Document::read(text)?.problems.remove(0)?.puzzle;
    let packer = Packer::new(&puzzle, &Job::new())?;
    let mut solutions: Vec<Solution> = Vec::new();
    packer.solve(|packing| {
        solutions.push(
            packing
                .placements()
                .iter()
                .map(|piece| {
                    (piece.name.clone(), piece.cells.cells().map(Cell::to_array).collect())
                })
                .collect(),
        );
        ControlFlow::Continue(())
    })?;
    let count = packer.count()?;
    let counted = [count.solutions, count.up_to_rotation, count.raw]
        .map(|number| usize::try_from(number).unwrap_or(usize::MAX));

    let mut drawings: Vec<String> = solutions
        .iter()
        .filter_map(|solution| Map::all().map(|map| drawing(solution, map)).min())
        .collect();
    drawings.sort_unstable();
    let verdict = (|| {
        ensure!(
            counted == published,
            "the counts are {counted:?}, and the published ones {published:?}"
        );
        ensure!(
            solutions.len() == published[0],
            "{} solutions were listed, not {}",
            solutions.len(),
            published[0]
        );
        solutions.iter().try_for_each(|solution| check_solution(&puzzle, solution))?;
        let images = |solution: &Solution| {
            Map::all()
                .map(|map| {
                    solution.iter().map(|(_, cells)| map.apply(cells)).collect::<BTreeSet<_>>()
                })
                .collect::<BTreeSet<_>>()
        };
        let classes: BTreeSet<_> = solutions.iter().map(images).collect();
        ensure!(classes.len() == solutions.len(), "two solutions are equivalent");
        ensure!(
            classes.iter().map(BTreeSet::len).sum::<usize>() == published[2],
            "the solutions' images are not {} packings",
            published[2]
        );
        Ok(format!(
            "{} solutions, each checked; {} up to rotation, {} raw",
            published[0], published[1], published[2]
        ))
    })();
    Ok(Regenerated { snapshot: is_drawn.then(|| drawings.join("\n")), verdict })
}

fn check_solution(puzzle: &Puzzle, solution: &Solution) -> Result<()> {
    ensure!(
        solution.iter().map(|(name, _)| name).eq(puzzle.pieces.iter().map(|piece| &piece.name)),
        "a solution lacks a piece"
    );
    for ((name, cells), piece) in solution.iter().zip(&puzzle.pieces) {
        let own: BTreeSet<Point> = piece.shape.cells().map(Cell::to_array).collect();
        let is_turned = Map::all()
            .filter(|map| map.is_rotation)
            .any(|map| at_origin(&map.apply(&own)) == at_origin(cells));
        ensure!(is_turned, "piece {name} has another shape in a solution");
    }
    let mut filled: Vec<Point> = solution.iter().flat_map(|(_, cells)| cells).copied().collect();
    filled.sort_unstable();
    ensure!(
        filled.into_iter().eq((0..27).map(|index| [index / 9, index / 3 % 3, index % 3])),
        "a solution does not fill the cube"
    );
    Ok(())
}

/// The three layers side by side.
fn drawing(solution: &Solution, map: Map) -> String {
    let name = |cell: Point| {
        solution
            .iter()
            .find(|(_, cells)| map.apply(cells).contains(&cell))
            .map_or(".", |(name, _)| name)
    };
    let row =
        |y: i32| [0, 1, 2].map(|z| [0, 1, 2].map(|x| name([x, y, z])).concat()).join("  ") + "\n";
    [0, 1, 2].map(row).concat()
}
