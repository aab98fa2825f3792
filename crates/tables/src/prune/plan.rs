//! Choosing patterns within a budget.
//!
//! A pattern prunes well if few of its positions are near the goal. So its *worth* is the number of
//! its positions, over the number that some short sequences reach. The best pattern is looked up in
//! several ways; then smaller ones are added for the pieces that it cannot tell apart.

use std::sync::Arc;

use cubarium_job::Job;
use cubarium_state::{Mask, MoveAutomaton, Space, Symmetry};
use hashbrown::HashSet;

use super::coordinate::MOST_CLASSES;
use super::coverage::Coverage;
use super::part::{NEGLIGIBLE_BITS, Part};
use super::pattern::{LISTED_SHARE, Pattern, PatternSpec};
use super::probe::{Probe, has_inverses};
use super::view::{Run, View};
use crate::TableError;
use crate::packed::Codec;

const MOST_SYMMETRIES: usize = 120;
/// A row's columns are marked in the cache.
const MOST_COLUMNS: f64 = (1 << 18) as f64;
/// The ways of turning a position in which the best pattern is looked up.
const MOST_TURNS: usize = 3;
const MOST_PATTERNS: usize = 4;
/// The pairs whose worth is worked out, of those that promise most.
const MOST_WEIGHED: usize = 400;
const SHORT_SEQUENCES: std::ops::Range<usize> = 100..600;
/// The most entries that are added to a row to make it whole words.
const ROW_PADDING: f64 = 15.0;
/// The work, in entries filled, for each key of a view, and for each move and each symmetry of a
/// position that is listed.
const KEY_COST: f64 = 0.5;
const MOVE_COST: f64 = 20.0;
const SYMMETRY_COST: f64 = 4.0;
/// An entry of a list or a move table is a `u32`.
const INDEX_BYTES: f64 = 4.0;
/// Distances fit 4 bits if this many levels would fill the table, since the last ones grow slowly.
const DEEPEST_IN_4_BITS: f64 = 12.0;
/// The first pattern's share of the memory. It has two views, so with more parts it must leave
/// room.
const FIRST_SHARE_OF_FEW: f64 = 0.95;
const FIRST_SHARE_OF_MANY: f64 = 0.6;
/// A later pattern is this many times cheaper than the first, so that all together cost at most
/// double.
const LATER_CHEAPNESS: f64 = 3.0;
/// The same where the first pattern already sees every part.
const MINOR_CHEAPNESS: f64 = 64.0;
/// Gains are compared this coarsely, so that rounding errors break no ties.
const STEPS_PER_BIT: f64 = 16.0;

/// Two views, of rows and of columns.
#[derive(Clone, Copy)]
struct Pair {
    views: [usize; 2],
    /// An upper bound on its worth.
    promise: f64,
    /// The work of building it, in entries filled, and its memory.
    cost: f64,
    bytes: f64,
}

/// Some patterns, each with the symmetries under which it is looked up.
pub(crate) struct Plan {
    patterns: Vec<(PatternSpec, Vec<usize>)>,
    pub(crate) worth: f64,
    pub(crate) cost: f64,
}

pub(crate) struct Planner {
    space: Space,
    symmetries: Vec<Symmetry>,
    parts: Vec<Arc<Part>>,
    views: Vec<Arc<View>>,
    /// By view: what it shows of the whole puzzle.
    sights: Vec<Mask>,
    /// The most promising first.
    pairs: Vec<Pair>,
    branching: f64,
}

impl Planner {
    pub(crate) fn new(space: &Space, automaton: &MoveAutomaton) -> Self {
        let symmetries = match space.goals() {
            [goal] => Symmetry::group(goal, &space.effects(), MOST_SYMMETRIES),
            _ => Vec::new(),
        };
        let words = short_sequences(automaton);
        let parts: Vec<Arc<Part>> = Part::all(space).into_iter().map(Arc::new).collect();
        let views: Vec<Arc<View>> = parts
            .iter()
            .flat_map(|part| View::all(part, &symmetries, &words))
            .map(Arc::new)
            .collect();
        let nothing = Coverage::new(&space.goals()[0], &parts);
        let sights = views.iter().map(|view| nothing.sight(&[view], None)).collect();
        let mut planner = Self {
            space: space.clone(),
            symmetries,
            parts,
            views,
            sights,
            pairs: Vec::new(),
            branching: automaton.branching(),
        };
        let near: Vec<f64> = planner.views.iter().map(|view| distinct(view.near.iter())).collect();
        let all = 0..planner.views.len();
        let columns = all.clone().filter(|&index| planner.views[index].size <= MOST_COLUMNS);
        let pairs = columns.flat_map(|column| all.clone().map(move |row| [row, column]));
        planner.pairs = pairs.filter_map(|views| planner.pair(views, &near)).collect();
        planner
            .pairs
            .sort_by(|a, b| b.promise.total_cmp(&a.promise).then(a.cost.total_cmp(&b.cost)));
        planner
    }

