//! A depth-first walk that settles each node before it branches.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::block::Block;
use super::memo::{Memo, Subtree};
use super::node::{Node, Scratch};
use super::roots::Roots;
use super::table::Table;
use crate::random::Random;
use crate::walker::{Findings, Probe, Route, Walker};
use crate::{OptionId, Start};

/// A table is narrowed when its live options would fit in one part in so many of its blocks.
const NARROWING: usize = 2;
/// A step of the walk ends when its nodes have had this many blocks.
const BLOCKS_PER_STEP: usize = 512;
/// A probe settles as many children of a node as that stands for, within these bounds.
const SAMPLE: [usize; 2] = [2, 32];
/// For each block of its table, a probe's node counts as this many of another engine's.
const VISITS_PER_BLOCK: u64 = 16;

/// A node on the way down.
#[derive(Debug, Default)]
struct Frame {
    node: Node,
    /// The place of its table in the walk's.
    table: usize,
    branches: Vec<u32>,
    /// The number of branches that have been taken.
    taken: usize,
    below: Subtree,
}

pub(crate) struct AheadWalker {
    roots: Arc<Roots>,
    simd: Level,
    /// The start's, and then ever narrower ones.
    tables: Vec<Arc<Table>>,
    /// Those from `depth` on are spare.
    frames: Vec<Frame>,
    depth: usize,
    /// The options above the first frame, of which so many are the start's.
    chosen: Vec<OptionId>,
    chosen_at_start: usize,
    /// The routes that are still to be walked, the next one last.
    routes: Vec<Route>,
    memo: Memo,
    scratch: Scratch,
}

impl AheadWalker {
    pub(crate) fn new(roots: Arc<Roots>, simd: Level) -> Self {
        Self {
            roots,
            simd,
            tables: Vec::new(),
            frames: vec![Frame::default()],
            depth: 0,
            chosen: Vec::new(),
            chosen_at_start: 0,
            routes: Vec::new(),
            memo: Memo::default(),
            scratch: Scratch::default(),
        }
    }

    /// Makes the end of a route the first frame's node, and says whether it may have a solution.
    fn follow(&mut self, route: &Route) -> bool {
        self.depth = 0;
        self.tables.truncate(1);
        self.chosen.truncate(self.chosen_at_start);
        self.chosen.extend(route.iter().copied().map(OptionId));
        let Some(table) = self.tables.first() else { return false };
        let ids = route.iter().copied().map(OptionId);
        let Some(node) = Node::root(table, table.reach()).after(table, ids) else { return false };
        self.frames[0].node = node;
        self.frames[0].table = 0;
        dispatch!(self.simd, _ => self.settle())
    }

    /// Settles the next frame's node, in a narrower table if that pays. Says whether it may have a solution.
    #[inline(always)]
    fn settle(&mut self) -> bool {
        let frame = &mut self.frames[self.depth];
        loop {
            let table = &self.tables[frame.table];
            if !frame.node.settle(table, table.reach(), &mut self.scratch) {
                return false;
            } else if table.is_small()
                || frame.node.live_count().div_ceil(Block::BITS) * NARROWING > table.blocks()
            {
                return true;
            }
            let narrow = table.narrowed(&frame.node.live, &frame.node.stock);
            frame.node = Node::root(&narrow, table.reach());
            frame.table += 1;
            self.tables.truncate(frame.table);
            self.tables.push(Arc::new(narrow));
        }
    }

    /// Makes a child of the last frame the next one's node, and says whether it may have a solution.
    #[inline(always)]
    fn try_branch(&mut self, option: u32) -> bool {
        if self.frames.len() == self.depth {
            self.frames.push(Frame::default());
        }
        let (above, below) = self.frames.split_at_mut(self.depth);
        let (parent, child) = (&above[self.depth - 1], &mut below[0]);
        let table = &self.tables[parent.table];
        child.table = parent.table;
        child.node.descend(table, &parent.node, option as usize);
        if !parent.node.is_anchored() {
            // Such options could be chosen in any order, so they are taken in ascending order.
            let earlier = parent.branches.iter().take_while(|&&earlier| earlier < option);
            earlier.for_each(|&earlier| child.node.ban(earlier as usize));
        }
        self.settle()
    }

    /// Makes the next frame, whose node is settled, the last one, and lists its branches.
    #[inline(always)]
    fn push(&mut self) {
        let frame = &mut self.frames[self.depth];
        frame.node.branches(&self.tables[frame.table], &mut frame.branches);
        frame.taken = 0;
        frame.below = Subtree::default();
        self.depth += 1;
    }

    /// Enters the next frame, unless all that is below its settled node is known.
    #[inline(always)]
    fn enter(&mut self, findings: &mut Findings) {
        let frame = &self.frames[self.depth];
        let is_solved = frame.node.is_solved(&self.tables[frame.table]);
        if is_solved {
            if let Some(kept) = &mut findings.kept {
                kept.push(self.solution());
            }
            self.credit(Subtree { nodes: 0, solutions: 1 }, findings);
            if self.frames[self.depth].node.live.iter().all(|block| block.is_empty()) {
                return;
            }
        }
        self.push();
        if self.is_memorable(findings) {
            let frame = &self.frames[self.depth - 1];
            self.memo.turn_to(&self.tables[frame.table]);
            if let Some(known) = self.memo.recall(&frame.node) {
                self.depth -= 1;
                self.credit(known, findings);
            }
        }
    }

