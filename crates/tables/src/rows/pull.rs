//! One level of the row engine, for some of the blocks.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use cubarium_job::{Cancelled, Job};

use super::level::{PreviousLevel, Span, StepResult};
use super::shard::RowShard;
use super::work_forecast::WorkForecast;

impl RowShard {
    /// Brings some of its blocks, counted from its first, up to the next level. `lent` gives for each
    /// span of them the blocks that it needs of each other shard.
    pub(super) fn pull_blocks<'a>(
        &mut self,
        blocks: Range<usize>,
        lent: impl Fn(usize) -> Vec<&'a [u32]> + Sync,
        job: &Job,
    ) -> Result<(), Cancelled> {
        let span_blocks = self.span_blocks();
        let block_words = self.stepper.block_words;
        let work_forecast = WorkForecast::new(self);
        let words =
            &mut self.before.words_mut()[blocks.start * block_words..blocks.end * block_words];
        let spans = (words.chunks_mut(span_blocks * block_words))
            .zip(self.growing[blocks.clone()].chunks_mut(span_blocks))
            .zip(self.unseen[blocks.clone()].chunks_mut(span_blocks))
            .enumerate();
        let first = self.own.start + blocks.start;
        let before = PreviousLevel {
            seen: self.seen.padded(),
            own: [self.own.start, self.own.len()],
            shard_blocks: self.shard_blocks,
            grew: &self.grew,
        };
        let [positions, lookups, pulled] =
            [self.gain.positions, self.gain.lookups, self.pulled as u64].map(AtomicU64::new);
        job.for_each(
            spans,
            || job.vector_path().level(),
            |&mut level, (index, ((words, grew), unseen))| {
                let done = pulled.fetch_add(grew.len() as u64, Relaxed) as f64;
                let first_block = first + index * span_blocks;
                let span = Span { first_block, words, grew, unseen, lent: lent(index) };
                let gain = self.stepper.step(level, before, span);
                lookups.fetch_add(gain.lookups, Relaxed);
                let found = positions.fetch_add(gain.positions, Relaxed);
                job.report(work_forecast.progress(done / self.own.len() as f64, found))
            },
        )?;
        self.gain = StepResult { positions: positions.into_inner(), lookups: lookups.into_inner() };
        self.pulled += blocks.len();
        Ok(())
    }
}
