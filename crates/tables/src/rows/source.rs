//! A neighbouring block, and fetching it ahead of its use.

use cubarium_state::Step;

/// Only this many rows are fetched ahead; the processor finds the rest of a long block.
const PREFETCH_ROWS: usize = 256;

/// A block that one move leads to.
pub(super) struct Source<'a> {
    /// For each row, the row that the move leads to, and its permutation of columns.
    pub(super) steps: &'a [Step],
    /// The block's words, and whatever follows them.
    pub(super) words: &'a [u32],
}

impl Source<'_> {
    /// Starts fetching the block, whose rows have `stride` words, and its steps.
    #[inline(always)]
    pub(super) fn prefetch(&self, stride: usize) {
        let rows = self.steps.len().min(PREFETCH_ROWS);
        prefetch(&self.words[..rows * stride]);
        prefetch(&self.steps[..rows]);
    }
}

#[inline(always)]
#[cfg(target_arch = "x86_64")]
#[expect(
    unsafe_code,
    reason = "prefetching has no safe form outside a function with target features"
)]
fn prefetch<T>(values: &[T]) {
    use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
    const LINE_BYTES: usize = 64;
    for line in 0..=size_of_val(values).div_ceil(LINE_BYTES) {
        // SAFETY: every x86-64 processor has SSE, and a prefetch of any address has no effect but speed.
        unsafe {
            _mm_prefetch::<_MM_HINT_T1>(
                values.as_ptr().cast::<i8>().wrapping_add(line * LINE_BYTES),
            )
        };
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch<T>(_values: &[T]) {}
