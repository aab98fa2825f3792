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
    Sparse(HashMap<u64, (Cell, u32)>),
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
        let numbered = cells.zip(0..).map(|(cell, number)| (boxed.place(cell), (cell, number)));
        let numbers = if is_dense {
            let mut numbers = vec![NO_CELL; volume as usize];
            numbered.for_each(|(place, (_, number))| numbers[place as usize] = number);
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

    /// The place of a cell of the box.
    pub(crate) fn place(&self, cell: Cell) -> u64 {
        self.stride(cell - self.origin)
    }

    /// Whether a box of this `extent` lies within the cells' box, from `corner` on.
    fn holds(&self, corner: Cell, extent: [i32; 3]) -> bool {
        let step = (corner - self.origin).to_array();
        (0..3).all(|axis| (0..=self.extent[axis] - extent[axis]).contains(&step[axis]))
    }

    /// The numbers, in order, of the cells on which the `head` of a normalised shape can lie with all
    /// its `extent` in the box. A large piece has far fewer such places than there are cells.
    pub(crate) fn heads(&self, head: Cell, extent: [i32; 3]) -> Vec<u32> {
        let mut heads: Vec<u32> = match &self.numbers {
            Numbers::Dense(_) => {
                let [wide, deep, high] = [0, 1, 2].map(|axis| self.extent[axis] - extent[axis]);
                let rows = (0..=high).flat_map(|z| (0..=deep).map(move |y| (y, z)));
                let corners = rows.flat_map(|(y, z)| (0..=wide).map(move |x| Cell { x, y, z }));
                corners.filter_map(|corner| self.at(self.stride(corner + head))).collect()
            }
            Numbers::Sparse(numbers) => {
                let fitting =
                    numbers.values().filter(|&&(cell, _)| self.holds(cell - head, extent));
                fitting.map(|&(_, number)| number).collect()
            }
        };
        heads.sort_unstable();
        heads
    }

    /// The number of the cell at a place in the box.
    pub(crate) fn at(&self, place: u64) -> Option<u32> {
        match &self.numbers {
            Numbers::Dense(numbers) => Some(numbers[place as usize]).filter(|&own| own != NO_CELL),
            Numbers::Sparse(numbers) => numbers.get(&place).map(|&(_, number)| number),
        }
    }

    pub(crate) fn of(&self, cell: Cell) -> Option<u32> {
        self.holds(cell, [1; 3]).then(|| self.at(self.place(cell)))?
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
            assert_eq!(numbering.heads([1, 0, 0].into(), [2, 1, 1]), [1, 2, 3]);
            for step in Shape::cuboid([3; 3]).shifted([-1; 3].into()).cells() {
                for cell in shape.cells().map(|cell| cell + step) {
                    assert_eq!(numbering.of(cell), shape.index_of(cell).map(|at| at as u32));
                }
            }
        }
    }
}
