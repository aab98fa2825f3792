//! A table of rows, or one of its parts, whichever engine it is of.

use std::fmt;

use cubarium_job::{BadBookmark, Bookmark, Job, Shard, Stored};
use cubarium_state::{Numbering, Space};

use crate::layouts::{Layout, Layouts, plain_cost, symmetries_for};
use crate::record::Record;
use crate::rows::{RowShard, TableLayout};
use crate::symmetric::SymmetricShard;
use crate::table::Classes;
use crate::{Batch, Reason, Request, ShardFindings, Table, TableError};

/// A level that a [`TableShard`] has saved.
pub struct SavedLevel {
    pub(crate) record: Record,
    pub(crate) bulk: Stored,
}

impl SavedLevel {
    /// The level at `bookmark`, which must be of this space.
    pub fn recall(bookmark: &Bookmark, space: &Space) -> Result<Option<Self>, BadBookmark> {
        match Record::recall(bookmark, space)? {
            Some((record @ (Record::Rows(_) | Record::SymmetricRows(_)), bulk)) => {
                Ok(Some(Self { record, bulk }))
            }
            Some(_) => Err(BadBookmark),
            None => Ok(None),
        }
    }

    /// Its depth.
    pub fn depth(&self) -> usize {
        match &self.record {
            Record::Rows(header) => header.depths.len().saturating_sub(1),
            Record::SymmetricRows(header) => header.depths.len().saturating_sub(1),
            _ => 0,
        }
    }

    fn layout(&self, space: &Space) -> Result<(Layout, Reason), BadBookmark> {
        match &self.record {
            Record::Rows(header) => {
                Ok((Layout::Plain(TableLayout::saved(space, &header.layout)?), header.reason))
            }
            Record::SymmetricRows(header) => {
                let numbering =
                    Numbering::new(&space.goals()[0], &space.effects()).or(Err(BadBookmark))?;
                Ok((Layout::Symmetric(header.design.clone(), numbering.size()), header.reason))
            }
            _ => Err(BadBookmark),
        }
    }
}

impl fmt::Debug for SavedLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SavedLevel").field("depth", &self.depth()).finish_non_exhaustive()
    }
}

/// One of several equal parts of a table of rows, for a search that is spread over machines.
///
/// For each level, every shard [pulls](Self::pull) all its [batches](Self::next_batch), with the
/// blocks of rows that the others [lend](Self::lend) it. When all have done so, each
/// [closes](Self::close_level) the level with the [news](Self::news) of all.
pub struct TableShard(Rows);

enum Rows {
    Plain(Box<RowShard>),
    Symmetric(Box<SymmetricShard>),
}

/// Does the same with the rows of either engine.
macro_rules! either {
    ($rows:expr, $own:ident => $work:expr) => {
        match $rows {
            Rows::Plain($own) => $work,
            Rows::Symmetric($own) => $work,
        }
    };
}

impl TableShard {
    /// One shard of the counts that `request` asks for, at depth 0 and laid out as a level that it
    /// saved. Only a space whose moves form a group has rows. Distances and farthest positions are
    /// not kept.
    pub fn new(
        space: &Space,
        request: &Request,
        shard: Shard,
        saved: Option<&SavedLevel>,
        job: &Job,
    ) -> Result<Self, TableError> {
        if !space.rules().is_empty() {
            return Err(TableError::NoRows(Reason::Rules));
        } else if !request.equivalences.is_empty() {
            return Err(TableError::NoRows(Reason::Equivalences));
        }
        let request = Request {
            keep_distances: false,
            farthest: 0,
            bookmark: Bookmark::default(),
            ..request.clone()
        };
        if let Some(saved) = saved {
            return Ok(Self::laid_out(space, &request, saved.layout(space)?, shard, job)?
                .ok_or(BadBookmark)?);
        }
        let numbering = Numbering::new(&space.goals()[0], &space.effects())?;
        if space.goals().iter().any(|goal| numbering.rank(goal).is_none()) {
            return Err(TableError::NoRows(Reason::SeparateGoals));
        }
        let symmetries = symmetries_for(space, &request, plain_cost(space, numbering.size()), job)?;
        // All processes must choose alike, whatever their memory.
        let quickest = Layouts::new(space, &request, &numbering, &symmetries).next();
        let new =
            |(layout, _)| Self::laid_out(space, &request, (layout, Reason::Group), shard, job);
        quickest.map_or(Ok(None), new)?.ok_or(TableError::NoRows(Reason::Irregular))
    }

