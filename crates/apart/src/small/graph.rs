//! Directed graphs on eight members, each in one word.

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

    /// From each of `part` to itself and to all that its arrows lead to, by Warshall's algorithm. One
    /// product copies a member's row to all that point to it.
    #[inline(always)]
    pub(super) fn closure(self, part: u8) -> Self {
        let mut closure = Self(self.0 | (LOOPS & (LOW * u64::from(part))));
        for member in 0..8 {
            closure.0 |= ((closure.0 >> member) & LOW) * u64::from(closure.row(member));
        }
        closure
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
