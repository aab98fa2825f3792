//! Positions as packed keys.

use cubarium_state::{Piece, Position, Space, Transformation, orbits};

/// Where a key keeps one slot's code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Field {
    pub(crate) word: usize,
    pub(crate) shift: u32,
    pub(crate) mask: u64,
    /// The slot's alphabet.
    pub(crate) orbit: usize,
}

impl Field {
    #[inline]
    pub(crate) fn read(&self, key: &[u64]) -> u32 {
        (key[self.word] >> self.shift & self.mask) as u32
    }
}

/// A slot's *code* is the place of its twisted piece in the sorted list of all that can come there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Codec {
    pub(crate) words: usize,
    pub(crate) fields: Vec<Field>,
    pub(crate) alphabets: Vec<Vec<Piece>>,
}

impl Codec {
    /// The codec of a space. Stored tables hold its keys, so they stay the same from release to release.
    pub(crate) fn of(space: &Space) -> Self {
        Self::new(space.goals(), &space.effects())
    }

    /// A codec for all positions that `transformations` make of `goals`.
    pub(crate) fn new(goals: &[Position], transformations: &[Transformation]) -> Self {
        let slots = goals[0].pieces().len();
        let mut codec =
            Self { words: 1, fields: vec![Field::default(); slots], alphabets: Vec::new() };
        let mut shift = 0;
        for (orbit, members) in orbits(slots, transformations).into_iter().enumerate() {
            let is_twisted = transformations
                .iter()
                .any(|all| members.iter().any(|&slot| all.arrivals()[slot].twist != 0));
            let pieces =
                goals.iter().flat_map(|goal| members.iter().map(|&slot| goal.pieces()[slot]));
            let twisted = |piece: Piece| {
                (0..if is_twisted { piece.twists } else { 1 }).map(move |gain| piece.twisted(gain))
            };
            let mut alphabet: Vec<Piece> = pieces.flat_map(twisted).collect();
            alphabet.sort_unstable();
            alphabet.dedup();
            let bits = alphabet.len().next_power_of_two().ilog2();
            for slot in members {
                if shift + bits > 64 {
                    codec.words += 1;
                    shift = 0;
                }
                codec.fields[slot] = Field {
                    word: codec.words - 1,
                    shift: shift % 64,
                    mask: (1 << bits) - 1,
                    orbit,
                };
                shift += bits;
            }
            codec.alphabets.push(alphabet);
        }
        codec
    }

    /// Each slot's code, unless the position has pieces where none like them can come.
    pub(crate) fn codes(&self, position: &Position) -> Option<Vec<u32>> {
        (position.pieces().len() == self.fields.len()).then_some(())?;
        let code = |(slot, piece): (usize, &Piece)| {
            Some(self.alphabet(slot).binary_search(piece).ok()? as u32)
        };
        position.pieces().iter().enumerate().map(code).collect()
    }

    /// The key, if the position has codes.
    pub(crate) fn encode(&self, position: &Position) -> Option<Vec<u64>> {
        let mut key = Vec::new();
        self.pack(&self.codes(position)?, &mut key);
        Some(key)
    }

    /// Appends the key of some codes.
    #[inline]
    pub(crate) fn pack(&self, codes: &[u32], keys: &mut Vec<u64>) {
        let start = keys.len();
        keys.resize(start + self.words, 0);
        for (field, &code) in self.fields.iter().zip(codes) {
            keys[start + field.word] |= u64::from(code) << field.shift;
        }
    }

    /// Whether codes that were read are of pieces that can come to their slots.
    pub(crate) fn has_codes(&self, codes: &[u32]) -> bool {
        codes.len() == self.fields.len()
            && codes
                .iter()
                .enumerate()
                .all(|(slot, &code)| (code as usize) < self.alphabet(slot).len())
    }

    /// For each word of a key, the number of its low bytes that are used.
    pub(crate) fn word_bytes(&self) -> Vec<usize> {
        let mut used = vec![0u64; self.words];
        self.fields.iter().for_each(|field| used[field.word] |= field.mask << field.shift);
        used.into_iter().map(|bits| 8 - bits.leading_zeros() as usize / 8).collect()
    }

    /// The twisted pieces that can come to a slot, by code.
    #[inline]
    pub(crate) fn alphabet(&self, slot: usize) -> &[Piece] {
        &self.alphabets[self.fields[slot].orbit]
    }

    /// The code of a piece in a slot, or 0 if it cannot come there.
    pub(crate) fn code(&self, slot: usize, piece: Piece) -> u32 {
        self.alphabet(slot).binary_search(&piece).unwrap_or(0) as u32
    }

    /// By slot, then by code: what `term` gives for its piece there.
    pub(crate) fn terms<T>(&self, term: impl Fn(usize, Piece) -> T) -> Vec<Vec<T>> {
        let of_slot =
            |slot: usize| self.alphabet(slot).iter().map(|&own| term(slot, own)).collect();
        (0..self.fields.len()).map(of_slot).collect()
    }

    /// Writes each slot's code.
    #[inline]
    pub(crate) fn unpack(&self, key: &[u64], codes: &mut Vec<u32>) {
        codes.clear();
        codes.extend(self.fields.iter().map(|field| field.read(key)));
    }

    #[inline]
    pub(crate) fn piece(&self, slot: usize, code: u32) -> Piece {
        self.alphabet(slot)[code as usize]
    }

    pub(crate) fn decode(&self, key: &[u64]) -> Option<Position> {
        let mut codes = Vec::new();
        self.unpack(key, &mut codes);
        self.position(&codes)
    }

    pub(crate) fn position(&self, codes: &[u32]) -> Option<Position> {
        let piece = |(slot, &code): (usize, &u32)| self.alphabet(slot).get(code as usize).copied();
        Position::new(codes.iter().enumerate().map(piece).collect::<Option<Vec<Piece>>>()?).ok()
    }
}
