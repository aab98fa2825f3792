//! A stabiliser chain with a short word for every entry (Minkwitz's method).
//!
//! Words are sifted through it, and each takes the place of any longer one that it meets. A limit on their
//! length rises only while entries are missing. Products of entries then find shorter ones deeper down.

use cubarium_job::{Cancelled, Job, Progress};
use cubarium_state::{Arrival, BigUint, Group};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::limits;
use crate::word::{Alphabet, Word};

/// The words that are sifted in a round for each slot, and the rounds after the table is full.
const WORDS_PER_SLOT: usize = 400;
const LAST_ROUNDS: usize = 6;
const FIRST_LIMIT: usize = 12;
const LONGEST_DRAWN: u32 = 10;

/// The words that leave some earlier slots still, and not `slot`.
#[derive(Debug)]
pub(crate) struct Level {
    pub(crate) slot: usize,
    /// By what it brings to the slot: where a word is among `words`.
    places: Vec<Option<u32>>,
    pub(crate) words: Vec<Word>,
}

struct Filling<'a> {
    alphabet: &'a Alphabet,
    levels: Vec<Level>,
    limit: usize,
}

/// The levels of the slots in this order, without the empty ones, unless their words would be too long.
pub(crate) fn levels(
    alphabet: &Alphabet,
    base: &[usize],
    job: &Job,
) -> Result<Option<Vec<Level>>, Cancelled> {
    let Ok(order) = Group::new(&alphabet.effects).map(|group| group.order()) else {
        return Ok(None);
    };
    let level = |&slot: &usize| Level { slot, places: Vec::new(), words: Vec::new() };
    let levels = base.iter().map(level).collect();
    let mut table = Filling { alphabet, levels, limit: FIRST_LIMIT };
    let (letters, rng) = (alphabet.active(), &mut ChaCha8Rng::seed_from_u64(0));
    let mut last_rounds = if letters.is_empty() { 0 } else { LAST_ROUNDS };
    letters.iter().for_each(|&letter| table.sift(alphabet.word(vec![letter]), 0));
    while last_rounds > 0 {
        let known: BigUint = table.levels.iter().map(|level| level.words.len() + 1).product();
        let fraction = known.bits() as f64 / order.bits() as f64;
        job.report(Progress::new("short sequences for every piece", Some(fraction), 0))?;
        let full = Vec::from_iter((0..base.len()).filter(|&at| !table.levels[at].words.is_empty()));
        for turn in 0..WORDS_PER_SLOT * full.len() {
            job.check()?;
            let [upper, lower] =
                [0; 2].map(|_| full[rng.random_range(0..full.len() as u32) as usize]);
            let mut entry = |at: usize| {
                let words = &table.levels[at].words;
                &words[rng.random_range(0..words.len() as u32) as usize]
            };
            let (word, from) = match turn % 4 {
                0 => (
                    alphabet.random(&letters, rng.random_range(1..=LONGEST_DRAWN) as usize, rng),
                    0,
                ),
                1 => (alphabet.product(entry(upper), entry(upper)), upper),
                2 => (
                    alphabet.product(entry(upper.max(lower)), entry(upper.min(lower))),
                    upper.min(lower),
                ),
                _ => {
                    let word = entry(upper).clone();
                    (alphabet.conjugate(&alphabet.random(&letters, 1, rng), &word), 0)
                }
            };
            table.sift(word, from);
        }
        if known == order {
            last_rounds -= 1;
        } else if table.limit >= limits::WORD_MOVES {
            return Ok(None);
        } else {
            table.limit = (table.limit * 5 / 4).min(limits::WORD_MOVES);
        }
    }
    table.levels.retain(|level| !level.words.is_empty());
    Ok(Some(table.levels))
}

impl Filling<'_> {
    /// Sifts a word that leaves the slots of the levels before `first` still.
    fn sift(&mut self, mut word: Word, first: usize) {
        for level in &mut self.levels[first..] {
            let arrival = word.effect.arrivals()[level.slot];
            if word.letters.len() > self.limit || word.letters.is_empty() {
                return;
            } else if usize::from(arrival.from) == level.slot && arrival.twist == 0 {
                continue;
            }
            let known = level.place(arrival).map(|at| &level.words[at as usize]);
            let rest =
                known.map(|known| self.alphabet.product(&self.alphabet.inverse(known), &word));
            if known.is_none_or(|known| word.letters.len() < known.letters.len()) {
                level.offer(self.alphabet.inverse(&word));
                level.offer(word);
            }
            let Some(rest) = rest else { return };
            word = rest;
        }
    }
}

impl Level {
    fn key(arrival: Arrival) -> usize {
        usize::from(arrival.from) * usize::from(arrival.twists) + usize::from(arrival.twist)
    }

    fn place(&self, arrival: Arrival) -> Option<u32> {
        self.places.get(Self::key(arrival)).copied().flatten()
    }

    fn offer(&mut self, word: Word) {
        let arrival = word.effect.arrivals()[self.slot];
        match self.place(arrival).map(|at| &mut self.words[at as usize]) {
            Some(known) if known.letters.len() <= word.letters.len() => {}
            Some(known) => *known = word,
            None => {
                self.places.resize(self.places.len().max(Self::key(arrival) + 1), None);
                self.places[Self::key(arrival)] = Some(self.words.len() as u32);
                self.words.push(word);
            }
        }
    }
}
