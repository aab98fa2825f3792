//! Putting patterns together.
//!
//! The best pattern is looked up in several ways. If it forgets its early depths, a smaller one that
//! does not stands behind it, and another between them if neither tells some depth. Others are added
//! for the pieces that they cannot tell apart.

use std::cmp::Reverse;
use std::sync::Arc;

use cubarium_job::Job;
use cubarium_state::{Mask, MoveAutomaton, Space, Symmetry};

use super::catalogue::{Catalogue, Choice, Room};
use super::coverage::Coverage;
use super::inverse::Inverter;
use super::pair::MOST_TURNS;
use super::pattern::{Pattern, PatternSpec};
use super::probe::Probe;
use super::sums::{KEY_LANES, KeySums};
use crate::TableError;
use crate::packed::Codec;

const MOST_OTHERS: usize = 3;
/// Two patterns may be looked up in all turns of both sides, a third in those of one, and another once.
pub(crate) const MOST_PROBES: usize = 5 * MOST_TURNS + 1;
/// The share of the memory that tables keep, and the first pattern's if there are more parts than its
/// two views can see.
const TABLES_SHARE: f64 = 0.97;
const FIRST_SHARE_OF_MANY: f64 = 0.6;
/// A later pattern is this many times cheaper than the first, so that all together cost at most
/// double.
const LATER_CHEAPNESS: f64 = 3.0;
/// The same where the first pattern already sees every part, and for one that stands behind it.
const MINOR_CHEAPNESS: f64 = 64.0;
const BEHIND_CHEAPNESS: f64 = 24.0;
/// The same for one between those two, if a depth is left that neither tells.
const BETWEEN_CHEAPNESS: f64 = 4.0;
/// A table of one bit is filled this much sooner than others of as many entries.
const BALL_WORK: f64 = 0.4;
/// Gains are compared this coarsely, so that rounding errors break no ties.
const STEPS_PER_BIT: f64 = 16.0;

/// The first pattern of a plan, which settles the others.
pub(crate) struct Tier {
    choice: Choice,
    spec: PatternSpec,
    pub(crate) worth: f64,
    /// Its place among the tiers, and the work of building it, in entries filled.
    pub(crate) cost: f64,
    pub(crate) work: f64,
}

impl Tier {
    pub(crate) fn is_stored(&self, job: &Job) -> bool {
        job.store().is_some_and(|store| store.has(&self.spec.key))
    }
}

/// The look-ups of a search, in the order to make them.
#[derive(Default)]
pub(crate) struct Probes {
    pub(crate) list: Vec<Probe>,
    /// So many of the first look up the inverse, and as many after them do the same to the position.
    pub(crate) paired: usize,
    /// The keys of each few of them.
    pub(crate) keys: Vec<KeySums>,
    pub(crate) bytes: u64,
}

pub(crate) struct Planner(Catalogue);

impl Planner {
    pub(crate) fn new(space: &Space, automaton: &MoveAutomaton, has_inverses: bool) -> Self {
        Self(Catalogue::new(space, automaton, has_inverses))
    }

    /// The symmetries that the space has without its rules.
    pub(crate) fn symmetries(&self) -> &[Symmetry] {
        &self.0.symmetries
    }

    /// The best tier that costs less than `cost`, and leaves room in `bytes` for the rest of its plan.
    pub(crate) fn tier(&mut self, cost: f64, bytes: f64) -> Option<Tier> {
        let share = if self.0.parts.len() > 2 { FIRST_SHARE_OF_MANY } else { TABLES_SHARE };
        let choice = self.0.best(cost, Room { kept: bytes * share, peak: bytes }, false)?;
        let worth = self.0.worth(&choice.pair);
        let cost = choice.pair.cost;
        let work = if choice.bits == 1 { cost * BALL_WORK } else { cost };
        Some(Tier { spec: self.0.spec(&choice), choice, worth, cost, work })
    }

