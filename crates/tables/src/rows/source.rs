//! A neighbouring block, and fetching it ahead of its use.

use cubarium_state::DigitStep;

use crate::pages;

/// Only this many rows are fetched ahead; the processor finds the rest of a long block.
const PREFETCH_ROWS: usize = 256;

/// A block that one move leads to.
pub(super) struct NeighbourBlock<'a> {
    /// For each row, the row that the move leads to, and its permutation of columns.
    pub(super) steps: &'a [DigitStep],
    /// The block's words, and whatever follows them.
    pub(super) words: &'a [u32],
}

impl NeighbourBlock<'_> {
    /// Starts fetching the block, whose rows have `stride` words, and its steps.
    #[inline(always)]
    pub(super) fn prefetch(&self, stride: usize) {
        let rows = self.steps.len().min(PREFETCH_ROWS);
        prefetch(&self.words[..rows * stride]);
        prefetch(&self.steps[..rows]);
    }
}

#[inline(always)]
fn prefetch<T>(values: &[T]) {
    const LINE_BYTES: usize = 64;
    for line in 0..=size_of_val(values).div_ceil(LINE_BYTES) {
        pages::prefetch(values.as_ptr().wrapping_byte_add(line * LINE_BYTES));
    }
}
