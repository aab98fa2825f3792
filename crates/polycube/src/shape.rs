//! Sets of cells.

use crate::{Axis, Cell, Face, Isometry, Symmetry};

/// A shape is turned within its box if that has at most so many places for each cell.
const PLACES_PER_CELL: usize = 8;
/// So many cells are looked up before a whole shape is turned to test a symmetry.
const SPOT_CHECKS: usize = 8;

/// A set of cells at fixed places, each with a label. It need not be connected.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape<L = ()> {
    /// Sorted, and each cell once.
    cells: Box<[(Cell, L)]>,
}

impl Shape {
    /// The shape with these cells. Repeats are dropped.
    pub fn new(cells: impl IntoIterator<Item: Into<Cell>>) -> Self {
        Self::labelled(cells.into_iter().map(|cell| (cell.into(), ())))
    }

    /// A box with this many cells along x, y and z, and a corner at the origin. Its memory is taken
    /// unasked: for sides that come from a user, see [`Self::checked_cuboid`].
    pub fn cuboid([width, depth, height]: [i32; 3]) -> Self {
        Self::new(
            (0..height)
                .flat_map(|z| (0..depth).flat_map(move |y| (0..width).map(move |x| [x, y, z]))),
        )
    }

    /// The [`cuboid`](Self::cuboid), unless a side is below 1 or it would have over `most_cells`.
    ///
    /// ```
    /// use cubarium_polycube::Shape;
    ///
    /// assert_eq!(Shape::checked_cuboid([3, 4, 5], 60), Some(Shape::cuboid([3, 4, 5])));
    /// assert_eq!(Shape::checked_cuboid([3, 4, 5], 59), None);
    /// assert_eq!(Shape::checked_cuboid([i32::MAX; 3], usize::MAX), None);
    /// assert_eq!(Shape::checked_cuboid([0, i32::MAX, i32::MAX], 60), None);
    /// ```
    pub fn checked_cuboid(sides: [i32; 3], most_cells: usize) -> Option<Self> {
        let cells = sides
            .into_iter()
            .try_fold(1usize, |cells, side| cells.checked_mul(side.try_into().ok()?))?;
        (1..=most_cells).contains(&cells).then(|| Self::cuboid(sides))
    }
}

impl<L: Copy + Ord> Shape<L> {
    /// The shape with these cells and labels. A repeated cell keeps its least label.
    pub fn labelled(cells: impl IntoIterator<Item = (Cell, L)>) -> Self {
        let mut cells: Vec<(Cell, L)> = cells.into_iter().collect();
        cells.sort_unstable();
        cells.dedup_by_key(|(cell, _)| *cell);
        Self { cells: cells.into() }
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Whether there is no cell.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// The cells in reading order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        self.cells.iter().map(|&(cell, _)| cell)
    }

