//! The beam search through one stage.
//!
//! Each level keeps the positions with the lowest scores, of all that are as many moves from the puzzle's
//! start. So ways into the stage, and leaps, join at the level of their length.

use std::collections::VecDeque;

use cubarium_job::{Cancelled, Job};
use cubarium_state::Position;
use hashbrown::{HashMap, HashSet};

use crate::items::Place;
use crate::leaps::LONGEST_LEAP;
use crate::scorer::{Look, Scorer};
use crate::stage::Prepared;

/// The positions that one task scores.
const TASK: usize = 8192;
/// The levels that are searched after the first end, and without a better score than any before.
const MORE_LEVELS: usize = 3;
const PATIENCE: usize = 40;
/// Leaps are tried when the root of the beam's worst score has fallen by less than this share of its
/// highest in so many levels.
const SLOW: (f32, usize) = (0.15, 3);
/// Leaps take this share of the moves' work, and those of one length may fill that share of a level.
const LEAP_WORK: usize = 2;
const LEAP_ROOM: usize = 16;

/// Some moves from one of the starts, and where they lead.
#[derive(Clone, Debug)]
pub(crate) struct Way {
    pub(crate) start: usize,
    pub(crate) moves: Vec<u16>,
    pub(crate) position: Position,
}

/// How a position was reached: as one of the ways in, or from an earlier node by a move or a leap.
#[derive(Clone, Copy)]
enum Node {
    Way(u32),
    Move(u32, u8),
    Leap(u32, u16),
}

/// A position that joins a level otherwise than by a move.
struct Entrant {
    node: Node,
    look: Look,
    places: Vec<Place>,
}

struct Search<'a> {
    stage: &'a Prepared,
    ways: &'a [Way],
    width: usize,
    job: &'a Job,
    /// Those of the beam are the last, and `known` has the ways to some.
    nodes: Vec<Node>,
    known: HashMap<u32, Way>,
    /// The places of the items in each of the beam's positions, and its score. The lowest is first.
    beam: Vec<Place>,
    scores: Vec<u16>,
    /// By level, from the next.
    waiting: VecDeque<Vec<Entrant>>,
    /// How many positions with the same features were kept, and all that were.
    copies: HashMap<u32, u32>,
    met: HashSet<u64>,
    looks: Vec<Look>,
    ends: Vec<Way>,
}

/// Up to `wanted` ways through the stage, that go on from some of `ways`. Both are in order of length.
pub(crate) fn through(
    stage: &Prepared,
    ways: &[Way],
    width: usize,
    wanted: usize,
    job: &Job,
) -> Result<Vec<Way>, Cancelled> {
    let Some(first) = ways.first() else { return Ok(Vec::new()) };
    let mut search = Search {
        stage,
        ways,
        width,
        job,
        nodes: Vec::new(),
        known: HashMap::new(),
        beam: Vec::new(),
        scores: Vec::new(),
        waiting: (0..LONGEST_LEAP).map(|_| Vec::new()).collect(),
        copies: HashMap::new(),
        met: HashSet::new(),
        looks: Vec::new(),
        ends: Vec::new(),
    };
    let (mut best, mut levels_left, mut bars) = (u16::MAX, PATIENCE, Vec::new());
    let (mut length, mut scratch) = (first.moves.len(), Vec::new());
    while search.ends.len() < wanted && levels_left > 0 {
        let mut entrants = search.waiting.pop_front().unwrap_or_default();
        search.waiting.push_back(Vec::new());
        for (way, index) in ways.iter().zip(0..).filter(|(way, _)| way.moves.len() == length) {
            let Some(places) = stage.stepping.items.read(&way.position) else { continue };
            entrants.push(Entrant {
                node: Node::Way(index),
                look: stage.stepping.look(&places, &mut scratch),
                places,
            });
        }
        search.advance(&entrants, wanted)?;
        (length, levels_left) = (length + 1, levels_left - 1);
        if !search.ends.is_empty() {
            levels_left = levels_left.min(MORE_LEVELS);
        } else if let [lowest, .., bar] = search.scores[..] {
            if lowest < best {
                (best, levels_left) = (lowest, PATIENCE);
            }
            bars.extend((search.scores.len() == width).then(|| f32::from(bar).sqrt()));
            let highest = bars.iter().copied().fold(0.0, f32::max);
            if bars.len() > SLOW.1
                && bars[bars.len() - 1 - SLOW.1] - bars[bars.len() - 1] < SLOW.0 * highest
            {
                search.leap()?;
            }
        }
    }
    Ok(search.ends)
}

