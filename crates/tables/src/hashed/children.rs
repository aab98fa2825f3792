//! The positions from which one move leads to some keys.
//!
//! A child is listed as its key, and then a word with the moves that it need not try: after `U`, both
//! `U` and `U'` lead only to positions that its parent has made.

use cubarium_state::{Move, Space, Transformation};
use hashbrown::HashMap;

use crate::fields::ones;
use crate::packed::{CodeMap, Codec, Folding, Least, MoveFilter, PackedMoves, bucket_of};

pub(super) struct Expander {
    pub(super) codec: Codec,
    /// With one, a key stands for a class.
    pub(super) folding: Option<Folding>,
    /// The inverses of the moves, since the search runs away from the goals.
    turns: PackedMoves,
    move_filter: MoveFilter,
    /// By move: those of the first 64 that undo it, or that make with it one move of its layers.
    repeats: Vec<u64>,
}

impl Expander {
    pub(super) fn new(space: &Space, codec: Codec, symmetries: Option<Vec<CodeMap>>) -> Self {
        let inverses: Vec<Move> = space.moves().iter().map(Move::inverse).collect();
        let effects: Vec<Transformation> =
            inverses.iter().map(|step| step.effect().clone()).collect();
        let by_effect: HashMap<&Transformation, &Move> = effects.iter().zip(&inverses).collect();
        let glued =
            Vec::from_iter(0..if space.rules().blocks.is_empty() { 0 } else { codec.fields.len() });
        let repeats = |first: &Move| {
            let is_repeat = |second: &Transformation| {
                let both = first.effect().then(second);
                both.is_identity()
                    || by_effect.get(&both).is_some_and(|own| own.has_cuts_of(first, &glued))
            };
            effects.iter().take(64).rfold(0, |set, second| set << 1 | u64::from(is_repeat(second)))
        };
        Self {
            // A class's key may be of a turned child, whose last move is another.
            repeats: inverses
                .iter()
                .take(if symmetries.is_some() { 0 } else { 64 })
                .map(repeats)
                .collect(),
            folding: symmetries.map(|maps| Folding::of_positions(&codec, maps)),
            turns: PackedMoves::new(&codec, &effects),
            move_filter: MoveFilter::new(space.rules(), &inverses, &codec),
            codec,
        }
    }

    pub(super) fn moves(&self) -> usize {
        self.turns.len()
    }

    /// Appends the children of some keys, each given with the moves that it need not try, to the lists
    /// of their buckets. Returns the number of moves that no block stopped.
    pub(super) fn expand<'a>(
        &self,
        parents: impl Iterator<Item = (&'a [u64], u64)>,
        lists: &mut [Vec<u64>],
    ) -> u64 {
        // With the usual lengths known, their loops are unrolled.
        match self.codec.words {
            1 => self.expand_into(&mut [0; 1], parents, lists),
            2 => self.expand_into(&mut [0; 2], parents, lists),
            words => self.expand_into(&mut vec![0; words], parents, lists),
        }
    }

    #[inline(always)]
    fn expand_into<'a>(
        &self,
        child: &mut [u64],
        parents: impl Iterator<Item = (&'a [u64], u64)>,
        lists: &mut [Vec<u64>],
    ) -> u64 {
        let Self { codec, turns, move_filter, .. } = self;
        let (mut codes, mut after) = (Vec::new(), vec![0; codec.fields.len()]);
        let (mut tally, mut least) = (Vec::new(), Least::default());
        let mut tried = 0;
        for (key, known) in parents {
            codec.unpack(key, &mut codes);
            for set in 0..turns.len().div_ceil(64) {
                let allowed = move_filter.allowed(set, &codes, &mut tally);
                tried += u64::from(allowed.count_ones());
                for index in
                    ones(allowed & !if set == 0 { known } else { 0 }).map(|bit| 64 * set + bit)
                {
                    let is_admitted = if let Some(folding) = &self.folding {
                        turns.apply_to_codes(index, &codes, &mut after);
                        folding.fold(&after, &mut least);
                        child.copy_from_slice(&least.key);
                        move_filter.admits(codec, |slot| after[slot])
                    } else {
                        turns.apply(index, key, &codes, child);
                        move_filter.admits(codec, |slot| codec.fields[slot].read(child))
                    };
                    if is_admitted {
                        let list = &mut lists[bucket_of(child)];
                        list.extend_from_slice(child);
                        list.push(self.repeats.get(index).copied().unwrap_or(0));
                    }
                }
            }
        }
        tried
    }
}
