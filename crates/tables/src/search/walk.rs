//! The walk down the tree, a batch of nodes at a time.
//!
//! All children of a batch go through one probe before any goes through the next. So their cache
//! misses overlap, no branch depends on a table, and most children are dropped before their
//! positions are ever made. Batches keep their order, so solutions come as in a plain search.

use std::ops::ControlFlow;

use cubarium_state::{AutomatonState, MoveAutomaton, Space};
use hashbrown::HashSet;

use crate::packed::{Codec, MoveFilter, PackedMoves};
use crate::prune::Probe;

/// The children that are looked up together, about.
const BATCH: usize = 1024;

/// What every walk reads.
pub(super) struct SearchContext {
    pub(super) codec: Codec,
    pub(super) probes: Vec<Probe>,
    turns: PackedMoves,
    move_filter: Option<MoveFilter>,
    goals: HashSet<Vec<u32>>,
    slots: usize,
    /// Every move, if there are at most 64.
    every_move: Option<u64>,
}

impl SearchContext {
    pub(super) fn new(space: &Space) -> Self {
        let codec = Codec::of(space);
        let slots = space.goals()[0].pieces().len();
        Self {
            probes: Vec::new(),
            turns: PackedMoves::new(&codec, &space.effects()),
            move_filter: (!space.rules().is_empty())
                .then(|| MoveFilter::new(space.rules(), space.moves(), slots)),
            goals: space.goals().iter().filter_map(|goal| codec.codes(goal)).collect(),
            slots,
            every_move: (1..=64)
                .contains(&space.moves().len())
                .then(|| u64::MAX >> (64 - space.moves().len())),
            codec,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    parent: u32,
    /// The index of the move from the parent.
    step: u32,
    ending: AutomatonState,
    /// The greatest bound so far.
    bound: u32,
    /// Of the first 64 moves, those that cannot be the last, and those that cannot be the next.
    banned: [u64; 2],
}

#[derive(Default)]
struct Level {
    nodes: Vec<Node>,
    /// By node: its slots' codes, and its keys for each probe.
    codes: Vec<u32>,
    keys: Vec<u64>,
    /// The nodes that have had their children.
    done: usize,
}

/// One thread's scratch.
#[derive(Default)]
pub(super) struct Walker {
    levels: Vec<Level>,
    bounds: Vec<u64>,
    tally: Vec<(u64, u64)>,
}

impl Walker {
    /// Tells `found` each solution from `start` that begins with `prefix` and has `length` moves, and
    /// now and then `None`. Returns the nodes, and whether a longer search could find more.
    pub(super) fn run(
        &mut self,
        context: &SearchContext,
        automaton: &MoveAutomaton,
        (start, prefix, length): (&[u32], &[usize], usize),
        found: &mut dyn FnMut(Option<&[usize]>) -> ControlFlow<()>,
    ) -> (u64, bool) {
        self.levels.resize_with(self.levels.len().max(length + 1), Level::default);
        let root = &mut self.levels[0];
        root.nodes = vec![Node::default()];
        root.done = 0;
        start.clone_into(&mut root.codes);
        root.keys = context.probes.iter().map(|probe| probe.keys(start)).collect();
        let mut depth = 0;
        let mut nodes = 0;
        let mut is_cut = !context.probes.is_empty();
        loop {
            if self.levels[depth].done == self.levels[depth].nodes.len() {
                let Some(above) = depth.checked_sub(1) else { return (nodes, is_cut) };
                depth = above;
                continue;
            }
            let left = length - depth - 1;
            self.list_children(context, automaton, depth, prefix.get(depth).copied());
            let listed = self.levels[depth + 1].nodes.len();
            self.prune(context, depth, left);
            nodes += listed as u64;
            is_cut |= listed > self.levels[depth + 1].nodes.len() || (left == 0 && listed > 0);
            self.make_children(context, depth, left);
            if left > 0 {
                depth += 1;
            } else if (0..self.levels[length].nodes.len())
                .any(|at| found(Some(&self.path(length, at))).is_break())
            {
                return (nodes, true);
            }
            if found(None).is_break() {
                return (nodes, true);
            }
        }
    }

    fn list_children(
        &mut self,
        context: &SearchContext,
        automaton: &MoveAutomaton,
        depth: usize,
        only: Option<usize>,
    ) {
        let [level, below, ..] = &mut self.levels[depth..] else { return };
        below.nodes.clear();
        below.done = 0;
        while let Some(&parent) = level.nodes.get(level.done).filter(|_| below.nodes.len() < BATCH)
        {
            let next = automaton.after(parent.ending);
            let first = below.nodes.len();
            below.nodes.resize(first + next.len(), Node::default());
            let mut end = first;
            for &(index, ending) in next {
                below.nodes[end] = Node {
                    parent: level.done as u32,
                    step: index as u32,
                    ending,
                    ..Node::default()
                };
                end += usize::from(index >= 64 || parent.banned[1] >> index & 1 == 0);
            }
            below.nodes.truncate(end);
            if only.is_some() || context.move_filter.is_some() {
                let codes = &level.codes[level.done * context.slots..][..context.slots];
                let mut blocked = (usize::MAX, 0);
                let mut is_refused = |node: &mut Node| {
                    let index = node.step as usize;
                    let set = node.step as usize / 64;
                    if let Some(move_filter) =
                        context.move_filter.as_ref().filter(|_| blocked.0 != set)
                    {
                        blocked =
                            (set, move_filter.blocked(set, &context.codec, codes, &mut self.tally));
                    }
                    only.is_some_and(|only| only != index) || blocked.1 >> (index % 64) & 1 == 1
                };
                below.nodes.extract_if(first.., &mut is_refused).for_each(drop);
            }
            level.done += 1;
        }
    }

    /// Drops the children that cannot reach a goal in `left` more moves.
    fn prune(&mut self, context: &SearchContext, depth: usize, left: usize) {
        let [level, below, ..] = &mut self.levels[depth..] else { return };
        let probes = context.probes.len();
        let nodes = &mut below.nodes;
        for (number, probe) in context.probes.iter().enumerate() {
            self.bounds.clear();
            self.bounds.extend(nodes.iter().map(|node| {
                let parent = node.parent as usize;
                let codes = &level.codes[parent * context.slots..][..context.slots];
                probe.keys_after(level.keys[parent * probes + number], codes, node.step as usize)
            }));
            probe.pattern.look_up(&mut self.bounds);
            let idle = if left == 0 { 0 } else { probe.idle };
            let bans = if probe.is_inverse { [0, idle] } else { [idle, 0] };
            let mut kept = 0;
            for (at, &bound) in self.bounds.iter().enumerate() {
                let mut node = nodes[at];
                let is_tight = 0u64.wrapping_sub((bound == left as u64).into());
                node.banned =
                    [node.banned[0] | bans[0] & is_tight, node.banned[1] | bans[1] & is_tight];
                node.bound = node.bound.max(bound as u32);
                nodes[kept] = node;
                let is_stuck = (Some(node.banned[0]) == context.every_move)
                    | (Some(node.banned[1]) == context.every_move);
                kept += usize::from((bound <= left as u64) & !is_stuck);
            }
            nodes.truncate(kept);
        }
    }

    /// Makes the children's positions, and keeps those that are goals just when no move is left.
    fn make_children(&mut self, context: &SearchContext, depth: usize, left: usize) {
        let [level, below, ..] = &mut self.levels[depth..] else { return };
        let probes = context.probes.len();
        let mut kept = 0;
        below.codes.resize(below.nodes.len() * context.slots, 0);
        below.keys.clear();
        below.nodes.retain(|node| {
            let parent = node.parent as usize;
            let step = node.step as usize;
            let before = &level.codes[parent * context.slots..][..context.slots];
            let codes = &mut below.codes[kept * context.slots..][..context.slots];
            context.turns.apply_to_codes(step, before, codes);
            let is_goal = node.bound == 0 && context.goals.contains(&*codes);
            let is_kept = is_goal == (left == 0)
                && context.move_filter.as_ref().is_none_or(|move_filter| {
                    move_filter.admits(&context.codec, |slot| codes[slot])
                });
            if is_kept {
                let keys = context.probes.iter().zip(&level.keys[parent * probes..]);
                below.keys.extend(keys.map(|(probe, &keys)| probe.keys_after(keys, before, step)));
                kept += 1;
            }
            is_kept
        });
    }

    fn path(&self, depth: usize, mut at: usize) -> Vec<usize> {
        let mut path = vec![0; depth];
        for (step, level) in path.iter_mut().zip(&self.levels[1..]).rev() {
            *step = level.nodes[at].step as usize;
            at = level.nodes[at].parent as usize;
        }
        path
    }
}
