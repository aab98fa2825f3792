//! One position for each class under some symmetries.
//!
//! Comparing all images of a position would be slow. Instead each image has a small hash, which is a
//! sum over the position's slots, so that a few vector additions give the hashes of all. The image
//! with the least hash stands for the class, and keys decide only where hashes are equal.

use cubarium_state::Position;
use xxhash_rust::xxh3::xxh3_64;

use super::code_map::{CodeMap, Terms};
use super::codec::Codec;
use crate::fields::ones;

/// The most symmetries that are used.
pub(crate) const MOST_SYMMETRIES: usize = 120;
/// The memory of a folding, for each symmetry and each code of each slot.
pub(crate) const FOLDING_BYTES: u64 = 16;
const LANES: usize = 16;
type Hashes = [i16; LANES];

pub(crate) struct Folding {
    /// The identity is the first.
    pub(crate) maps: Vec<CodeMap>,
    /// By slot: where its codes begin among those of all slots.
    starts: Vec<usize>,
    /// For each few symmetries, then by code: what it adds to the hashes of those images.
    hashes: Vec<Vec<Hashes>>,
    /// By symmetry.
    keys: Vec<ImageKey>,
}

/// The key of a position's image, as a sum for each word.
struct ImageKey {
    /// By word: the slots that are read, each with where the terms for its codes begin.
    reads: Vec<Vec<(u32, u32)>>,
    terms: Vec<u64>,
}

impl ImageKey {
    fn new(codec: &Codec, map: &CodeMap, looks: &Terms<u32>) -> Self {
        let mut key = Self { reads: vec![Vec::new(); codec.words], terms: Vec::new() };
        for (((from, images), field), looks) in map.slots().iter().zip(&codec.fields).zip(looks) {
            if field.mask != 0 {
                key.reads[field.word].push((*from as u32, key.terms.len() as u32));
                key.terms.extend(
                    images.iter().map(|&code| u64::from(looks[code as usize]) << field.shift),
                );
            }
        }
        key
    }

    #[inline(always)]
    fn of<'a>(&'a self, codes: &'a [u32]) -> impl Iterator<Item = u64> {
        let term =
            |&(slot, start): &(u32, u32)| self.terms[(start + codes[slot as usize]) as usize];
        self.reads.iter().map(move |reads| reads.iter().map(term).fold(0, |word, term| word | term))
    }
}

/// The image that stands for a class, and scratch for finding it.
#[derive(Default)]
pub(crate) struct Least {
    pub(crate) key: Vec<u64>,
    /// The symmetries that make it. They are as many as leave it as it is.
    pub(crate) symmetries: Vec<usize>,
    places: Vec<usize>,
    hashes: Vec<Hashes>,
    other: Vec<u64>,
}

impl Folding {
    /// Folds by a group of maps. Images are compared as `look` shows each slot's code, which the
    /// maps must respect. Stored tables rely on the choice of image, so it never changes.
    pub(crate) fn new(codec: &Codec, maps: Vec<CodeMap>, look: impl Fn(usize, u32) -> u32) -> Self {
        let looks: Terms<u32> = codec.terms(|slot, piece| look(slot, codec.code(slot, piece)));
        let hash = codec.terms(|slot, piece| {
            let look = looks[slot][codec.code(slot, piece) as usize];
            xxh3_64(&((slot as u64) << 32 | u64::from(look)).to_le_bytes()) as i16
        });
        let hashes_of = |few: &[CodeMap]| {
            let before = |map: &CodeMap| map.terms_before(&hash, i16::wrapping_add).concat();
            let all: Vec<Vec<i16>> = few.iter().map(before).collect();
            // Spare lanes repeat the first, and so are never less than all others.
            let lanes =
                |code: usize| std::array::from_fn(|lane| all.get(lane).unwrap_or(&all[0])[code]);
            (0..all[0].len()).map(lanes).collect()
        };
        let start =
            |next: &mut usize, own: &Vec<u32>| Some(std::mem::replace(next, *next + own.len()));
        Self {
            starts: looks.iter().scan(0, start).collect(),
            hashes: maps.chunks(LANES).map(hashes_of).collect(),
            keys: maps.iter().map(|map| ImageKey::new(codec, map, &looks)).collect(),
            maps,
        }
    }

    /// Folds by a group of maps, and compares whole positions.
    pub(crate) fn of_positions(codec: &Codec, maps: Vec<CodeMap>) -> Self {
        Self::new(codec, maps, |_, code| code)
    }

    /// Whether maps that were read can be used.
    pub(crate) fn suits(codec: &Codec, maps: &[CodeMap]) -> bool {
        (1..=MOST_SYMMETRIES).contains(&maps.len()) && maps.iter().all(|map| map.suits(codec))
    }

    /// Finds the image that stands for a position's class.
    #[inline]
    pub(crate) fn fold(&self, codes: &[u32], least: &mut Least) {
        let Least { key, symmetries, places, hashes, other } = least;
        places.clear();
        places.extend(self.starts.iter().zip(codes).map(|(start, &code)| start + code as usize));
        hashes.clear();
        let mut lowest = [i16::MAX; LANES];
        for terms in &self.hashes {
            let mut sums = [0i16; LANES];
            for &place in places.iter() {
                sums.iter_mut()
                    .zip(terms[place])
                    .for_each(|(sum, term)| *sum = sum.wrapping_add(term));
            }
            lowest.iter_mut().zip(sums).for_each(|(lowest, sum)| *lowest = sum.min(*lowest));
            hashes.push(sums);
        }
        let lowest = lowest.into_iter().fold(i16::MAX, i16::min);
        symmetries.clear();
        let near = hashes
            .iter()
            .enumerate()
            .filter(|(_, few)| few.iter().fold(false, |any, &hash| any | (hash == lowest)));
        let tied = near.flat_map(|(index, few)| {
            let lanes = few.iter().rfold(0, |set, &hash| set << 1 | u64::from(hash == lowest));
            ones(lanes).map(move |lane| LANES * index + lane)
        });
        for symmetry in tied.filter(|&symmetry| symmetry < self.maps.len()) {
            other.clear();
            other.extend(self.keys[symmetry].of(codes));
            if symmetries.is_empty() || other < key {
                std::mem::swap(other, key);
                symmetries.clear();
                symmetries.push(symmetry);
            } else if other == key {
                symmetries.push(symmetry);
            }
        }
    }

    /// The key of a position, or with a folding of the image that stands for its class.
    pub(crate) fn key_of(
        folding: Option<&Self>,
        codec: &Codec,
        position: &Position,
    ) -> Option<Vec<u64>> {
        let Some(folding) = folding else { return codec.encode(position) };
        let mut least = Least::default();
        folding.fold(&codec.codes(position)?, &mut least);
        Some(least.key)
    }

    /// The number of positions in a class.
    pub(crate) fn class_size(&self, least: &Least) -> u64 {
        (self.maps.len() / least.symmetries.len()) as u64
    }
}
