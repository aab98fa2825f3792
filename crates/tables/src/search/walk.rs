//! The walk down the tree, a batch of nodes at a time.
//!
//! Batches keep their order, so solutions come as in a plain search.
//!
//! A walk may also build solutions from both ends. A node is then inverted if the tables allow its
//! inverse fewer moves, and the solutions are put in order afterwards.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use cubarium_state::{AutomatonState, MoveAutomaton};

use super::context::{FarEnd, SearchContext};
use super::sieve::{Bounds, Sieve};
use crate::fields::ones;
use crate::packed::MoveFilter;
use crate::prune::{Question, SPARE_CODES};

/// The children that are looked up together, about.
const BATCH: usize = 512;
/// A walk from both ends gives way to one from the front if it has to hold back this many solutions,
/// or any solution after this many nodes.
const MOST_HELD: usize = 256;
const MOST_NODES_HELD: u64 = 1 << 24;

/// Where a walk starts, the moves that its solutions begin with, and their length.
#[derive(Clone, Copy)]
pub(super) struct Branch<'a> {
    pub(super) start: &'a [u32],
    pub(super) prefix: &'a [usize],
    pub(super) length: usize,
}

/// What a walk did.
#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    pub(super) nodes: u64,
    /// Whether a longer search could find more.
    pub(super) is_cut: bool,
}

#[derive(Clone, Copy, Default)]
struct Child {
    parent: u32,
    /// The index of the move from the parent.
    step: u32,
    ending: AutomatonState,
    /// If it has passed every probe, those whose bound is just the moves left.
    tight: Option<u32>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    parent: u32,
    step: u32,
    /// Of the moves at the end that its children extend, and of those at the other.
    endings: [AutomatonState; 2],
    /// Whether it holds the inverse, and whether any node on its way has.
    is_inverted: bool,
    has_tail: bool,
    bounds: Bounds,
    /// Those of the first 64 moves that cannot be the next.
    banned: u64,
}

#[derive(Default)]
struct Level {
    nodes: Vec<Node>,
    /// By node: its slots' codes.
    codes: Vec<u32>,
    /// The nodes that have had their children.
    done: usize,
}

/// One thread's scratch.
#[derive(Default)]
pub(super) struct Walker {
    levels: Vec<Level>,
    children: Vec<Child>,
    sieve: Sieve,
    spare: Vec<u32>,
    tally: Vec<(u64, u64)>,
}

/// What stays the same during a walk.
#[derive(Clone, Copy)]
struct Walk<'a> {
    context: &'a SearchContext,
    automaton: &'a MoveAutomaton,
    far_end: Option<&'a FarEnd>,
    branch: Branch<'a>,
}

impl Walk<'_> {
    #[inline]
    fn after(&self, ending: AutomatonState, is_inverted: bool) -> &[(usize, AutomatonState)] {
        let far_end = self.far_end.filter(|_| is_inverted);
        far_end.map_or(self.automaton, |far_end| &far_end.automaton).after(ending)
    }

    /// Whether a node had better go on from its other end, where `banned` cannot be the next move.
    #[inline]
    fn prefers_other_end(&self, node: &Node, banned: u64) -> bool {
        let choices = |ending: AutomatonState, is_inverted: bool, banned: u64| {
            let next = self.after(ending, is_inverted).iter();
            next.map(|(index, _)| !banned >> index & 1).sum::<u64>()
        };
        // A move changes the position's own bounds by at most one, so high ones go on pruning.
        let paired = self.context.probes.paired;
        let sum = |first: usize| node.bounds[first..][..paired].iter().map(|&bound| u32::from(bound)).sum::<u32>();
        let own = choices(node.endings[0], node.is_inverted, node.banned);
        let other = choices(node.endings[1], !node.is_inverted, banned);
        (other, sum(paired)) < (own, sum(0))
    }
}

