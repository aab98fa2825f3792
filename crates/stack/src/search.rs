//! Choosing two subgraphs of the graph of opposite faces.
//!
//! Trying every ring of every cube finds each half-built tower again for each way to turn its cubes
//! round. The search here chooses only which pair of each cube faces front and back, and which
//! right and left: 6 ways and not 24. A choice can be turned into a tower exactly when no colour is
//! on more than two faces of either subgraph, since paths and cycles can always be given a direction.
//!
//! Each cube has a set of lies that are still open. A *tally* holds the least and the most faces that
//! one colour can still get in one direction. Lies that would break a tally are struck out, and the
//! search branches on the tally that is hardest to complete. It finishes one subgraph before it
//! guesses at the other, since few subgraphs exist and each leaves little choice for its partner.

use std::ops::ControlFlow;

use cubarium_job::Progress;

use crate::graph::{Graph, Lie, ends};
use crate::{Cancelled, Job};

const NODES_BETWEEN_REPORTS: u64 = 256;

/// A set of a cube's lies, a bit for each.
type Lies = u8;

/// The lies with which a cube adds 0, 1 and 2 faces to a tally.
#[derive(Clone, Copy)]
struct Share([Lies; 3]);

impl Share {
    /// The least and the most that a cube with these lies open can add.
    fn range(self, open: Lies) -> [usize; 2] {
        let can = self.0.map(|lies| lies & open != 0);
        let least = if can[0] { 0 } else { 2 - usize::from(can[1]) };
        [least, if can[2] { 2 } else { usize::from(can[1]) }]
    }
}

#[derive(Clone, Default)]
struct Tally {
    /// The least and the most faces that it may end with.
    allowed: [usize; 2],
    /// The least and the most that the open lies can give it.
    possible: [usize; 2],
    /// The dead ends that it has met, which show where the puzzle is hard.
    failures: usize,
}

impl Tally {
    /// The faces that it can help to fill.
    fn reach(&self) -> isize {
        self.possible[1].min(2) as isize
    }

    /// Roughly the number of ways to complete it, for each dead end that it has met.
    fn ease(&self) -> usize {
        let loose = (self.possible[1] - self.possible[0]).min(1 << 8);
        let ways = if self.possible[0] > 0 { loose } else { loose * (loose - 1) / 2 };
        (ways << 16) / (self.failures + 1)
    }
}

/// A choice whose other side is still to be tried.
struct Branch {
    cube: usize,
    other: Lies,
    trail: usize,
    /// The share of the whole tree that lies on each side of it.
    weight: f64,
}

struct Search<'a> {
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
}

impl<'a> Search<'a> {
    fn new(graph: &'a Graph) -> Self {
        let (cubes, directions) = (graph.lies.len(), if graph.is_half { 1 } else { 3 });
        let mut tallies = vec![Tally::default(); directions * graph.colours];
        let (mut by_tally, mut by_cube) =
            (vec![Vec::new(); tallies.len()], vec![Vec::new(); cubes]);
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
                let (at, [least, most]) =
                    (direction * graph.colours + colour.index(), share.range(open[cube]));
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
        Self { graph, open, tallies, by_tally, by_cube, trail: Vec::new(), changed, slack }
    }

    fn set(&mut self, cube: usize, open: Lies) {
        let before = std::mem::replace(&mut self.open[cube], open);
        for &(at, share) in &self.by_cube[cube] {
            let (old, new) = (share.range(before), share.range(open));
            if old == new {
                continue;
            }
            let (tally, colours) = (&mut self.tallies[at], self.graph.colours);
            let reach = tally.reach();
            tally.possible = [0, 1].map(|end| tally.possible[end] + new[end] - old[end]);
            self.changed.push(at);
            if let Some(slack) = self.slack.get_mut(at / colours) {
                *slack += tally.reach() - reach;
                // Once the spare colours are used up, every other must do its share.
                if tally.reach() < reach && (0..2).contains(slack) {
                    self.changed.extend((at - at % colours..).take(colours));
                }
            }
        }
    }

    /// Keeps only some of a cube's lies. It fails if none is left.
    fn narrow(&mut self, cube: usize, kept: Lies) -> Option<()> {
        let (before, after) = (self.open[cube], self.open[cube] & kept);
        if after != before && after != 0 {
            self.trail.push((cube, before));
            self.set(cube, after);
        }
        (after != 0).then_some(())
    }

    fn undo(&mut self, length: usize) {
        while let Some((cube, before)) =
            (self.trail.len() > length).then(|| self.trail.pop()).flatten()
        {
            self.set(cube, before);
        }
        self.changed.clear();
    }

