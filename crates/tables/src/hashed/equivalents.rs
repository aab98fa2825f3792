//! Counting equivalent positions once.

use cubarium_job::{Cancelled, Job};
use cubarium_state::Transformation;
use hashbrown::HashSet;

use crate::packed::{Bucket, Codec, PackedMoves, bytes_per_key};

/// The least key of each class of equivalent positions that has been met.
pub(super) struct Equivalents {
    turns: PackedMoves,
    known: Bucket,
    words: usize,
}

impl Equivalents {
    pub(super) fn new(codec: &Codec, equivalences: &[Transformation]) -> Self {
        Self {
            turns: PackedMoves::new(codec, equivalences),
            known: Bucket::new(codec.words),
            words: codec.words,
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.known.len() as u64 * bytes_per_key(self.words)
    }

    /// The least keys of the first so many classes.
    pub(super) fn first(&self, count: usize) -> impl Iterator<Item = &[u64]> {
        self.known.keys_at(0..count.min(self.known.len()))
    }

    /// Adds a class by its least key, and says whether it is new.
    pub(super) fn insert(&mut self, least: &[u64]) -> bool {
        self.known.insert(least)
    }

    /// The number of classes that `level` is the first to meet.
    pub(super) fn count_new<'a>(
        &mut self,
        codec: &Codec,
        level: impl Iterator<Item = &'a [u64]>,
        job: &Job,
    ) -> Result<u64, Cancelled> {
        let mut scratch = Scratch::default();
        let mut count = 0;
        for key in level {
            job.check()?;
            let least = self.least(codec, key, &mut scratch);
            count += u64::from(self.insert(least));
        }
        Ok(count)
    }

    /// One of `keys` for each of the last `newest` classes that were met.
    pub(super) fn one_of_each(
        &self,
        codec: &Codec,
        keys: Vec<Vec<u64>>,
        newest: usize,
    ) -> impl Iterator<Item = Vec<u64>> {
        let all = self.known.len();
        let mut wanted: HashSet<&[u64]> =
            self.known.keys_at(all.saturating_sub(newest)..all).collect();
        let mut scratch = Scratch::default();
        keys.into_iter().filter(move |key| wanted.remove(self.least(codec, key, &mut scratch)))
    }

    fn least<'s>(&self, codec: &Codec, key: &[u64], scratch: &'s mut Scratch) -> &'s [u64] {
        let Scratch { codes, least, image } = scratch;
        codec.unpack(key, codes);
        key.clone_into(least);
        image.resize(key.len(), 0);
        for index in 0..self.turns.len() {
            self.turns.apply(index, key, codes, image);
            if image < least {
                std::mem::swap(image, least);
            }
        }
        least
    }
}

#[derive(Default)]
struct Scratch {
    codes: Vec<u32>,
    least: Vec<u64>,
    image: Vec<u64>,
}