impl Search<'_> {
    /// Scores each of a scorer's moves from the first so many positions of the beam.
    fn expand(&mut self, scorer: &Scorer, count: usize) -> Result<(), Cancelled> {
        let (size, moves) = (scorer.items.all.len(), scorer.moves());
        self.looks.resize(count * moves, Look::default());
        let each = TASK.div_ceil(moves);
        let tasks = self.beam.chunks(size * each).zip(self.looks.chunks_mut(moves * each));
        self.job.for_each(tasks, Vec::new, |scratch, (beam, looks)| {
            let all = beam.chunks(size).zip(looks.chunks_mut(moves));
            all.for_each(|(places, looks)| scorer.looks_after(places, scratch, looks));
            Ok(())
        })
    }

    /// Makes the next level the beam, and notes the ends in it.
    fn advance(&mut self, entrants: &[Entrant], wanted: usize) -> Result<(), Cancelled> {
        let stepping = &self.stage.stepping;
        self.expand(stepping, self.scores.len())?;
        let (size, moves, children) =
            (stepping.items.all.len(), stepping.moves(), self.looks.len());
        let mut looks = std::mem::take(&mut self.looks);
        looks.extend(entrants.iter().map(|own| own.look));
        let first = self.nodes.len() - self.scores.len();
        let bar = f32::from(self.scores.last().copied().unwrap_or(0));
        let room =
            if looks.len() < 2 * self.width { self.width / looks.len().max(1) + 1 } else { 1 };
        let (mut beam, mut scores) = (Vec::with_capacity(self.beam.len()), Vec::new());
        for index in lowest_first(&looks, 3 * self.width) {
            let (Look { score, seen, key }, parent) = (looks[index], index / moves);
            let entrant = index.checked_sub(children).map(|at| &entrants[at]);
            // Positions with the same features lead to different ends. But too many of them, and the beam
            // would never leave a plateau. So there may be more of those that are far ahead of the rest.
            let copies = self.copies.entry(seen).or_default();
            let has_room =
                *copies as f32 + 0.5 < room as f32 * (bar / f32::from(score.max(1))).max(1.0);
            let is_new_end = score == 0
                && (entrant.is_some()
                    || self.scores[parent] > 0
                    || !self.stage.kept.contains(&(index % moves)));
            if !(if score == 0 { is_new_end } else { has_room }) || !self.met.insert(key) {
                continue;
            }
            *copies += 1;
            let node = entrant
                .map_or(Node::Move((first + parent) as u32, (index % moves) as u8), |own| own.node);
            if let Some(end) = is_new_end
                .then(|| self.traced(node))
                .filter(|end| self.stage.is_over(&end.position))
            {
                self.ends.push(end);
            } else {
                match entrant {
                    Some(entrant) => beam.extend(&entrant.places),
                    None => beam.extend(
                        stepping.items.all_after(&self.beam[parent * size..], index % moves),
                    ),
                }
                self.nodes.push(node);
                scores.push(score);
            }
            if scores.len() == self.width || self.ends.len() == wanted {
                break;
            }
        }
        (self.beam, self.scores, self.looks) = (beam, scores, looks);
        Ok(())
    }

    /// Tries every leap from the best positions, and has those wait that beat the whole beam.
    fn leap(&mut self) -> Result<(), Cancelled> {
        let Prepared { leaps, leaping, moves, .. } = self.stage;
        let Some(count) = (self.width * moves.len() / LEAP_WORK).checked_div(leaps.len()) else {
            return Ok(());
        };
        self.expand(leaping, (count + 1).min(self.scores.len()))?;
        let (first, size) = (self.nodes.len() - self.scores.len(), leaping.items.all.len());
        let mut room = [self.width / LEAP_ROOM + 1; LONGEST_LEAP];
        let better = lowest_first(&self.looks, self.width)
            .take_while(|&index| self.looks[index].score < self.scores[0]);
        for index in better.take(self.width) {
            let (parent, leap) = (index / leaps.len(), index % leaps.len());
            let level = leaps[leap].len() - 1;
            if let Some(left) = room[level].checked_sub(1) {
                room[level] = left;
                let places = leaping.items.all_after(&self.beam[parent * size..], leap).collect();
                let node = Node::Leap((first + parent) as u32, leap as u16);
                self.waiting[level].push(Entrant { node, look: self.looks[index], places });
            }
        }
        Ok(())
    }

    /// The way to a node. Those to its forebears are worked out once.
    fn traced(&mut self, node: Node) -> Way {
        let stage = self.stage;
        let (from, steps, effect) = match &node {
            Node::Way(index) => return self.ways[*index as usize].clone(),
            Node::Move(from, step) => (
                *from,
                std::slice::from_ref(step),
                &stage.stepping.items.effects[usize::from(*step)],
            ),
            Node::Leap(from, leap) => (
                *from,
                &stage.leaps[usize::from(*leap)][..],
                &stage.leaping.items.effects[usize::from(*leap)],
            ),
        };
        if !self.known.contains_key(&from) {
            let parent = self.traced(self.nodes[from as usize]);
            self.known.insert(from, parent);
        }
        let parent = &self.known[&from];
        let moves = parent
            .moves
            .iter()
            .copied()
            .chain(steps.iter().map(|&own| stage.moves[usize::from(own)] as u16));
        Way { start: parent.start, moves: moves.collect(), position: parent.position.after(effect) }
    }
}

/// The indices of some looks, in the order of their scores. About `count` are sorted at first, and more as needed.
fn lowest_first(looks: &[Look], mut count: usize) -> impl Iterator<Item = usize> {
    let mut counts =
        vec![0; looks.iter().map(|look| usize::from(look.score) + 1).max().unwrap_or(0)];
    looks.iter().for_each(|look| counts[usize::from(look.score)] += 1);
    let mut end = 0;
    let batch = move || {
        let (first, mut total) = (end, 0);
        while (total as usize) < count && end < counts.len() {
            total += std::mem::replace(&mut counts[end], total);
            end += 1;
        }
        let mut sorted = vec![0; total as usize];
        for (look, index) in looks.iter().zip(0..) {
            if let Some(at) =
                counts[first..end].get_mut(usize::from(look.score).wrapping_sub(first))
            {
                sorted[*at as usize] = index;
                *at += 1u32;
            }
        }
        count *= 2;
        (total > 0).then_some(sorted)
    };
    std::iter::from_fn(batch).flatten().map(|index: u32| index as usize)
}
