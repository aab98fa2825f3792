//! Short sequences that move few pieces.
//!
//! A small puzzle is searched whole, which gives the shortest sequence for every kind of effect. On a
//! large one we try what cubers try: repeats and commutators of short sequences, and then the best of
//! those combined with each other.

use std::ops::ControlFlow;

use cubarium_job::Progress;
use cubarium_state::{MoveAutomaton, Reach, Rules, Space, simplified};
use cubarium_twist::{Job, Position, Rotation, Solution, Study, Transformation};
use hashbrown::HashMap;

use crate::cases::changed;
use crate::{Algorithm, Costs, MethodError};

/// A puzzle of up to this many positions is searched whole.
const SMALL: u32 = 5_000_000;
/// The slots that are worked through for each way of making sequences.
const BUDGET: usize = 40_000_000;
/// So many pieces are few on any puzzle, and a quarter of them on a larger one.
const FEW_PIECES: usize = 6;
const LONGEST: usize = 30;
const MOST_REPEATS: usize = 12;
/// The best effects so far, which are combined.
const COMBINED: usize = 12;
/// The share of the progress that goes to the words, before the best are combined.
const FIRST_PASS_SHARE: f64 = 0.8;
/// The first word gets a partner for each so many tries, which leaves tries for the later words.
const TRIES_PER_PARTNER: usize = 8;
/// In choosing what to combine, to move one piece fewer is worth this many moves.
const MOVES_PER_PIECE: usize = 3;

/// The cycles of an effect: each one's set, its length, and whether it twists. They are sorted.
type CycleType = Vec<(usize, usize, bool)>;

/// Up to `limit` sequences, each the shortest found for its kind of effect, those that move the fewest
/// pieces first. On a bandaged puzzle they keep the shape. Pieces that the goal ignores don't count.
pub fn discover(
    study: &Study,
    costs: &Costs,
    limit: usize,
    job: &Job,
) -> Result<Vec<Algorithm>, MethodError> {
    costs.check(study.steps())?;
    let puzzle = study.puzzle();
    let set_of = puzzle
        .sets
        .iter()
        .enumerate()
        .flat_map(|(index, set)| set.places.iter().map(move |_| index));
    let mut search = Search {
        study,
        costs,
        goal: study.solved().clone(),
        effects: study.effects(),
        set_of: set_of.collect(),
        best: HashMap::new(),
    };
    let is_small = Reach::new(&search.goal, &search.effects)?
        .is_some_and(|reach| reach.count() <= SMALL.into());
    let mut found = if is_small || !puzzle.rules.is_empty() {
        search.list_all(job)?
    } else {
        search.construct(job)?
    };
    found.sort_by_key(|(kind, algorithm)| (moved(kind), algorithm.moves.len(), kind.clone()));
    Ok(found.into_iter().take(limit).map(|(_, algorithm)| algorithm).collect())
}

fn moved(kind: &CycleType) -> usize {
    kind.iter().map(|&(_, length, _)| length).sum()
}

struct Search<'a> {
    study: &'a Study,
    costs: &'a Costs,
    goal: Position,
    effects: Vec<Transformation>,
    set_of: Vec<usize>,
    best: HashMap<CycleType, Vec<usize>>,
}

