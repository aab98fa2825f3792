//! A shape as runs of cells along one axis.

use crate::{Cell, Shape};

/// A normalised shape as runs of cells along one axis.
#[derive(Debug)]
pub(crate) struct Lines {
    /// The extent on the second of the other two axes.
    width: i32,
    /// By line: where its runs begin. One more ends the last.
    starts: Vec<u32>,
    /// The first cell of each run, and the one after its last.
    runs: Vec<[i32; 2]>,
}

impl Lines {
    pub(crate) fn new(shape: &Shape, axis: usize) -> Self {
        let [u, v] = across(axis);
        let extent = shape.extent();
        let cells = shape.cells().map(Cell::to_array);
        let mut cells: Vec<(usize, i32)> =
            cells.map(|cell| ((cell[u] * extent[v] + cell[v]) as usize, cell[axis])).collect();
        cells.sort_unstable();
        let mut starts = Vec::new();
        let mut runs = Vec::new();
        for run in cells.chunk_by(|a, b| (a.0, a.1 + 1) == *b) {
            let (line, first) = run[0];
            starts.resize(line + 1, runs.len() as u32);
            runs.push([first, first + run.len() as i32]);
        }
        starts.resize((extent[u] * extent[v]) as usize + 1, runs.len() as u32);
        Self { width: extent[v], starts, runs }
    }

    pub(crate) fn runs(&self, u: i32, v: i32) -> &[[i32; 2]] {
        let line = (u * self.width + v) as usize;
        &self.runs[self.starts[line] as usize..self.starts[line + 1] as usize]
    }
}

pub(crate) fn across(axis: usize) -> [usize; 2] {
    [(axis + 1) % 3, (axis + 2) % 3]
}
