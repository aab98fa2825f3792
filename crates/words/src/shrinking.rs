//! 3-cycles where no short commutator is one, as on a puzzle that is cut through its middle.
//!
//! A pool keeps the words that change fewest pieces. Their commutators change only about three times the
//! pieces that they share, and a power of any word leaves its shorter cycles still.

use cubarium_job::{Cancelled, Job};
use cubarium_state::Transformation;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::cycles::cycle_of;
use crate::word::{Alphabet, Word, favouring_first, gcd, support};

const POOL: usize = 48;
/// The pool's words that may change equally many pieces.
const MOST_ALIKE: usize = 4;
const LONGEST: usize = 2000;
const LONGEST_DRAWN: u32 = 12;
const HIGHEST_POWER: usize = 60;

/// Words that are a 3-cycle on the slots that `is_own` picks, and change nothing else.
pub(crate) fn three_cycles(
    alphabet: &Alphabet,
    is_own: &[bool],
    tries: usize,
    job: &Job,
) -> Result<Vec<Vec<usize>>, Cancelled> {
    let rng = &mut ChaCha8Rng::seed_from_u64(tries as u64);
    let letters = alphabet.active();
    let mut pool: Vec<(usize, Word)> = Vec::new();
    let mut found = Vec::new();
    for turn in 0..tries {
        job.check()?;
        let drawn = |rng: &mut ChaCha8Rng| {
            let most = rng.random_range(1..=LONGEST_DRAWN);
            alphabet.random(&letters, rng.random_range(1..=most) as usize, rng)
        };
        let known = |rng: &mut ChaCha8Rng| match pool.is_empty() || rng.random_bool(0.25) {
            true => drawn(rng),
            false => favouring_first(&pool, rng).1.clone(),
        };
        let [first, second] = [known(rng), known(rng)];
        let second = alphabet.conjugate(&drawn(rng), &second);
        let word = match turn % 3 {
            0 => alphabet.product(&first, &second),
            _ => alphabet.commutator(&first, &second),
        };
        let power = best_power(&word, is_own).map(|power| Word {
            letters: alphabet.joined(&[], word.letters.repeat(power).into_iter()),
            effect: word.effect.power(power as i64),
        });
        for word in power.into_iter().chain([word]).filter(|word| word.letters.len() <= LONGEST) {
            let mut own =
                word.effect.arrivals().iter().enumerate().filter(|(slot, _)| is_own[*slot]);
            if own.any(|(slot, arrival)| usize::from(arrival.from) != slot) {
                found.extend(cycle_of(&word.effect).map(|_| word.letters.clone()));
                keep(&mut pool, word);
            }
        }
    }
    found.sort_by_key(Vec::len);
    found.truncate(POOL);
    Ok(found)
}

/// Adds a word to the pool, unless it changes more pieces than the others, or as many in more moves.
/// A longer word counts for as much as one that changes some more, so the pool keeps both kinds.
fn keep(pool: &mut Vec<(usize, Word)>, word: Word) {
    let size = support(&word.effect).count();
    let length = word.letters.len();
    let better = pool.iter().filter(|(own, other)| *own <= size && other.letters.len() <= length);
    if better.count() >= MOST_ALIKE || pool.iter().any(|(_, other)| other.effect == word.effect) {
        return;
    }
    let at = pool.partition_point(|(own, other)| (*own, other.letters.len()) <= (size, length));
    pool.insert(at, (size, word));
    let mut lengths: Vec<usize> = Vec::new();
    pool.retain(|(_, own)| {
        let is_kept =
            lengths.iter().filter(|&&other| other <= own.letters.len()).count() < MOST_ALIKE;
        lengths.extend(is_kept.then_some(own.letters.len()));
        is_kept
    });
    pool.truncate(POOL);
}

/// The power that changes fewest pieces and still some of its own, if that is fewer than the word does.
fn best_power(word: &Word, is_own: &[bool]) -> Option<usize> {
    let cycles = cycles(&word.effect);
    let changed = |power: usize| {
        let left = cycles.iter().filter(move |cycle| !power.is_multiple_of(cycle.period));
        let has_own = left.clone().any(|own| is_own[own.slot] && !power.is_multiple_of(own.length));
        if has_own { left.map(|cycle| cycle.length).sum() } else { usize::MAX }
    };
    let powers = 1..=HIGHEST_POWER.min(LONGEST / word.letters.len().max(1));
    powers.min_by_key(|&power| changed(power)).filter(|&power| power > 1)
}

/// A cycle of slots, and the repeats after which its pieces are back untwisted.
struct Loop {
    slot: usize,
    length: usize,
    period: usize,
}

fn cycles(effect: &Transformation) -> Vec<Loop> {
    let arrivals = effect.arrivals();
    let mut is_seen = vec![false; arrivals.len()];
    let mut cycles = Vec::new();
    for mut slot in support(effect) {
        let (mut length, mut twist) = (0, 0);
        while !std::mem::replace(&mut is_seen[slot], true) {
            (length, twist) = (length + 1, twist + usize::from(arrivals[slot].twist));
            slot = arrivals[slot].from.into();
        }
        let twists = usize::from(arrivals[slot].twists);
        let period = length * twists / gcd(twists, twist);
        cycles.extend((length > 0).then_some(Loop { slot, length, period }));
    }
    cycles
}
