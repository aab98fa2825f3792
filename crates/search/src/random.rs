//! The one stream of random numbers that probes draw from.
//!
//! Probes decide how a search is cut into tasks, and shards and checkpoints rely on that cut, so the
//! stream must never change. It is ChaCha with eight rounds under a fixed key: what `rand_chacha`
//! gives for the seed 0, as the test shows, without the five crates that it would add to a build.

/// The words that ChaCha begins every block with.
const PREAMBLE: [u32; 4] = [0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574];
const KEY: [u32; 8] = [
    0xf973_f2ec,
    0x45cd_b581,
    0x7346_f087,
    0xad6c_ad06,
    0xe3a3_d0d0,
    0x67e7_1733,
    0x72ea_9bf2,
    0xfe7d_8ad7,
];
const DOUBLE_ROUNDS: usize = 4;
/// The words that each quarter round mixes: the four columns of the block, then its four diagonals.
const QUARTERS: [[usize; 4]; 8] = [
    [0, 4, 8, 12],
    [1, 5, 9, 13],
    [2, 6, 10, 14],
    [3, 7, 11, 15],
    [0, 5, 10, 15],
    [1, 6, 11, 12],
    [2, 7, 8, 13],
    [3, 4, 9, 14],
];
const BLOCK_WORDS: usize = 16;

pub(crate) struct Random {
    block: [u32; BLOCK_WORDS],
    words_drawn: u64,
}

impl Random {
    pub(crate) fn new() -> Self {
        Self { block: [0; BLOCK_WORDS], words_drawn: 0 }
    }

    /// A number below `bound`, from one or two words.
    pub(crate) fn below_u32(&mut self, bound: u32) -> u32 {
        scaled(bound.into(), u32::BITS, || self.word().into()) as u32
    }

    /// A number below `bound`, from two or four words.
    pub(crate) fn below_u64(&mut self, bound: u64) -> u64 {
        scaled(bound, u64::BITS, || u64::from(self.word()) | u64::from(self.word()) << 32)
    }

    fn word(&mut self) -> u32 {
        let place = (self.words_drawn % BLOCK_WORDS as u64) as usize;
        if place == 0 {
            self.block = block(self.words_drawn / BLOCK_WORDS as u64);
        }
        self.words_drawn += 1;
        self.block[place]
    }
}

/// Canon's method: the whole part of `bound` times a random fraction of so many `bits`. Further bits
/// are drawn only where they could carry into it.
fn scaled(bound: u64, bits: u32, mut fraction: impl FnMut() -> u64) -> u64 {
    let one = 1u128 << bits;
    let mut product = u128::from(fraction()) * u128::from(bound);
    if product % one + u128::from(bound) > one {
        product += (u128::from(fraction()) * u128::from(bound)) >> bits;
    }
    (product >> bits) as u64
}

fn block(number: u64) -> [u32; BLOCK_WORDS] {
    let mut input = [0; BLOCK_WORDS];
    input[..4].copy_from_slice(&PREAMBLE);
    input[4..12].copy_from_slice(&KEY);
    input[12..14].copy_from_slice(&[number as u32, (number >> 32) as u32]);
    let mut words = input;
    for _ in 0..DOUBLE_ROUNDS {
        for [a, b, c, d] in QUARTERS {
            for (sum, term, mixed, turn) in
                [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)]
            {
                words[sum] = words[sum].wrapping_add(words[term]);
                words[mixed] = (words[mixed] ^ words[sum]).rotate_left(turn);
            }
        }
    }
    std::array::from_fn(|at| words[at].wrapping_add(input[at]))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn the_stream_is_that_of_chacha8_for_bounds_of_every_size() {
        let mut own = Random::new();
        let mut peer = ChaCha8Rng::seed_from_u64(0);
        let mut bounds = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..20_000 {
            let wide = (bounds.random::<u64>() >> bounds.random_range(0..64)).max(1);
            assert_eq!(own.below_u64(wide), peer.random_range(0..wide));
            let narrow = (bounds.random::<u32>() >> bounds.random_range(0..32)).max(1);
            assert_eq!(own.below_u32(narrow), peer.random_range(0..narrow));
        }
    }
}
