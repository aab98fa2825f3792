//! Filling a pattern's table, level by level, where it lies.
//!
//! Each row gathers from its neighbours, so a row that is its own image under a symmetry needs no
//! care. A batch of rows first gathers into bit sets, while the table is only read, and then each row
//! takes its set in. The last levels hold most entries and prune least, so they are never told apart.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use cubarium_job::{Cancelled, Job, Progress};
use fearless_simd::dispatch;

use super::columns::{ColumnMap, Columns};
use super::coordinate::Coordinate;
use super::row_format::{FillState, OLD, RowFormat};
use crate::fields::{GROUP, Members, mark, matching, ones};

/// The groups that a thread takes at a time, and such spans in a batch for each thread.
const SPAN_GROUPS: usize = 1 << 13;
const SPANS_PER_THREAD: usize = 8;
/// A bit for each so many groups says whether a level has any entry there.
pub(super) const LINE_GROUPS: usize = 4;
/// The columns that are listed before they are mapped.
const LISTED_COLUMNS: usize = 1024;
/// A level is not found if it is forecast to fill this many times the room that there is.
const OVERFULL: f64 = 1.5;
/// Filling does not stop on a forecast before this share is reached, since early growth misleads.
const LEAST_FILLED: f64 = 1.0 / 8.0;
/// The last levels are left unmarked, so the work is taken to end at a third of the positions.
const PROGRESS_SCALE: f64 = 3.0;

pub(super) struct Filler<'a> {
    pub(super) format: RowFormat,
    pub(super) rows: &'a Coordinate,
    pub(super) columns: &'a Columns,
    /// By move, then by symmetry: what takes a neighbour's column to the row's own.
    pub(super) maps: &'a [Vec<ColumnMap>],
    /// The rows and columns of the goals, sorted.
    pub(super) goals: &'a [(usize, usize)],
    /// The entries that positions can have.
    pub(super) reachable: f64,
}