    fn pair(&self, views: [usize; 2], near: &[f64]) -> Option<Pair> {
        let [rows, columns] = views.map(|index| &*self.views[index]);
        // Two views of one part should not tell the same twice.
        let is_apart = !Arc::ptr_eq(&rows.part, &columns.part)
            || matches!((rows.run, columns.run), (Some(Run::First(a)), Some(Run::Last(b))) if a + b < rows.part.slots.len())
            || columns.size == 1.0;
        let symmetries = f64::from((rows.symmetries & columns.symmetries).count_ones().max(1));
        let classes = rows.size / symmetries + 1.0;
        let moves = self.space.moves().len() as f64;
        let size = rows.size * columns.size;
        let entries = classes * (columns.size + ROW_PADDING);
        let keys = rows.layout.range() + columns.layout.range();
        let listed = classes + columns.size;
        let slots = rows.part.slots.len().max(columns.part.slots.len()) as f64;
        (is_apart && classes < MOST_CLASSES as f64 / 2.0).then(|| Pair {
            views,
            promise: size / near[views[0]].max(near[views[1]]),
            cost: entries
                + keys * KEY_COST
                + listed * (MOVE_COST * moves + SYMMETRY_COST * symmetries),
            bytes: entries
                * (if self.is_deep(size) { 1.0 } else { 0.5 } + INDEX_BYTES * LISTED_SHARE)
                + INDEX_BYTES
                    * (keys + listed * (moves + slots) + columns.size * (moves + 2.0 * symmetries)),
        })
    }

    /// Whether the distances in a pattern of this size are likely to need more than 4 bits.
    fn is_deep(&self, size: f64) -> bool {
        size.ln() > DEEPEST_IN_4_BITS * self.branching.ln()
    }

    /// The number of positions that a pair tells apart, and its worth.
    fn weigh(&self, pair: &Pair) -> (f64, f64) {
        let [rows, columns] = pair.views.map(|index| &*self.views[index]);
        let mut size = rows.size * columns.size;
        if Arc::ptr_eq(&rows.part, &columns.part) {
            size = size.min(rows.part.size(&rows.mask.and(&columns.mask)));
        }
        (size, size / distinct(rows.near.iter().zip(&columns.near)))
    }

    /// The best patterns whose first costs at most `cost`, and which all fit in `bytes`.
    pub(crate) fn plan(&self, mut cost: f64, mut bytes: f64) -> Option<Plan> {
        let mut plan = Plan { patterns: Vec::new(), worth: 0.0, cost: 0.0 };
        let mut known = Coverage::new(&self.space.goals()[0], &self.parts);
        let mut room =
            bytes * if self.parts.len() > 2 { FIRST_SHARE_OF_MANY } else { FIRST_SHARE_OF_FEW };
        let mut most = MOST_PATTERNS;
        while plan.patterns.len() < most {
            let is_first = plan.patterns.is_empty();
            let fitting = self.pairs.iter().filter(|pair| pair.cost <= cost && pair.bytes <= room);
            let best = if is_first {
                let weighed = fitting.take(MOST_WEIGHED).map(|pair| (pair, self.weigh(pair).1));
                weighed.min_by(|a, b| b.1.total_cmp(&a.1)).map(|(pair, _)| pair)
            } else {
                self.most_telling(fitting, &known)
            };
            let Some(pair) = best else { break };
            let spec = self.spec(pair);
            let turns = self.turns(&spec, if is_first { MOST_TURNS } else { 1 }, &mut known);
            if is_first {
                plan.worth = self.weigh(pair).1;
                let is_all_seen =
                    known.has_seen_every_part() && self.sees_most_moves(&spec, &turns);
                // Then more patterns matter only for the few positions that are near its goal.
                (cost, most) = if is_all_seen {
                    (pair.cost / MINOR_CHEAPNESS, 2)
                } else {
                    (pair.cost / LATER_CHEAPNESS, most)
                };
            }
            plan.cost += pair.cost;
            bytes -= pair.bytes;
            room = bytes;
            plan.patterns.push((spec, turns));
        }
        (!plan.patterns.is_empty()).then_some(plan)
    }

