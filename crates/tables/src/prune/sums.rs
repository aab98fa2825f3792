//! Keys of the position after a move, read from the position before it.

use cubarium_state::Transformation;
use hashbrown::HashMap;

use crate::packed::{Codec, Terms};

/// Slots are read four at a time, so there must be this many more codes after a position's last.
pub(crate) const SPARE_CODES: usize = 3;

/// For each move, several sums with a term for each of a run of slots.
pub(super) struct MoveSums {
    first_slot: usize,
    fours: usize,
    /// By move, then by slot of the run: where the terms for its codes begin.
    starts: Vec<[u32; 4]>,
    /// By sum. The first terms are all zero, for the slots that add nothing.
    terms: Vec<Vec<u32>>,
}

impl MoveSums {
    pub(super) fn new(codec: &Codec, effects: &[Transformation], keys: &[Terms<u32>]) -> Self {
        let is_read = |&slot: &usize| keys.iter().any(|key| key[slot].iter().any(|&term| term != 0));
        let read: Vec<usize> = (0..codec.fields.len()).filter(is_read).collect();
        let sources = || effects.iter().flat_map(|own| read.iter().map(|&slot| usize::from(own.arrivals()[slot].from)));
        let first_slot = sources().min().unwrap_or(0);
        let fours = sources().max().map_or(0, |last| (last - first_slot) / 4 + 1);
        let most_codes = codec.alphabets.iter().map(Vec::len).max().unwrap_or(0);
        let mut terms = vec![vec![0; most_codes]; keys.len()];
        // Terms depend only on where a piece goes and on the twist that it gains, so moves share them.
        let mut known: HashMap<(usize, u8), u32> = HashMap::new();
        let mut starts = vec![[0; 4]; fours * effects.len()];
        for (index, effect) in effects.iter().enumerate() {
            for &slot in &read {
                let arrival = effect.arrivals()[slot];
                let start = *known.entry((slot, arrival.twist)).or_insert_with(|| {
                    let start = terms[0].len() as u32;
                    for piece in codec.alphabet(slot) {
                        let code = codec.code(slot, piece.twisted(arrival.twist)) as usize;
                        terms.iter_mut().zip(keys).for_each(|(terms, key)| terms.push(key[slot][code]));
                    }
                    start
                });
                starts.as_flattened_mut()[4 * fours * index + usize::from(arrival.from) - first_slot] = start;
            }
        }
        Self { first_slot, fours, starts, terms }
    }

    /// Writes a sum to each key. `read` gives, for a key's index, the number of the sum,
    /// the index of the move, and where the position begins in `codes`.
    #[inline(always)]
    pub(super) fn add_up(&self, codes: &[u32], keys: &mut [u32], read: impl Fn(usize) -> [usize; 3]) {
        // With the usual lengths known, their loops are unrolled.
        match self.fours {
            2 => self.add_fours(2, codes, keys, read),
            3 => self.add_fours(3, codes, keys, read),
            fours => self.add_fours(fours, codes, keys, read),
        }
    }

    #[inline(always)]
    fn add_fours(&self, fours: usize, codes: &[u32], keys: &mut [u32], read: impl Fn(usize) -> [usize; 3]) {
        let codes = &codes[self.first_slot..];
        for (index, key) in keys.iter_mut().enumerate() {
            let [sum, step, position] = read(index);
            let terms = &self.terms[sum][..];
            let codes = codes[position..position + 4 * fours].as_chunks::<4>().0;
            let mut total = 0u32;
            for (starts, codes) in self.starts[step * fours..step * fours + fours].iter().zip(codes) {
                for (start, code) in starts.iter().zip(codes) {
                    total = total.wrapping_add(terms[start.wrapping_add(*code) as usize]);
                }
            }
            *key = total;
        }
    }
}
