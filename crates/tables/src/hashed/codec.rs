//! Positions as packed keys.

use cubarium_state::{Piece, Position, Transformation, orbits};

/// Where a key keeps one slot's code.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Field {
    pub(super) word: usize,
    pub(super) shift: u32,
    pub(super) mask: u64,
    /// The slot's alphabet.
    pub(super) orbit: usize,
}

impl Field {
    #[inline]
    pub(super) fn read(&self, key: &[u64]) -> u32 {
        (key[self.word] >> self.shift & self.mask) as u32
    }
}

/// A slot's *code* is the place of its twisted piece in the sorted list of all that can come there.
#[derive(Clone, Debug)]
pub(super) struct Codec {
    pub(super) words: usize,
    pub(super) fields: Vec<Field>,
    pub(super) alphabets: Vec<Vec<Piece>>,
}

impl Codec {
    /// A codec for all positions that `transformations` make of `goals`.
    pub(super) fn new(goals: &[Position], transformations: &[Transformation]) -> Self {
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
                    (codec.words, shift) = (codec.words + 1, 0);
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

    /// The key, unless the position has pieces where none like them can come.
    pub(super) fn encode(&self, position: &Position) -> Option<Vec<u64>> {
        let mut key =
            (position.pieces().len() == self.fields.len()).then(|| vec![0; self.words])?;
        for (field, piece) in self.fields.iter().zip(position.pieces()) {
            key[field.word] |=
                (self.alphabets[field.orbit].binary_search(piece).ok()? as u64) << field.shift;
        }
        Some(key)
    }

    /// Writes each slot's code.
    #[inline]
    pub(super) fn unpack(&self, key: &[u64], codes: &mut Vec<u32>) {
        codes.clear();
        codes.extend(self.fields.iter().map(|field| field.read(key)));
    }

    #[inline]
    pub(super) fn piece(&self, slot: usize, code: u32) -> Piece {
        self.alphabets[self.fields[slot].orbit][code as usize]
    }

    pub(super) fn decode(&self, key: &[u64]) -> Option<Position> {
        let mut codes = Vec::new();
        self.unpack(key, &mut codes);
        Position::new(codes.iter().enumerate().map(|(slot, &code)| self.piece(slot, code))).ok()
    }
}
