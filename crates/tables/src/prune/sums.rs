//! The keys of a few probes at once: those of a position, and what a move makes of them.
//!
//! A key has the row's in its low half, and the column's in its high half.

use cubarium_state::Transformation;
use hashbrown::HashMap;

use crate::packed::{Codec, Terms};

/// The probes whose keys are added up together.
pub(crate) const KEY_LANES: usize = 8;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Keys(pub(crate) [u64; KEY_LANES]);

/// A slot, where the terms for its codes begin, and where those begin for the place and the twist
/// that a move gives its piece.
#[derive(Clone, Copy)]
struct Read {
    slot: u32,
    before: u32,
    after: u32,
}

pub(crate) struct KeySums {
    /// The slots that add anything.
    slots: Vec<Read>,
    /// By move: those that it changes.
    changes: Vec<Vec<Read>>,
    terms: Vec<Keys>,
}

impl KeySums {
    pub(super) fn new(codec: &Codec, effects: &[Transformation], keys: &[&Terms<u64>]) -> Self {
        let mut terms = Vec::new();
        let mut starts: HashMap<(usize, u8), u32> = HashMap::new();
        let mut start = |slot: usize, gain: u8| {
            *starts.entry((slot, gain)).or_insert_with(|| {
                let start = terms.len() as u32;
                for piece in codec.alphabet(slot) {
                    let code = codec.code(slot, piece.twisted(gain)) as usize;
                    terms.push(Keys(std::array::from_fn(|lane| {
                        keys.get(lane).map_or(0, |key| key[slot][code])
                    })));
                }
                start
            })
        };
        let is_read = |slot: usize| keys.iter().any(|key| key[slot].iter().any(|&term| term != 0));
        let is_read: Vec<bool> = (0..codec.fields.len()).map(is_read).collect();
        let mut read = |from: usize, to: usize, gain: u8| {
            (is_read[from] || is_read[to]).then(|| Read {
                slot: from as u32,
                before: start(from, 0),
                after: start(to, gain),
            })
        };
        let slots = (0..is_read.len()).filter_map(|slot| read(slot, slot, 0)).collect();
        let of_move = |effect: &Transformation| {
            let arrivals = effect.arrivals().iter().enumerate();
            let changed =
                arrivals.filter(|&(slot, own)| (usize::from(own.from), own.twist) != (slot, 0));
            changed.filter_map(|(slot, own)| read(own.from.into(), slot, own.twist)).collect()
        };
        let changes = effects.iter().map(of_move).collect();
        Self { slots, changes, terms }
    }

    #[inline(always)]
    pub(crate) fn of(&self, codes: &[u32]) -> Keys {
        let mut keys = Keys::default();
        for read in &self.slots {
            let terms = &self.terms[(read.before + codes[read.slot as usize]) as usize];
            for lane in 0..KEY_LANES {
                keys.0[lane] = keys.0[lane].wrapping_add(terms.0[lane]);
            }
        }
        keys
    }

    /// The keys after the move with this index, from those before it.
    #[inline(always)]
    pub(crate) fn after(&self, mut keys: Keys, codes: &[u32], index: usize) -> Keys {
        let terms = &self.terms[..];
        for read in &self.changes[index] {
            let code = codes[read.slot as usize];
            let (before, after) =
                (&terms[(read.before + code) as usize], &terms[(read.after + code) as usize]);
            for lane in 0..KEY_LANES {
                keys.0[lane] =
                    keys.0[lane].wrapping_add(after.0[lane]).wrapping_sub(before.0[lane]);
            }
        }
        keys
    }
}
