//! Remembering depths in bit planes.
//!
//! Where every move can be undone, a neighbour is at most one level nearer or farther, so the depth
//! modulo 3 tells the way home. Otherwise the whole depth is kept. A mark is stored plus one, which
//! leaves 0 for a position that was not reached.

use cubarium_state::{Numbering, Position, Space};

use super::bitmap::Bitmap;
use super::shape::Shape;
use crate::TableError;
use crate::table::Distances;

pub(super) struct Marks {
    numbering: Numbering,
    shape: Shape,
    period: Option<usize>,
    planes: Vec<Bitmap>,
}

impl Marks {
    /// The number of planes, if a space of one-way moves has under 63 levels.
    pub(super) fn likely_planes(space: &Space) -> u64 {
        if space.is_reversible() { 2 } else { 6 }
    }

    pub(super) fn new(space: &Space, numbering: Numbering, shape: Shape) -> Self {
        Self { numbering, shape, period: space.is_reversible().then_some(3), planes: Vec::new() }
    }

    /// Marks the positions that are in `seen` and not in `before`.
    pub(super) fn record(
        &mut self,
        depth: usize,
        seen: &Bitmap,
        before: &Bitmap,
    ) -> Result<(), TableError> {
        let code = self.period.map_or(depth, |period| depth % period) + 1;
        while code >> self.planes.len() != 0 {
            self.planes.push(Bitmap::new(&self.shape)?);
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
}

impl Distances for Marks {
    fn mark(&self, position: &Position) -> Option<usize> {
        let (word, bit) = self.shape.locate(self.numbering.rank(position)?);
        let code = self
            .planes
            .iter()
            .rfold(0, |code, plane| code << 1 | usize::from(plane.words()[word] & bit != 0));
        code.checked_sub(1)
    }

    fn period(&self) -> Option<usize> {
        self.period
    }
}
