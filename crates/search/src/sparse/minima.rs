//! The least of many numbers, of which few change between two looks.

use std::ops::Range;

/// The numbers in a block, and the blocks in a band.
const WIDTH: usize = 64;

/// The least number of each block and of each band, unless it must be worked out again.
pub(super) struct Minima {
    count: usize,
    blocks: Vec<Option<u32>>,
    bands: Vec<Option<u32>>,
}

impl Minima {
    pub(super) fn new(count: usize) -> Self {
        let blocks = count.div_ceil(WIDTH);
        Self { count, blocks: vec![None; blocks], bands: vec![None; blocks.div_ceil(WIDTH)] }
    }

    /// Notes that a number has changed.
    #[inline]
    pub(super) fn forget(&mut self, place: usize) {
        self.blocks[place / WIDTH] = None;
        self.bands[place / WIDTH / WIDTH] = None;
    }

    /// The place of the first of the least numbers, unless all are `u32::MAX`.
    pub(super) fn first_least<I: Iterator<Item = u32>>(
        &mut self,
        numbers: impl Fn(Range<usize>) -> I,
    ) -> Option<usize> {
        let in_block = |block: usize| numbers(block * WIDTH..self.count.min((block + 1) * WIDTH));
        let bands = self.bands.iter_mut().zip(self.blocks.chunks_mut(WIDTH)).enumerate();
        let by_band = bands.map(|(band, (least, blocks))| {
            let by_block = blocks.iter_mut().zip(band * WIDTH..).map(|(least, block)| {
                *least.get_or_insert_with(|| in_block(block).fold(u32::MAX, u32::min))
            });
            (*least.get_or_insert_with(|| by_block.fold(u32::MAX, u32::min)), band)
        });
        let (least, band) = by_band.min().filter(|&(least, _)| least < u32::MAX)?;
        let block = (band * WIDTH..self.blocks.len()).find(|&at| self.blocks[at] == Some(least))?;
        Some(block * WIDTH + in_block(block).position(|number| number == least)?)
    }
}
