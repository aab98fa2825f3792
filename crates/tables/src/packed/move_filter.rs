//! The rules that stop moves, compiled for packed keys.

use cubarium_state::{Move, Rules};

use super::codec::Codec;

/// Tells for all moves at once which of them the rules allow, as sets of 64 moves.
///
/// A search from the goals backwards gives it the moves' inverses. A block that a move carries whole
/// is carried whole by its inverse too.
pub(crate) struct MoveFilter {
    /// By set of moves: for each of their turns in order, and by slot, the moves whose turn carries it.
    carriers: Vec<Vec<Vec<u64>>>,
    /// By piece: its blocks.
    blocks_of: Vec<Vec<usize>>,
    blocks: usize,
    forbidden: Vec<(usize, u16)>,
}

impl MoveFilter {
    pub(crate) fn new(rules: &Rules, moves: &[Move], slots: usize) -> Self {
        let carriers_of = |set: &[Move]| {
            let most_turns = set.iter().map(|step| step.turns().len()).max().unwrap_or(0);
            let mut carriers = vec![vec![0; slots]; most_turns];
            for (bit, step) in set.iter().enumerate() {
                for (turn, by_slot) in step.turns().zip(&mut carriers) {
                    turn.for_each(|slot| by_slot[slot] |= 1 << bit);
                }
            }
            carriers
        };
        let pieces = rules.blocks.iter().flatten().max().map_or(0, |&id| usize::from(id) + 1);
        let mut blocks_of = vec![Vec::new(); pieces];
        for (block, members) in rules.blocks.iter().enumerate() {
            members.iter().for_each(|&id| blocks_of[usize::from(id)].push(block));
        }
        Self {
            carriers: moves.chunks(64).map(carriers_of).collect(),
            blocks_of,
            blocks: rules.blocks.len(),
            forbidden: rules.forbidden.clone(),
        }
    }

    /// Whether the position has no piece where it is forbidden.
    #[inline]
    pub(crate) fn admits(&self, codec: &Codec, code_at: impl Fn(usize) -> u32) -> bool {
        self.forbidden.iter().all(|&(slot, id)| codec.piece(slot, code_at(slot)).id != id)
    }

    /// The moves of one set that would tear a block. `tally` is scratch.
    #[inline]
    pub(crate) fn blocked(
        &self,
        set: usize,
        codec: &Codec,
        codes: &[u32],
        tally: &mut Vec<(u64, u64)>,
    ) -> u64 {
        if self.blocks == 0 {
            return 0;
        }
        let torn_by = |turn: &Vec<u64>| {
            tally.clear();
            tally.resize(self.blocks, (0, 0));
            for (slot, (&code, carriers)) in codes.iter().zip(turn).enumerate() {
                let blocks = self.blocks_of.get(usize::from(codec.piece(slot, code).id));
                for &block in blocks.into_iter().flatten() {
                    tally[block] = (tally[block].0 | carriers, tally[block].1 | !carriers);
                }
            }
            tally.iter().fold(0, |torn, (carry_some, leave_some)| torn | carry_some & leave_some)
        };
        self.carriers[set].iter().map(torn_by).fold(0, |blocked, torn| blocked | torn)
    }
}
