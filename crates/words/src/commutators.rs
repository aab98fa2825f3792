//! Short 3-cycles, as commutators of a layer with another that a few moves have set up.

use cubarium_job::{Cancelled, Job};
use cubarium_state::Transformation;
use hashbrown::HashSet;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::cycles::cycle_of;
use crate::loose::Loose;
use crate::word::{Alphabet, Word, favouring_first, support};

/// The commutators that are tried on one orbit, and those 3-cycles of them whose other effects are worked out.
const TRIES: usize = 30_000;
const MOST_TOOLS: usize = 400;
const LONGEST_SETUP: u32 = 3;
/// Pairs of moves are compared only while that reads at most so many slots.
const MOST_COMPARED: usize = 1 << 28;

/// A word that is a 3-cycle on some orbit, and the slots that it changes elsewhere.
#[derive(Debug)]
pub(crate) struct Tool {
    pub(crate) letters: Vec<usize>,
    pub(crate) disturbed: Vec<usize>,
}

/// The moves, and for each the pair that turns a thinner layer if there is one; the thinnest first.
pub(crate) fn layers(alphabet: &Alphabet) -> Vec<Vec<usize>> {
    let effects = &alphabet.effects;
    let sizes = Vec::from_iter(effects.iter().map(|effect| support(effect).count()));
    let mut layers = Vec::from_iter(sizes.iter().zip(0..).map(|(&size, own)| (size, vec![own])));
    if effects.len().pow(2).saturating_mul(effects[0].arrivals().len()) <= MOST_COMPARED {
        for (first, effect) in effects.iter().enumerate() {
            let with = |(next, other): (usize, &Transformation)| {
                (support(&effect.then(other)).count(), vec![first, next])
            };
            let thinner = effects.iter().enumerate().map(with);
            layers.extend(thinner.filter(|(size, _)| (1..sizes[first]).contains(size)).min());
        }
    }
    layers.sort();
    layers.into_iter().map(|(_, letters)| letters).collect()
}

/// Some tools for an orbit of the puzzle whose moves `whole` has. There may be none.
pub(crate) fn tools(
    orbit: &Loose,
    whole: &Alphabet,
    layers: &[Vec<usize>],
    job: &Job,
) -> Result<Vec<Tool>, Cancelled> {
    let alphabet = &orbit.alphabet;
    let layers = layers.iter().map(|letters| alphabet.word(letters.clone()));
    let layers: Vec<Word> = layers.filter(|word| !word.effect.is_identity()).collect();
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let (mut tools, mut seen) = (Vec::new(), HashSet::new());
    for _ in 0..TRIES {
        job.check()?;
        let mut other = favouring_first(&layers, rng).clone();
        for _ in 0..rng.random_range(0..=LONGEST_SETUP) {
            other = alphabet.conjugate(favouring_first(&layers, rng), &other);
        }
        let Word { letters, effect } = alphabet.commutator(favouring_first(&layers, rng), &other);
        if cycle_of(&effect).is_some() {
            seen.insert((letters.len(), letters));
        }
    }
    let mut found = Vec::from_iter(seen);
    found.sort_unstable();
    // The shortest are the best, and the others are likelier to leave the rest alone.
    let others = found.split_off(found.len().min(MOST_TOOLS / 2));
    let stride = others.len() / (MOST_TOOLS / 2) + 1;
    for (_, letters) in found.into_iter().chain(others.into_iter().step_by(stride)) {
        let Word { letters, effect } = whole.word(letters);
        let is_elsewhere = |slot: &usize| orbit.slots.binary_search(slot).is_err();
        tools.push(Tool { letters, disturbed: support(&effect).filter(is_elsewhere).collect() });
    }
    Ok(tools)
}
