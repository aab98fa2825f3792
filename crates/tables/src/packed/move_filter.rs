//! The rules that stop moves, compiled for packed keys.

use std::collections::BTreeMap;

use cubarium_state::{Move, Rules};

use super::codec::Codec;

/// Tells for all moves at once which of them the rules allow, as sets of 64 moves.
///
/// A search from the goals backwards gives it the moves' inverses. A block that a move carries whole
/// is carried whole by its inverse too.
pub(crate) struct MoveFilter {
    /// By set of moves: for each of their turns in order, and by glued slot, the moves whose turn
    /// carries it.
    carriers: Vec<Vec<Vec<u64>>>,
    /// A slot that a glued piece can come to, and where its codes begin in `blocks_of`. It comes
    /// once for each block that one piece can be in.
    glued: Vec<(usize, usize)>,
    /// By code: a block of its piece, or one past the last.
    blocks_of: Vec<u32>,
    blocks: usize,
    /// A quicker way, where there are few blocks and turns.
    few: Option<FewBlocks>,
    moves: usize,
    forbidden: Vec<(usize, u16)>,
}

/// A bit for each turn and block, so that a position's tally is an OR over its slots.
struct FewBlocks {
    /// A slot, and where its codes begin in `sides`.
    slots: Vec<(usize, usize)>,
    /// By code: the bits of its blocks for the turns that carry the slot, and for those that do not.
    sides: Vec<[u128; 2]>,
    /// By turn: its bits, and the moves that have it.
    turns: Vec<(u128, u64)>,
}

impl FewBlocks {
    /// `by_piece` gives each piece's blocks.
    fn new(moves: &[Move], codec: &Codec, by_piece: &[Vec<u32>], blocks: usize) -> Option<Self> {
        (moves.len() <= 64 && blocks > 0).then_some(())?;
        let mut turns: BTreeMap<Vec<usize>, u64> = BTreeMap::new();
        for (bit, step) in moves.iter().enumerate() {
            step.turns().for_each(|turn| *turns.entry(turn.collect()).or_default() |= 1 << bit);
        }
        (turns.len() * blocks <= 128).then_some(())?;
        let sides = codec.terms(|slot, piece| {
            let mut sides = [0; 2];
            for (number, turn) in turns.keys().enumerate() {
                for &block in by_piece.get(usize::from(piece.id)).into_iter().flatten() {
                    sides[usize::from(turn.binary_search(&slot).is_ok())] |=
                        1 << (number * blocks + block as usize);
                }
            }
            sides
        });
        let all = u128::MAX >> (128 - blocks.min(128));
        let turns = turns
            .into_values()
            .enumerate()
            .map(|(number, moves)| (all << (number * blocks), moves));
        let mut few = Self { slots: Vec::new(), sides: Vec::new(), turns: turns.collect() };
        for (slot, own) in sides
            .into_iter()
            .enumerate()
            .filter(|(_, own)| own.as_flattened().iter().any(|&bits| bits != 0))
        {
            few.slots.push((slot, few.sides.len()));
            few.sides.extend(own);
        }
        Some(few)
    }

    #[inline(always)]
    fn torn(&self, codes: &[u32]) -> u64 {
        let (mut left, mut carried) = (0, 0);
        for &(slot, start) in &self.slots {
            let sides = self.sides[start + codes[slot] as usize];
            (left, carried) = (left | sides[0], carried | sides[1]);
        }
        let tears =
            |&(bits, moves): &(u128, u64)| if left & carried & bits == 0 { 0 } else { moves };
        self.turns.iter().map(tears).fold(0, |torn, moves| torn | moves)
    }
}

impl MoveFilter {
    pub(crate) fn new(rules: &Rules, moves: &[Move], codec: &Codec) -> Self {
        let pieces = rules.blocks.iter().flatten().max().map_or(0, |&id| usize::from(id) + 1);
        let mut by_piece = vec![Vec::new(); pieces];
        for (members, block) in rules.blocks.iter().zip(0..) {
            members.iter().for_each(|&id| by_piece[usize::from(id)].push(block));
        }
        let blocks = rules.blocks.len();
        let mut blocks_of = Vec::new();
        let mut starts = vec![Vec::new(); codec.alphabets.len()];
        for (alphabet, starts) in codec.alphabets.iter().zip(&mut starts) {
            let own = || alphabet.iter().map(|piece| by_piece.get(usize::from(piece.id)));
            for nth in 0..own().flatten().map(Vec::len).max().unwrap_or(0) {
                starts.push(blocks_of.len());
                blocks_of.extend(
                    own()
                        .map(|own| own?.get(nth).copied())
                        .map(|block| block.unwrap_or(blocks as u32)),
                );
            }
        }
        let glued: Vec<(usize, usize)> = (codec.fields.iter().enumerate())
            .flat_map(|(slot, field)| starts[field.orbit].iter().map(move |&start| (slot, start)))
            .collect();
        let carriers_of = |set: &[Move]| {
            let most_turns = set.iter().map(|step| step.turns().len()).max().unwrap_or(0);
            let mut carriers = vec![vec![0; codec.fields.len()]; most_turns];
            for (bit, step) in set.iter().enumerate() {
                for (turn, by_slot) in step.turns().zip(&mut carriers) {
                    turn.for_each(|slot| by_slot[slot] |= 1 << bit);
                }
            }
            let of_glued = |all: Vec<u64>| glued.iter().map(|&(slot, _)| all[slot]).collect();
            carriers.into_iter().map(of_glued).collect()
        };
        let carriers = moves.chunks(64).map(carriers_of).collect();
        let few = FewBlocks::new(moves, codec, &by_piece, blocks);
        Self {
            carriers,
            glued,
            blocks_of,
            blocks,
            few,
            moves: moves.len(),
            forbidden: rules.forbidden.clone(),
        }
    }

    /// Whether the position has no piece where it is forbidden.
    #[inline]
    pub(crate) fn admits(&self, codec: &Codec, code_at: impl Fn(usize) -> u32) -> bool {
        self.forbidden.iter().all(|&(slot, id)| codec.piece(slot, code_at(slot)).id != id)
    }

    /// The moves of one set that tear no block. `tally` is scratch.
    #[inline(always)]
    pub(crate) fn allowed(&self, set: usize, codes: &[u32], tally: &mut Vec<(u64, u64)>) -> u64 {
        let all = u64::MAX >> (64 * (set + 1)).saturating_sub(self.moves);
        match &self.few {
            _ if self.blocks == 0 => all,
            Some(few) => all & !few.torn(codes),
            None => all & !self.torn(set, codes, tally),
        }
    }

    fn torn(&self, set: usize, codes: &[u32], tally: &mut Vec<(u64, u64)>) -> u64 {
        tally.resize(self.blocks + 1, (0, 0));
        let mut torn = 0;
        for turn in &self.carriers[set] {
            for (&(slot, start), carriers) in self.glued.iter().zip(turn) {
                let own = &mut tally[self.blocks_of[start + codes[slot] as usize] as usize];
                *own = (own.0 | carriers, own.1 | !carriers);
            }
            for own in &mut tally[..self.blocks] {
                let (carry_some, leave_some) = std::mem::take(own);
                torn |= carry_some & leave_some;
            }
        }
        torn
    }
}
