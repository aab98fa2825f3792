//! Moves compiled for packed keys.

use cubarium_state::Transformation;
use hashbrown::HashMap;

use super::codec::Codec;

/// What a move brings to one slot that it changes.
#[derive(Clone, Copy, Debug)]
struct Transfer {
    from: u32,
    to: u32,
    /// Where `PackedMoves::twisted` maps the old code to the new.
    table: u32,
    shift: u32,
}

/// What a move does to one word of a key.
#[derive(Clone, Debug)]
struct WordChange {
    kept: u64,
    transfers: Vec<Transfer>,
}

/// Transformations of keys.
pub(crate) struct PackedMoves {
    /// By transformation, then by word.
    changes: Vec<Vec<WordChange>>,
    twisted: Vec<u32>,
}

impl PackedMoves {
    pub(crate) fn new(codec: &Codec, transformations: &[Transformation]) -> Self {
        let mut twisted = Vec::new();
        let mut tables: HashMap<(usize, u8), u32> = HashMap::new();
        let mut compile = |transformation: &Transformation| {
            let mut changes =
                vec![WordChange { kept: u64::MAX, transfers: Vec::new() }; codec.words];
            for (slot, (arrival, field)) in
                transformation.arrivals().iter().zip(&codec.fields).enumerate()
            {
                if field.mask == 0 || (usize::from(arrival.from) == slot && arrival.twist == 0) {
                    continue;
                }
                let table = *tables.entry((field.orbit, arrival.twist)).or_insert_with(|| {
                    let alphabet = &codec.alphabets[field.orbit];
                    let after = alphabet.iter().map(|piece| {
                        alphabet.partition_point(|&other| other < piece.twisted(arrival.twist))
                    });
                    twisted.extend(after.map(|code| code as u32));
                    (twisted.len() - alphabet.len()) as u32
                });
                changes[field.word].kept &= !(field.mask << field.shift);
                changes[field.word].transfers.push(Transfer {
                    from: arrival.from.into(),
                    to: slot as u32,
                    table,
                    shift: field.shift,
                });
            }
            changes
        };
        let changes = transformations.iter().map(&mut compile).collect();
        Self { changes, twisted }
    }

    pub(crate) fn len(&self) -> usize {
        self.changes.len()
    }

    /// Writes the codes that the transformation with this index makes of `codes`.
    #[inline]
    pub(crate) fn apply_to_codes(&self, index: usize, codes: &[u32], after: &mut [u32]) {
        after.copy_from_slice(codes);
        for change in &self.changes[index] {
            for transfer in &change.transfers {
                after[transfer.to as usize] =
                    self.twisted[(transfer.table + codes[transfer.from as usize]) as usize];
            }
        }
    }

    /// Writes what the transformation with this index makes of `key`, whose codes are given.
    #[inline(always)]
    pub(crate) fn apply(&self, index: usize, key: &[u64], codes: &[u32], after: &mut [u64]) {
        for ((change, word), after) in self.changes[index].iter().zip(key).zip(after) {
            *after = change.transfers.iter().fold(word & change.kept, |word, transfer| {
                word | u64::from(
                    self.twisted[(transfer.table + codes[transfer.from as usize]) as usize],
                ) << transfer.shift
            });
        }
    }
}