    /// The cells in reading order, with their labels.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Cell, L)> + Clone {
        self.cells.iter().copied()
    }

    /// The place of a cell in reading order, if the shape has it.
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        self.cells.binary_search_by_key(&cell, |&(cell, _)| cell).ok()
    }

    /// The label of a cell, if the shape has it.
    pub fn get(&self, cell: Cell) -> Option<L> {
        self.index_of(cell).map(|index| self.cells[index].1)
    }

    /// Whether the shape has the cell.
    pub fn contains(&self, cell: Cell) -> bool {
        self.index_of(cell).is_some()
    }

    /// The same cells with other labels.
    pub fn relabelled<M>(&self, label: impl Fn(Cell, L) -> M) -> Shape<M> {
        Shape { cells: self.iter().map(|(cell, old)| (cell, label(cell, old))).collect() }
    }

    /// The same cells without labels.
    pub fn unlabelled(&self) -> Shape {
        self.relabelled(|_, _| ())
    }

    /// The cells that pass a test.
    #[must_use]
    pub fn filtered(&self, keep: impl Fn(Cell, L) -> bool) -> Self {
        Self { cells: self.iter().filter(|&(cell, label)| keep(cell, label)).collect() }
    }

    /// The least coordinate on each axis.
    pub fn origin(&self) -> Cell {
        self.cells().reduce(|a, b| a.zip_with(b, i32::min)).unwrap_or_default()
    }

    /// The size of the smallest box around it, along x, y and z.
    pub fn extent(&self) -> [i32; 3] {
        let far = self.cells().reduce(|a, b| a.zip_with(b, i32::max));
        far.map_or([0; 3], |far| (far - self.origin() + [1; 3].into()).to_array())
    }

    /// An axis along which it is one cell thick, z if that is one.
    pub fn flat_axis(&self) -> Option<Axis> {
        let extent = self.extent();
        Axis::ALL.into_iter().rfind(|&axis| extent[axis as usize] == 1)
    }

    /// The shape moved by `shift`.
    #[must_use]
    pub fn shifted(&self, shift: Cell) -> Self {
        Self { cells: self.iter().map(|(cell, label)| (cell + shift, label)).collect() }
    }

    /// The shape moved so that its [origin](Self::origin) is zero.
    #[must_use]
    pub fn normalised(&self) -> Self {
        self.shifted(Cell::default() - self.origin())
    }

    /// The shape after an isometry.
    #[must_use]
    pub fn moved(&self, isometry: Isometry) -> Self {
        Self::labelled(self.iter().map(|(cell, label)| (isometry.apply(cell), label)))
    }

    /// The shape turned or reflected, and normalised.
    #[must_use]
    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let extent = self.extent();
        let mut sides = extent.into_iter().map(|side| usize::try_from(side).ok());
        match sides.try_fold(1usize, |volume, side| volume.checked_mul(side?)) {
            Some(volume) if (1..=PLACES_PER_CELL * self.len()).contains(&volume) => {
                self.turned_in_box(symmetry, extent, volume)
            }
            _ => self.moved(Isometry { symmetry, shift: Cell::default() }).normalised(),
        }
    }

    /// Turns it without sorting: each cell goes to its place in the new box, which is then read in order.
    fn turned_in_box(&self, symmetry: Symmetry, extent: [i32; 3], volume: usize) -> Self {
        let far = (Cell::from(extent) - [1; 3].into()).turned(symmetry);
        let [wide, deep, high] = far.to_array().map(|at| at.abs() + 1);
        let place = |Cell { x, y, z }: Cell| {
            (z as isize * deep as isize + y as isize) * wide as isize + x as isize
        };
        let first = place(far.zip_with(far, |at, _| (-at).max(0)));
        let stride = |axis: Axis| place(Cell::from(axis.face().normal()).turned(symmetry));
        let [x, y, z] = Axis::ALL.map(stride);
        let origin = self.origin();
        let mut labels = vec![None; volume];
        for (cell, label) in self.iter() {
            let from = cell - origin;
            let step = x * from.x as isize + y * from.y as isize + z * from.z as isize;
            labels[(first + step) as usize] = Some(label);
        }
        // Every place is written, and only the cells are kept, since a branch would be a coin toss.
        let mut cells = vec![self.cells[0]; self.len() + 1];
        let mut kept = 0;
        let mut rows = labels.chunks(wide as usize);
        for (z, y) in (0..high).flat_map(|z| (0..deep).map(move |y| (z, y))) {
            for (label, x) in rows.next().unwrap_or_default().iter().zip(0..) {
                cells[kept] = (Cell { x, y, z }, label.unwrap_or(self.cells[0].1));
                kept += usize::from(label.is_some());
            }
        }
        cells.truncate(kept);
        Self { cells: cells.into() }
    }

    /// The distinct normalised shapes that `symmetries` make of it, sorted.
    pub fn orientations(&self, symmetries: impl IntoIterator<Item = Symmetry>) -> Vec<Self> {
        let mut all: Vec<Self> =
            symmetries.into_iter().map(|symmetry| self.turned(symmetry)).collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// The least of its orientations. Under a group of symmetries, two shapes are alike exactly when
    /// their canonical forms are equal.
    #[must_use]
    pub fn canonical(&self, symmetries: impl IntoIterator<Item = Symmetry>) -> Self {
        symmetries
            .into_iter()
            .map(|symmetry| self.turned(symmetry))
            .min()
            .unwrap_or_else(|| self.normalised())
    }

    /// Whether no rotation makes its mirror image.
    pub fn is_chiral(&self) -> bool {
        let mirrored = self.turned(Symmetry::mirror(Axis::X));
        Symmetry::rotations().all(|rotation| self.turned(rotation) != mirrored)
    }

    /// The isometries, with turns and reflections among `symmetries`, that map the shape and its
    /// labels onto itself.
    pub fn symmetries(&self, symmetries: impl IntoIterator<Item = Symmetry>) -> Vec<Isometry> {
        let origin = self.origin();
        let ends = [origin, origin + self.extent().into() - [1; 3].into()];
        let onto_own_box = |symmetry: Symmetry| {
            let [a, b] = ends.map(|end| end.turned(symmetry));
            Isometry { symmetry, shift: origin - a.zip_with(b, i32::min) }
        };
        let normalised = self.normalised();
        let is_kept = |isometry: &Isometry| {
            let mut spots = self.iter().step_by(self.len() / SPOT_CHECKS + 1);
            spots.all(|(cell, label)| self.get(isometry.apply(cell)) == Some(label))
                && self.turned(isometry.symmetry) == normalised
        };
        symmetries.into_iter().map(onto_own_box).filter(is_kept).collect()
    }

    /// Every way to rotate and shift it so that it lies within `target`.
    pub fn placements<M: Copy + Ord>(&self, target: &Shape<M>) -> Vec<Self> {
        let mut placements = Vec::new();
        for orientation in self.orientations(Symmetry::rotations()) {
            let Some(first) = orientation.cells().next() else { break };
            let shifts = target.cells().map(|cell| cell - first);
            let fitting = shifts
                .filter(|&shift| orientation.cells().all(|cell| target.contains(cell + shift)));
            placements.extend(fitting.map(|shift| orientation.shifted(shift)));
        }
        placements
    }

    /// The parts that hang together face to face.
    pub fn components(&self) -> Vec<Self> {
        let mut seen = vec![false; self.len()];
        let mut components = Vec::new();
        for first in 0..self.len() {
            let mut part = Vec::new();
            let mut waiting = vec![first];
            while let Some(index) = waiting.pop() {
                if !std::mem::replace(&mut seen[index], true) {
                    part.push(self.cells[index]);
                    waiting.extend(
                        Face::ALL
                            .iter()
                            .filter_map(|&face| self.index_of(self.cells[index].0.beyond(face))),
                    );
                }
            }
            components.extend((!part.is_empty()).then(|| Self::labelled(part)));
        }
        components
    }

    /// Whether it is one part, face to face.
    pub fn is_connected(&self) -> bool {
        self.components().len() == 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_is_turned_in_its_box_as_it_is_cell_by_cell() {
        let block = Shape::cuboid([2, 3, 4]).shifted([-5, 7, -1].into());
        let number = |cell: Cell| block.index_of(cell).unwrap_or(0);
        for subset in (1..1u32 << block.len()).step_by(99_991) {
            let shape = block.filtered(|cell, ()| subset >> number(cell) & 1 == 1);
            let shape = shape.relabelled(|cell, ()| number(cell) % 3);
            for symmetry in Symmetry::all() {
                let moved = shape.moved(Isometry { symmetry, shift: Cell::default() });
                assert_eq!(shape.turned(symmetry), moved.normalised());
            }
        }
    }
}
