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
const LANES: usize = 16;
type Hashes = [i16; LANES];

pub(crate) struct Folding {
    /// The identity is the first.
    pub(crate) maps: Vec<CodeMap>,
    /// By slot: where its codes begin among those of all slots.
    starts: Vec<usize>,
    /// For each few symmetries, then by code: what it adds to the hashes of those images.
    hashes: Vec<Vec<Hashes>>,
    /// By symmetry and word, then by code: what it adds to the key of that image.
    keys: Vec<Vec<u64>>,
    words: usize,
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
        let by_look = |term: &dyn Fn(usize, u32) -> u64| -> Terms<u64> {
            let of_slot = |(slot, own): (usize, &Vec<u32>)| {
                own.iter().map(|&look| term(slot, look)).collect()
            };
            looks.iter().enumerate().map(of_slot).collect()
        };
        let hash =
            by_look(&|slot, look| xxh3_64(&((slot as u64) << 32 | u64::from(look)).to_le_bytes()));
        let key: Vec<Terms<u64>> = (0..codec.words)
            .map(|word| {
                by_look(&|slot, look| {
                    let field = codec.fields[slot];
                    if field.word == word { u64::from(look) << field.shift } else { 0 }
                })
            })
            .collect();
        let before =
            |map: &CodeMap, terms: &Terms<u64>| map.terms_before(terms, u64::wrapping_add).concat();
        let hashes_of = |few: &[CodeMap]| {
            let all: Vec<Vec<u64>> = few.iter().map(|map| before(map, &hash)).collect();
            // Spare lanes repeat the first, and so are never less than all others.
            let lanes = |code: usize| {
                std::array::from_fn(|lane| all.get(lane).unwrap_or(&all[0])[code] as i16)
            };
            (0..all[0].len()).map(lanes).collect()
        };
        let start =
            |next: &mut usize, own: &Vec<u32>| Some(std::mem::replace(next, *next + own.len()));
        Self {
            starts: looks.iter().scan(0, start).collect(),
            hashes: maps.chunks(LANES).map(hashes_of).collect(),
            keys: maps.iter().flat_map(|map| key.iter().map(|terms| before(map, terms))).collect(),
            words: codec.words,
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
            other.extend(self.keys[symmetry * self.words..][..self.words].iter().map(|terms| {
                places.iter().fold(0u64, |word, &place| word.wrapping_add(terms[place]))
            }));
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
