//! The walk down the tree, a batch of nodes at a time.
//!
//! Batches keep their order, so solutions come as in a plain search.
//!
//! A walk may also build solutions from both ends. A node is then inverted if the tables allow its
//! inverse fewer moves, and the solutions are put in order afterwards.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use cubarium_job::VectorPath;
use cubarium_state::{AutomatonState, MoveAutomaton};
use fearless_simd::dispatch;
use fixedbitset::FixedBitSet;

use super::context::{FarEnd, SearchContext};
use super::sieve::{Bounds, Question, Sieve};
use crate::packed::MoveFilter;
use crate::prune::{KEY_LANES, Keys, Probe};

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
    /// The children that are looked up together, about.
    pub(super) batch: usize,
    pub(super) path: VectorPath,
}

/// What a walk did.
#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    pub(super) nodes: u64,
    /// Whether a longer search could find more.
    pub(super) is_cut: bool,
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
    /// For each few probes, then by node: its keys, if its children need them.
    keys: Vec<Vec<Keys>>,
    /// The nodes that have had their children.
    done: usize,
}

/// One thread's scratch.
#[derive(Default)]
pub(super) struct Walker {
    levels: Vec<Level>,
    /// The children of a batch, and the ending of each.
    children: Vec<Question>,
    endings: Vec<AutomatonState>,
    sieve: Sieve,
    /// The children that have passed it.
    passed: FixedBitSet,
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
    #[inline(always)]
    fn after(&self, ending: AutomatonState, is_inverted: bool) -> &[(usize, AutomatonState)] {
        let far_end = self.far_end.filter(|_| is_inverted);
        far_end.map_or(self.automaton, |far_end| &far_end.automaton).after(ending)
    }

