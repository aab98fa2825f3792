//! Batches of blocks, what they need of other shards, and the end of a level.

use cubarium_job::Job;

use super::bitmap::{PADDING_WORDS, pack_flags, unpack_flags};
use super::level::StepResult;
use super::shard::{RowShard, blocks_of};
use crate::TableError;
use crate::exchange::{Batch, ShardFindings};

impl RowShard {
    pub(crate) fn next_batch(&mut self, job: &Job) -> Option<Batch> {
        let span_blocks = self.span_blocks();
        // Spare spans keep several threads busy. One thread does best with what fits its cache.
        let shards = self.shard.count();
        let spans = if shards == 1 { self.own.len() } else { 2 * job.threads() - 1 };
        let end = self.own.len().min(self.batched + span_blocks * spans);
        let mut batch = Batch::new(self.batched..end, shards)?;
        self.batched = end;
        let mut odometer = self.stepper.block_moves.odometer(self.own.start + batch.blocks.start);
        for span in self.unseen[batch.blocks.clone()].chunks(span_blocks) {
            batch.begin_span();
            for &unseen in span.iter().filter(|_| shards > 1) {
                for neighbour in if unseen > 0 { odometer.neighbours() } else { &[] } {
                    if !self.own.contains(&neighbour.block) && self.grew[neighbour.block] {
                        batch.want(neighbour.block / self.shard_blocks, neighbour.block);
                    }
                }
                odometer.advance();
            }
        }
        Some(batch)
    }

    pub(crate) fn lend(&self, blocks: &[u64], words: &mut Vec<u32>) {
        let seen = self.seen.words();
        let block_words = self.stepper.block_words;
        words.clear();
        words.reserve_exact(blocks.len() * block_words + PADDING_WORDS);
        for &block in blocks {
            let Some(block) = usize::try_from(block).ok().filter(|block| self.own.contains(block))
            else {
                return words.clear();
            };
            words.extend(&seen[(block - self.own.start) * block_words..][..block_words]);
        }
        words.extend([0; PADDING_WORDS]);
    }

    pub(crate) fn pull(
        &mut self,
        batch: Batch,
        lent: &[&[u32]],
        job: &Job,
    ) -> Result<(), TableError> {
        let for_span = batch.loans(lent, [self.stepper.block_words, PADDING_WORDS])?;
        Ok(self.pull_blocks(batch.blocks.clone(), for_span, job)?)
    }

    pub(crate) fn news(&self) -> ShardFindings {
        let StepResult { positions, lookups } = self.gain;
        ShardFindings { positions, classes: 0, lookups, grew: pack_flags(&self.growing) }
    }

    pub(crate) fn close_level(&mut self, news: &[ShardFindings]) -> Result<(), TableError> {
        let ShardFindings { positions, lookups, .. } =
            ShardFindings::sum(news, self.shard.count())?;
        let blocks = self.grew.len();
        for (index, own) in news.iter().enumerate() {
            unpack_flags(&own.grew, &mut self.grew[blocks_of(index, self.shard_blocks, blocks)])
                .ok_or(TableError::Inconsistent)?;
        }
        self.turn_level(StepResult { positions, lookups })
    }
}
