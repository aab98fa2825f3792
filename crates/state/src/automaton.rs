//! The sequences of moves that are not trivial variants of others.
//!
//! `R R` is `R2`, and `D U` is `U D`. In general, of the runs of moves that all commute and have one
//! effect, only the shortest is wanted, and of those the first in the order of the moves. A sequence
//! is *plain* if all its runs are such. The first shortest solution of any position is plain.
//! These are often called canonical sequences.

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use crate::{Space, Transformation};

/// The runs that are told apart, and the most slots in all their effects. Of a longer run only the
/// end is remembered, which lets a few variants through.
const MOST_RUNS: usize = 4096;
const MOST_SLOTS: usize = 1 << 22;
/// The most states of an automaton that is reversed, and of the result.
const MOST_REVERSED: usize = 512;

/// What matters of the moves so far, to tell which may follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AutomatonState(u32);

/// The plain sequences of a space, as an automaton. [`AutomatonState::default`] is that of no moves.
#[derive(Clone, Debug)]
pub struct MoveAutomaton {
    /// By ending: the moves that may follow, in order, each with the next ending.
    next: Vec<Vec<(usize, AutomatonState)>>,
}

impl MoveAutomaton {
    /// Finds which moves of a space commute, and which of their runs are plain.
    pub fn new(space: &Space) -> Self {
        let moves = space.moves();
        let most = MOST_RUNS.min(MOST_SLOTS / (space.goals()[0].pieces().len() * moves.len() + 1));
        if most <= moves.len() {
            return Self {
                next: vec![(0..moves.len()).map(|index| (index, AutomatonState(0))).collect()],
            };
        }
        let partners = |a: usize| (0..moves.len()).map(|b| space.commute(a, b)).collect();
        let commutes: Vec<Vec<bool>> = (0..moves.len()).map(partners).collect();
        let mut runs: Vec<Vec<usize>> = vec![Vec::new()];
        runs.extend((0..moves.len()).map(|index| vec![index]));
        let mut effects: HashMap<Effect, usize> = HashMap::new();
        for (number, run) in runs.iter().enumerate() {
            effects.entry(effect(space, run)).or_insert(number);
        }
        let mut endings: HashMap<Vec<usize>, Option<AutomatonState>> = HashMap::new();
        for (number, run) in runs.iter().enumerate() {
            let is_first = effects[&effect(space, run)] == number;
            endings.insert(run.clone(), is_first.then_some(AutomatonState(number as u32)));
        }

        // Runs are met in order, so every shorter one is judged before it is asked about.
        let mut next = Vec::new();
        while let Some(run) = runs.get(next.len()).cloned() {
            let mut follow = |index: usize| {
                let start = run.iter().rposition(|&other| !commutes[other][index]);
                let longer = [&run[start.map_or(0, |at| at + 1)..], &[index]].concat();
                if !endings.contains_key(&longer) {
                    match effects.entry(effect(space, &longer)) {
                        Entry::Occupied(_) => drop(endings.insert(longer.clone(), None)),
                        Entry::Vacant(_) if runs.len() >= most => {}
                        Entry::Vacant(entry) => {
                            entry.insert(runs.len());
                            endings.insert(longer.clone(), Some(AutomatonState(runs.len() as u32)));
                            runs.push(longer.clone());
                        }
                    }
                }
                let known = (0..longer.len()).find_map(|start| endings.get(&longer[start..]));
                Some((index, (*known?)?))
            };
            next.push((0..moves.len()).filter_map(&mut follow).collect());
        }
        Self { next }
    }

    /// The moves that may follow, in order, each with the ending that it makes.
    ///
    /// # Panics
    /// If the state is of another automaton.
    #[inline]
    pub fn after(&self, ending: AutomatonState) -> &[(usize, AutomatonState)] {
        &self.next[ending.0 as usize]
    }

    /// Whether a sequence is plain.
    pub fn accepts(&self, sequence: &[usize]) -> bool {
        let follow = |ending: AutomatonState, index: &usize| {
            self.after(ending).iter().find(|(own, _)| own == index).map(|&(_, next)| next)
        };
        sequence.iter().try_fold(AutomatonState::default(), follow).is_some()
    }

