//! Backtracking on a [`Board`], one node at a time.
//!
//! A node's `n`-th child chooses its `n`-th option and rules out the earlier ones, so an item that
//! is used several times meets each set of options once. A route is a list of such numbers.

use super::board::{Board, Decision};
use crate::random::Random;
use crate::walker::{Findings, Probe, Route, Walker};
use crate::{ItemId, OptionId, Start};

/// Ends a route that stands for a node alone, without the solutions that extend it.
const NODE_ALONE: u32 = u32::MAX;
/// The nodes that one call of `advance` visits.
const STEPS: usize = 256;

/// A node whose children are being visited.
struct Frame {
    /// Where its options begin in `choices`, the next one to try, and where they end.
    begin: usize,
    next: usize,
    end: usize,
    /// The board's mark before the latest child was chosen.
    mark: usize,
}

/// A step of the route that was followed last. Neighbouring routes share all but their last steps.
struct Turn {
    choices: Vec<OptionId>,
    child: usize,
    /// The board's marks before and after the child was chosen.
    before: usize,
    after: usize,
}

pub(super) struct SparseWalker<B> {
    board: B,
    order: Vec<ItemId>,
    frames: Vec<Frame>,
    choices: Vec<OptionId>,
    chosen: Vec<OptionId>,
    /// The board's mark, and the length of `chosen`, at the start.
    origin: (usize, usize),
    turns: Vec<Turn>,
    /// The routes still to be walked, last first.
    routes: Vec<Route>,
}

impl<B: Board> SparseWalker<B> {
    pub(super) fn new(board: B, order: &[ItemId]) -> Self {
        Self {
            board,
            order: order.to_vec(),
            turns: Vec::new(),
            frames: Vec::new(),
            choices: Vec::new(),
            chosen: Vec::new(),
            origin: (0, 0),
            routes: Vec::new(),
        }
    }

    /// Sets the board to `start`, unless its options clash.
    fn reset(&mut self, start: &Start) -> bool {
        self.board.undo(0);
        self.frames.clear();
        self.turns.clear();
        self.chosen.clone_from(&start.chosen);
        for &option in &start.chosen {
            if !self.board.is_live(option) {
                return false;
            }
            self.board.choose(option);
        }
        for option in start.banned.ones().map(|index| OptionId(index as u32)) {
            if self.board.is_live(option) {
                self.board.kill(option);
            }
        }
        self.origin = (self.board.mark(), self.chosen.len());
        true
    }

    /// Pushes the options of the current node's children, and says whether it is a solution.
    fn push_choices(&mut self) -> bool {
        match self.board.decide(&self.order) {
            Decision::Dead => false,
            Decision::Solved => {
                self.choices.extend(self.board.extras());
                true
            }
            Decision::Branch { item, ways } => {
                self.board.push_first(item, ways, &mut self.choices);
                false
            }
        }
    }

    /// Replaces `choices` with the current node's, and says whether it is a solution.
    fn list_choices(&mut self) -> bool {
        self.choices.clear();
        self.push_choices()
    }

    /// Steps to a child that [`Self::list_choices`] has listed.
    fn step_to(&mut self, child: usize) {
        self.choices[..child].iter().for_each(|&option| self.board.kill(option));
        self.board.choose(self.choices[child]);
        self.chosen.push(self.choices[child]);
    }

    /// Goes to the end of a route, from where it parts with the last.
    fn follow(&mut self, route: &[u32]) {
        let steps = route.strip_suffix(&[NODE_ALONE]).unwrap_or(route);
        let is_shared = |(turn, step): &(&Turn, &u32)| turn.child == **step as usize;
        let shared = self.turns.iter().zip(steps).take_while(is_shared).count();
        // Where the route takes a later sibling, the earlier ones are listed and killed already.
        let fork = self.turns.drain(shared..).next();
        let mut fork =
            fork.filter(|turn| steps.get(shared).is_some_and(|&step| turn.child < step as usize));
        let trunk = self.turns.last().map_or(self.origin.0, |turn| turn.after);
        self.board.undo(fork.as_ref().map_or(trunk, |turn| turn.before));
        self.chosen.truncate(self.origin.1 + shared);
        for child in steps[shared..].iter().map(|&step| step as usize) {
            let (choices, killed) = fork.take().map_or_else(
                || {
                    self.list_choices();
                    (self.choices.clone(), 0)
                },
                |turn| (turn.choices, turn.child),
            );
            choices[killed..child].iter().for_each(|&option| self.board.kill(option));
            let before = self.board.mark();
            self.board.choose(choices[child]);
            self.chosen.push(choices[child]);
            self.turns.push(Turn { choices, child, before, after: self.board.mark() });
        }
        self.choices.clear();
    }

    fn enter_node(&mut self, findings: &mut Findings) {
        let begin = self.choices.len();
        if self.push_choices() {
            findings.solutions += 1;
            findings.kept.iter_mut().for_each(|kept| kept.push(self.chosen.clone()));
        }
        self.frames.push(Frame { begin, next: begin, end: self.choices.len(), mark: 0 });
    }
}

impl<B: Board> Walker for SparseWalker<B> {
    fn begin(&mut self, start: &Start, routes: &[Route]) {
        self.routes =
            if self.reset(start) { routes.iter().rev().cloned().collect() } else { Vec::new() };
    }

    fn advance(&mut self, findings: &mut Findings) -> bool {
        for _ in 0..STEPS {
            let Some(frame) = self.frames.last_mut() else {
                let Some(route) = self.routes.pop() else { return false };
                self.follow(&route);
                self.enter_node(findings);
                if route.last() == Some(&NODE_ALONE) {
                    self.frames.clear();
                }
                continue;
            };
            if frame.next > frame.begin {
                self.chosen.pop();
            }
            if frame.next == frame.end {
                self.choices.truncate(frame.begin);
                self.frames.pop();
                continue;
            }
            if frame.next > frame.begin {
                self.board.undo(frame.mark);
                self.board.kill(self.choices[frame.next - 1]);
            }
            let option = self.choices[frame.next];
            frame.next += 1;
            frame.mark = self.board.mark();
            self.board.choose(option);
            self.chosen.push(option);
            findings.nodes += 1;
            self.enter_node(findings);
        }
        true
    }

    fn deepen(&mut self, start: &Start, routes: &[Route]) -> (Vec<Route>, u64) {
        let mut deeper = Vec::new();
        let mut nodes = 0;
        for route in if self.reset(start) { routes } else { &[] } {
            if route.last() == Some(&NODE_ALONE) {
                deeper.push(route.clone());
                continue;
            }
            self.follow(route);
            let itself = self.list_choices().then_some(NODE_ALONE);
            let steps = itself.into_iter().chain(0..self.choices.len() as u32);
            deeper.extend(steps.map(|step| [&route[..], &[step]].concat()));
            nodes += self.choices.len() as u64;
        }
        (deeper, nodes)
    }

    /// Knuth's estimator: one random way down, each node standing for all its cousins.
    fn probe(&mut self, start: &Start, ceiling: f64, rng: &mut Random) -> Probe {
        let mut probe = Probe { visited: 1, ..Probe::default() };
        let mut weight = 1.0;
        let mut goes_on = self.reset(start);
        while goes_on && probe.nodes <= ceiling {
            if self.list_choices() {
                probe.solutions += weight;
            }
            goes_on = !self.choices.is_empty();
            if goes_on {
                weight *= self.choices.len() as f64;
                probe.nodes += weight;
                probe.visited += 1;
                self.step_to(rng.below_u32(self.choices.len() as u32) as usize);
            }
        }
        probe
    }
}
