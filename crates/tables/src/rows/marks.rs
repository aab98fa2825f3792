//! Remembering depths during a search, in bit planes that are laid out as its rows are.

use cubarium_state::{Numbering, Space};

use super::bitmap::Bitmap;
use super::shape::RowShape;
use crate::TableError;
use crate::stored::{Dense, Planes};

pub(super) struct DepthPlanes {
    shape: RowShape,
    period: Option<usize>,
    pub(super) planes: Vec<Bitmap>,
}

impl DepthPlanes {
    pub(super) fn new(space: &Space, shape: RowShape) -> Self {
        Self { shape, period: Dense::period_in(space), planes: Vec::new() }
    }

    /// Marks the positions that are in `seen` and not in `before`.
    pub(super) fn record(
        &mut self,
        depth: usize,
        seen: &Bitmap,
        before: &Bitmap,
    ) -> Result<(), TableError> {
        let code = Dense::code(self.period, depth);
        while code >> self.planes.len() != 0 {
            self.planes.push(Bitmap::new(seen.words().len())?);
        }
        for (_, plane) in self.planes.iter_mut().enumerate().filter(|(bit, _)| code >> bit & 1 == 1)
        {
            for (word, (seen, before)) in
                plane.words_mut().iter_mut().zip(seen.words().iter().zip(before.words()))
            {
                *word |= seen & !before;
            }
        }
        Ok(())
    }

    /// Closes the gaps between the rows.
    pub(super) fn finish(self, space: &Space, numbering: Numbering, deepest: usize) -> Dense {
        let mut packed = Planes::new(space, numbering, deepest);
        let lengths: Vec<usize> =
            (0..self.shape.stride()).map(|word| (self.shape.columns - 32 * word).min(32)).collect();
        for (index, plane) in self.planes.into_iter().enumerate() {
            packed.fill(index, plane.words().iter().copied().zip(lengths.iter().copied().cycle()));
        }
        packed.finish()
    }
}
