//! A node of the search, and the striking out of options that can be in no solution below it.

use super::block::Block;
use super::table::{Column, Table};
use crate::OptionId;

/// An anchor that no chosen option has.
#[derive(Clone, Copy, Debug)]
struct Open {
    column: Column,
    /// Its live options, and how many it had when it last struck others out.
    options: u32,
    at_last_look: u32,
}

/// What is left to choose from, in the numbers of some table.
#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    pub(super) live: Vec<Block>,
    /// By counter: the uses that it has left.
    pub(super) stock: Vec<u32>,
    open: Vec<Open>,
}

/// Scratch for [`Node::settle`].
#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// The anchors to look from: the number of options of each, and its place.
    queue: Vec<(u32, u32)>,
    options: Vec<u32>,
}

impl Node {
    /// The node of a table at which nothing is chosen. The anchors with up to `settled` options have
    /// struck out all that they can.
    pub(super) fn root(table: &Table, settled: u32) -> Self {
        let mut live = vec![Block::default(); table.blocks()];
        (0..table.ids.len()).for_each(|option| live[option / Block::BITS].insert(option));
        let open = 0..table.anchors as Column;
        let open = open.map(|column| Open { column, options: 0, at_last_look: u32::MAX });
        let mut root = Self { live, stock: table.stock.clone(), open: open.collect() };
        if settled > 0 {
            root.count(table);
            let looked_from = root.open.iter_mut().filter(|open| open.options <= settled);
            looked_from.for_each(|open| open.at_last_look = open.options);
        }
        root
    }

    /// The node at which these options are chosen too, unless one is not live when its turn comes.
    pub(super) fn after(self, table: &Table, ids: impl Iterator<Item = OptionId>) -> Option<Self> {
        ids.into_iter().try_fold(self, |parent, id| {
            let option = table.ids.binary_search(&id).ok()?;
            parent.live[option / Block::BITS].has(option).then(|| {
                let mut child = Self::default();
                child.descend(table, &parent, option);
                child
            })
        })
    }

    pub(super) fn ban(&mut self, option: usize) {
        self.live[option / Block::BITS].remove(option);
    }

    #[inline(always)]
    pub(super) fn live_count(&self) -> usize {
        self.live.iter().map(|block| block.len() as usize).sum()
    }

    /// Becomes the child of `parent` at which a live `option` is chosen.
    #[inline(always)]
    pub(super) fn descend(&mut self, table: &Table, parent: &Self, option: usize) {
        self.live.clone_from(&parent.live);
        for (block, live) in self.live.iter_mut().enumerate() {
            if !live.is_empty() {
                *live = *live & !table.clashes(option, block);
            }
        }
        self.ban(option);
        self.stock.clone_from(&parent.stock);
        for draw in table.draws_of(option) {
            self.stock[draw.counter] -= draw.times;
            for other in table.counters[draw.counter].draws.clone() {
                if table.draws[other].times > self.stock[draw.counter] {
                    for (block, live) in self.live.iter_mut().enumerate() {
                        *live = *live & !table.sets(block)[table.first_draw + other];
                    }
                }
            }
        }
        let sets = table.sets(option / Block::BITS);
        self.open.clone_from(&parent.open);
        let mut kept = 0;
        for open in &parent.open {
            self.open[kept] = *open;
            kept += usize::from(!sets[usize::from(open.column)].has(option));
        }
        self.open.truncate(kept);
    }

    /// Strikes out each option that clashes with all those of an anchor that has up to `reach`, until
    /// there is none. The outcome does not depend on the order. Says whether there may be a solution.
    #[inline(always)]
    pub(super) fn settle(&mut self, table: &Table, reach: u32, scratch: &mut Scratch) -> bool {
        loop {
            self.count(table);
            scratch.queue.clear();
            for (open, place) in self.open.iter().zip(0..) {
                if open.options == 0 {
                    return false;
                } else if open.options <= reach && open.options != open.at_last_look {
                    scratch.queue.push((open.options, place));
                }
            }
            // The anchors with the fewest options strike out the most, and cost the least.
            scratch.queue.sort_unstable();
            let mut has_struck = false;
            for &(_, place) in &scratch.queue {
                let column = self.open[place as usize].column;
                self.list(table, column, &mut scratch.options);
                if scratch.options.is_empty() {
                    return false;
                }
                self.open[place as usize].at_last_look = scratch.options.len() as u32;
                if !table.is_small() {
                    scatter(&mut scratch.options);
                }
                has_struck |= self.strike(table, column, &scratch.options);
            }
            if !has_struck {
                return self.can_pay(table);
            }
        }
    }

