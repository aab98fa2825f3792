//! Filling a pattern's table, level by level.
//!
//! Each row pulls from its neighbours, so no two threads write one row, and a row that is its own
//! image under a symmetry needs no care. The level before is kept as a list of columns for each row.
//! The last levels hold most entries and prune least, so they are never told apart.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use cubarium_job::{Job, Progress};

use super::coordinate::Coordinate;
use super::row_format::RowFormat;
use crate::TableError;

/// The entries that a thread takes at a time.
const SPAN_ENTRIES: usize = 1 << 19;
/// A level is not found if it is forecast to fill this many times the room that there is.
const OVERFULL: f64 = 1.5;
/// Filling does not stop on a forecast before this share is reached, since early growth misleads.
const LEAST_FILLED: f64 = 1.0 / 8.0;
/// The last levels are left unmarked, so the work is taken to end at a third of the positions.
const PROGRESS_SCALE: f64 = 3.0;

/// The columns of some rows that one level found.
#[derive(Default)]
struct Found {
    ends: Vec<u32>,
    columns: Vec<u32>,
}

pub(super) struct Filler<'a> {
    pub(super) row_format: RowFormat,
    pub(super) rows: &'a Coordinate,
    pub(super) columns: &'a Coordinate,
    /// By symmetry, then by column: the column that it makes.
    pub(super) images: &'a [Vec<u32>],
    /// The entries that positions can have, and the most that a level's list may hold.
    pub(super) reachable: f64,
    pub(super) most_listed: f64,
}

impl Filler<'_> {
    /// Fills zeroed `values` from the goals' rows and columns, and returns the first depth that it
    /// did not mark.
    pub(super) fn fill(
        &self,
        goals: &[(usize, u32)],
        values: &mut [u8],
        job: &Job,
    ) -> Result<usize, TableError> {
        let moves = self.rows.after.len() / self.rows.classes;
        // By move, then by column: where to mark the column that the move takes there.
        let mut origins = vec![vec![0; self.columns.classes]; moves];
        for (at, entry) in self.columns.after.iter().enumerate() {
            origins[at % moves][entry.class()] = self.row_format.mark_place(at / moves) as u32;
        }
        let span_rows = SPAN_ENTRIES.div_ceil(self.row_format.row_entries).next_power_of_two();
        let shift = span_rows.ilog2();
        let spans = self.rows.classes.div_ceil(span_rows);
        let mut before: Vec<Found> = Vec::new();
        let mut total = 0.0;
        let mut latest = 1.0;
        let mut growth = 1.0;
        for depth in 0..self.row_format.deepest() {
            // Levels grow more slowly as the table fills.
            let forecast = latest * growth * (1.0 - total / self.reachable);
            let is_last = (total + forecast) * growth > OVERFULL * self.reachable
                && total + forecast > self.reachable * LEAST_FILLED
                || forecast > self.most_listed;
            let mut found: Vec<Found> = (0..spans).map(|_| Found::default()).collect();
            let tasks = values.chunks_mut(span_rows * self.row_format.row_bytes()).zip(&mut found);
            let count = AtomicU64::new(0);
            let activity = format!("pruning table, depth {depth}");
            let new_marks = || vec![0; self.row_format.row_entries];
            job.for_each(tasks.enumerate(), new_marks, |marks, (span, (values, found))| {
                for (row, values) in
                    (span << shift..).zip(values.chunks_mut(self.row_format.row_bytes()))
                {
                    let is_marked = match depth {
                        0 => self.mark_goals(row, goals, marks),
                        _ => self.pull(row, &origins, (&before, shift), marks),
                    };
                    if is_marked {
                        let list = (!is_last).then_some(&mut found.columns);
                        count.fetch_add(self.row_format.merge(marks, values, depth, list), Relaxed);
                    }
                    found.ends.push(found.columns.len() as u32);
                }
                let done = total + forecast * span as f64 / spans as f64;
                job.report(Progress::new(
                    &activity,
                    Some(PROGRESS_SCALE * done / self.reachable),
                    0,
                ))
            })?;
            let count = count.into_inner() as f64;
            if is_last || count == 0.0 {
                return Ok(depth + 1);
            }
            before = found;
            total += count;
            growth = count / latest;
            latest = count;
        }
        Ok(self.row_format.deepest())
    }

    fn mark_goals(&self, row: usize, goals: &[(usize, u32)], marks: &mut [u8]) -> bool {
        let own = goals[goals.partition_point(|goal| goal.0 < row)..].iter();
        let own = own.take_while(|goal| goal.0 == row);
        own.map(|&(_, column)| marks[self.row_format.mark_place(column as usize)] = 1).count() > 0
    }

    /// Marks the columns of a row that one move takes into the level before, and says if there are any.
    #[inline(never)]
    fn pull(
        &self,
        row: usize,
        origins: &[Vec<u32>],
        (before, shift): (&[Found], u32),
        marks: &mut [u8],
    ) -> bool {
        let mut is_marked = false;
        for (entry, origins) in self.rows.after[row * origins.len()..].iter().zip(origins) {
            let found = &before[entry.class() >> shift];
            let at = entry.class() & ((1 << shift) - 1);
            let start = at.checked_sub(1).map_or(0, |before| found.ends[before]);
            let images = &self.images[entry.symmetry()][..];
            for &column in &found.columns[start as usize..found.ends[at] as usize] {
                marks[origins[images[column as usize] as usize] as usize] = 1;
            }
            is_marked |= start < found.ends[at];
        }
        is_marked
    }
}
