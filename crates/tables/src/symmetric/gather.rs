//! The kernel: the columns of one row that a move takes into the level before.
//!
//! Bits are moved one by one, from whichever side has fewer to move. Early on, the neighbours' few
//! newest columns are pushed. Later the row's unseen columns are pulled, and most find a way at once.

use super::columns::{ColumnTables, MOST_COLUMNS};
use super::links::Link;
use crate::fields::{GROUP, Members, matching};

/// Pulling a column takes this many times as long as pushing one.
const PULL_COST: f32 = 1.5;

pub(super) type Group = [u64; 2];

/// A depth as an entry.
pub(super) fn code(depth: usize) -> u64 {
    depth as u64 % 3 + 1
}

/// A neighbour, with its number of columns in the level before.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) link: Link,
    pub(super) newest: u16,
    pub(super) row: Row<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Row<'a> {
    Own(&'a [Group]),
    /// Another shard has lent the set of its columns in the level before, low halves of words first.
    Lent(&'a [[u32; 2]]),
}

impl Row<'_> {
    /// Writes the set of the columns that have `code`.
    #[inline(always)]
    pub(super) fn level(self, code: u64, set: &mut [u64]) {
        match self {
            Self::Own(groups) => {
                set.iter_mut().zip(groups).for_each(|(word, group)| *word = matching(group, code))
            }
            Self::Lent(halves) => {
                for (word, &[low, high]) in set.iter_mut().zip(halves) {
                    *word = u64::from(high) << 32 | u64::from(low);
                }
            }
        }
    }
}

/// One thread's scratch, for one level.
pub(super) struct Gatherer {
    /// The code of the level before, and about the columns in a row that have it from earlier levels.
    before: u64,
    older: f32,
    members: Members,
    level: Box<[u64; MOST_COLUMNS / GROUP]>,
    /// A byte for each column, which takes no reading to set.
    marks: Box<[u8; MOST_COLUMNS]>,
}

impl Gatherer {
    /// For the level after `depths`, in a table of so many `positions`.
    pub(super) fn new(columns: usize, depths: &[u64], positions: u64) -> Self {
        let groups = columns.div_ceil(GROUP);
        let older: u64 = depths.iter().rev().step_by(3).skip(1).sum();
        Self {
            before: code(depths.len() - 1),
            older: older as f32 / positions as f32 * columns as f32,
            members: Members::new(groups * GROUP),
            level: Box::new([0; MOST_COLUMNS / GROUP]),
            marks: Box::new([0; MOST_COLUMNS]),
        }
    }

    /// Writes to `new` the unseen columns of `row`, of which there are about `unseen`, that its
    /// sources have in the level before.
    #[inline(always)]
    pub(super) fn gather(
        &mut self,
        tables: &ColumnTables,
        (row, unseen): (&[Group], u16),
        sources: &[Source<'_>],
        new: &mut [u64],
    ) {
        Row::Own(row).level(0, new);
        new[row.len() - 1] &= u64::MAX >> (row.len() * GROUP - tables.count);
        let (mut pushes, mut pulls, mut left) = (0.0, 0.0, f32::from(unseen));
        for source in sources {
            pushes += f32::from(source.newest) + self.older;
            pulls += left;
            left *= 1.0 - f32::from(source.newest) / tables.count as f32;
        }
        if pushes < pulls * PULL_COST {
            self.push(tables, sources, new);
        } else {
            self.pull(tables, sources, new);
        }
    }

    #[inline(always)]
    fn push(&mut self, tables: &ColumnTables, sources: &[Source<'_>], new: &mut [u64]) {
        let marks = &mut *self.marks;
        for source in sources {
            source.row.level(self.before, &mut self.level[..]);
            self.level[..new.len()]
                .iter()
                .enumerate()
                .for_each(|(group, &set)| self.members.add(group, set));
            let map = tables.backward(source.link.symmetry, source.link.recolouring);
            self.members.take().iter().for_each(|&column| marks[map.apply(column)] = 1);
        }
        for (word, marks) in new.iter_mut().zip(self.marks.as_chunks_mut::<GROUP>().0) {
            // The product brings the lowest bits of eight bytes together in the highest.
            let pack = |bytes: &[u8; 8]| {
                u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56
            };
            *word &= marks.as_chunks().0.iter().rfold(0, |set, bytes| set << 8 | pack(bytes));
            *marks = [0; GROUP];
        }
    }

    #[inline(always)]
    fn pull(&mut self, tables: &ColumnTables, sources: &[Source<'_>], new: &mut [u64]) {
        new.iter().enumerate().for_each(|(group, &set)| self.members.add(group, set));
        for source in sources {
            if self.members.len() == 0 {
                break;
            }
            source.row.level(self.before, &mut self.level[..]);
            let map = tables.forward(source.link.symmetry, source.link.recolouring);
            let level = &*self.level;
            self.members.retain(|column| {
                let theirs = map.apply(column);
                level[theirs / GROUP] >> (theirs % GROUP) & 1 == 0
            });
        }
        for &mut column in self.members.take() {
            new[column as usize / GROUP] &= !(1 << (column as usize % GROUP));
        }
    }
}
