//! The kernel for rows of up to 128 bits.
//!
//! No instruction before AVX-512 permutes bits, but all vector units permute bytes. So a row is
//! spread out, a byte for each column: a shuffle fetches the byte that holds the column's source,
//! and an AND keeps its bit. The moves are ORed together in that form, and the bytes are packed
//! back into bits once.

use cubarium_state::DigitTable;
use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u8x64};

use super::source::NeighbourBlock;

/// For 64 columns, where their sources are in the neighbour's row.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Gather {
    bytes: [u8; 64],
    bits: [u8; 64],
}

/// Each permutation of columns, ready for the shuffle.
pub(super) struct Shuffles {
    gathers: Vec<Gather>,
    columns: u32,
}

impl Shuffles {
    pub(super) fn new(columns: &DigitTable) -> Self {
        let mut gathers = Vec::new();
        for steps in (0..columns.remainders() as u32)
            .flat_map(|remainder| columns.steps(remainder).chunks(64))
        {
            let mut gather = Gather { bytes: [0; 64], bits: [0; 64] };
            for (column, step) in steps.iter().enumerate() {
                let byte = (step.digit / 8) as u8;
                gather.bytes[column] = if cfg!(target_endian = "big") { byte ^ 3 } else { byte };
                gather.bits[column] = 1 << (step.digit % 8);
            }
            gathers.push(gather);
        }
        Self { gathers, columns: columns.radix() as u32 }
    }

    /// Writes the block `before`, with all that its `sources` reach, to `after`. Returns the number
    /// of positions gained and of rows pulled. The second list is the next block's sources.
    #[inline(always)]
    pub(super) fn pull<S: Simd>(
        &self,
        simd: S,
        sources: [&[NeighbourBlock<'_>]; 2],
        before: &[u32],
        after: &mut [u32],
    ) -> (u64, u64) {
        match self.columns.div_ceil(32) {
            1 => self.pull_rows::<S, 1, 1>(simd, sources, before, after),
            2 => self.pull_rows::<S, 2, 1>(simd, sources, before, after),
            3 => self.pull_rows::<S, 3, 2>(simd, sources, before, after),
            _ => self.pull_rows::<S, 4, 2>(simd, sources, before, after),
        }
    }

    #[inline(always)]
    fn pull_rows<S: Simd, const STRIDE: usize, const GATHERS: usize>(
        &self,
        simd: S,
        [sources, upcoming]: [&[NeighbourBlock<'_>]; 2],
        before: &[u32],
        after: &mut [u32],
    ) -> (u64, u64) {
        let gathers = self.gathers.as_chunks::<GATHERS>().0;
        let full = u128::MAX >> (128 - self.columns);
        let mut gained = 0;
        let mut pulled = 0;
        let rows = before.as_chunks::<STRIDE>().0.iter().zip(after.as_chunks_mut::<STRIDE>().0);
        // Asked for all at once, most of the next block's sources would never be fetched.
        let mut upcoming = upcoming.chunks(upcoming.len().div_ceil(rows.len()).max(1));
        for (row, (before, after)) in rows.enumerate() {
            upcoming.next().into_iter().flatten().for_each(|source| source.prefetch(STRIDE));
            let known = before.iter().rfold(0, |bits, &word| bits << 32 | u128::from(word));
            if known == full {
                *after = *before;
                continue;
            }
            // Pairs of words take a 64-byte vector, and an odd word a 32-byte one.
            let mut pairs = [u8x64::splat(simd, 0); GATHERS];
            let mut odd = u8x32::splat(simd, 0);
            for source in sources {
                let step = source.steps[row];
                let words = &source.words[step.digit as usize * STRIDE..][..4];
                let bits = u8x16::from_slice(simd, bytemuck::cast_slice(words));
                let gather = &gathers[step.remainder as usize];
                for (pair, gather) in pairs.iter_mut().zip(gather).take(STRIDE / 2) {
                    *pair |= u8x64::block_splat(bits)
                        .swizzle_dyn_within_blocks(u8x64::load_array_ref(simd, &gather.bytes))
                        & u8x64::load_array_ref(simd, &gather.bits);
                }
                if STRIDE % 2 == 1 {
                    let gather = &gather[GATHERS - 1];
                    odd |= u8x32::block_splat(bits)
                        .swizzle_dyn_within_blocks(u8x32::from_slice(simd, &gather.bytes[..32]))
                        & u8x32::from_slice(simd, &gather.bits[..32]);
                }
            }
            let mut reached = known;
            for (index, pair) in pairs.iter().enumerate().take(STRIDE / 2) {
                reached |= u128::from(!pair.simd_eq(0).to_bitmask()) << (64 * index);
            }
            if STRIDE % 2 == 1 {
                reached |= u128::from(!odd.simd_eq(0).to_bitmask() as u32) << (32 * (STRIDE - 1));
            }
            *after = std::array::from_fn(|word| (reached >> (32 * word)) as u32);
            gained += u64::from((reached ^ known).count_ones());
            pulled += sources.len() as u64;
        }
        (gained, pulled)
    }
}
