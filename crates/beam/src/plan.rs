//! Choosing the features that each table of a stage follows.

use hashbrown::HashMap;

use crate::features::{Feature, Features};
use crate::items::{Item, Items};
use crate::keys::{Labelled, Lexicon, among, digest, key, keys_after};

/// The most keys of one feature: at least the first number, and the second over the number of ties.
const MOST_ALONE: [f64; 2] = [3e6, 6e6];
/// The most keys of a table of several features: at least the first number, at most the second, and between
/// those the third over the number of parts. Larger ones save fewer moves than their cache misses cost.
const MOST_TOGETHER: [f64; 3] = [7e5, 1.9e6, 8e6];
/// The ways in which a larger feature is cut into parts, and the tables that each part is in if it fits.
const CUTS: u64 = 2;
const COVER: usize = 2;
/// A tie is farther from solved than its parts tell, so it counts for more.
const TIE_WEIGHT: f64 = 1.75;

/// The parts of a stage's features, and for each table the indices of some of them.
#[derive(Debug)]
pub(crate) struct Plan {
    pub(crate) parts: Vec<Feature>,
    pub(crate) tables: Vec<Vec<usize>>,
    /// By item: the number of places that it can come to.
    reached: Vec<f64>,
}

impl Plan {
    /// There is none if the features have over `most_parts` parts.
    pub(crate) fn new(items: &Items, features: &Features, most_parts: usize) -> Option<Self> {
        let reached = items.starts.iter().map(|&spot| items.reached(spot) as f64).collect();
        let mut plan = Self { parts: Vec::new(), tables: Vec::new(), reached };
        let most = MOST_ALONE[0].max(MOST_ALONE[1] / features.ties.max(1) as f64);
        let mut firsts = Vec::new();
        for feature in &features.all {
            firsts.push(plan.parts.len());
            plan.parts.extend(plan.cut(items, feature, most));
        }
        (plan.parts.len() <= most_parts).then_some(())?;
        let bound = Vec::from_iter(features.bound.iter().map(|pair| pair.map(|at| firsts[at])));
        let likeness = plan.likeness(items, &bound);
        let parts = plan.parts.len();
        let singles = (1..=COVER).flat_map(|times| (0..parts).map(move |part| (vec![part], times)));
        for (seed, times) in bound.iter().map(|pair| (pair.to_vec(), 1)).chain(singles) {
            if plan.times(&seed) < times {
                let table = plan.grown(items, seed, &likeness);
                plan.tables.extend((!plan.tables.contains(&table)).then_some(table));
            }
        }
        Some(plan)
    }

