//! A feature's possible answers within a group, and the subgroup that keeps the goal's.
//!
//! The answers are the goal's orbit, kept as a Schreier tree: each remembers only the answer and the
//! generator that first led to it. So a million of them take a few words each, however large the puzzle.

use std::collections::VecDeque;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::feature::Feature;
use crate::{Group, Piece, Position, Transformation};

/// The most answers of a feature.
pub(super) const MOST_ANSWERS: usize = 1 << 20;
/// Where there may be more answers than this, a few random elements are tried before the group's
/// many generators. They usually reach every answer that there could be, which settles it.
const MANY_ANSWERS: usize = 10_000;
const RANDOM_GENERATORS: usize = 4;

/// The answers that some generators reach from the goal's.
#[derive(Clone, Debug)]
pub(super) struct Answers {
    generators: Vec<Transformation>,
    identity: Transformation,
    numbers: HashMap<u128, u32>,
    /// By number, but for the goal's: the answer and the generator that lead to it.
    parents: Vec<(u32, u32)>,
}

/// What a feature does to a group.
pub(super) struct Split {
    pub(super) answers: Answers,
    /// The subgroup that keeps the goal's answer.
    pub(super) subgroup: Group,
}

/// A feature has at least this many answers, which is too many to list.
pub(super) struct TooMany(pub(super) usize);

impl Split {
    /// The split into at most `most` answers, or `None` if the group never changes the answer.
    pub(super) fn of(
        goal: &Position,
        group: &Group,
        feature: &Feature,
        most: usize,
    ) -> Result<Option<Self>, TooMany> {
        if !feature.is_readable() {
            return Err(TooMany(1));
        }
        let search =
            |generators| Answers::search(goal, group.identity(), generators, feature, most);
        let possible = feature.conceivable_answers();
        let rng = &mut ChaCha8Rng::seed_from_u64(0);
        let random =
            (0..RANDOM_GENERATORS).map(|_| group.random(|bound| rng.random_range(0..bound)));
        let quick = (possible > MANY_ANSWERS).then(|| search(random.collect())).transpose()?;
        let answers = match quick {
            Some(answers) if answers.len() == possible => answers,
            _ => search(group.generators().cloned().collect())?,
        };
        let undone = |element: &Transformation| {
            let way = answers.way_to(feature.answer(|slot| goal.through(element.0[slot])));
            element.then(&way.expect("the answers are closed under the group").inverse())
        };
        let subgroup = (answers.len() > 1).then(|| group.subgroup(answers.len(), undone));
        Ok(subgroup.map(|subgroup| Self { answers, subgroup }))
    }
}

impl Answers {
    fn search(
        goal: &Position,
        identity: &Transformation,
        generators: Vec<Transformation>,
        feature: &Feature,
        most: usize,
    ) -> Result<Self, TooMany> {
        // Only the pieces in the feature's orbit are followed.
        let mut index = vec![0; goal.0.len()];
        feature.slots.iter().enumerate().for_each(|(at, &slot)| index[slot] = at);
        let start: Box<[Piece]> = feature.slots.iter().map(|&slot| goal.0[slot]).collect();
        let mut numbers = HashMap::from([(feature.answer(|slot| goal.0[slot]), 0)]);
        let mut parents = Vec::new();
        let mut queue = VecDeque::from([(0, start)]);
        while let Some((parent, pieces)) = queue.pop_front() {
            for (generator, number) in generators.iter().zip(0..) {
                let after = |slot: usize| {
                    let arrival = generator.0[slot];
                    pieces[index[usize::from(arrival.from)]].twisted(arrival.twist)
                };
                if let Entry::Vacant(entry) = numbers.entry(feature.answer(after)) {
                    parents.push((parent, number));
                    let child = *entry.insert(parents.len() as u32);
                    queue.push_back((
                        child,
                        feature.slots.iter().map(|&slot| after(slot)).collect(),
                    ));
                }
            }
            if numbers.len() > most {
                return Err(TooMany(numbers.len()));
            }
        }
        Ok(Self { generators, identity: identity.clone(), numbers, parents })
    }

    pub(super) fn len(&self) -> usize {
        self.numbers.len()
    }

    /// A transformation that gives the goal this answer, if one does.
    pub(super) fn way_to(&self, answer: u128) -> Option<Transformation> {
        let mut number = *self.numbers.get(&answer)? as usize;
        let mut way = self.identity.clone();
        while let Some(below) = number.checked_sub(1) {
            let (parent, generator) = self.parents[below];
            way = self.generators[generator as usize].then(&way);
            number = parent as usize;
        }
        Some(way)
    }

    /// For each answer, a transformation that gives it to the goal.
    pub(super) fn ways(&self) -> Vec<Transformation> {
        let mut ways = vec![self.identity.clone()];
        for &(parent, generator) in &self.parents {
            ways.push(ways[parent as usize].then(&self.generators[generator as usize]));
        }
        ways
    }
}
