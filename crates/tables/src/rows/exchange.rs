//! What the shards of a table need of each other.

use std::ops::Range;

use cubarium_job::Job;
use serde::{Deserialize, Serialize};

use super::bitmap::{PADDING_WORDS, pack_flags, unpack_flags};
use super::level::StepResult;
use super::shard::{TableShard, blocks_of};
use crate::TableError;

/// Some blocks of a [`TableShard`] that are pulled together.
#[derive(Debug)]
pub struct Batch {
    blocks: Range<usize>,
    /// By shard: the blocks that are needed of it, in the order that the kernel will take them.
    wanted: Vec<Vec<u64>>,
    /// By span, then by shard: how many of those the earlier spans take.
    taken: Vec<Vec<usize>>,
}

impl Batch {
    /// The index of each shard that has to lend blocks, with those blocks.
    pub fn wanted(&self) -> impl Iterator<Item = (usize, &[u64])> {
        self.wanted.iter().map(Vec::as_slice).enumerate().filter(|(_, blocks)| !blocks.is_empty())
    }
}

/// What one [`TableShard`] has found in a level.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShardFindings {
    positions: u64,
    lookups: u64,
    /// A bit for each of its blocks.
    grew: Vec<u64>,
}

impl TableShard {
    /// The next batch of the level under way, which is as large as suits the job's threads.
    pub fn next_batch(&mut self, job: &Job) -> Option<Batch> {
        let span_blocks = self.span_blocks();
        // Spare spans keep several threads busy. One thread does best with what fits its cache.
        let end = self.own.len().min(self.batched + span_blocks * (2 * job.threads() - 1));
        let blocks = Some(self.batched..end).filter(|blocks| !blocks.is_empty())?;
        self.batched = end;
        let mut wanted = vec![Vec::new(); self.shard.count()];
        let mut taken = Vec::new();
        let mut odometer = self.stepper.block_moves.odometer(self.own.start + blocks.start);
        for span in self.unseen[blocks.clone()].chunks(span_blocks) {
            taken.push(wanted.iter().map(Vec::len).collect());
            for &unseen in span {
                for neighbour in if unseen > 0 { odometer.neighbours() } else { &[] } {
                    if !self.own.contains(&neighbour.block) && self.grew[neighbour.block] {
                        wanted[neighbour.block / self.shard_blocks].push(neighbour.block as u64);
                    }
                }
                odometer.advance();
            }
        }
        Some(Batch { blocks, wanted, taken })
    }

    /// Replaces `words` with the rows of some of its blocks as of the latest level, for another
    /// shard's batch. There are none if a block is not its own.
    pub fn lend(&self, blocks: &[u64], words: &mut Vec<u32>) {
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

    /// Brings a batch up to the next level, given what each shard has lent for it, by index.
    pub fn pull(&mut self, batch: Batch, lent: &[&[u32]], job: &Job) -> Result<(), TableError> {
        let block_words = self.stepper.block_words;
        let is_lent = |(shard, blocks): (usize, &[u64])| {
            lent.get(shard).map(|words| words.len())
                == Some(blocks.len() * block_words + PADDING_WORDS)
        };
        if !batch.wanted().all(is_lent) {
            return Err(TableError::Inconsistent);
        }
        let for_span = |span: usize| {
            let starts = lent.iter().zip(&batch.taken[span]);
            starts.map(|(words, &taken)| &words[taken * block_words..]).collect()
        };
        Ok(self.pull_blocks(batch.blocks.clone(), for_span, job)?)
    }

    /// What it has found in the level under way, once all its batches are pulled.
    pub fn news(&self) -> ShardFindings {
        let StepResult { positions, lookups } = self.gain;
        ShardFindings { positions, lookups, grew: pack_flags(&self.growing) }
    }

    /// Finishes the level, given the news of every shard in order.
    pub fn close_level(&mut self, news: &[ShardFindings]) -> Result<(), TableError> {
        let mut gain = StepResult::default();
        let blocks = self.grew.len();
        for index in 0..self.shard.count() {
            let ShardFindings { positions, lookups, grew } =
                news.get(index).ok_or(TableError::Inconsistent)?;
            unpack_flags(grew, &mut self.grew[blocks_of(index, self.shard_blocks, blocks)])
                .ok_or(TableError::Inconsistent)?;
            gain.positions = gain.positions.saturating_add(*positions);
            gain.lookups = gain.lookups.saturating_add(*lookups);
        }
        self.turn_level(gain)
    }
}
