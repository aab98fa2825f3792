//! What every walk of a search reads.

use cubarium_state::{MoveAutomaton, Space};
use hashbrown::HashSet;

use crate::packed::{Codec, MoveFilter, PackedMoves};
use crate::prune::{Inverter, Probes};

pub(super) struct SearchContext {
    pub(super) space: Space,
    pub(super) codec: Codec,
    pub(super) turns: PackedMoves,
    pub(super) move_filter: Option<MoveFilter>,
    pub(super) goals: HashSet<Vec<u32>>,
    pub(super) slots: usize,
    /// Every move, if there are at most 64.
    pub(super) every_move: Option<u64>,
    pub(super) probes: Probes,
    pub(super) inverter: Option<Inverter>,
    pub(super) far_end: Option<FarEnd>,
}

/// What it takes to build a solution from its end too.
pub(super) struct FarEnd {
    /// By move: one that undoes it.
    pub(super) inverses: Vec<usize>,
    /// The sequences that undo the end of a plain one.
    pub(super) automaton: MoveAutomaton,
}

impl SearchContext {
    pub(super) fn new(space: &Space) -> Self {
        let codec = Codec::of(space);
        let slots = space.goals()[0].pieces().len();
        Self {
            space: space.clone(),
            turns: PackedMoves::new(&codec, &space.effects()),
            move_filter: (!space.rules().is_empty())
                .then(|| MoveFilter::new(space.rules(), space.moves(), &codec)),
            goals: space.goals().iter().filter_map(|goal| codec.codes(goal)).collect(),
            slots,
            every_move: (1..=64)
                .contains(&space.moves().len())
                .then(|| u64::MAX >> (64 - space.moves().len())),
            codec,
            probes: Probes::default(),
            inverter: None,
            far_end: None,
        }
    }

    /// Works out what only a search with pruning tables has use for.
    pub(super) fn find_inverses(&mut self, automaton: &MoveAutomaton) {
        self.inverter = Inverter::new(&self.space, &self.codec);
        if self.inverter.is_some() && self.move_filter.is_none() && self.every_move.is_some() {
            let effects = self.space.effects();
            let inverse = |index: usize| {
                effects.iter().position(|own| effects[index].then(own).is_identity())
            };
            let inverses = (0..effects.len()).map(inverse).collect::<Option<Vec<usize>>>();
            self.far_end = inverses.and_then(|inverses| {
                Some(FarEnd { automaton: automaton.reversed(&inverses)?, inverses })
            });
        }
    }

    /// Whether the moves take a position to a goal, and through none.
    pub(super) fn ends_at_goal(&self, start: &[u32], moves: &[usize]) -> bool {
        let mut codes = [start.to_vec(), start.to_vec()];
        moves.iter().enumerate().all(|(done, &step)| {
            let [before, after] = &mut codes;
            self.turns.apply_to_codes(step, before, after);
            codes.swap(0, 1);
            self.goals.contains(&codes[0]) == (done + 1 == moves.len())
        })
    }
}