impl Filler<'_> {
    fn line_words(&self) -> usize {
        self.format.groups.div_ceil(LINE_GROUPS * 64)
    }

    /// Fills `table` from where `state` says. If it is cancelled, they can go on later.
    pub(super) fn fill<const BITS: usize>(
        &self,
        table: &mut [[u64; BITS]],
        state: &mut FillState,
        job: &Job,
    ) -> Result<(), Cancelled> {
        let span_rows = SPAN_GROUPS.div_ceil(self.format.groups);
        let thread_rows = (SPANS_PER_THREAD * SPAN_GROUPS).div_ceil(self.format.groups);
        let batch_rows = (thread_rows * job.threads()).min(self.rows.classes);
        let mut sets = vec![0; batch_rows * self.format.groups];
        // The lines that may have entries of the level before, and of the level under way.
        let unknown = if *state == FillState::default() { 0 } else { u64::MAX };
        let mut lines = [0; 2].map(|_| vec![unknown; self.rows.classes * self.line_words()]);
        loop {
            let (forecast, is_last) = self.forecast(state);
            let activity = format!("pruning table, depth {}", state.depth);
            while state.row < self.rows.classes {
                let rows = state.row..self.rows.classes.min(state.row + batch_rows);
                let done =
                    state.total as f64 + forecast * state.row as f64 / self.rows.classes as f64;
                let fraction = (PROGRESS_SCALE * done / self.reachable).min(1.0);
                job.report(Progress::new(&activity, Some(fraction), 0))?;
                let spans = (sets.chunks_mut(span_rows * self.format.groups))
                    .zip(rows.clone().step_by(span_rows));
                let members = || Members::new(LISTED_COLUMNS + LINE_GROUPS * GROUP);
                job.for_each(spans, members, |members, (sets, first)| {
                    for (set, row) in sets.chunks_mut(self.format.groups).zip(first..rows.end) {
                        let level = job.vector_path().level();
                        dispatch!(level, _ => self.gather(row, state.depth, (table, &lines[0]), members, set));
                    }
                    Ok(())
                })?;
                state.count +=
                    self.take_in(rows.clone(), state.depth, (table, &mut lines[1]), &mut sets, job);
                state.row = rows.end;
            }
            // With few codes, levels that are past the largest would take the place of useful ones.
            let is_waning = self.format.forgets() && state.count < state.latest;
            let is_over = is_last || is_waning || state.count == 0;
            state.turn_level();
            if is_over || state.depth == self.format.deepest() {
                return Ok(());
            }
            lines.swap(0, 1);
        }
    }

    /// The size of the level under way, and whether the next would fill most of the table.
    fn forecast(&self, state: &FillState) -> (f64, bool) {
        let total = state.total as f64;
        let growth = state.latest.max(1) as f64 / state.earlier.max(1) as f64;
        // Levels grow more slowly as the table fills.
        let forecast = state.latest as f64 * growth * (1.0 - total / self.reachable);
        let is_last = (total + forecast) * growth > OVERFULL * self.reachable
            && total + forecast > self.reachable * LEAST_FILLED;
        (forecast, is_last)
    }

    /// Adds to `set` what a map makes of some columns, which are used up.
    #[inline(always)]
    pub(super) fn add(&self, map: &ColumnMap, columns: &mut [u32], set: &mut [u64]) {
        self.columns.take_apart(columns);
        self.columns.add_images(map, columns, set);
    }

    pub(super) fn mark_goals(&self, row: usize, set: &mut [u64]) {
        let own = self.goals[self.goals.partition_point(|goal| goal.0 < row)..].iter();
        for (_, column) in own.take_while(|goal| goal.0 == row) {
            set[column / GROUP] |= 1 << (column % GROUP);
        }
    }

    /// Adds to `set` the columns of a row that one move takes into the level before.
    #[inline(always)]
    fn gather<const BITS: usize>(
        &self,
        row: usize,
        depth: usize,
        (table, lines): (&[[u64; BITS]], &[u64]),
        members: &mut Members,
        set: &mut [u64],
    ) {
        let Some(code) = depth.checked_sub(1).map(|before| self.format.code(before)) else {
            return self.mark_goals(row, set);
        };
        for (entry, maps) in self.rows.after[row * self.maps.len()..].iter().zip(self.maps) {
            let map = &maps[entry.symmetry()];
            let groups = &table[entry.class() * self.format.groups..][..self.format.groups];
            let lines = &lines[entry.class() * self.line_words()..][..self.line_words()];
            for (word, &lines) in lines.iter().enumerate() {
                for first in ones(lines).map(|bit| (64 * word + bit) * LINE_GROUPS) {
                    for (index, group) in groups.iter().enumerate().skip(first).take(LINE_GROUPS) {
                        members.add(index, matching(group, code));
                    }
                    if members.len() >= LISTED_COLUMNS {
                        self.add(map, members.take(), set);
                    }
                }
            }
            self.add(map, members.take(), set);
        }
    }

    /// Gives `depth` to the gathered entries that have none, counts them, and clears the sets.
    fn take_in<const BITS: usize>(
        &self,
        rows: Range<usize>,
        depth: usize,
        (table, lines): (&mut [[u64; BITS]], &mut [u64]),
        sets: &mut [u64],
        job: &Job,
    ) -> u64 {
        let (groups, line_words) = (self.format.groups, self.line_words());
        let span_rows = SPAN_GROUPS.div_ceil(groups);
        let spans = (table[rows.start * groups..rows.end * groups].chunks_mut(span_rows * groups))
            .zip(lines[rows.start * line_words..].chunks_mut(span_rows * line_words))
            .zip(sets.chunks_mut(span_rows * groups));
        let code = self.format.code(depth);
        let count = AtomicU64::new(0);
        let take_row = |row: &mut [[u64; BITS]], lines: &mut [u64], set: &mut [u64]| {
            let mut count = 0;
            let both = row.chunks_mut(LINE_GROUPS).zip(set.chunks_mut(LINE_GROUPS));
            for (line, (groups, sets)) in both.enumerate() {
                let (word, bit) = (&mut lines[line / 64], 1 << (line % 64));
                // Until now, `lines` and the code are those of the level two before.
                if self.format.forgets() && *word & bit != 0 {
                    groups.iter_mut().for_each(|group| mark(group, matching(group, code), OLD));
                }
                *word &= !bit;
                for (group, set) in groups.iter_mut().zip(sets).filter(|(_, set)| **set != 0) {
                    let new = std::mem::take(set) & matching(group, 0);
                    mark(group, new, code);
                    count += u64::from(new.count_ones());
                    *word |= if new == 0 { 0 } else { bit };
                }
            }
            count
        };
        job.for_each_to_the_end(spans, |((table, lines), sets)| {
            let rows = (table.chunks_mut(groups).zip(lines.chunks_mut(line_words)))
                .zip(sets.chunks_mut(groups));
            count.fetch_add(
                rows.map(|((row, lines), set)| take_row(row, lines, set)).sum(),
                Relaxed,
            );
        });
        count.into_inner()
    }
}