    /// Whether a node had better go on from its other end, where `banned` cannot be the next move.
    #[inline(always)]
    fn prefers_other_end(&self, node: &Node, banned: u64) -> bool {
        let choices = |ending: AutomatonState, is_inverted: bool, banned: u64| {
            let next = self.after(ending, is_inverted).iter();
            next.map(|(index, _)| !banned >> index & 1).sum::<u64>()
        };
        // A move changes the position's own bounds by at most one, so high ones go on pruning.
        let paired = self.context.probes.paired;
        let sum = |first: usize| {
            node.bounds[first..][..paired].iter().map(|&bound| u32::from(bound)).sum::<u32>()
        };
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
                let is_solution = |own: &&[usize]| {
                    automaton.accepts(own) && context.ends_at_goal(branch.start, own)
                };
                held.extend(solution.filter(is_solution).map(<[usize]>::to_vec));
                is_stopped = solution.is_none() && found(None).is_break();
                let most = if nodes > MOST_NODES_HELD { 0 } else { MOST_HELD };
                if is_stopped || held.len() > most {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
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
        found: &mut impl FnMut(Option<&[usize]>, u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Branch { start, length, .. } = walk.branch;
        let probes = &walk.context.probes.list;
        self.levels.resize_with(self.levels.len().max(length + 1), Level::default);
        let root = &mut self.levels[0];
        root.nodes = vec![Node::default()];
        root.done = 0;
        start.clone_into(&mut root.codes);
        root.keys = walk.context.probes.keys.iter().map(|sums| vec![sums.of(start)]).collect();
        effort.is_cut |= !probes.is_empty();
        let mut depth = 0;
        loop {
            if self.levels[depth].done == self.levels[depth].nodes.len() {
                let Some(above) = depth.checked_sub(1) else { return ControlFlow::Continue(()) };
                depth = above;
                continue;
            }
            let left = length - depth - 1;
            dispatch!(walk.branch.path.level(), _ => self.expand(walk, depth, left));
            effort.nodes += self.children.len() as u64;
            effort.is_cut |= left == 0 && !self.children.is_empty();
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

    /// Makes the next level of a batch of nodes, whose children have `left` moves to go.
    #[inline(always)]
    fn expand(&mut self, walk: Walk<'_>, depth: usize, left: usize) {
        self.list_children(walk, depth);
        let Level { codes, keys, .. } = &self.levels[depth];
        self.sieve.sift(walk.context, (codes, keys), left, depth == 0);
        self.make_children(walk, depth, left);
    }

    #[inline(always)]
    fn list_children(&mut self, walk: Walk<'_>, depth: usize) {
        let (context, only) = (walk.context, walk.branch.prefix.get(depth).copied());
        let Self { levels, children, endings, sieve, tally, .. } = self;
        let level = &mut levels[depth];
        let room = walk.branch.batch + context.turns.len();
        children.resize(room, Question::default());
        endings.resize(room, AutomatonState::default());
        sieve.bounds.resize(room, Bounds::default());
        let (listed, endings, bounds) =
            (&mut children[..room], &mut endings[..room], &mut sieve.bounds[..room]);
        let mut count = 0;
        while let Some(parent) = level.nodes.get(level.done).filter(|_| count < walk.branch.batch) {
            let codes = &level.codes[level.done * context.slots..][..context.slots];
            // The moves that are refused in one set of 64.
            let mut refused = (usize::MAX, 0);
            for &(index, ending) in walk.after(parent.endings[0], parent.is_inverted) {
                if refused.0 != index / 64 {
                    let set = index / 64;
                    let blocked = context
                        .move_filter
                        .as_ref()
                        .map_or(0, |filter| !filter.allowed(set, codes, tally));
                    let others =
                        only.map_or(0, |only| !(u64::from(only / 64 == set) << (only % 64)));
                    refused = (set, blocked | others | if set == 0 { parent.banned } else { 0 });
                }
                listed[count] = Question::new(level.done, index, count);
                endings[count] = ending;
                bounds[count] = parent.bounds;
                count += (!refused.1 >> (index % 64) & 1) as usize;
            }
            level.done += 1;
        }
        children.truncate(count);
        sieve.left.clone_from(children);
    }

    /// Makes the children's positions, and keeps those that are goals just when no move is left.
    #[inline(always)]
    fn make_children(&mut self, walk: Walk<'_>, depth: usize, left: usize) {
        let [level, below, ..] = &mut self.levels[depth..] else { return };
        let SearchContext { probes, slots, every_move, .. } = walk.context;
        let context = walk.context;
        below.nodes.clear();
        below.codes.resize(below.codes.len().max(self.sieve.left.len() * slots), 0);
        below.keys.resize(probes.keys.len(), Vec::new());
        below.keys.iter_mut().for_each(Vec::clear);
        below.done = 0;
        let is_needed = |few: &&[Probe]| few.iter().any(|probe| left <= probe.most_left + 1);
        let needed = probes.list.chunks(KEY_LANES).take_while(is_needed).count();
        self.passed.clear();
        self.passed.grow(self.children.len());
        self.sieve.left.iter().for_each(|own| self.passed.insert(own.child()));
        for (child, bounds) in
            self.passed.ones().map(|at| (&self.children[at], &self.sieve.bounds[at]))
        {
            // The moves that cannot be the last, and those that cannot be the next.
            let mut banned = [0; 2];
            for (probe, &bound) in probes.list.iter().zip(bounds).filter(|_| left > 0) {
                let idle = if usize::from(bound) == left { probe.idle } else { 0 };
                banned = if probe.is_inverse {
                    [banned[0], banned[1] | idle]
                } else {
                    [banned[0] | idle, banned[1]]
                };
            }
            if banned.iter().any(|&banned| Some(banned) == *every_move) {
                continue;
            }
            let parent = &level.nodes[child.parent()];
            let before = &level.codes[child.parent() * slots..][..*slots];
            let codes = &mut below.codes[below.nodes.len() * slots..][..*slots];
            context.turns.apply_to_codes(child.step(), before, codes);
            // With moves still to come after it, a goal between the two ends is none of the solution's.
            let is_goal = *bounds == Bounds::default() && context.goals.contains(&*codes);
            let is_kept = if left == 0 { is_goal } else { !is_goal || parent.has_tail };
            let is_admitted =
                |filter: &MoveFilter| filter.admits(&context.codec, |slot| codes[slot]);
            if !is_kept || !context.move_filter.as_ref().is_none_or(is_admitted) {
                continue;
            }
            let mut node = Node {
                parent: child.parent() as u32,
                step: child.step() as u32,
                endings: [self.endings[child.child()], parent.endings[1]],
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
                (0..probes.paired).for_each(|at| node.bounds.swap(at, at + probes.paired));
                node = Node {
                    is_inverted: !node.is_inverted,
                    has_tail: true,
                    banned: banned[0],
                    ..node
                };
            }
            let all = below.keys.iter_mut().zip(&probes.keys[..needed]).zip(&self.sieve.child_keys);
            for ((keys, sums), (are_known, known)) in all {
                let is_same = *are_known && node.is_inverted == parent.is_inverted;
                keys.push(if is_same { known[child.child()] } else { sums.of(codes) });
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
