//! Dropping the children of a batch that cannot reach a goal in time.
//!
//! All children go through one probe before any goes through the next. So their cache misses overlap,
//! no branch depends on a table, and most are dropped before their positions are ever made.

use super::context::SearchContext;
use crate::prune::{LookUps, MOST_TURNS, Question};

/// The bounds of the paired probes, and then the greatest of the others.
pub(super) type Bounds = [u8; (2 * MOST_TURNS + 1).next_power_of_two()];

/// One thread's scratch.
#[derive(Default)]
pub(super) struct Sieve {
    /// The children that are left, in no order.
    pub(super) left: Vec<Question>,
    /// By child. They begin as its parent's.
    pub(super) bounds: Vec<Bounds>,
    asked: Vec<Question>,
    look_ups: LookUps,
}

impl Sieve {
    /// Keeps the children that may reach a goal in `moves` more. `codes` has their parents, whose
    /// bounds are known unless they are the root.
    pub(super) fn sift(&mut self, context: &SearchContext, codes: &[u32], moves: usize, is_root: bool) {
        let Self { left, bounds, asked, look_ups } = self;
        let paired = context.probes.paired;
        bounds.iter_mut().for_each(|bounds| bounds[2 * paired] = 0);
        let mut idle_on_side = 0;
        for (number, probe) in context.probes.list.iter().enumerate() {
            let place = number.min(2 * paired) % size_of::<Bounds>();
            let is_paired = number < 2 * paired;
            if left.is_empty() || moves > probe.most_left {
                left.iter().filter(|_| is_paired).for_each(|own| bounds[own.child as usize][place] = 0);
                continue;
            }
            // If all bounds of one side are tight, they may leave no move.
            idle_on_side = probe.idle | if number == paired { 0 } else { idle_on_side };
            let leaves_none = is_paired && moves > 0 && Some(idle_on_side) == context.every_move;
            let side = if number < paired { 0 } else { paired };
            let fatal: u32 = if leaves_none { (2 << number) - (1 << side) } else { u32::MAX };
            let keep = |own: &Question, bound: u8, left: &mut [Question], kept: usize| {
                let tight = own.tight | u32::from(usize::from(bound) == moves) << number;
                left[kept] = Question { tight, ..*own };
                usize::from((usize::from(bound) <= moves) & (tight & fatal != fatal))
            };
            let mut kept = 0;
            let mut count = left.len();
            asked.resize(count, Question::default());
            // To the inverse, an idle move comes first, where it does nothing: the parent's bound stays.
            if number < paired && moves < probe.most_left && !is_root {
                count = 0;
                for at in 0..left.len() {
                    let own = left[at];
                    let is_known = usize::from(own.step < 64) & (probe.idle >> (own.step % 64)) as usize;
                    asked[count] = own;
                    count += 1 - is_known;
                    kept += keep(&own, bounds[own.child as usize][place], left, kept) & is_known;
                }
            } else {
                std::mem::swap(left, asked);
            }
            let asked = &asked[..count];
            let kept_bound = if is_paired { 0 } else { u8::MAX };
            for (own, &bound) in asked.iter().zip(probe.look_up(codes, asked, look_ups)) {
                let known = &mut bounds[own.child as usize][place];
                *known = bound.max(*known & kept_bound);
                kept += keep(own, bound, left, kept);
            }
            left.truncate(kept);
        }
    }
}
