//! Directed graphs on eight members, each in one word.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x8};

/// The first bit of each byte, and the last.
const LOW: u64 = 0x0101_0101_0101_0101;
const HIGH: u64 = LOW << 7;
const LOOPS: u64 = 0x8040_2010_0804_0201;

/// Byte `m` is the set of members that member `m` points to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Graph(pub(super) u64);

impl Graph {
    /// From each member to all before it.
    pub(super) const BACKWARDS: Self = Self(0x7f3f_1f0f_0703_0100);

    /// From each of some members to each of others.
    #[inline(always)]
    pub(super) fn between(from: u8, to: u8) -> Self {
        Self((nonzero_bytes((LOW * u64::from(from)) & LOOPS) >> 7) * u64::from(to))
    }

    #[inline(always)]
    pub(super) fn row(self, member: usize) -> u8 {
        (self.0 >> (8 * member)) as u8
    }

    /// The members that point to some other.
    #[inline(always)]
    pub(super) fn sources(self) -> u8 {
        ((nonzero_bytes(self.0) >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    }

    /// The members that some other points to.
    #[inline(always)]
    pub(super) fn targets(self) -> u8 {
        [32, 16, 8].into_iter().fold(self.0, |rows, shift| rows | rows >> shift) as u8
    }

    /// The members that point to this one.
    pub(super) fn column(self, member: usize) -> u8 {
        Self(self.0 & (LOW << member)).sources()
    }

    /// For each graph: from each of `part` to itself and to all that its arrows lead to. This is
    /// Warshall's algorithm, in which one shuffle copies a member's row to all the rows of its graph.
    #[inline(always)]
    pub(super) fn closures<S: Simd>(simd: S, graphs: [Self; 8], part: u8) -> [Self; 8] {
        let loops = LOOPS & (LOW * u64::from(part));
        let mut rows: u8x64<S> =
            (u64x8::load_array(simd, graphs.map(|own| own.0)) | loops).bitcast();
        let firsts: u8x64<S> =
            u64x8::load_array(simd, [0, 8, 0, 8, 0, 8, 0, 8].map(|at| at * LOW)).bitcast();
        for member in 0..8u8 {
            // A word's low byte comes first in memory, or else last.
            let row = if cfg!(target_endian = "little") { member } else { 7 - member };
            let further = rows.swizzle_dyn_within_blocks(firsts + row);
            let is_apart = (rows & (1 << member)).simd_eq(0);
            rows |= is_apart.select(u8x64::splat(simd, 0), further);
        }
        rows.bitcast::<u64x8<S>>().to_array().map(Self)
    }

    /// In a closure: the members of `part` that are the first of what they add to the closed set
    /// `moving`, and that do not make it the whole part.
    #[inline(always)]
    pub(super) fn extensions(self, moving: u8, part: u8) -> u8 {
        let still = LOW * u64::from(part & !moving);
        let adds_earlier = Self(self.0 & still & Self::BACKWARDS.0).sources();
        Self(still & !self.0).sources() & !adds_earlier & part & !moving
    }
}

/// The last bit of each byte that is not zero.
#[inline(always)]
fn nonzero_bytes(word: u64) -> u64 {
    (((word & !HIGH) + !HIGH) | word) & HIGH
}
