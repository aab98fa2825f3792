//! Sequences of moves, with what they do.

use cubarium_state::Transformation;
use hashbrown::HashMap;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

/// Moves, each of which has its inverse among them.
#[derive(Debug)]
pub(crate) struct Alphabet {
    pub(crate) effects: Vec<Transformation>,
    pub(crate) inverses: Vec<usize>,
}

/// Letters of an alphabet, and their product.
#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub(crate) letters: Vec<usize>,
    pub(crate) effect: Transformation,
}

impl Alphabet {
    /// The moves, and after them the inverses that they lack. There is at least one move.
    pub(crate) fn new(mut effects: Vec<Transformation>) -> Self {
        let mut known: HashMap<Transformation, usize> = effects.iter().cloned().zip(0..).collect();
        let mut inverses = Vec::new();
        while let Some(inverse) = effects.get(inverses.len()).map(Transformation::inverse) {
            inverses.push(*known.entry(inverse).or_insert_with_key(|inverse| {
                effects.push(inverse.clone());
                effects.len() - 1
            }));
        }
        Self { effects, inverses }
    }

    /// The same letters, with other effects.
    pub(crate) fn map(&self, change: impl FnMut(&Transformation) -> Transformation) -> Self {
        Self { effects: self.effects.iter().map(change).collect(), inverses: self.inverses.clone() }
    }

    /// The same letters on some sorted slots, which are whole orbits.
    pub(crate) fn within(&self, slots: &[usize]) -> Self {
        self.map(|effect| effect.within(slots).expect("the slots are whole orbits"))
    }

    /// The letters that do something.
    pub(crate) fn active(&self) -> Vec<usize> {
        (0..self.effects.len()).filter(|&letter| !self.effects[letter].is_identity()).collect()
    }

    pub(crate) fn word(&self, letters: Vec<usize>) -> Word {
        let step = |so_far: Transformation, &letter: &usize| so_far.then(&self.effects[letter]);
        Word { effect: letters.iter().fold(self.effects[0].identity(), step), letters }
    }

    /// A word of so many of `letters`, of which some may cancel.
    pub(crate) fn random(&self, letters: &[usize], length: usize, rng: &mut ChaCha8Rng) -> Word {
        let drawn =
            (0..length).map(|_| letters[rng.random_range(0..letters.len() as u32) as usize]);
        self.word(self.joined(&[], drawn))
    }

    /// The letters that undo some.
    pub(crate) fn undoing<'a>(&'a self, letters: &'a [usize]) -> impl Iterator<Item = usize> {
        letters.iter().rev().map(|&letter| self.inverses[letter])
    }

    /// Some letters and then others, without those that undo each other.
    pub(crate) fn joined(&self, first: &[usize], next: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut letters = first.to_vec();
        for letter in next {
            if letters.pop_if(|last| self.inverses[*last] == letter).is_none() {
                letters.push(letter);
            }
        }
        letters
    }

    pub(crate) fn product(&self, first: &Word, next: &Word) -> Word {
        let letters = self.joined(&first.letters, next.letters.iter().copied());
        Word { letters, effect: first.effect.then(&next.effect) }
    }

    pub(crate) fn inverse(&self, word: &Word) -> Word {
        Word { letters: self.undoing(&word.letters).collect(), effect: word.effect.inverse() }
    }

    /// `[setup: word]`, as cubers write it.
    pub(crate) fn conjugate(&self, setup: &Word, word: &Word) -> Word {
        self.product(&self.product(setup, word), &self.inverse(setup))
    }

    /// `[first, second]`, as cubers write it.
    pub(crate) fn commutator(&self, first: &Word, second: &Word) -> Word {
        self.product(&self.conjugate(first, second), &self.inverse(second))
    }
}

/// The slots whose pieces an effect moves or twists.
pub(crate) fn support(effect: &Transformation) -> impl Iterator<Item = usize> {
    let all = effect.arrivals().iter().enumerate();
    all.filter(|(slot, own)| usize::from(own.from) != *slot || own.twist != 0).map(|(slot, _)| slot)
}

/// One of some items, the first ones most often. There is at least one.
pub(crate) fn favouring_first<'a, T>(items: &'a [T], rng: &mut ChaCha8Rng) -> &'a T {
    let draw: f64 = rng.random();
    &items[(draw * draw * items.len() as f64) as usize]
}

pub(crate) fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
