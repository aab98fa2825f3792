//! A run of the table's blocks, level by level. On one machine the run is the whole table.

use std::ops::Range;

use cubarium_job::{Bytes, Job, Shard};
use cubarium_state::{Numbering, Space};

use super::bitmap::Bitmap;
use super::block_moves::BlockMoves;
use super::level::{StepResult, Stepper};
use super::marks::DepthPlanes;
use super::shape::RowShape;
use crate::fields::ones;
use crate::table::Distances;
use crate::{Engine, Reason, Request, Stats, Table, TableError};

/// The words that a thread takes at a time.
const SPAN_WORDS: usize = 1 << 15;
/// Compiling a step costs about as much as hashing this many positions, with a margin.
const HASHES_PER_STEP: u64 = 12;
const ALWAYS_AFFORDABLE_STEPS: u64 = 1 << 18;
const BYTES_PER_STEP: u64 = 64;

pub(crate) struct RowShard {
    pub(super) space: Space,
    pub(crate) request: Request,
    pub(super) reason: Reason,
    pub(super) numbering: Numbering,
    pub(super) shape: RowShape,
    pub(super) stepper: Stepper,
    pub(super) shard: Shard,
    /// The blocks in each shard but the last ones, and this one's.
    pub(super) shard_blocks: usize,
    pub(super) own: Range<usize>,
    /// Its positions up to the latest level, and up to the one before.
    pub(super) seen: Bitmap,
    pub(super) before: Bitmap,
    /// By block of the whole table: whether the latest level added to it.
    pub(super) grew: Vec<bool>,
    /// By its own block: whether the level under way adds to it, and the positions that it lacks.
    pub(super) growing: Vec<bool>,
    pub(super) unseen: Vec<u64>,
    pub(super) marks: Option<DepthPlanes>,
    pub(super) depths: Vec<u64>,
    pub(super) lookups: u64,
    /// In the level under way: its blocks that are in batches, those that are pulled, and their gain.
    pub(super) batched: usize,
    pub(super) pulled: usize,
    pub(super) gain: StepResult,
}

/// How a table is laid out in rows and blocks.
pub(crate) struct TableLayout {
    pub(super) numbering: Numbering,
    pub(super) shape: RowShape,
    /// The rows in a block, if an earlier run has settled that.
    pub(super) block_rows: Option<usize>,
}

impl TableLayout {
    pub(crate) fn new(numbering: Numbering) -> Self {
        Self { shape: RowShape::of(&numbering.radices()), numbering, block_rows: None }
    }
}

impl RowShard {
    /// The shard at depth 0, unless compiling the moves would cost more than a hashed search.
    pub(crate) fn laid_out(
        space: &Space,
        request: &Request,
        (TableLayout { numbering, shape, block_rows }, reason): (TableLayout, Reason),
        shard: Shard,
        job: &Job,
    ) -> Result<Option<Self>, TableError> {
        job.afford(Bytes(shape.memory(space, request).0 / shard.count() as u64))?;
        let moves = space.effects();
        let most_steps = (numbering.size().saturating_mul(moves.len() as u64) / HASHES_PER_STEP)
            .min(if block_rows.is_some() { u64::MAX } else { job.memory().0 / BYTES_PER_STEP });
        let most_steps = most_steps.clamp(ALWAYS_AFFORDABLE_STEPS, usize::MAX as u64) as usize;
        let compiled = numbering.compile_within(&moves, most_steps, || job.check().is_err());
        job.check()?;
        let Ok(compiled) = compiled else { return Ok(None) };
        let block_moves = BlockMoves::new(compiled.into_stages(), &shape, moves.len(), block_rows);
        let stepper = Stepper::new(block_moves, &shape);

        let blocks = stepper.block_moves.blocks();
        let block_words = stepper.block_words;
        let shard_blocks = blocks.div_ceil(shard.count());
        let own = blocks_of(shard.index(), shard_blocks, blocks);
        let words = own.len() * block_words;
        let mut this = Self {
            space: space.clone(),
            request: request.clone(),
            reason,
            shape,
            shard,
            shard_blocks,
            seen: Bitmap::new(words)?,
            before: Bitmap::new(words)?,
            grew: vec![false; blocks],
            growing: vec![false; own.len()],
            unseen: vec![(stepper.block_moves.rows.radix() * shape.columns) as u64; own.len()],
            marks: request.keep_distances.then(|| DepthPlanes::new(space, shape)),
            depths: vec![space.goals().len() as u64],
            lookups: 0,
            batched: 0,
            pulled: 0,
            gain: StepResult::default(),
            numbering,
            stepper,
            own,
        };
        for rank in space.goals().iter().filter_map(|goal| this.numbering.rank(goal)) {
            let (word, bit) = shape.locate(rank);
            this.grew[word / block_words] = true;
            if this.own.contains(&(word / block_words)) {
                let word = word - this.own.start * block_words;
                this.seen.words_mut()[word] |= bit;
                this.unseen[word / block_words] -= 1;
            }
        }
        this.mark_level().map(|()| Some(this))
    }