    /// The shard at depth 0, unless the layout turns out not to serve.
    pub(crate) fn laid_out(
        space: &Space,
        request: &Request,
        (layout, reason): (Layout, Reason),
        shard: Shard,
        job: &Job,
    ) -> Result<Option<Self>, TableError> {
        let rows = match layout {
            Layout::Plain(layout) => {
                RowShard::laid_out(space, request, (layout, reason), shard, job)?
                    .map(Box::new)
                    .map(Rows::Plain)
            }
            Layout::Symmetric(design, positions) => {
                SymmetricShard::new((space, positions), request, (design, reason), shard, job)?
                    .map(Box::new)
                    .map(Rows::Symmetric)
            }
        };
        Ok(rows.map(Self))
    }

    /// The whole table at a level that it saved.
    pub(crate) fn resume(
        space: &Space,
        request: &Request,
        saved: SavedLevel,
        job: &Job,
    ) -> Result<Self, TableError> {
        let mut table = Self::laid_out(space, request, saved.layout(space)?, Shard::WHOLE, job)?
            .ok_or(BadBookmark)?;
        table.restore(saved).map(|()| table)
    }

    /// Builds the rest of a whole table.
    pub(crate) fn finish(mut self, job: &Job) -> Result<Table, TableError> {
        let bookmark = self.request().bookmark.clone();
        let mut saved = self.depth();
        while !self.is_finished() {
            if saved < self.depth() && bookmark.is_due(self.saved_size()) && self.save(&bookmark) {
                saved = self.depth();
            }
            while let Some(batch) = self.next_batch(job) {
                self.pull(batch, &[], job).inspect_err(|_| {
                    if saved < self.depth() {
                        self.save(&bookmark);
                    }
                })?;
            }
            self.close_level(&[self.news()])?;
        }
        Ok(self.into_table())
    }

    fn request(&self) -> &Request {
        either!(&self.0, rows => &rows.request)
    }

    /// The latest finished level.
    pub fn depth(&self) -> usize {
        either!(&self.0, rows => rows.depth())
    }

    /// Whether there is no level left to find.
    pub fn is_finished(&self) -> bool {
        either!(&self.0, rows => rows.is_finished())
    }

    /// A hash that is the same for the shards of one table, and only for them.
    pub fn fingerprint(&self) -> u128 {
        either!(&self.0, rows => rows.fingerprint())
    }

    /// The next batch of the level under way, which is as large as suits the job's threads.
    pub fn next_batch(&mut self, job: &Job) -> Option<Batch> {
        either!(&mut self.0, rows => rows.next_batch(job))
    }

    /// Replaces `words` with the rows of some of its blocks as of the latest level, for another
    /// shard's batch. There are none if a block is not its own.
    pub fn lend(&self, blocks: &[u64], words: &mut Vec<u32>) {
        either!(&self.0, rows => rows.lend(blocks, words));
    }

    /// Brings a batch up to the next level, given what each shard has lent for it, by index.
    pub fn pull(&mut self, batch: Batch, lent: &[&[u32]], job: &Job) -> Result<(), TableError> {
        either!(&mut self.0, rows => rows.pull(batch, lent, job))
    }

    /// What it has found in the level under way, once all its batches are pulled.
    pub fn news(&self) -> ShardFindings {
        either!(&self.0, rows => rows.news())
    }

    /// Finishes the level, given the news of every shard in order.
    pub fn close_level(&mut self, news: &[ShardFindings]) -> Result<(), TableError> {
        either!(&mut self.0, rows => rows.close_level(news))
    }

    /// The bytes that [`Self::save`] writes, nearly.
    pub fn saved_size(&self) -> u64 {
        either!(&self.0, rows => rows.saved_size())
    }

    /// Saves the latest finished level, even while the next is under way, and says whether it was
    /// kept. The last level is never saved: the table is done.
    pub fn save(&self, bookmark: &Bookmark) -> bool {
        bookmark.is_kept() && !self.is_finished() && either!(&self.0, rows => rows.save(bookmark))
    }

    /// Goes to a saved level, from depth 0.
    pub fn restore(&mut self, SavedLevel { record, bulk }: SavedLevel) -> Result<(), TableError> {
        match (&mut self.0, record) {
            (Rows::Plain(rows), Record::Rows(header)) => rows.restore(header, (*bulk).as_ref()),
            (Rows::Symmetric(rows), Record::SymmetricRows(header)) => {
                Ok(rows.restore(header, (*bulk).as_ref())?)
            }
            _ => Err(BadBookmark.into()),
        }
    }

    /// The table of all shards, up to the latest level.
    pub fn into_table(self) -> Table {
        let counts_classes = self.request().counts_classes;
        let mut table = either!(self.0, rows => rows.into_table());
        // Plain rows count classes only for a space without symmetries.
        if counts_classes && table.classes.is_none() {
            table.classes = Some(Classes { symmetries: 1, depths: table.depths.clone() });
        }
        table
    }
}

impl fmt::Debug for TableShard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableShard").field("depth", &self.depth()).finish_non_exhaustive()
    }
}
