//! A set of keys that remembers the level at which each was added.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};

pub(crate) const BUCKETS: usize = 64;
/// A key's share of an index that has just doubled: five bytes a place, with under half in use.
const INDEX_BYTES: u64 = 12;
/// Spares a new bucket its first few rebuilds.
const FIRST_CAPACITY: usize = 16;

/// Hashes keys of one length.
#[derive(Clone)]
pub(crate) struct KeyHasher {
    pub(crate) words: usize,
    hasher: DefaultHashBuilder,
}

impl KeyHasher {
    pub(crate) fn new(words: usize) -> Self {
        Self { words, hasher: DefaultHashBuilder::default() }
    }

    /// The memory that a stored key takes, with its share of an index at its emptiest.
    pub(crate) fn bytes_each(&self) -> u64 {
        8 * self.words as u64 + INDEX_BYTES
    }

    #[inline]
    fn hash(&self, key: &[u64]) -> u64 {
        match *key {
            [word] => self.hasher.hash_one(word),
            [low, high] => self.hasher.hash_one((low, high)),
            _ => self.hasher.hash_one(key),
        }
    }

    /// A bucket's table reads the lowest and the highest bits, so the bucket goes by others.
    #[inline]
    pub(crate) fn bucket(&self, key: &[u64]) -> usize {
        (self.hash(key) >> 40) as usize % BUCKETS
    }
}

#[derive(Default)]
pub(crate) struct Bucket {
    /// The keys in the order that they were added.
    words: Vec<u64>,
    index: HashTable<u32>,
    /// The number of keys up to each finished level.
    level_ends: Vec<usize>,
}

impl Bucket {
    #[inline]
    fn find(&self, hash: u64, key: &[u64]) -> Option<usize> {
        let is_key = |&place: &u32| {
            self.words[place as usize * key.len()..].iter().zip(key).all(|(a, b)| a == b)
        };
        self.index.find(hash, is_key).map(|&place| place as usize)
    }

    /// Adds the key, and says whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, keys: &KeyHasher, key: &[u64]) -> bool {
        let hash = keys.hash(key);
        let is_new = self.find(hash, key).is_none();
        if is_new {
            if self.index.len() == self.index.capacity() {
                self.grow(keys);
            }
            self.index
                .insert_unique(hash, self.index.len() as u32, |_| unreachable!("there is room"));
            self.words.extend(key.iter().copied());
        }
        is_new
    }

    /// Rebuilding reads the keys in order, where the table's own rehash would jump about.
    fn grow(&mut self, keys: &KeyHasher) {
        self.index = HashTable::with_capacity(self.index.capacity() * 2 + FIRST_CAPACITY);
        for (key, place) in self.words.chunks(keys.words).zip(0..) {
            self.index.insert_unique(keys.hash(key), place, |_| unreachable!("there is room"));
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.index.len()
    }

    /// The level at which the key was added.
    pub(crate) fn level_of(&self, keys: &KeyHasher, key: &[u64]) -> Option<usize> {
        self.find(keys.hash(key), key)
            .map(|place| self.level_ends.partition_point(|&end| end <= place))
    }

    pub(crate) fn close_level(&mut self) {
        self.level_ends.push(self.len());
    }

    /// The places of a finished level's keys.
    pub(crate) fn level(&self, level: usize) -> Range<usize> {
        level.checked_sub(1).map_or(0, |before| self.level_ends[before])..self.level_ends[level]
    }

    pub(crate) fn keys_at(
        &self,
        keys: &KeyHasher,
        places: Range<usize>,
    ) -> std::slice::Chunks<'_, u64> {
        self.words[places.start * keys.words..places.end * keys.words].chunks(keys.words)
    }
}