    /// About how many keys some features have together. It is seldom too few.
    fn keys<'a>(&self, items: &Items, features: impl IntoIterator<Item = &'a Feature>) -> f64 {
        let mut taken: HashMap<(Option<usize>, usize), usize> = HashMap::new();
        let mut keys = 1.0;
        for (number, feature) in features.into_iter().enumerate() {
            let owner = feature.shared.is_none().then_some(number);
            for (at, &(member, label)) in feature.members.iter().enumerate() {
                let pieces = if let Item::Pair(a, b) = items.all[member] {
                    vec![a, b]
                } else {
                    vec![member]
                };
                for piece in pieces {
                    keys *= self.reached[piece];
                    for orbit in items.orbits_of(piece) {
                        let (taken, slots) =
                            (taken.entry((owner, orbit)).or_default(), items.orbits[orbit].len());
                        keys *= slots.saturating_sub(*taken).max(1) as f64 / slots as f64;
                        *taken += 1;
                    }
                }
                keys /=
                    feature.members[..=at].iter().filter(|other| other.1 == label).count() as f64;
            }
        }
        keys
    }

    /// About how many keys a table of these parts has.
    pub(crate) fn size(&self, items: &Items, table: &[usize]) -> f64 {
        self.keys(items, table.iter().map(|&part| &self.parts[part]))
    }

    /// A feature, or if that is too large some that each follow a few of its items.
    fn cut(&self, items: &Items, feature: &Feature, most: f64) -> Vec<Feature> {
        if self.keys(items, [feature]) <= most {
            return vec![feature.clone()];
        }
        let part = |members: Vec<Labelled>| Feature { members, shared: None };
        let mut order = feature.members.clone();
        let fits = |&length: &usize| self.keys(items, [&part(order[..length].to_vec())]) <= most;
        let length = (2..order.len()).take_while(fits).last().unwrap_or(1);
        let mut parts = Vec::new();
        for round in 0..CUTS {
            order.sort_by_key(|member| digest([member.0 as u64, round]));
            let from = |first: usize| {
                part(order.iter().cycle().skip(first).take(length).copied().collect())
            };
            parts.extend((0..order.len()).step_by(length).map(from));
        }
        parts
    }

    /// For each two parts, how much is gained by a table of both: more if the same moves upset them.
    fn likeness(&self, items: &Items, bound: &[[usize; 2]]) -> Vec<Vec<f64>> {
        let (mut lexicon, home) = (Lexicon::default(), items.home());
        let upsets = |part: &Feature| {
            let (terms, mut keys) =
                (lexicon.terms(items, &part.members), vec![0; items.effects.len()]);
            keys_after(among(&terms, &home), &mut keys);
            Vec::from_iter(keys.into_iter().map(|after| after != key(among(&terms, &home))))
        };
        let upsets = Vec::from_iter(self.parts.iter().map(upsets));
        let likeness = |a: usize, b: usize| {
            let count = |least: u8| {
                upsets[a]
                    .iter()
                    .zip(&upsets[b])
                    .filter(|&(&a, &b)| u8::from(a) + u8::from(b) >= least)
                    .count() as f64
            };
            (count(2) + 0.1) / (count(1) + 1.0) + f64::from(bound.contains(&[a.min(b), a.max(b)]))
        };
        (0..upsets.len()).map(|a| (0..upsets.len()).map(|b| likeness(a, b)).collect()).collect()
    }

    /// The number of tables that have all these parts.
    fn times(&self, parts: &[usize]) -> usize {
        self.tables.iter().filter(|table| parts.iter().all(|part| table.contains(part))).count()
    }

    /// Fills a table with the parts that are most like its own, and that fewest tables have with those.
    fn grown(&self, items: &Items, mut table: Vec<usize>, likeness: &[Vec<f64>]) -> Vec<usize> {
        let most =
            (MOST_TOGETHER[2] / self.parts.len() as f64).clamp(MOST_TOGETHER[0], MOST_TOGETHER[1]);
        loop {
            let worth = |part: usize| {
                let each =
                    |&own: &usize| likeness[own][part] / (1 + 3 * self.times(&[own, part])) as f64;
                (table.iter().map(each).sum::<f64>() / (1 + self.times(&[part])) as f64, part)
            };
            let mut ranked = Vec::from_iter(
                (0..self.parts.len()).filter(|part| !table.contains(part)).map(worth),
            );
            ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            let mut larger = ranked.into_iter().map(|(_, part)| [&table[..], &[part]].concat());
            match larger.find(|larger| self.size(items, larger) <= most) {
                Some(larger) => table = larger,
                None => break,
            }
        }
        table.sort_unstable();
        table
    }

    /// What a table counts for. An item that many tables follow must not count for more than others.
    pub(crate) fn weight(&self, items: &Items, table: &[usize]) -> f64 {
        let times = |member: &&Labelled| {
            let has = |&part: &usize| self.parts[part].members.contains(member);
            self.tables.iter().filter(|table| table.iter().any(has)).count()
        };
        let members = Vec::from_iter(table.iter().flat_map(|&part| &self.parts[part].members));
        let has_tie = members.iter().any(|member| matches!(items.all[member.0], Item::Pair(..)));
        let share = members.len() as f64 / members.iter().map(times).sum::<usize>() as f64;
        if has_tie { share * TIE_WEIGHT } else { share }
    }
}
