//! Dropping the children of a batch that cannot reach a goal in time.
//!
//! All children go through one probe before any goes through the next. So their cache misses overlap,
//! no branch depends on a table, and most are dropped before their positions are ever made.

use std::ops::RangeInclusive;

use super::context::SearchContext;
use crate::prune::{KEY_LANES, Keys, MOST_PROBES, Parents, Question};

/// By probe. One that has not been looked up yet has 0.
pub(super) type Bounds = [u8; MOST_PROBES.next_power_of_two()];

/// One thread's scratch.
#[derive(Default)]
pub(super) struct Sieve {
    /// The children that are left, in no order.
    pub(super) left: Vec<Question>,
    /// By child. They begin as its parent's.
    pub(super) bounds: Vec<Bounds>,
    asked: Vec<Question>,
    keys: Vec<u64>,
}

impl Sieve {
    /// Keeps the children that may reach a goal in `moves` more. Their parents have these codes and
    /// keys, and known bounds unless they are the root.
    #[inline(always)]
    pub(super) fn sift(
        &mut self,
        context: &SearchContext,
        (codes, parent_keys): (&[u32], &[Vec<Keys>]),
        moves: usize,
        is_root: bool,
    ) {
        let Self { left, bounds, asked, keys } = self;
        let (paired, bounds) = (context.probes.paired, &mut bounds[..]);
        let mut idle_on_side = 0;
        for (number, probe) in context.probes.list.iter().enumerate() {
            if left.is_empty() || moves > probe.most_left {
                continue;
            }
            let (mut count, mut kept) = (left.len(), 0);
            asked.resize(count, Question::default());
            // To the inverse, an idle move comes first, where it does nothing: the parent's bound stays.
            // Had that been too high, the move would have been banned.
            if number < paired && moves < probe.most_left && !is_root {
                let (left, asked) = (&mut left[..], &mut asked[..]);
                count = 0;
                for at in 0..left.len() {
                    let own = left[at];
                    let is_known =
                        usize::from(own.step() < 64) & (probe.idle >> (own.step() % 64)) as usize;
                    (asked[count], left[kept]) = (own, own);
                    (count, kept) = (count + 1 - is_known, kept + is_known);
                }
            } else {
                std::mem::swap(left, asked);
            }
            let (asked, room) = (&asked[..count], &mut left[..]);
            let parents =
                Parents { codes, slots: context.slots, keys: &parent_keys[number / KEY_LANES] };
            for (own, bound) in asked.iter().zip(probe.look_up((parents, number), asked, keys)) {
                bounds[own.child()][number % size_of::<Bounds>()] = bound;
                room[kept] = *own;
                kept += usize::from(usize::from(bound) <= moves);
            }
            left.truncate(kept);
            // If all bounds of one side are tight, they may leave no move.
            idle_on_side = probe.idle | if number == paired { 0 } else { idle_on_side };
            if number < 2 * paired && moves > 0 && Some(idle_on_side) == context.every_move {
                drop_tight(left, bounds, if number < paired { 0 } else { paired }..=number, moves);
            }
        }
    }
}

/// Drops the children whose bounds for some of the first eight probes are all `moves`.
#[inline(always)]
fn drop_tight(
    left: &mut Vec<Question>,
    bounds: &[Bounds],
    probes: RangeInclusive<usize>,
    moves: usize,
) {
    let ones: u64 = probes.map(|number| 1 << (8 * number)).sum();
    let (mask, tight) = (ones * 0xff, ones * moves as u64);
    let (room, mut kept) = (&mut left[..], 0);
    for at in 0..room.len() {
        room[kept] = room[at];
        let own = u128::from_le_bytes(bounds[room[at].child()]) as u64;
        kept += usize::from(own & mask != tight);
    }
    left.truncate(kept);
}
