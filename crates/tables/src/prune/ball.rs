//! Filling a table of one bit an entry: whether it lies within some depth.
//!
//! One bit cannot tell a level from the one before, and there is no room for a second table. But two
//! levels before the last there are few entries, so those are kept as lists. Each row in turn then
//! finds its next level from its neighbours' lists, hands that on to the rows that it neighbours, and
//! forgets it. Every move can be undone, so a level's neighbours lie in it and in the two beside it.

use cubarium_job::{Cancelled, Job, Progress};
use fearless_simd::dispatch;

use super::fill::Filler;
use super::row_format::FillState;
use crate::fields::{GROUP, Members};

/// The bytes that two levels' lists may take, for each entry of the table.
pub(super) const LIST_BYTES: f64 = 0.018;
/// The bytes that filling takes for each link of a row, and for its two lists.
pub(super) const LINK_BYTES: f64 = 8.0;
pub(super) const ROW_BYTES: f64 = 64.0;
/// A byte of a list that is no entry, and only moves on this far.
const SKIP: u8 = 255;
/// Another level is listed while the levels up to two beyond it, if they grew unhindered, would fill
/// the table at most so many times. That is about three quarters of it.
const MOST_FILLING: f64 = 2.1;
/// The entries of the rows that a thread hands on in one batch, about.
const BATCH_ENTRIES: usize = 1 << 22;
/// The columns that are mapped at a time.
const CHUNK: usize = 1024;

/// By row: its columns in one level, each as its distance from the one before.
type Lists = Vec<Box<[u8]>>;

/// One thread's scratch.
struct Scratch {
    set: Vec<u64>,
    members: Members,
    columns: Vec<u32>,
}

