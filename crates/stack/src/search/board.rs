//! The lies that are still open to each cube, and striking out those that cannot be.

use super::branch_queue::{BranchQueue, Urgency};
use super::tally::{Lies, Share, Tally};
use crate::graph::{Graph, Lie, ends, quarter_turned};

/// A state that a board can go back to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    trail: usize,
    symmetric_kinds: usize,
}

pub(super) struct Board<'a> {
    graph: &'a Graph,
    open: Vec<Lies>,
    /// Direction by direction, one for each colour.
    tallies: Vec<Tally>,
    by_tally: Vec<Vec<(usize, Share)>>,
    by_cube: Vec<Vec<(usize, Share)>>,
    /// The cubes that have been narrowed, with what was open before.
    trail: Vec<(usize, Lies)>,
    /// The tallies that have changed since they were last enforced.
    changed: Vec<usize>,
    /// By direction: how far its tallies' reach goes beyond the faces that are to be filled.
    slack: Vec<isize>,
    /// The cubes that have been narrowed since they were last compared with their twins.
    disordered: Vec<usize>,
    /// How many of the first kinds are settled so that a quarter turn leaves them as they are.
    symmetric_kinds: usize,
    /// Its items are the tallies, and then the cubes.
    queue: BranchQueue,
}

impl<'a> Board<'a> {
    pub(super) fn new(graph: &'a Graph) -> Self {
        let cubes = graph.lies.len();
        let directions = if graph.is_half { 1 } else { 3 };
        let mut tallies = vec![Tally::default(); directions * graph.colours];
        let mut by_tally = vec![Vec::new(); tallies.len()];
        let mut by_cube = vec![Vec::new(); cubes];
        let open: Vec<Lies> = graph.lies.iter().map(|lies| (1 << lies.len()) - 1).collect();
        let mut faces = vec![0usize; graph.colours];
        for (cube, lies) in graph.lies.iter().enumerate() {
            let mut colours = lies[0].concat();
            colours.iter().for_each(|colour| faces[colour.index()] += 1);
            colours.sort_unstable();
            colours.dedup();
            for (direction, &colour) in
                (0..directions).flat_map(|at| colours.iter().map(move |c| (at, c)))
            {
                let mut share = Share([0; 3]);
                for (bit, lie) in lies.iter().enumerate() {
                    share.0[ends(lie[direction], colour)] |= 1 << bit;
                }
                let at = direction * graph.colours + colour.index();
                let [least, most] = share.range(open[cube]);
                tallies[at].possible[0] += least;
                tallies[at].possible[1] += most;
                by_tally[at].push((cube, share));
                by_cube[cube].push((at, share));
            }
        }
        // With no colour to spare, each side shows them all. What the sides do not show is hidden.
        let least = if graph.colours > cubes { 0 } else { 2 };
        for (at, tally) in tallies.iter_mut().enumerate() {
            tally.allowed = match at.checked_sub(2 * graph.colours) {
                None => [least, 2],
                Some(colour) => [4, 2 * least].map(|shown| faces[colour].saturating_sub(shown)),
            };
        }
        let changed = (0..tallies.len()).collect();
        let slack = |tallies: &[Tally]| {
            tallies.iter().map(Tally::reach).sum::<isize>() - 2 * cubes as isize
        };
        let slack = tallies.chunks(graph.colours).take(2).map(slack).collect();
        let queue = BranchQueue::new(tallies.len() + cubes);
        Self {
            graph,
            open,
            tallies,
            by_tally,
            by_cube,
            trail: Vec::new(),
            changed,
            slack,
            disordered: Vec::new(),
            symmetric_kinds: 0,
            queue,
        }
    }

    fn set(&mut self, cube: usize, open: Lies) {
        let before = std::mem::replace(&mut self.open[cube], open);
        self.queue.touch(self.tallies.len() + cube);
        for &(at, share) in &self.by_cube[cube] {
            let (old, new) = (share.range(before), share.range(open));
            if old == new {
                continue;
            }
            let tally = &mut self.tallies[at];
            let colours = self.graph.colours;
            let reach = tally.reach();
            tally.possible = [0, 1].map(|end| tally.possible[end] + new[end] - old[end]);
            self.changed.push(at);
            if let Some(slack) = self.slack.get_mut(at / colours) {
                self.queue.touch(at);
                *slack += tally.reach() - reach;
                // Once the spare colours are used up, every other must do its share.
                if tally.reach() < reach && (0..2).contains(slack) {
                    self.changed.extend((at - at % colours..).take(colours));
                }
            }
        }
    }

    /// Keeps only some of a cube's lies. It fails if none is left.
    pub(super) fn narrow(&mut self, cube: usize, kept: Lies) -> Option<()> {
        let (before, after) = (self.open[cube], self.open[cube] & kept);
        if after != before && after != 0 {
            self.trail.push((cube, before));
            self.set(cube, after);
            self.disordered.extend((self.graph.twins[cube] != [None; 2]).then_some(cube));
        }
        (after != 0).then_some(())
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { trail: self.trail.len(), symmetric_kinds: self.symmetric_kinds }
    }

