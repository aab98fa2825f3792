//! Finding a cell's number from its coordinates.

use hashbrown::HashMap;

use crate::Cell;

/// The box around the cells is laid out in full if it has at most so many places for each.
const PLACES_PER_CELL: u64 = 16;
const NO_CELL: u32 = u32::MAX;

/// The numbers of some cells, by their places in the box around them. A step from cell to cell
/// changes the place by the same amount anywhere in the box, so a piece is moved by one addition a cell.
#[derive(Clone, Debug)]
pub(crate) struct Numbering {
    origin: Cell,
    extent: [i32; 3],
    numbers: Numbers,
}

#[derive(Clone, Debug)]
enum Numbers {
    Dense(Vec<u32>),
    Sparse(HashMap<u64, u32>),
}

impl Numbering {
    /// Numbers `cells` in their order. They lie in the box at `origin`.
    pub(crate) fn new(
        cells: impl ExactSizeIterator<Item = Cell>,
        origin: Cell,
        extent: [i32; 3],
    ) -> Self {
        let boxed = Self { origin, extent, numbers: Numbers::Dense(Vec::new()) };
        let volume: u64 = extent.into_iter().map(|side| side as u64).product();
        let is_dense = volume <= PLACES_PER_CELL * cells.len() as u64;
        let numbered = cells.map(|cell| boxed.stride(cell - origin)).zip(0..);
        let numbers = if is_dense {
            let mut numbers = vec![NO_CELL; volume as usize];
            numbered.for_each(|(place, number)| numbers[place as usize] = number);
            Numbers::Dense(numbers)
        } else {
            Numbers::Sparse(numbered.collect())
        };
        Self { numbers, ..boxed }
    }

    /// What a step with no negative part adds to a place.
    pub(crate) fn stride(&self, step: Cell) -> u64 {
        let [wide, deep, _] = self.extent.map(|side| side as u64);
        (step.z as u64 * deep + step.y as u64) * wide + step.x as u64
    }

    /// The place of `corner`, if a box of this `extent` lies within the cells' box from there.
    pub(crate) fn place(&self, corner: Cell, extent: [i32; 3]) -> Option<u64> {
        let step = corner - self.origin;
        let fits = |axis: usize| (0..=self.extent[axis] - extent[axis]).contains(&step.to_array()[axis]);
        (fits(0) && fits(1) && fits(2)).then(|| self.stride(step))
    }

    /// The number of the cell at a place in the box.
    pub(crate) fn at(&self, place: u64) -> Option<u32> {
        match &self.numbers {
            Numbers::Dense(numbers) => Some(numbers[place as usize]).filter(|&own| own != NO_CELL),
            Numbers::Sparse(numbers) => numbers.get(&place).copied(),
        }
    }

    pub(crate) fn of(&self, cell: Cell) -> Option<u32> {
        self.at(self.place(cell, [1; 3])?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shape;

    #[test]
    fn cells_near_and_far_have_their_numbers_and_no_others_have_any() {
        let far = crate::limits::COORDINATE;
        for (end, is_dense) in [([2, 0, 1], true), ([far, far, far], false)] {
            let shape = Shape::new([end.map(|at| -at), [0, 0, 0], [1, 0, 0], end]);
            let numbering = Numbering::new(shape.cells(), shape.origin(), shape.extent());
            assert_eq!(matches!(numbering.numbers, Numbers::Dense(_)), is_dense);
            for step in Shape::cuboid([3; 3]).shifted([-1; 3].into()).cells() {
                for cell in shape.cells().map(|cell| cell + step) {
                    assert_eq!(numbering.of(cell), shape.index_of(cell).map(|at| at as u32));
                }
            }
        }
    }
}