    /// Whether the last frame's node is one for the memo. A forced move is not worth its place.
    #[inline(always)]
    fn is_memorable(&self, findings: &Findings) -> bool {
        let frame = &self.frames[self.depth - 1];
        findings.kept.is_none() && frame.branches.len() > 1 && self.tables[frame.table].is_small()
    }

    /// Adds to what has been found, in all and below the last frame.
    #[inline(always)]
    fn credit(&mut self, more: Subtree, findings: &mut Findings) {
        findings.nodes += more.nodes;
        findings.solutions += more.solutions;
        self.add_below(more);
    }

    #[inline(always)]
    fn add_below(&mut self, more: Subtree) {
        if let Some(frame) = self.frames[..self.depth].last_mut() {
            frame.below.nodes += more.nodes;
            frame.below.solutions += more.solutions;
        }
    }

    fn solution(&self) -> Vec<OptionId> {
        let frames = self.frames[..self.depth].iter();
        let taken = frames
            .map(|frame| self.tables[frame.table].ids[frame.branches[frame.taken - 1] as usize]);
        self.chosen.iter().copied().chain(taken).collect()
    }

    #[inline(always)]
    fn step(&mut self, findings: &mut Findings) {
        let mut blocks = 0;
        while self.depth > 0 && blocks < BLOCKS_PER_STEP {
            let frame = &mut self.frames[self.depth - 1];
            blocks += frame.node.live.len().max(1);
            if let Some(&option) = frame.branches.get(frame.taken) {
                frame.taken += 1;
                self.credit(Subtree { nodes: 1, solutions: 0 }, findings);
                if self.try_branch(option) {
                    self.enter(findings);
                }
            } else {
                let below = frame.below;
                if self.is_memorable(findings) {
                    self.memo.remember(&self.frames[self.depth - 1].node, below);
                }
                self.depth -= 1;
                self.add_below(below);
            }
        }
    }

    fn settle_branch(&mut self, option: u32) -> bool {
        dispatch!(self.simd, _ => self.try_branch(option))
    }
}

impl Walker for AheadWalker {
    fn begin(&mut self, start: &Start, routes: &[Route]) {
        self.depth = 0;
        self.tables = self.roots.of(start, self.simd).into_iter().collect();
        self.chosen.clone_from(&start.chosen);
        self.chosen_at_start = start.chosen.len();
        self.routes = routes.iter().rev().cloned().collect();
    }

    fn advance(&mut self, findings: &mut Findings) -> bool {
        if self.depth == 0 {
            let Some(route) = self.routes.pop() else { return false };
            if self.follow(&route) {
                self.enter(findings);
            }
        }
        dispatch!(self.simd, _ => self.step(findings));
        true
    }

    fn deepen(&mut self, start: &Start, routes: &[Route]) -> (Vec<Route>, u64) {
        self.begin(start, &[]);
        let mut deeper = Vec::new();
        let mut nodes = 0;
        for route in routes {
            if !self.follow(route) {
                continue;
            }
            let Frame { node, table, branches, .. } = &mut self.frames[0];
            // A route cannot say which options come too early, so it ends with the last anchor.
            if node.is_anchored() {
                let table = &self.tables[*table];
                node.branches(table, branches);
                let longer = |&option: &u32| [&route[..], &[table.ids[option as usize].0]].concat();
                deeper.extend(branches.iter().map(longer));
                nodes += branches.len() as u64;
            } else {
                deeper.push(route.clone());
            }
        }
        (deeper, nodes)
    }

    /// Knuth's estimator, which tries several children of each node and goes on from one that lives.
    /// Most die at once, so a single path would seldom get deep.
    fn probe(&mut self, start: &Start, ceiling: f64, rng: &mut Random) -> Probe {
        self.begin(start, &[]);
        let mut probe = Probe::default();
        let mut weight = 1.0;
        let mut is_open = self.follow(&Route::new());
        while is_open && probe.nodes <= ceiling {
            let frame = &self.frames[self.depth];
            probe.solutions += weight * f64::from(frame.node.is_solved(&self.tables[frame.table]));
            self.push();
            let frame = &self.frames[self.depth - 1];
            let count = frame.branches.len();
            probe.nodes += weight * count as f64;
            let tried = (weight as usize).clamp(SAMPLE[0], SAMPLE[1]).min(count);
            probe.visited += VISITS_PER_BLOCK * (tried * frame.node.live.len()) as u64;
            let offset = rng.below_u64(count.max(1) as u64) as usize;
            let mut sample: Vec<u32> =
                (0..tried).map(|step| frame.branches[(step * count + offset) / tried]).collect();
            let last = sample.last().copied();
            sample.retain(|&option| self.settle_branch(option));
            is_open = !sample.is_empty();
            if is_open {
                weight *= (count * sample.len()) as f64 / tried as f64;
                let option = sample[rng.below_u64(sample.len() as u64) as usize];
                is_open = last == Some(option) || self.settle_branch(option);
            }
        }
        probe
    }
}
