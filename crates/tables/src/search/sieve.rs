//! Dropping the children of a batch that cannot reach a goal in time.
//!
//! All children go through one probe before any goes through the next. So their cache misses overlap,
//! no branch depends on a table, and most are dropped before their positions are ever made.

use std::ops::RangeInclusive;

use super::context::SearchContext;
use crate::prune::{KEY_LANES, Keys, MOST_PROBES};

/// By probe. One that has not been looked up yet has 0.
pub(super) type Bounds = [u8; MOST_PROBES.next_power_of_two()];

/// One thread's scratch.
#[derive(Default)]
pub(super) struct Sieve {
    /// The children that are left, in no order.
    pub(super) left: Vec<Question>,
    /// By child. They begin as its parent's.
    pub(super) bounds: Vec<Bounds>,
    /// For each few probes: whether the children that are left have keys, and those by child.
    pub(super) child_keys: Vec<(bool, Vec<Keys>)>,
    asked: Vec<Question>,
    keys: Vec<u64>,
    /// By parent, from the first of the batch: the moves that lead too near to a child that is too far.
    doomed: Vec<u64>,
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
        let Self { left, bounds, child_keys, asked, keys, doomed } = self;
        let parents = left
            .first()
            .zip(left.last())
            .map_or(0..0, |(first, last)| first.parent()..last.parent() + 1);
        doomed.clear();
        doomed.resize(parents.len(), 0);
        child_keys.resize(context.probes.keys.len(), Default::default());
        child_keys.iter_mut().for_each(|(are_known, _)| *are_known = false);
        let (paired, bounds) = (context.probes.paired, &mut bounds[..]);
        let mut idle_on_side = 0;
        for (number, probe) in context.probes.list.iter().enumerate() {
            if left.is_empty() || moves > probe.most_left {
                continue;
            }
            let few = number / KEY_LANES;
            let (are_known, own_keys) = &mut child_keys[few];
            if !std::mem::replace(are_known, true) {
                own_keys.resize(own_keys.len().max(bounds.len()), Keys::default());
                let (sums, parent_keys) = (&context.probes.keys[few], &parent_keys[few][..]);
                for own in left.iter() {
                    let codes = &codes[own.parent() * context.slots..];
                    own_keys[own.child()] =
                        sums.after(parent_keys[own.parent()], codes, own.step());
                }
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
            keys.clear();
            keys.extend(asked.iter().map(|own| own_keys[own.child()].0[number % KEY_LANES]));
            for (own, bound) in asked.iter().zip(probe.look_up(keys)) {
                bounds[own.child()][number % size_of::<Bounds>()] = bound;
                room[kept] = *own;
                kept += usize::from(usize::from(bound) <= moves);
            }
            left.truncate(kept);
            // A child that is two moves too far, or three, shows that its kin are too far as well.
            if *probe.known().end() >= moves + 2 && !context.kin.is_empty() {
                for own in asked {
                    let bound = usize::from(bounds[own.child()][number % size_of::<Bounds>()]);
                    let kin = context.kin[own.step()][usize::from(bound > moves + 2)];
                    doomed[own.parent() - parents.start] |=
                        if bound >= moves + 2 { kin } else { 0 };
                }
                keep(left, |own| doomed[own.parent() - parents.start] >> own.step() & 1 == 0);
            }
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
    keep(left, |own| u128::from_le_bytes(bounds[own.child()]) as u64 & mask != tight);
}

/// Does as [`Vec::retain`], with no branch on the answer.
#[inline(always)]
fn keep(left: &mut Vec<Question>, is_kept: impl Fn(Question) -> bool) {
    let (room, mut kept) = (&mut left[..], 0);
    for at in 0..room.len() {
        room[kept] = room[at];
        kept += usize::from(is_kept(room[at]));
    }
    left.truncate(kept);
}

/// The position that a move makes of a parent, with its number in the batch. It is one word, since
/// lists of them are copied again and again.
#[derive(Clone, Copy, Default)]
pub(super) struct Question(u64);

impl Question {
    /// The bits of each of its numbers.
    pub(super) const BITS: u32 = 21;

    #[inline(always)]
    pub(super) fn new(parent: usize, step: usize, child: usize) -> Self {
        Self(((parent as u64) << Self::BITS | step as u64) << Self::BITS | child as u64)
    }

    #[inline(always)]
    pub(super) fn parent(self) -> usize {
        (self.0 >> (2 * Self::BITS)) as usize
    }

    #[inline(always)]
    pub(super) fn step(self) -> usize {
        (self.0 >> Self::BITS) as usize % (1 << Self::BITS)
    }

    #[inline(always)]
    pub(super) fn child(self) -> usize {
        self.0 as usize % (1 << Self::BITS)
    }
}