    #[inline(always)]
    fn count(&mut self, table: &Table) {
        self.open.iter_mut().for_each(|open| open.options = 0);
        for (block, &live) in self.live.iter().enumerate() {
            if !live.is_empty() {
                let sets = table.sets(block);
                for open in &mut self.open {
                    open.options += (sets[usize::from(open.column)] & live).len();
                }
            }
        }
    }

    #[inline(always)]
    fn list(&self, table: &Table, column: Column, options: &mut Vec<u32>) {
        options.clear();
        for (block, &live) in self.live.iter().enumerate() {
            let own = table.sets(block)[usize::from(column)] & live;
            if !own.is_empty() {
                own.list(block, options);
            }
        }
    }

    /// Strikes out what clashes with all the `options` of a column, and says whether anything did.
    #[inline(always)]
    fn strike(&mut self, table: &Table, column: Column, options: &[u32]) -> bool {
        let mut has_struck = false;
        for (block, live) in self.live.iter_mut().enumerate() {
            let mut doomed = *live & !table.sets(block)[usize::from(column)];
            for &option in options {
                if doomed.is_empty() {
                    break;
                }
                doomed = doomed & table.clashes(option as usize, block);
            }
            has_struck |= !doomed.is_empty();
            *live = *live & !doomed;
        }
        has_struck
    }

    /// Whether the live options have as many uses as each counter is owed.
    #[inline(always)]
    fn can_pay(&self, table: &Table) -> bool {
        for (counter, &left) in table.counters.iter().zip(&self.stock) {
            if left > counter.slack {
                let mut offered = 0;
                for draw in counter.draws.clone() {
                    for (block, &live) in self.live.iter().enumerate() {
                        let options = (table.sets(block)[table.first_draw + draw] & live).len();
                        offered += u64::from(options) * u64::from(table.draws[draw].times);
                    }
                }
                if offered < u64::from(left - counter.slack) {
                    return false;
                }
            }
        }
        true
    }

    /// Whether the chosen options are a solution. With options that need no anchor, so may more be.
    #[inline(always)]
    pub(super) fn is_solved(&self, table: &Table) -> bool {
        let mut counters = table.counters.iter().zip(&self.stock);
        self.open.is_empty() && counters.all(|(counter, &left)| left <= counter.slack)
    }

    /// Whether some anchor is open, so that each solution below has just one of the branches.
    pub(super) fn is_anchored(&self) -> bool {
        !self.open.is_empty()
    }

    /// Lists the options of the anchor that has the fewest, or with no anchor open all that are live.
    /// The node must be settled.
    #[inline(always)]
    pub(super) fn branches(&self, table: &Table, options: &mut Vec<u32>) {
        match self.open.iter().min_by_key(|open| open.options) {
            Some(open) => self.list(table, open.column, options),
            None => {
                options.clear();
                self.live.iter().enumerate().for_each(|(block, live)| live.list(block, options));
            }
        }
    }
}

/// Puts unlike options first. Neighbours are the same piece in nearly the same place, and clash with
/// the same others, so they would clear a block of suspects only slowly.
#[inline(always)]
fn scatter(options: &mut [u32]) {
    let len = options.len() as u64;
    for place in 0..len {
        let fraction = (place as u32 + 1).wrapping_mul(0x9e37_79b9);
        options
            .swap(place as usize, (place + ((u64::from(fraction) * (len - place)) >> 32)) as usize);
    }
}