    /// Builds a tier's tables, within the job's memory.
    pub(crate) fn probes(
        &mut self,
        tier: &Tier,
        (codec, inverter): (&Codec, Option<&Inverter>),
        job: &Job,
    ) -> Result<Probes, TableError> {
        let memory = job.memory().0 as f64 * TABLES_SHARE;
        let mut room = memory - tier.choice.bytes();
        let (space, parts) = (self.0.space.clone(), self.0.parts.clone());
        let symmetries = self.0.symmetries.clone();
        let mut known = Coverage::new(&space.goals()[0], &parts);
        let build = |spec: &PatternSpec, turns: &[usize], inverter: Option<&Inverter>| {
            let pattern = Arc::new(Pattern::new(spec, job)?);
            let sides = inverter.map(Some).into_iter().chain([None]);
            let probes = sides.flat_map(|side| turns.iter().map(move |&turn| (turn, side))).map(
                |(turn, side)| {
                    Probe::new(&space, codec, (spec, &pattern), symmetries.get(turn), side)
                },
            );
            Ok::<Vec<Probe>, TableError>(probes.collect())
        };
        let turns = self.turns(&tier.spec, MOST_TURNS, &mut known);
        let mut list = build(&tier.spec, &turns, inverter)?;
        if inverter.is_some() && list[0].idle != 0 {
            // One move earlier no bound prunes, but many children inherit theirs.
            list.iter_mut().for_each(|probe| probe.most_left += 1);
        }
        // Then more patterns matter only for the few positions that are near its goal.
        let is_all_seen = known.has_seen_every_part() && self.sees_most_moves(&tier.spec, &turns);

        // The greatest bound that the first pattern has forgotten, and the greatest that one behind it tells.
        let forgotten = list[0].known().start().saturating_sub(1);
        let (mut told, mut behind) = (0, Vec::new());
        for (cheapness, is_exact) in [(BEHIND_CHEAPNESS, true), (BETWEEN_CHEAPNESS, false)] {
            let bits = tier.choice.bits;
            let is_wanted = if is_exact { bits <= 2 } else { bits == 1 && told < forgotten };
            let best = || self.0.best(tier.cost / cheapness, Room::of(room), is_exact);
            let Some(choice) = is_wanted.then(best).flatten() else { continue };
            let spec = self.0.spec(&choice);
            let mut probes = build(&spec, &self.turns(&spec, MOST_TURNS, &mut known), inverter)?;
            if *probes[0].known().end() > told {
                told = *probes[0].known().end();
                probes.iter_mut().for_each(|own| own.most_left = own.most_left.min(forgotten));
                // Few nodes get past the one between, so one side of the last is enough.
                behind.truncate(MOST_TURNS);
                behind.extend(probes);
                room -= choice.bytes();
            }
        }
        list.extend(behind);
        let (cheapness, others) =
            if is_all_seen { (MINOR_CHEAPNESS, 1) } else { (LATER_CHEAPNESS, MOST_OTHERS) };
        for _ in 0..others.min(MOST_PROBES - list.len()) {
            let Some(choice) = self.0.most_telling(tier.cost / cheapness, Room::of(room), &known)
            else {
                break;
            };
            let spec = self.0.spec(&choice);
            list.extend(build(&spec, &self.turns(&spec, 1, &mut known), None)?);
            room -= choice.bytes();
        }
        let paired = if inverter.is_some() { turns.len() } else { 0 };
        // Those that few nodes need come last, where their keys are seldom worked out.
        list[paired + turns.len()..].sort_by_key(|probe| Reverse(probe.most_left));
        let sums = |few: &[Probe]| {
            KeySums::new(
                codec,
                &space.effects(),
                &Vec::from_iter(few.iter().map(|probe| &probe.terms)),
            )
        };
        let keys = list.chunks(KEY_LANES).map(sums).collect();
        Ok(Probes { list, paired, keys, bytes: (memory - room) as u64 })
    }

    /// Whether most moves show in some look-up. Among the others, a search wanders with no bound.
    fn sees_most_moves(&self, spec: &PatternSpec, turns: &[usize]) -> bool {
        let is_seen = |&index: &usize| {
            let mut images = turns
                .iter()
                .map(|&turn| self.0.symmetries.get(turn).map_or(index, |own| own.moves()[index]));
            images.any(|image| !spec.views.iter().all(|view| view.is_idle(image)))
        };
        2 * (0..self.0.space.moves().len()).filter(is_seen).count() > self.0.space.moves().len()
    }

    /// Up to `most` symmetries under which a pattern shows different things, the identity first.
    fn turns(&self, spec: &PatternSpec, most: usize, known: &mut Coverage<'_>) -> Vec<usize> {
        let views = spec.views.each_ref().map(|view| &**view);
        let count = if most > 1 { self.0.symmetries.len().max(1) } else { 1 };
        let mut left: Vec<(usize, Mask)> = (0..count)
            .map(|index| (index, known.sight(&views, self.0.symmetries.get(index))))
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
}
