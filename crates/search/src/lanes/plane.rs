//! Planes of 512 bits, and the circuits that work on all their lanes at once.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

/// The nodes in a batch. It is the same on every vector path, so that solutions come in one order.
pub(super) const LANES: usize = 512;
pub(super) const WORDS: usize = LANES / 64;
/// The bits of a count of live options. Counts of 64 and more are only told apart from lower ones.
pub(super) const COUNT_BITS: usize = 7;

/// Lists of live options are summed this many at a time.
pub(super) const GROUP: usize = 4;

/// One bit for each lane. Lane `n` is bit `n / 8` of word `n % 8`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Plane(pub(super) [u64; WORDS]);

impl Plane {
    /// The plane with the first `count` lanes set.
    pub(super) fn first(count: usize) -> Self {
        let bits = |word: usize| (count + WORDS - 1 - word) / WORDS;
        Self(std::array::from_fn(|word| ((1u128 << bits(word)) - 1) as u64))
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, value: u64x8<S>) {
        value.store_array(&mut self.0);
    }

    pub(super) fn count(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The lanes that are set, in order.
    pub(super) fn lanes(&self) -> impl Iterator<Item = usize> {
        (0..LANES).filter(|lane| self.0[lane % WORDS] >> (lane / WORDS) & 1 == 1)
    }
}

#[inline(always)]
pub(super) fn any<S: Simd>(value: u64x8<S>) -> bool {
    let (low, high) = value.split();
    (low | high).simd_eq(0).any_false()
}

/// Turns one word of up to 512 nodes into 64 planes, one for each of its bits.
#[inline(always)]
pub(super) fn transpose<S: Simd>(simd: S, nodes: &[u64], planes: &mut [Plane; 64]) {
    let (whole, rest) = nodes.as_chunks::<WORDS>();
    planes.iter_mut().zip(whole).for_each(|(plane, words)| plane.0 = *words);
    if let Some(last) = planes.get_mut(whole.len()) {
        *last = Plane::default();
        last.0[..rest.len()].copy_from_slice(rest);
        planes[whole.len() + 1..].fill(Plane::default());
    }
    // Six rounds of swaps transpose each of the eight 64 × 64 squares. Three rounds at a time
    // involve only eight rows, which stay in registers.
    for part in (0..WORDS).step_by(S::u64s::LEN) {
        for first in 0..8 {
            swap_among_eight::<S, 8>(simd, planes, first, part);
        }
        for first in 0..8 {
            swap_among_eight::<S, 1>(simd, planes, first * 8, part);
        }
    }
}

#[inline(always)]
fn swap_among_eight<S: Simd, const STEP: usize>(
    simd: S,
    planes: &mut [Plane; 64],
    first: usize,
    part: usize,
) {
    let words = part..part + S::u64s::LEN;
    let mut rows = [S::u64s::splat(simd, 0); 8];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = S::u64s::from_slice(simd, &planes[first + index * STEP].0[words.clone()]);
    }
    for gap in [4, 2, 1] {
        let shift = (gap * STEP) as u32;
        let low_halves = u64::MAX / ((1 << shift) + 1);
        for pair in 0..4 {
            let low = pair / gap * 2 * gap + pair % gap;
            let swapped = ((rows[low] >> shift) ^ rows[low + gap]) & low_halves;
            rows[low] ^= swapped << shift;
            rows[low + gap] ^= swapped;
        }
    }
    for (index, row) in rows.iter().enumerate() {
        row.store_slice(&mut planes[first + index * STEP].0[words.clone()]);
    }
}

/// The lanes where the number whose bits are `bits`, lowest first, is `least` or more.
#[inline(always)]
pub(super) fn at_least<S: Simd>(simd: S, bits: &[Plane], least: u32) -> u64x8<S> {
    let can_reach = u64::from(least) >> bits.len() == 0;
    let mut result = u64x8::splat(simd, if can_reach { u64::MAX } else { 0 });
    for (place, bit) in bits.iter().enumerate().filter(|_| can_reach) {
        result =
            if least >> place & 1 == 1 { result & bit.load(simd) } else { result | bit.load(simd) };
    }
    result
}

/// Counts in each lane the planes of `alive` that `list` names, for the words from `part` on that
/// make one native vector. The top bit of the count is sticky.
#[inline(always)]
pub(super) fn count<S: Simd>(
    simd: S,
    alive: &[Plane],
    list: &[[u32; GROUP]],
    part: usize,
) -> [S::u64s; COUNT_BITS] {
    let mut bits = [S::u64s::splat(simd, 0); COUNT_BITS];
    for group in list {
        let mut inputs = [bits[0]; GROUP];
        for (input, &slot) in inputs.iter_mut().zip(group) {
            *input = S::u64s::from_slice(simd, &alive[slot as usize].0[part..part + S::u64s::LEN]);
        }
        let two = full_add::<S>(&mut bits[0], inputs[0], inputs[1]);
        let other_two = full_add::<S>(&mut bits[0], inputs[2], inputs[3]);
        let mut carry = full_add::<S>(&mut bits[1], two, other_two);
        for bit in &mut bits[2..COUNT_BITS - 1] {
            (*bit, carry) = (*bit ^ carry, *bit & carry);
        }
        bits[COUNT_BITS - 1] |= carry;
    }
    bits
}

/// Adds `a` and `b` to `sum`, and returns the carry.
#[inline(always)]
fn full_add<S: Simd>(sum: &mut S::u64s, a: S::u64s, b: S::u64s) -> S::u64s {
    let odd = a ^ b;
    let carry = (a & b) | (*sum & odd);
    *sum ^= odd;
    carry
}