impl Walker {
    /// Tells `found` each solution of a branch in order, and now and then `None`.
    pub(super) fn run(
        &mut self,
        context: &SearchContext,
        automaton: &MoveAutomaton,
        branch: Branch<'_>,
        found: &mut dyn FnMut(Option<&[usize]>) -> ControlFlow<()>,
    ) -> Effort {
        let from_front = Walk { context, automaton, far_end: None, branch };
        let mut effort = Effort::default();
        if let Some(far_end) = context.far_end.as_ref().filter(|_| context.probes.paired > 0) {
            let mut held: Vec<Vec<usize>> = Vec::new();
            let mut is_stopped = false;
            let mut hold = |solution: Option<&[usize]>, nodes: u64| {
                // Neither end has seen what lies where they meet.
                let is_solution =
                    |own: &&[usize]| automaton.accepts(own) && context.ends_at_goal(branch.start, own);
                held.extend(solution.filter(is_solution).map(<[usize]>::to_vec));
                is_stopped = solution.is_none() && found(None).is_break();
                let most = if nodes > MOST_NODES_HELD { 0 } else { MOST_HELD };
                if is_stopped || held.len() > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            let walk = Walk { far_end: Some(far_end), ..from_front };
            if self.walk(walk, &mut effort, &mut hold).is_continue() {
                held.sort_unstable();
                let _ = held.iter().try_for_each(|solution| found(Some(solution)));
                return effort;
            } else if is_stopped {
                return effort;
            }
        }
        let flow = self.walk(from_front, &mut effort, &mut |solution, _| found(solution));
        Effort { is_cut: effort.is_cut || flow.is_break(), ..effort }
    }

    fn walk(
        &mut self,
        walk: Walk<'_>,
        effort: &mut Effort,
        found: &mut dyn FnMut(Option<&[usize]>, u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Branch { start, length, .. } = walk.branch;
        let probes = &walk.context.probes.list;
        self.levels.resize_with(self.levels.len().max(length + 1), Level::default);
        let root = &mut self.levels[0];
        root.nodes = vec![Node::default()];
        root.done = 0;
        start.clone_into(&mut root.codes);
        root.codes.extend([0; SPARE_CODES]);
        effort.is_cut |= !probes.is_empty();
        let mut depth = 0;
        loop {
            if self.levels[depth].done == self.levels[depth].nodes.len() {
                let Some(above) = depth.checked_sub(1) else { return ControlFlow::Continue(()) };
                depth = above;
                continue;
            }
            let left = length - depth - 1;
            self.list_children(walk, depth);
            effort.nodes += self.children.len() as u64;
            effort.is_cut |= left == 0 && !self.children.is_empty();
            self.sieve.sift(walk.context, &self.levels[depth].codes, left, depth == 0);
            self.make_children(walk, depth, left);
            if left > 0 {
                depth += 1;
            } else {
                for at in 0..self.levels[length].nodes.len() {
                    found(Some(&self.path(walk, at)), effort.nodes)?;
                }
            }
            found(None, effort.nodes)?;
        }
    }

    fn list_children(&mut self, walk: Walk<'_>, depth: usize) {
        let (context, only) = (walk.context, walk.branch.prefix.get(depth).copied());
        let (level, children) = (&mut self.levels[depth], &mut self.children);
        let mut count = 0;
        while let Some(parent) = level.nodes.get(level.done).filter(|_| count < BATCH) {
            let next = walk.after(parent.endings[0], parent.is_inverted);
            let first = count;
            children.resize(children.len().max(first + next.len()), Child::default());
            for &(index, ending) in next {
                children[count] = Child { parent: level.done as u32, step: index as u32, ending, tight: None };
                count += usize::from(index >= 64 || parent.banned >> index & 1 == 0);
            }
            if only.is_some() || context.move_filter.is_some() {
                let codes = &level.codes[level.done * context.slots..][..context.slots];
                let mut blocked = (usize::MAX, 0);
                let mut is_refused = |child: &mut Child| {
                    let index = child.step as usize;
                    let set = index / 64;
                    if let Some(move_filter) =
                        context.move_filter.as_ref().filter(|_| blocked.0 != set)
                    {
                        blocked = (set, move_filter.blocked(set, codes, &mut self.tally));
                    }
                    only.is_some_and(|only| only != index) || blocked.1 >> (index % 64) & 1 == 1
                };
                count -= children.extract_if(first..count, &mut is_refused).count();
            }
            level.done += 1;
        }
        children.truncate(count);
        let question = |(&Child { parent, step, .. }, child): (&Child, u32)| {
            Question { position: parent * context.slots as u32, step, child, tight: 0 }
        };
        self.sieve.left.clear();
        self.sieve.left.extend(children.iter().zip(0..count as u32).map(question));
        self.sieve.bounds.clear();
        self.sieve.bounds.extend(children.iter().map(|child| level.nodes[child.parent as usize].bounds));
    }

    /// Makes the children's positions, and keeps those that are goals just when no move is left.
    fn make_children(&mut self, walk: Walk<'_>, depth: usize, left: usize) {
        let [level, below, ..] = &mut self.levels[depth..] else { return };
        let SearchContext { probes, slots, every_move, .. } = walk.context;
        let context = walk.context;
        below.nodes.clear();
        below.codes.resize(below.codes.len().max(self.sieve.left.len() * slots + SPARE_CODES), 0);
        below.done = 0;
        for own in &self.sieve.left {
            self.children[own.child as usize].tight = Some(own.tight);
        }
        for (child, bounds) in self.children.iter().zip(&self.sieve.bounds) {
            let Some(tight) = child.tight else { continue };
            // The moves that cannot be the last, and those that cannot be the next.
            let mut banned = [0; 2];
            for probe in ones(if left > 0 { tight.into() } else { 0 }).map(|at| &probes.list[at]) {
                banned[usize::from(probe.is_inverse)] |= probe.idle;
            }
            if banned.iter().any(|&banned| Some(banned) == *every_move) {
                continue;
            }
            let parent = &level.nodes[child.parent as usize];
            let before = &level.codes[child.parent as usize * slots..][..*slots];
            let codes = &mut below.codes[below.nodes.len() * slots..][..*slots];
            context.turns.apply_to_codes(child.step as usize, before, codes);
            // With moves still to come after it, a goal between the two ends is none of the solution's.
            let is_goal = *bounds == Bounds::default() && context.goals.contains(&*codes);
            let is_kept = if left == 0 { is_goal } else { !is_goal || parent.has_tail };
            let is_admitted = |filter: &MoveFilter| filter.admits(&context.codec, |slot| codes[slot]);
            if !is_kept || !context.move_filter.as_ref().is_none_or(is_admitted) {
                continue;
            }
            let mut node = Node {
                parent: child.parent,
                step: child.step,
                endings: [child.ending, parent.endings[1]],
                bounds: *bounds,
                banned: banned[1],
                ..*parent
            };
            if let Some(inverter) = context.inverter.as_ref()
                && walk.far_end.is_some()
                && depth + 1 >= walk.branch.prefix.len()
                && walk.prefers_other_end(&node, banned[0])
            {
                codes.clone_into(&mut self.spare);
                inverter.apply(&self.spare, codes);
                node.endings.swap(0, 1);
                node.bounds[..2 * probes.paired].rotate_left(probes.paired);
                node = Node { is_inverted: !node.is_inverted, has_tail: true, banned: banned[0], ..node };
            }
            below.nodes.push(node);
        }
    }

    /// The solution that ends at a node of the last level.
    fn path(&self, walk: Walk<'_>, mut at: usize) -> Vec<usize> {
        let mut path = VecDeque::new();
        for pair in self.levels[..=walk.branch.length].windows(2).rev() {
            let Node { parent, step, .. } = pair[1].nodes[at];
            at = parent as usize;
            match walk.far_end.filter(|_| pair[0].nodes[at].is_inverted) {
                Some(far_end) => path.push_back(far_end.inverses[step as usize]),
                None => path.push_front(step as usize),
            }
        }
        path.into()
    }
}
