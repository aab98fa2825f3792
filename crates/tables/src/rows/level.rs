//! One level's step over a range of blocks.

use fearless_simd::{Level, Simd, dispatch};

use super::block_moves::{BlockMoves, Neighbour};
use super::narrow::Shuffles;
use super::shape::{NARROW_COLUMNS, RowShape};
use super::source::NeighbourBlock;
use super::wide::Permutations;

enum Kernel {
    Narrow(Shuffles),
    Wide(Permutations),
}

/// A run of blocks that one thread works on.
pub(super) struct Span<'a> {
    pub(super) first_block: usize,
    /// The blocks as they were two levels ago, to be brought up to the new level.
    pub(super) words: &'a mut [u32],
    /// By block: whether the new level adds to it, and the positions that it still lacks.
    pub(super) grew: &'a mut [bool],
    pub(super) unseen: &'a mut [u64],
    /// By shard: the blocks that it has lent, in the order that they are needed, with padding.
    pub(super) lent: Vec<&'a [u32]>,
}

/// The level before, which all threads read.
#[derive(Clone, Copy)]
pub(super) struct PreviousLevel<'a> {
    /// The padded bitmap of this shard's positions seen so far.
    pub(super) seen: &'a [u32],
    /// Its first block and its number of blocks, and the number in a full shard.
    pub(super) own: [usize; 2],
    pub(super) shard_blocks: usize,
    /// By block of the whole table: whether that level added to it.
    pub(super) grew: &'a [bool],
}

/// What a step found and did.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StepResult {
    pub(super) positions: u64,
    pub(super) lookups: u64,
}

/// The compiled moves of a search.
pub(super) struct Stepper {
    pub(super) block_moves: BlockMoves,
    pub(super) block_words: usize,
    kernel: Kernel,
}

impl Stepper {
    pub(super) fn new(block_moves: BlockMoves, shape: &RowShape) -> Self {
        let kernel = if shape.columns <= NARROW_COLUMNS {
            Kernel::Narrow(Shuffles::new(&block_moves.columns))
        } else {
            Kernel::Wide(Permutations::new(&block_moves.columns))
        };
        Self { block_words: block_moves.rows.radix() * shape.stride(), block_moves, kernel }
    }

    pub(super) fn step(
        &self,
        level: Level,
        before: PreviousLevel<'_>,
        span: Span<'_>,
    ) -> StepResult {
        dispatch!(level, simd => self.step_with(simd, before, span))
    }

    #[inline(always)]
    fn step_with<S: Simd>(&self, simd: S, before: PreviousLevel<'_>, span: Span<'_>) -> StepResult {
        let mut lent = span.lent;
        let mut gain = StepResult::default();
        let mut odometer = self.block_moves.odometer(span.first_block);
        let mut sources = Vec::new();
        let mut upcoming = Vec::new();
        if span.unseen[0] > 0 {
            self.list_sources(odometer.neighbours(), before, &mut lent, &mut upcoming);
        }
        for (index, after) in span.words.chunks_mut(self.block_words).enumerate() {
            // The next block's neighbours travel from memory while this one is worked on.
            std::mem::swap(&mut sources, &mut upcoming);
            upcoming.clear();
            odometer.advance();
            if span.unseen.get(index + 1).is_some_and(|&unseen| unseen > 0) {
                self.list_sources(odometer.neighbours(), before, &mut lent, &mut upcoming);
            }

            let block = span.first_block + index;
            let known =
                &before.seen[(block - before.own[0]) * self.block_words..][..self.block_words];
            let (positions, lookups) = match &self.kernel {
                _ if sources.is_empty() => {
                    if before.grew[block] {
                        after.copy_from_slice(known);
                    }
                    (0, 0)
                }
                Kernel::Narrow(shuffles) => {
                    shuffles.pull(simd, [&sources, &upcoming], known, after)
                }
                Kernel::Wide(permutations) => permutations.pull(&sources, known, after),
            };
            span.grew[index] = positions > 0;
            // Only a forged checkpoint, with bits beyond the ends of its rows, could make this negative.
            span.unseen[index] = span.unseen[index].saturating_sub(positions);
            gain.positions += positions;
            gain.lookups += lookups;
        }
        gain
    }

    /// Lists the neighbours that can bring something new.
    #[inline(always)]
    fn list_sources<'a>(
        &'a self,
        neighbours: &[Neighbour],
        before: PreviousLevel<'a>,
        lent: &mut [&'a [u32]],
        sources: &mut Vec<NeighbourBlock<'a>>,
    ) {
        for neighbour in neighbours.iter().filter(|neighbour| before.grew[neighbour.block]) {
            let own = neighbour.block.wrapping_sub(before.own[0]);
            let words = if own < before.own[1] {
                &before.seen[own * self.block_words..]
            } else {
                let left = &mut lent[neighbour.block / before.shard_blocks];
                std::mem::replace(left, &left[self.block_words..])
            };
            sources.push(NeighbourBlock {
                steps: self.block_moves.rows.steps(neighbour.remainder),
                words,
            });
        }
    }
}