    /// The pair that best combines worth with telling what is not known yet.
    fn most_telling<'p>(
        &self,
        pairs: impl Iterator<Item = &'p Pair>,
        known: &Coverage<'_>,
    ) -> Option<&'p Pair> {
        let score = |gain: f64, worth: f64| {
            if gain > NEGLIGIBLE_BITS { gain + worth.log2() / 2.0 } else { f64::MIN }
        };
        let gains: Vec<f64> = self.sights.iter().map(|sight| known.gain(sight)).collect();
        let mut pairs: Vec<(f64, &Pair)> = pairs
            .map(|pair| (score(gains[pair.views[0]] + gains[pair.views[1]], pair.promise), pair))
            .collect();
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        let weighed = pairs.into_iter().take(MOST_WEIGHED).map(|(_, pair)| {
            let [rows, columns] = pair.views.map(|index| &self.sights[index]);
            (score(known.gain(&rows.and(columns)), self.weigh(pair).1), pair)
        });
        weighed
            .filter(|&(score, _)| score > 0.0)
            .min_by(|a, b| b.0.total_cmp(&a.0))
            .map(|(_, pair)| pair)
    }

    fn spec(&self, pair: &Pair) -> PatternSpec {
        let views = pair.views.map(|index| self.views[index].clone());
        let shared = views[0].symmetries & views[1].symmetries;
        let kept = self.symmetries.iter().enumerate().filter(|(index, _)| shared >> index & 1 == 1);
        let kept: Vec<Symmetry> = kept.map(|(_, symmetry)| symmetry.clone()).collect();
        let keeps_both =
            |symmetry: &Symmetry| views.iter().all(|view| view.recolouring(symmetry).is_some());
        let symmetries = Symmetry::closure(&kept, MOST_SYMMETRIES)
            .filter(|group| group.iter().all(keeps_both))
            .unwrap_or_default();
        let size = self.weigh(pair).0;
        let is_deep = self.is_deep(views[0].size * views[1].size);
        let describe = |view: &Arc<View>| format!("{:?} {:?}", view.part.slots, view.mask);
        let moves: Vec<&[usize]> = symmetries.iter().map(Symmetry::moves).collect();
        let version = env!("CARGO_PKG_VERSION");
        let text =
            format!("pattern {version} {:?} {moves:?} {is_deep}", views.each_ref().map(describe));
        let key = [text.into_bytes(), self.space.fingerprint()].concat();
        PatternSpec { views, symmetries, size, is_deep, key }
    }

    /// Whether most moves show in some look-up. Among the others, a search wanders with no bound.
    fn sees_most_moves(&self, spec: &PatternSpec, turns: &[usize]) -> bool {
        let is_seen = |&index: &usize| {
            let mut images = turns
                .iter()
                .map(|&turn| self.symmetries.get(turn).map_or(index, |own| own.moves()[index]));
            images.any(|image| !spec.views.iter().all(|view| view.is_idle(image)))
        };
        2 * (0..self.space.moves().len()).filter(is_seen).count() > self.space.moves().len()
    }

    /// Up to `most` symmetries under which a pattern shows different things, the identity first.
    fn turns(&self, spec: &PatternSpec, most: usize, known: &mut Coverage<'_>) -> Vec<usize> {
        let views = spec.views.each_ref().map(|view| &**view);
        let count = if most > 1 { self.symmetries.len().max(1) } else { 1 };
        let mut left: Vec<(usize, Mask)> = (0..count)
            .map(|index| (index, known.sight(&views, self.symmetries.get(index))))
            .collect();
        let mut turns = Vec::new();
        let mut next = left.first().cloned();
        while let Some((index, sight)) = next.filter(|_| turns.len() < most) {
            turns.push(index);
            known.learn(&sight);
            left.retain(|(_, other)| *other != sight);
            next = left
                .iter()
                .min_by_key(|(_, other)| (-STEPS_PER_BIT * known.gain(other)) as i64)
                .cloned();
        }
        turns
    }

    /// Builds a plan's tables.
    pub(crate) fn probes(
        &self,
        plan: &Plan,
        codec: &Codec,
        job: &Job,
    ) -> Result<Vec<Probe>, TableError> {
        let mut probes = Vec::new();
        for (spec, turns) in &plan.patterns {
            let pattern = Arc::new(Pattern::new(spec, job)?);
            let sides = if probes.is_empty() && has_inverses(&self.space, codec) { 2 } else { 1 };
            for is_inverse in [false, true].into_iter().take(sides) {
                probes.extend(turns.iter().map(|&turn| {
                    Probe::new(
                        &self.space,
                        codec,
                        (spec, &pattern),
                        self.symmetries.get(turn),
                        is_inverse,
                    )
                }));
            }
        }
        Ok(probes)
    }
}

impl Plan {
    /// Whether the job's store has its largest table.
    pub(crate) fn is_stored(&self, job: &Job) -> bool {
        job.store().is_some_and(|store| store.has(&self.patterns[0].0.key))
    }
}

fn distinct<T: Eq + std::hash::Hash>(all: impl Iterator<Item = T>) -> f64 {
    all.collect::<HashSet<T>>().len() as f64
}

/// The plain sequences up to the first length at which they are enough.
fn short_sequences(automaton: &MoveAutomaton) -> Vec<Vec<usize>> {
    let mut words = Vec::new();
    let mut levels = automaton.levels();
    while words.len() < SHORT_SEQUENCES.start
        && let Some(level) = levels.next()
    {
        words.extend(level);
    }
    let stride = words.len().div_ceil(SHORT_SEQUENCES.end);
    words.into_iter().step_by(stride).collect()
}
