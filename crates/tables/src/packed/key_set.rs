//! A set of keys that remembers the level at which each was added.

use std::ops::Range;

use crate::pages::prefetch;

pub(crate) const BUCKETS: usize = 64;
/// A key's share of an index that has just doubled: four bytes a place, with a third in use.
const INDEX_BYTES: u64 = 12;
/// Spares a new bucket its first few rebuilds.
const FIRST_PLACES: usize = 32;
/// The keys whose places are being fetched while one is added.
const AHEAD: usize = 16;

/// The memory that a stored key takes, with its share of an index at its emptiest.
pub(crate) fn bytes_per_key(words: usize) -> u64 {
    8 * words as u64 + INDEX_BYTES
}

#[inline(always)]
fn hash(key: &[u64]) -> u64 {
    let mix = |hash: u64, word: &u64| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    mix(key.iter().fold(0x243f_6a88_85a3_08d3, mix), &0)
}

/// The one of [`BUCKETS`] that a key belongs to. An index reads other bits of the hash.
#[inline(always)]
pub(crate) fn bucket_of(key: &[u64]) -> usize {
    (hash(key) >> (64 - BUCKETS.ilog2())) as usize
}

/// Keys of one length. Its index is its own so that places can be fetched ahead of their use.
pub(crate) struct Bucket {
    width: usize,
    /// The keys in the order that they were added, and their number.
    words: Vec<u64>,
    len: usize,
    /// A key's number plus one, under as many bits of its hash as are left; or 0. It is probed
    /// linearly, and its length is a power of two.
    index: Vec<u32>,
    /// The number of keys up to each finished level.
    level_ends: Vec<usize>,
}

impl Bucket {
    /// The most keys.
    pub(crate) const CAPACITY: usize = 1 << 31;

    pub(crate) fn new(width: usize) -> Self {
        Self {
            width,
            words: Vec::new(),
            len: 0,
            index: vec![0; FIRST_PLACES],
            level_ends: Vec::new(),
        }
    }

    /// The key's number, or else the free place for it and the bits that it would have there.
    #[inline(always)]
    fn probe(&self, key: &[u64]) -> Result<usize, (usize, u32)> {
        let (hash, mask) = (hash(key), self.index.len() - 1);
        let tag = (hash >> 24) as u32 & !(mask as u32);
        let mut place = hash as usize & mask;
        loop {
            let entry = self.index[place];
            if entry == 0 {
                return Err((place, tag));
            }
            let number = (entry ^ tag) as usize;
            if number <= mask
                && self.words[(number - 1) * key.len()..].iter().zip(key).all(|(a, b)| a == b)
            {
                return Ok(number - 1);
            }
            place = (place + 1) & mask;
        }
    }

    /// The number of keys that were added before this one, if it was.
    #[inline]
    pub(crate) fn number(&self, key: &[u64]) -> Option<usize> {
        self.probe(key).ok()
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: &[u64]) {
        prefetch(self.index.as_ptr().wrapping_add(hash(key) as usize & (self.index.len() - 1)));
    }

    /// Adds the key, and says whether it is new.
    #[inline(always)]
    pub(crate) fn insert(&mut self, key: &[u64]) -> bool {
        if 3 * self.len >= 2 * self.index.len() {
            self.grow();
        }
        let Err((place, tag)) = self.probe(key) else { return false };
        self.len += 1;
        self.index[place] = tag | self.len as u32;
        self.words.extend_from_slice(key);
        true
    }

    /// Adds many keys, with their cache misses overlapped. Each is followed by a word, which `note`
    /// is told if the key is new.
    pub(crate) fn insert_all(&mut self, records: &[u64], note: impl FnMut(u64)) {
        // With the usual lengths known, their loops are unrolled.
        match self.width {
            1 => self.insert_each(records, 1, note),
            2 => self.insert_each(records, 2, note),
            width => self.insert_each(records, width, note),
        }
    }

    #[inline(always)]
    fn insert_each(&mut self, records: &[u64], width: usize, mut note: impl FnMut(u64)) {
        let mut ahead = records.chunks_exact(width + 1).map(|record| &record[..width]);
        ahead.by_ref().take(AHEAD).for_each(|key| self.prefetch(key));
        for record in records.chunks_exact(width + 1) {
            ahead.next().into_iter().for_each(|key| self.prefetch(key));
            if self.insert(&record[..width]) {
                note(record[width]);
            }
        }
    }

    /// Rebuilding reads the keys in order, and compares none.
    #[inline(never)]
    fn grow(&mut self) {
        let mask = 2 * self.index.len() - 1;
        self.index = Vec::new();
        self.index = vec![0; mask + 1];
        let mut ahead = self.words.chunks_exact(self.width).skip(AHEAD);
        for (key, number) in self.words.chunks_exact(self.width).zip(1..) {
            ahead.next().into_iter().for_each(|key| self.prefetch(key));
            let hash = hash(key);
            let mut place = hash as usize & mask;
            while self.index[place] != 0 {
                place = (place + 1) & mask;
            }
            self.index[place] = (hash >> 24) as u32 & !(mask as u32) | number;
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The level at which the key was added.
    pub(crate) fn level_of(&self, key: &[u64]) -> Option<usize> {
        self.number(key).map(|number| self.level_ends.partition_point(|&end| end <= number))
    }

    pub(crate) fn close_level(&mut self) {
        self.level_ends.push(self.len());
    }

    /// The places of a finished level's keys.
    pub(crate) fn level(&self, level: usize) -> Range<usize> {
        level.checked_sub(1).map_or(0, |before| self.level_ends[before])..self.level_ends[level]
    }

    pub(crate) fn keys_at(&self, numbers: Range<usize>) -> std::slice::Chunks<'_, u64> {
        self.words[numbers.start * self.width..numbers.end * self.width].chunks(self.width)
    }
}
