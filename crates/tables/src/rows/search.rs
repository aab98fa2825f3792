//! The loop over levels, on one machine.

use cubarium_job::{BadBookmark, Job, Shard};
use cubarium_state::{Numbering, Space};

use super::saved::SavedLevel;
use super::shape::number;
use super::shard::{TableLayout, TableShard};
use crate::{Reason, Request, Table, TableError};

/// Builds the table, unless compiling the moves would cost more than a hashed search.
pub(crate) fn build(
    space: &Space,
    numbering: Numbering,
    request: &Request,
    reason: Reason,
    job: &Job,
) -> Result<Option<Table>, TableError> {
    let design = (TableLayout::new(numbering), reason);
    let table = TableShard::laid_out(space, request, design, Shard::WHOLE, job)?;
    table.map(|table| finish(table, job)).transpose()
}

/// Builds the rest of the table.
pub(crate) fn resume(
    space: &Space,
    saved: SavedLevel,
    request: &Request,
    job: &Job,
) -> Result<Table, TableError> {
    let design = (saved.design(space)?, saved.header.reason);
    let mut table =
        TableShard::laid_out(space, request, design, Shard::WHOLE, job)?.ok_or(BadBookmark)?;
    table.restore(saved)?;
    finish(table, job)
}

fn finish(mut table: TableShard, job: &Job) -> Result<Table, TableError> {
    let bookmark = table.request.bookmark.clone();
    let mut saved = table.depth();
    while !table.is_finished() {
        if saved < table.depth() && bookmark.is_due(table.saved_size()) && table.save(&bookmark) {
            saved = table.depth();
        }
        if let Err(cancelled) = table.pull_blocks(table.own.clone(), |_| Vec::new(), job) {
            if saved < table.depth() {
                table.save(&bookmark);
            }
            return Err(cancelled.into());
        }
        std::mem::swap(&mut table.grew, &mut table.growing);
        table.turn_level(table.gain)?;
    }
    Ok(table.into_table())
}

impl TableShard {
    /// One shard of the counts that `request` asks for, at depth 0 or at a level that it saved. Only
    /// a space whose moves form a group has rows. Distances and farthest positions are not kept.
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
        let request = Request { max_depth: request.max_depth, ..Request::new() };
        let design = match saved {
            Some(saved) => saved.design(space)?,
            None => TableLayout::new(number(space)?),
        };
        if space.goals().iter().any(|goal| design.numbering.rank(goal).is_none()) {
            return Err(TableError::NoRows(Reason::SeparateGoals));
        }
        Self::laid_out(space, &request, (design, Reason::Group), shard, job)?
            .ok_or(TableError::NoRows(Reason::Irregular))
    }
}