    fn enforce_tally(&mut self, at: usize) -> Option<()> {
        for index in 0..self.by_tally[at].len() {
            let Tally { mut allowed, possible, .. } = self.tallies[at];
            if let Some(&slack) = self.slack.get(at / self.graph.colours) {
                let spared = usize::try_from(slack).ok()?;
                allowed[0] = allowed[0].max(possible[1].min(2).saturating_sub(spared));
            }
            let (room, spare) =
                (allowed[1].checked_sub(possible[0])?, possible[1].checked_sub(allowed[0])?);
            if room.min(spare) >= 2 {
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
    fn lie(&self, cube: usize) -> Option<Lie> {
        let open = self.open[cube];
        open.is_power_of_two().then(|| self.graph.lies[cube][open.trailing_zeros() as usize])
    }

    /// Keeps twins' lies in order, so that exchanging them gives nothing new.
    fn order_twins(&mut self) -> Option<()> {
        let twins = self.graph.kinds.iter().rev().take_while(|kind| kind.len() > 1);
        for pair in twins.flat_map(|kind| kind.windows(2)) {
            self.narrow(pair[1], Lies::MAX << self.open[pair[0]].trailing_zeros())?;
            self.narrow(pair[0], Lies::MAX >> self.open[pair[1]].leading_zeros())?;
        }
        Some(())
    }

    /// A quarter turn of the tower exchanges the two subgraphs. This keeps the lesser of the two choices.
    fn order_directions(&mut self) -> Option<()> {
        let graph = self.graph;
        for kind in &graph.kinds {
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
        }
        Some(())
    }

    /// Strikes out all that cannot be, and fails at a dead end.
    fn settle(&mut self) -> Option<()> {
        loop {
            while let Some(at) = self.changed.pop() {
                if self.enforce_tally(at).is_none() {
                    self.tallies[at].failures += 1;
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
    fn choose(&self) -> Option<(usize, Lies)> {
        let hardest = self.tallies.chunks(self.graph.colours).take(2).enumerate().find_map(
            |(direction, tallies)| {
                let crowded = tallies.iter().enumerate().filter(|(_, tally)| tally.possible[1] > 2);
                let (colour, _) = crowded.min_by_key(|(_, tally)| tally.ease())?;
                Some(direction * self.graph.colours + colour)
            },
        );
        let Some(at) = hardest else {
            let cube = self.open.iter().position(|open| !open.is_power_of_two())?;
            return Some((cube, 1 << self.open[cube].trailing_zeros()));
        };
        let loose = self.by_tally[at].iter().filter_map(|&(cube, share)| {
            let [least, most] = share.range(self.open[cube]);
            (least < most).then_some((cube, share.0[most]))
        });
        loose.min_by_key(|&(cube, _)| self.open[cube].count_ones())
    }
}

/// The lies of some twins, sorted, after a quarter turn of the tower.
pub(crate) fn quarter_turned(lies: &[Lie]) -> Vec<Lie> {
    let mut turned: Vec<Lie> =
        lies.iter().map(|&[front, right, hidden]| [right, front, hidden]).collect();
    turned.sort_unstable();
    turned
}

/// Hands `visit` each way for the cubes to lie, up to exchanging twins and to a quarter turn, and
/// returns the number of choices that were tried.
pub(crate) fn for_each_choice(
    graph: &Graph,
    job: &Job,
    mut visit: impl FnMut(&[Lie]) -> Result<ControlFlow<()>, Cancelled>,
) -> Result<u64, Cancelled> {
    if graph.colours < graph.lies.len() {
        return Ok(0);
    }
    let (mut search, mut branches) = (Search::new(graph), Vec::<Branch>::new());
    let (mut nodes, mut weight, mut done) = (0, 1.0, 0.0);
    let mut is_alive = search.settle().is_some();
    loop {
        let (cube, lies) = match is_alive.then(|| search.choose()).flatten() {
            Some((cube, first)) => {
                weight /= 2.0;
                branches.push(Branch { cube, other: !first, trail: search.trail.len(), weight });
                (cube, first)
            }
            None => {
                let lies = || (0..graph.lies.len()).filter_map(|cube| search.lie(cube));
                if is_alive && visit(&lies().collect::<Vec<Lie>>())?.is_break() {
                    return Ok(nodes);
                }
                let Some(branch) = branches.pop() else { return Ok(nodes) };
                search.undo(branch.trail);
                (done, weight) = (done + weight, branch.weight);
                (branch.cube, branch.other)
            }
        };
        nodes += 1;
        if nodes % NODES_BETWEEN_REPORTS == 0 {
            job.report(Progress::new("stacking", Some(done), 0).with_work(nodes))?;
        }
        is_alive = search.narrow(cube, lies).and_then(|()| search.settle()).is_some();
    }
}