    /// The latest finished level.
    pub(crate) fn depth(&self) -> usize {
        self.depths.len() - 1
    }

    /// Whether there is no level left to find.
    pub(crate) fn is_finished(&self) -> bool {
        self.is_complete() || !self.request.allows(self.depths.len())
    }

    fn is_complete(&self) -> bool {
        self.depths.iter().sum::<u64>() == self.numbering.size()
    }

    pub(super) fn span_blocks(&self) -> usize {
        SPAN_WORDS.div_ceil(self.stepper.block_words)
    }

    /// Makes the level under way the latest, given what all shards gained. `grew` is up to date.
    pub(super) fn turn_level(&mut self, gain: StepResult) -> Result<(), TableError> {
        // The numbering comes from the group's order, so this checks the table against it.
        let left = self.numbering.size() - self.depths.iter().sum::<u64>();
        if !(1..=left).contains(&gain.positions) || self.pulled != self.own.len() {
            return Err(TableError::Inconsistent);
        }
        self.depths.push(gain.positions);
        self.lookups = self.lookups.saturating_add(gain.lookups);
        self.batched = 0;
        self.pulled = 0;
        self.gain = StepResult::default();
        std::mem::swap(&mut self.seen, &mut self.before);
        self.mark_level()
    }

    fn mark_level(&mut self) -> Result<(), TableError> {
        let depth = self.depth();
        self.marks.iter_mut().try_for_each(|marks| marks.record(depth, &self.seen, &self.before))
    }

    /// The table of all shards, up to the latest level.
    pub(crate) fn into_table(self) -> Table {
        let deepest = self.depth();
        let is_complete = self.is_complete();
        let Self { space, numbering, shape, seen, before, marks, depths, reason, lookups, .. } =
            self;
        let newest = seen.words().iter().zip(before.words()).map(|(seen, before)| seen & !before);
        let ranks = newest.enumerate().flat_map(|(word, bits)| {
            ones(bits.into()).map(move |bit| shape.rank_at(word, bit as u32))
        });
        let mut farthest: Vec<_> =
            ranks.take(self.request.farthest).filter_map(|rank| numbering.unrank(rank)).collect();
        farthest.sort_unstable();
        drop((seen, before));
        let distances = marks
            .map(|marks| Box::new(marks.finish(&space, numbering, deepest)) as Box<dyn Distances>);
        let stats =
            Stats { engine: Engine::Rows, reason, positions_per_lookup: shape.columns, lookups };
        Table { space, depths, classes: None, deepest, is_complete, farthest, distances, stats }
    }
}

/// The blocks of the shard with this `index`. Many moves leave a rank's first digits alone, so a run
/// of blocks holds most of its own neighbours.
pub(super) fn blocks_of(index: usize, shard_blocks: usize, blocks: usize) -> Range<usize> {
    blocks.min(index * shard_blocks)..blocks.min((index + 1) * shard_blocks)
}