    pub(super) fn undo(&mut self, mark: Mark) {
        while let Some((cube, before)) =
            (self.trail.len() > mark.trail).then(|| self.trail.pop()).flatten()
        {
            self.set(cube, before);
        }
        self.changed.clear();
        self.disordered.clear();
        self.symmetric_kinds = mark.symmetric_kinds;
    }

    fn enforce_tally(&mut self, at: usize) -> Option<()> {
        for index in 0..self.by_tally[at].len() {
            let Tally { mut allowed, possible, .. } = self.tallies[at];
            if let Some(&slack) = self.slack.get(at / self.graph.colours) {
                let spared = usize::try_from(slack).ok()?;
                allowed[0] = allowed[0].max(possible[1].min(2).saturating_sub(spared));
            }
            let room = allowed[1].checked_sub(possible[0])?;
            let spare = possible[1].checked_sub(allowed[0])?;
            // No cube can add more than two faces, or more than all of them together.
            if room.min(spare) >= (possible[1] - possible[0]).min(2) {
                break;
            }
            let (cube, share) = self.by_tally[at][index];
            let [least, most] = share.range(self.open[cube]);
            let fitting =
                (least..=most).filter(|faces| faces - least <= room && most - faces <= spare);
            self.narrow(cube, fitting.fold(0, |lies, faces| lies | share.0[faces]))?;
        }
        Some(())
    }

    /// A cube's lie, once only one is open.
    pub(super) fn lie(&self, cube: usize) -> Option<Lie> {
        let open = self.open[cube];
        open.is_power_of_two().then(|| self.graph.lies[cube][open.trailing_zeros() as usize])
    }

    /// Keeps twins' lies in order, so that exchanging them gives nothing new.
    fn order_twins(&mut self) -> Option<()> {
        while let Some(cube) = self.disordered.pop() {
            let [before, after] = self.graph.twins[cube];
            if let Some(twin) = after {
                self.narrow(twin, Lies::MAX << self.open[cube].trailing_zeros())?;
            }
            if let Some(twin) = before {
                self.narrow(twin, Lies::MAX >> self.open[cube].leading_zeros())?;
            }
        }
        Some(())
    }

    /// A quarter turn of the tower exchanges the two subgraphs. This keeps the lesser of the two choices.
    fn order_directions(&mut self) -> Option<()> {
        let graph = self.graph;
        for kind in &graph.kinds[self.symmetric_kinds..] {
            if let [cube] = kind[..] {
                let lies = graph.lies[cube].iter().enumerate();
                self.narrow(
                    cube,
                    lies.map(|(bit, lie)| Lies::from(lie[0] <= lie[1]) << bit).sum(),
                )?;
            }
            let Some(own) = kind.iter().map(|&cube| self.lie(cube)).collect::<Option<Vec<Lie>>>()
            else {
                break;
            };
            let turned = quarter_turned(&own);
            if own != turned {
                return (own < turned).then_some(());
            }
            self.symmetric_kinds += 1;
        }
        Some(())
    }

    /// Strikes out all that cannot be, and fails at a dead end.
    pub(super) fn settle(&mut self) -> Option<()> {
        loop {
            while let Some(at) = self.changed.pop() {
                if self.enforce_tally(at).is_none() {
                    self.tallies[at].failures += 1;
                    self.queue.touch(at);
                    return None;
                }
            }
            let narrowed = self.trail.len();
            self.order_twins()?;
            self.order_directions()?;
            if self.trail.len() == narrowed {
                return Some(());
            }
        }
    }

    /// A cube that is not settled, and the lies of it to try first.
    ///
    /// The crowded tallies of the first subgraph come first, then those of the second, then the cubes.
    pub(super) fn choose(&mut self) -> Option<(usize, Lies)> {
        const SUBGRAPHS: u8 = 2;
        let at = self.queue.first(|item| match self.tallies.get(item) {
            Some(tally) => {
                let stage = (item / self.graph.colours) as u8;
                let is_crowded = stage < SUBGRAPHS && tally.possible[1] > 2;
                is_crowded.then(|| Urgency { stage, ease: tally.ease() as u32 })
            }
            None => {
                let is_settled = self.open[item - self.tallies.len()].is_power_of_two();
                (!is_settled).then_some(Urgency { stage: SUBGRAPHS, ease: 0 })
            }
        })?;
        if let Some(cube) = at.checked_sub(self.tallies.len()) {
            return Some((cube, 1 << self.open[cube].trailing_zeros()));
        }
        let loose = self.by_tally[at].iter().filter_map(|&(cube, share)| {
            let [least, most] = share.range(self.open[cube]);
            (least < most).then_some((cube, share.0[most]))
        });
        loose.min_by_key(|&(cube, _)| self.open[cube].count_ones())
    }
}