impl Search<'_> {
    /// The most pieces that a useful effect changes.
    fn few(&self) -> usize {
        FEW_PIECES.max(self.set_of.len() / 4)
    }

    fn moves_few(&self, position: &Position) -> bool {
        position.pieces().iter().zip(self.goal.pieces()).filter(|(a, b)| a != b).count()
            <= self.few()
    }

    fn kind(&self, position: &Position) -> Option<CycleType> {
        let change = self.goal.change_to(position, self.study.puzzle().identity())?;
        let mut kind = Vec::new();
        let mut seen = vec![false; self.set_of.len()];
        for first in 0..seen.len() {
            let mut slot = first;
            let mut length = 0;
            let mut twist = 0;
            while !std::mem::replace(&mut seen[slot], true) {
                let arrival = change.arrivals()[slot];
                slot = arrival.from.into();
                length += 1;
                twist += usize::from(arrival.twist);
            }
            let is_twisted = !twist.is_multiple_of(self.goal.pieces()[first].twists.into());
            kind.extend((length > 1 || is_twisted).then_some((
                self.set_of[first],
                length,
                is_twisted,
            )));
        }
        kind.sort_unstable();
        Some(kind).filter(|kind| !kind.is_empty())
    }

    fn list_all(&self, job: &Job) -> Result<Vec<(CycleType, Algorithm)>, MethodError> {
        let study = self.study;
        let shapes = study.puzzle().shapes().map(|shapes| (shapes.of(&self.goal), shapes));
        let mut firsts: HashMap<CycleType, Algorithm> = HashMap::new();
        study.for_each_position(None, job, |listed| {
            // An effect is what is left in the way up that changes the fewest pieces.
            let ways_up = study
                .free_rotations()
                .iter()
                .filter(|way| study.is_upright(listed.position(), way));
            let is_home = |way: &&Rotation| {
                shapes.as_ref().is_none_or(|(home, shapes)| {
                    shapes.of(&listed.position().after(way.effect())) == *home
                })
            };
            let nearest =
                ways_up.filter(is_home).map(|way| (changed(study, listed.position(), way), way));
            let nearest = nearest.min_by_key(|&(changed, _)| changed);
            let wanted = nearest.filter(|&(changed, _)| shapes.is_some() || changed <= self.few());
            if let Some(case) = wanted.and_then(|(_, way)| listed.turned(way))
                && let Some(kind) = self.kind(case.position())
            {
                let algorithm =
                    || Algorithm::solving(study, case.position(), case.solution(), self.costs);
                firsts.entry(kind).or_insert_with(algorithm);
            }
            ControlFlow::Continue(())
        })?;
        Ok(firsts.into_iter().filter(|(_, algorithm)| !algorithm.moves.is_empty()).collect())
    }

    fn construct(&mut self, job: &Job) -> Result<Vec<(CycleType, Algorithm)>, MethodError> {
        let moves = self.study.steps().iter().map(|step| step.action().clone()).collect();
        let automaton =
            MoveAutomaton::new(&Space::new(vec![self.goal.clone()], moves, Rules::default())?);
        let tries = BUDGET / self.set_of.len() / 8;
        let mut words: Vec<Word> = Vec::new();
        for level in automaton.levels().skip(1) {
            let is_last = words.len() + level.len() * self.effects.len() > tries;
            words.extend(level.into_iter().map(|moves| self.word(moves)));
            if is_last {
                break;
            }
        }
        for (at, word) in words.iter().enumerate() {
            job.report(Progress::new(
                "trying sequences",
                Some(FIRST_PASS_SHARE * at as f64 / words.len() as f64),
                0,
            ))?;
            let mut repeated = word.clone();
            for _ in 0..MOST_REPEATS.min(2 * tries / (at + 1)) {
                self.offer(&repeated);
                repeated = repeated.then(word);
            }
            // The shorter a word is, the more partners it gets.
            for other in &words[..(tries / TRIES_PER_PARTNER / (at + 1))
                .max(self.effects.len().min(tries / (at + 1)))
                .min(at)]
            {
                self.offer_commutator(word, other);
            }
        }
        let mut best: Vec<(&CycleType, &Vec<usize>)> = self.best.iter().collect();
        best.sort_by_key(|&(kind, moves)| (MOVES_PER_PIECE * moved(kind) + moves.len(), kind));
        let best: Vec<Word> =
            best.into_iter().take(COMBINED).map(|(_, moves)| self.word(moves.clone())).collect();
        let inverses: Vec<Word> = best.iter().filter_map(|word| self.inverse(word)).collect();
        let near = tries / 2 / COMBINED / COMBINED;
        for first in &best {
            words.iter().take(near).for_each(|setup| self.offer_commutator(first, setup));
            let inside: Vec<bool> = first.changed().collect();
            for second in best.iter().chain(&inverses) {
                job.check()?;
                // A long set-up is worth trying only if it brings the second to the first's own pieces.
                let slots: Vec<usize> = second
                    .changed()
                    .zip(0..)
                    .filter_map(|(changes, slot)| changes.then_some(slot))
                    .collect();
                let fits = |setup: &&Word| {
                    slots
                        .iter()
                        .all(|&slot| inside[usize::from(setup.effect.arrivals()[slot].from)])
                };
                for setup in
                    words.iter().take(near).chain(words.iter().skip(near).filter(fits).take(near))
                {
                    self.inverse(setup)
                        .into_iter()
                        .for_each(|back| self.offer(&first.then(setup).then(second).then(&back)));
                }
            }
        }
        let algorithm = |(kind, moves): (&CycleType, &Vec<usize>)| {
            let steps: Solution =
                moves.iter().map(|&index| self.study.steps()[index].clone()).collect();
            let steps = self.study.obeying_bans(steps)?;
            Some((kind.clone(), Algorithm::new(self.study, steps, None, self.costs)))
        };
        Ok(self.best.iter().filter_map(algorithm).collect())
    }

    fn word(&self, moves: Vec<usize>) -> Word {
        let effect = moves.iter().fold(self.study.puzzle().identity().clone(), |all, &index| {
            all.then(&self.effects[index])
        });
        Word { moves, effect }
    }

    /// The word that undoes one, if each of its moves can be undone by a move.
    fn inverse(&self, word: &Word) -> Option<Word> {
        let steps = self.study.steps();
        let undoing = |&index: &usize| {
            steps.iter().position(|step| step.name() == steps[index].inverse_name())
        };
        Some(Word {
            moves: word.moves.iter().rev().map(undoing).collect::<Option<_>>()?,
            effect: word.effect.inverse(),
        })
    }

    fn offer_commutator(&mut self, a: &Word, b: &Word) {
        if let Some(back) = self.inverse(&b.then(a)) {
            self.offer(&a.then(b).then(&back));
        }
    }

    fn offer(&mut self, word: &Word) {
        // Moves seldom cancel by more than this, and finding out is slow.
        const CANCELLED: usize = 3;
        let position = self.goal.after(&word.effect);
        let Some(kind) = self.moves_few(&position).then(|| self.kind(&position)).flatten() else {
            return;
        };
        let known = self.best.get(&kind).map_or(LONGEST + 1, Vec::len);
        if word.moves.len().saturating_sub(CANCELLED) < known {
            let moves = simplified(word.moves.iter().copied(), &self.effects);
            self.best.extend((moves.len() < known).then_some((kind, moves)));
        }
    }
}

#[derive(Clone)]
struct Word {
    moves: Vec<usize>,
    effect: Transformation,
}

impl Word {
    /// By slot: whether it changes.
    fn changed(&self) -> impl Iterator<Item = bool> {
        self.effect
            .arrivals()
            .iter()
            .zip(0..)
            .map(|(arrival, slot)| arrival.from != slot || arrival.twist != 0)
    }

    fn then(&self, next: &Self) -> Self {
        Self {
            moves: [&self.moves[..], &next.moves].concat(),
            effect: self.effect.then(&next.effect),
        }
    }
}
