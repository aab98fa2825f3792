//! The kernel for long rows, which large sets of identical pieces make.
//!
//! Bits are moved one by one, from whichever side has fewer: the neighbour's seen positions are
//! pushed, or the row's unseen ones are pulled.

use cubarium_state::DigitTable;

use super::source::NeighbourBlock;
use crate::fields::ones as set_bits;

/// Each permutation of columns, both ways.
pub(super) struct Permutations {
    columns: usize,
    forward: Vec<u32>,
    backward: Vec<u32>,
}

impl Permutations {
    pub(super) fn new(stage: &DigitTable) -> Self {
        let columns = stage.radix();
        let steps = (0..stage.remainders() as u32).flat_map(|remainder| stage.steps(remainder));
        let forward: Vec<u32> = steps.map(|step| step.digit).collect();
        let mut backward = vec![0; forward.len()];
        for (forward, backward) in forward.chunks(columns).zip(backward.chunks_mut(columns)) {
            forward.iter().zip(0..).for_each(|(&to, from)| backward[to as usize] = from);
        }
        Self { columns, forward, backward }
    }

    /// Does as [`Shuffles::pull`](super::narrow::Shuffles::pull).
    #[inline(always)]
    pub(super) fn pull(
        &self,
        sources: &[NeighbourBlock<'_>],
        before: &[u32],
        after: &mut [u32],
    ) -> (u64, u64) {
        let stride = self.columns.div_ceil(32);
        let last_word = u32::MAX >> (32 * stride - self.columns);
        let ones =
            |words: &[u32]| words.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        after.copy_from_slice(before);
        let mut pulled = 0;
        for (row, after) in after.chunks_mut(stride).enumerate() {
            for source in sources {
                let unseen = self.columns - ones(after);
                if unseen == 0 {
                    break;
                }
                let step = source.steps[row];
                let neighbour = &source.words[step.digit as usize * stride..][..stride];
                let table = step.remainder as usize * self.columns
                    ..(step.remainder as usize + 1) * self.columns;
                if ones(neighbour) < unseen {
                    for (&word, targets) in neighbour.iter().zip(self.backward[table].chunks(32)) {
                        set_bits(word.into()).for_each(|bit| {
                            after[targets[bit] as usize / 32] |= 1 << (targets[bit] % 32)
                        });
                    }
                } else {
                    for (index, (word, origins)) in
                        after.iter_mut().zip(self.forward[table].chunks(32)).enumerate()
                    {
                        for bit in set_bits(
                            (!*word & if index + 1 == stride { last_word } else { u32::MAX })
                                .into(),
                        ) {
                            *word |= (neighbour[origins[bit] as usize / 32] >> (origins[bit] % 32)
                                & 1)
                                << bit;
                        }
                    }
                }
                pulled += 1;
            }
        }
        ((ones(after) - ones(before)) as u64, pulled)
    }
}
