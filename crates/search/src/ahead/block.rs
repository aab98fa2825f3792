//! Sets of 256 options.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

const WORDS: usize = 4;

/// One bit for each of so many options that an operation is one or two vector instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(align(32))]
pub(super) struct Block(pub(super) [u64; WORDS]);

impl Block {
    pub(super) const BITS: usize = 64 * WORDS;

    /// Adds the option whose number ends in this block's bits as `option` does.
    #[inline(always)]
    pub(super) fn insert(&mut self, option: usize) {
        self.0[option / 64 % WORDS] |= 1 << (option % 64);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, option: usize) {
        self.0[option / 64 % WORDS] &= !(1 << (option % 64));
    }

    #[inline(always)]
    pub(super) fn has(&self, option: usize) -> bool {
        self.0[option / 64 % WORDS] >> (option % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(super) fn len(self) -> u32 {
        self.0.into_iter().map(u64::count_ones).sum()
    }

    /// Appends its options in order, given that it is the block numbered `block`.
    #[inline(always)]
    pub(super) fn list(self, block: usize, options: &mut Vec<u32>) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                options.push((block * Self::BITS + index * 64) as u32 + word.trailing_zeros());
                word &= word - 1;
            }
        }
    }
}

impl BitAnd for Block {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Block {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for Block {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(from_fn(|word| !self.0[word]))
    }
}
