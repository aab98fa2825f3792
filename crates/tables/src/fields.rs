//! Rows of small fields, read and written 64 at a time.
//!
//! A *group* of 64 fields of `BITS` bits takes `BITS` words. Its fields are dealt to the words in
//! turn, so that one shift a word makes a bit set of them, or writes one back:
//!
//! ```text
//! word 0   │ … │ field 4 │ field 2 │ field 0 │
//! word 1   │ … │ field 5 │ field 3 │ field 1 │
//! ```

pub(crate) const GROUP: usize = 64;

/// The lowest bit of each field of a word.
#[inline(always)]
const fn low_bits(bits: usize) -> u64 {
    u64::MAX / ((1 << bits) - 1)
}

/// The set of a group's fields that hold `code`.
#[inline(always)]
pub(crate) fn matching<const BITS: usize>(group: &[u64; BITS], code: u64) -> u64 {
    let mut set = 0;
    for (index, word) in group.iter().enumerate() {
        let mut differs = word ^ (low_bits(BITS) * code);
        for step in 0..BITS.ilog2() {
            differs |= differs >> (1 << step);
        }
        set |= (!differs & low_bits(BITS)) << index;
    }
    set
}

/// Sets the bits of `code` in a set of a group's fields.
#[inline(always)]
pub(crate) fn mark<const BITS: usize>(group: &mut [u64; BITS], set: u64, code: u64) {
    for (index, word) in group.iter_mut().enumerate() {
        *word |= (set >> index & low_bits(BITS)) * code;
    }
}

/// The place of a field's lowest bit, counted through the words.
#[inline(always)]
pub(crate) fn first_bit(field: u64, bits: usize) -> u64 {
    let (bits, group) = (bits as u64, GROUP as u64);
    (field & !(group - 1)) * bits + (field & (bits - 1)) * 64 + (field & (group - bits))
}

/// The places of a word's set bits.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The members of some bit sets, as a list.
///
/// A loop over the bits of each set would end where the processor cannot guess. So four members
/// are written at a time, whether or not there are so many, and the work on them is one long loop.
pub(crate) struct Members {
    list: Vec<u32>,
    len: usize,
}

impl Members {
    /// Room for `most` members.
    pub(crate) fn new(most: usize) -> Self {
        Self { list: vec![0; most + GROUP], len: 0 }
    }

    /// Adds the members of the set of the group with this index.
    #[inline(always)]
    pub(crate) fn add(&mut self, group: usize, mut set: u64) {
        let room = &mut self.list[self.len..][..GROUP];
        self.len += set.count_ones() as usize;
        for four in room.as_chunks_mut::<4>().0 {
            for member in four {
                *member = (group * GROUP) as u32 + set.trailing_zeros();
                set &= set.wrapping_sub(1);
            }
            if set == 0 {
                break;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Empties the list.
    #[inline(always)]
    pub(crate) fn take(&mut self) -> &mut [u32] {
        &mut self.list[..std::mem::take(&mut self.len)]
    }

    /// Keeps the members that `is_kept` says so of, with no branch on its answer.
    #[inline(always)]
    pub(crate) fn retain(&mut self, mut is_kept: impl FnMut(u32) -> bool) {
        let list = &mut self.list[..self.len];
        let mut kept = 0;
        for at in 0..list.len() {
            let member = list[at];
            list[kept] = member;
            kept += usize::from(is_kept(member));
        }
        self.len = kept;
    }
}
