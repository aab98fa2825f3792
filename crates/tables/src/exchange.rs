//! What the shards of a table need of each other.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::TableError;

/// Some blocks of a [`TableShard`](crate::TableShard) that are pulled together.
#[derive(Debug)]
pub struct Batch {
    pub(crate) blocks: Range<usize>,
    /// By shard: the blocks that are needed of it, in the order that the kernel will take them.
    wanted: Vec<Vec<u64>>,
    /// By span, then by shard: how many of those the earlier spans take.
    taken: Vec<Vec<usize>>,
}

impl Batch {
    /// A batch that wants nothing yet, unless it has no blocks.
    pub(crate) fn new(blocks: Range<usize>, shards: usize) -> Option<Self> {
        (!blocks.is_empty()).then(|| Self {
            blocks,
            wanted: vec![Vec::new(); shards],
            taken: Vec::new(),
        })
    }

    pub(crate) fn begin_span(&mut self) {
        self.taken.push(self.wanted.iter().map(Vec::len).collect());
    }

    pub(crate) fn want(&mut self, shard: usize, block: usize) {
        self.wanted[shard].push(block as u64);
    }

    /// The index of each shard that has to lend blocks, with those blocks.
    pub fn wanted(&self) -> impl Iterator<Item = (usize, &[u64])> {
        self.wanted.iter().map(Vec::as_slice).enumerate().filter(|(_, blocks)| !blocks.is_empty())
    }

    /// For each span, its part of what each shard has lent: so many words a block, and so many more.
    pub(crate) fn loans<'a>(
        &self,
        lent: &[&'a [u32]],
        [block_words, padding]: [usize; 2],
    ) -> Result<impl Fn(usize) -> Vec<&'a [u32]> + Sync, TableError> {
        let is_lent = |(shard, blocks): (usize, &[u64])| {
            lent.get(shard).map(|words| words.len()) == Some(blocks.len() * block_words + padding)
        };
        let for_span = move |span: usize| {
            let starts = lent.iter().zip(&self.taken[span]);
            starts.map(|(words, &taken)| &words[taken * block_words..]).collect()
        };
        if self.wanted().all(is_lent) { Ok(for_span) } else { Err(TableError::Inconsistent) }
    }
}

/// What one [`TableShard`](crate::TableShard) has found in a level.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ShardFindings {
    pub(crate) positions: u64,
    /// If classes are counted, those of all levels so far.
    pub(crate) classes: u64,
    pub(crate) lookups: u64,
    /// How each of its blocks has grown, as its engine packs that.
    pub(crate) grew: Vec<u64>,
}

impl ShardFindings {
    /// The counts of so many shards together.
    pub(crate) fn sum(news: &[Self], shards: usize) -> Result<Self, TableError> {
        let add = |sum: Self, own: &Self| Self {
            positions: sum.positions.saturating_add(own.positions),
            classes: sum.classes.saturating_add(own.classes),
            lookups: sum.lookups.saturating_add(own.lookups),
            ..sum
        };
        if news.len() == shards {
            Ok(news.iter().fold(Self::default(), add))
        } else {
            Err(TableError::Inconsistent)
        }
    }
}