    /// The automaton of the sequences that undo the end of a plain one, unless it is too large.
    /// `inverses` gives for each move one that undoes it.
    pub fn reversed(&self, inverses: &[usize]) -> Option<Self> {
        (self.next.len() <= MOST_REVERSED).then_some(())?;
        // A state is the set of this automaton's states from which the end can be read.
        let mut sets: Vec<FixedBitSet> = vec![(0..self.next.len()).collect()];
        let mut numbers: HashMap<FixedBitSet, u32> = HashMap::from([(sets[0].clone(), 0)]);
        let mut next = Vec::new();
        while let Some(set) = sets.get(next.len()) {
            let mut before = vec![FixedBitSet::with_capacity(self.next.len()); inverses.len()];
            for (state, moves) in self.next.iter().enumerate() {
                for &(index, ending) in moves {
                    before.get_mut(index)?.set(state, set.contains(ending.0 as usize));
                }
            }
            let possible = before.into_iter().zip(inverses).filter(|(set, _)| !set.is_clear());
            let follow = |(set, &inverse): (FixedBitSet, &usize)| {
                let number = numbers.entry(set).or_insert_with_key(|set| {
                    sets.push(set.clone());
                    sets.len() as u32 - 1
                });
                (inverse, AutomatonState(*number))
            };
            next.push(possible.map(follow).collect());
            (sets.len() <= MOST_REVERSED).then_some(())?;
        }
        Some(Self { next })
    }

    /// The plain sequences of each length in turn, from 0.
    pub fn levels(&self) -> impl Iterator<Item = Vec<Vec<usize>>> {
        let mut level: Vec<(Vec<usize>, AutomatonState)> = Vec::new();
        std::iter::from_fn(move || {
            let longer = level.iter().flat_map(|(word, ending)| {
                self.after(*ending)
                    .iter()
                    .map(|&(index, next)| ([&word[..], &[index]].concat(), next))
            });
            level = if level.is_empty() { vec![Default::default()] } else { longer.collect() };
            (!level.is_empty()).then(|| level.iter().map(|(word, _)| word.clone()).collect())
        })
        .fuse()
    }

    /// The factor by which the number of plain sequences grows with each move, in the long run.
    pub fn branching(&self) -> f64 {
        const ROUNDS: i32 = 12;
        let mut counts = vec![1.0; self.next.len()];
        let mut halfway = 1.0;
        for round in 0..2 * ROUNDS {
            halfway = if round == ROUNDS { counts[0] } else { halfway };
            let sum = |next: &Vec<(usize, AutomatonState)>| -> f64 {
                next.iter().map(|(_, ending)| counts[ending.0 as usize]).sum()
            };
            counts = self.next.iter().map(sum).collect();
        }
        (counts[0] / halfway).powf(1.0 / f64::from(ROUNDS)).max(1.0)
    }
}

/// A sequence of indices of `effects`, without the moves that cancel or that make one move together.
///
/// # Panics
/// If an index is past the effects.
pub fn simplified(sequence: impl Iterator<Item = usize>, effects: &[Transformation]) -> Vec<usize> {
    let mut moves: Vec<usize> = Vec::new();
    for index in sequence {
        let new = &effects[index];
        let commutes = |&&other: &&usize| effects[other].then(new) == new.then(&effects[other]);
        let run = moves.len() - moves.iter().rev().take_while(commutes).count();
        let merged = (run..moves.len()).find_map(|at| {
            let both = effects[moves[at]].then(new);
            let single = effects.iter().position(|effect| *effect == both);
            (single.is_some() || both.is_identity()).then_some((at, single))
        });
        match merged {
            Some((at, single)) => drop(moves.splice(at..=at, single)),
            None => moves.push(index),
        }
    }
    moves
}

/// What a run does and, where there are blocks, which layers it turns to do it.
type Effect = Vec<(Vec<bool>, Transformation)>;

fn effect(space: &Space, run: &[usize]) -> Effect {
    let mut parts: Effect = Vec::new();
    for step in run.iter().map(|&index| &space.moves()[index]) {
        let layer = space.layers(step);
        match parts.iter_mut().find(|(known, _)| *known == layer) {
            Some((_, effect)) => *effect = effect.then(step.effect()),
            None => parts.push((layer, step.effect().clone())),
        }
    }
    parts.retain(|(_, effect)| !effect.is_identity());
    parts.sort_unstable();
    parts
}
