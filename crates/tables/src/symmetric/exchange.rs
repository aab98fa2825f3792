//! Batches of rows, what they need of other shards, and the end of a level.

use cubarium_job::Job;

use super::gather::{Row, code};
use super::shard::SymmetricShard;
use crate::TableError;
use crate::exchange::{Batch, ShardFindings};

/// The spans in a batch for each thread. Alone, longer batches spare starting threads.
const SPANS_AMONG_SHARDS: usize = 2;
const SPANS_ALONE: usize = 16;

impl SymmetricShard {
    pub(crate) fn next_batch(&mut self, job: &Job) -> Option<Batch> {
        let shards = self.shard.count();
        let spans = job.threads() * if shards == 1 { SPANS_ALONE } else { SPANS_AMONG_SHARDS };
        let end = self.unseen.len().min(self.batched + spans * self.span_rows());
        let mut batch = Batch::new(self.batched..end, shards)?;
        self.batched = end;
        for first in batch.blocks.clone().step_by(self.span_rows()) {
            batch.begin_span();
            let span = (first..end).take(if shards == 1 { 0 } else { self.span_rows() });
            for row in span.flat_map(|own| self.live_links(own)).map(|link| link.row as usize) {
                if row % shards != self.shard.index() {
                    batch.want(row % shards, row);
                }
            }
        }
        Some(batch)
    }

    pub(crate) fn lend(&self, rows: &[u64], words: &mut Vec<u32>) {
        let shards = self.shard.count() as u64;
        let mut set = vec![0; self.layout.groups()];
        words.clear();
        for &row in rows {
            if row % shards != self.shard.index() as u64 || row >= self.newest.len() as u64 {
                return words.clear();
            }
            Row::Own(self.row((row / shards) as usize)).level(code(self.depth()), &mut set);
            words.extend(set.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]));
        }
    }

    pub(crate) fn pull(
        &mut self,
        batch: Batch,
        lent: &[&[u32]],
        job: &Job,
    ) -> Result<(), TableError> {
        let for_span = batch.loans(lent, [2 * self.layout.groups(), 0])?;
        Ok(self.pull_rows(batch.blocks.clone(), for_span, job)?)
    }

    pub(crate) fn news(&self) -> ShardFindings {
        let weighed = |(&gained, &weight): (&u16, &u8)| u64::from(gained) * u64::from(weight);
        let pack =
            |four: &[u16]| four.iter().rfold(0, |word, &count| word << 16 | u64::from(count));
        ShardFindings {
            positions: self.gained.iter().zip(&self.own.weights).map(weighed).sum(),
            classes: if self.request.counts_classes { self.classes_seen() } else { 0 },
            lookups: self.level_lookups,
            grew: self.gained.chunks(4).map(pack).collect(),
        }
    }

    pub(crate) fn close_level(&mut self, news: &[ShardFindings]) -> Result<(), TableError> {
        let shards = self.shard.count();
        let sum = ShardFindings::sum(news, shards)?;
        // The number of positions comes from the group's order, so this checks the table against it.
        let left = self.positions - self.depths.iter().sum::<u64>();
        if !(1..=left).contains(&sum.positions) || self.pulled != self.unseen.len() {
            return Err(TableError::Inconsistent);
        }
        for (index, own) in news.iter().enumerate() {
            for (place, newest) in self.newest.iter_mut().skip(index).step_by(shards).enumerate() {
                *newest = (own.grew.get(place / 4).ok_or(TableError::Inconsistent)?
                    >> (place % 4 * 16)) as u16;
            }
        }
        for (unseen, gained) in self.unseen.iter_mut().zip(&mut self.gained) {
            *unseen -= std::mem::take(gained);
        }
        self.depths.push(sum.positions);
        self.classes
            .push(self.classes.iter().fold(sum.classes, |new, &old| new.saturating_sub(old)));
        self.lookups = self.lookups.saturating_add(sum.lookups);
        self.examples = [Vec::new(), std::mem::take(&mut self.examples[0])];
        (self.batched, self.pulled, self.level_lookups) = (0, 0, 0);
        Ok(())
    }
}