impl Filler<'_> {
    /// Fills `table` from where `state` says. If it is cancelled, they can go on later.
    pub(super) fn fill_ball(
        &self,
        table: &mut [u64],
        state: &mut FillState,
        job: &Job,
    ) -> Result<(), Cancelled> {
        let (depth, lists) = self.list_levels(table, job)?;
        let groups = self.format.groups;
        let target = |link: &usize| self.rows.after[*link].class();
        let mut links = Vec::from_iter(0..self.rows.after.len());
        links.sort_unstable_by_key(target);
        let batch_rows = job.threads() * BATCH_ENTRIES.div_ceil(groups * GROUP);
        let mut middles: Vec<Vec<u32>> = vec![Vec::new(); batch_rows.min(self.rows.classes)];
        let activity = format!("pruning table, depth {}", depth + 2);
        while state.row < self.rows.classes {
            let rows = state.row..self.rows.classes.min(state.row + batch_rows);
            job.report(Progress::new(
                &activity,
                Some(state.row as f64 / self.rows.classes as f64),
                0,
            ))?;
            let tasks =
                rows.clone().zip(&mut middles).zip(table[rows.start * groups..].chunks_mut(groups));
            job.for_each(
                tasks,
                || self.scratch(),
                |scratch, ((row, middle), own)| {
                    dispatch!(job.vector_path().level(), _ => {
                        self.gather_lists(row, &lists, scratch);
                        own.iter_mut().zip(&scratch.set).for_each(|(own, set)| *own |= set);
                        scratch.take_columns().clone_into(middle);
                        self.columns.take_apart(middle);
                    });
                    Ok(())
                },
            )?;
            // The links into the batch, by the row that they come from, which is the one to write.
            let [first, end] =
                [rows.start, rows.end].map(|row| links.partition_point(|link| target(link) < row));
            let inward = &mut links[first..end].to_vec();
            inward.sort_unstable();
            let moves = self.maps.len();
            let (mut rest, mut next) = (table.chunks_mut(groups), 0);
            let tasks = inward.chunk_by(|a, b| a / moves == b / moves).filter_map(move |links| {
                let row = links[0] / moves;
                Some((links, rest.nth(row - std::mem::replace(&mut next, row + 1))?))
            });
            job.for_each(tasks, Vec::new, |halves, (links, own)| {
                for &link in links {
                    let entry = self.rows.after[link];
                    let map = &self.maps[link % moves][entry.symmetry()];
                    for chunk in middles[entry.class() - rows.start].chunks(CHUNK) {
                        chunk.clone_into(halves);
                        dispatch!(job.vector_path().level(), _ => self.columns.add_images(map, halves, own));
                    }
                }
                Ok(())
            })?;
            state.row = rows.end;
        }
        state.depth = depth + 3;
        Ok(())
    }

    fn scratch(&self) -> Scratch {
        let groups = self.format.groups;
        Scratch { set: vec![0; groups], members: Members::new(groups * GROUP), columns: Vec::new() }
    }

    /// Marks the first levels, and returns the depth and the lists of the last of them. That depends
    /// on the pattern alone, so a table that was begun before can go on.
    fn list_levels(&self, table: &mut [u64], job: &Job) -> Result<(usize, Lists), Cancelled> {
        let entries = table.len() as f64 * GROUP as f64;
        let empty = || vec![Box::default(); self.rows.classes];
        let (mut before, mut latest): (Lists, Lists) = (empty(), empty());
        let (mut total, mut count) = (0.0, 1.0);
        for depth in 0..self.format.deepest() - 3 {
            job.report(Progress::new(&format!("pruning table, depth {depth}"), Some(0.0), 0))?;
            // Each row's new list takes the place of its oldest, which only that row reads.
            let tasks = before.iter_mut().zip(table.chunks_mut(self.format.groups)).enumerate();
            job.for_each(tasks, || self.scratch(), |scratch, (row, (list, own))| {
                dispatch!(job.vector_path().level(), _ => {
                    self.gather_lists(row, &latest, scratch);
                    if depth == 0 {
                        self.mark_goals(row, &mut scratch.set);
                    }
                    for known in [&*list, &latest[row]] {
                        for &column in decode(known, &mut scratch.columns).iter() {
                            scratch.set[column as usize / GROUP] &= !(1 << (column as usize % GROUP));
                        }
                    }
                    let new = scratch.take_columns();
                    new.iter().for_each(|&column| own[column as usize / GROUP] |= 1 << (column as usize % GROUP));
                    *list = encode(new);
                });
                Ok(())
            })?;
            std::mem::swap(&mut before, &mut latest);
            let found = latest.iter().flatten().filter(|&&gap| gap != SKIP).count() as f64;
            let growth = found / std::mem::replace(&mut count, found);
            total += found;
            let bytes = found * (1.0 + growth) + entries / f64::from(SKIP);
            let is_last = total * growth.powi(3) > MOST_FILLING * self.reachable
                || bytes > entries * LIST_BYTES;
            if is_last || found == 0.0 {
                return Ok((depth, latest));
            }
        }
        Ok((self.format.deepest() - 4, latest))
    }

    /// Adds to the scratch's set the columns of a row that one move takes into the lists.
    #[inline(always)]
    fn gather_lists(&self, row: usize, lists: &Lists, Scratch { set, columns, .. }: &mut Scratch) {
        for (entry, maps) in self.rows.after[row * self.maps.len()..].iter().zip(self.maps) {
            for chunk in decode(&lists[entry.class()], columns).chunks_mut(CHUNK) {
                self.add(&maps[entry.symmetry()], chunk, set);
            }
        }
    }
}

impl Scratch {
    /// Empties the set.
    #[inline(always)]
    fn take_columns(&mut self) -> &[u32] {
        for (group, word) in self.set.iter_mut().enumerate().filter(|(_, word)| **word != 0) {
            self.members.add(group, std::mem::take(word));
        }
        self.members.take()
    }
}

fn encode(columns: &[u32]) -> Box<[u8]> {
    let mut bytes = Vec::new();
    for (column, before) in columns.iter().zip([0].iter().chain(columns)) {
        let gap = (column - before) as usize;
        bytes.extend(std::iter::repeat_n(SKIP, gap / usize::from(SKIP)));
        bytes.push((gap % usize::from(SKIP)) as u8);
    }
    bytes.into()
}

#[inline(always)]
fn decode<'a>(list: &[u8], columns: &'a mut Vec<u32>) -> &'a mut [u32] {
    columns.resize(columns.len().max(list.len()), 0);
    let (columns, mut count, mut column) = (&mut columns[..], 0, 0);
    for &gap in list {
        column += u32::from(gap);
        columns[count] = column;
        count += usize::from(gap != SKIP);
    }
    &mut columns[..count]
}
