//! What every walk of a search reads.

use cubarium_state::{AutomatonState, MoveAutomaton, Space, Transformation};
use hashbrown::{HashMap, HashSet};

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
    /// By move, if there are at most 64: the moves whose results are within one move of its result,
    /// and those that are known to be within two.
    pub(super) kin: Vec<[u64; 2]>,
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
            kin: Vec::new(),
            probes: Probes::default(),
            inverter: None,
            far_end: None,
        }
    }

    /// Works out what only a search with pruning tables has use for.
    pub(super) fn prepare_for_tables(&mut self, automaton: &MoveAutomaton) {
        self.inverter = Inverter::new(&self.space, &self.codec);
        let Some(every_move) = self.every_move else { return };
        let effects = self.space.effects();
        let numbers: HashMap<&Transformation, usize> =
            effects.iter().enumerate().rev().map(|(index, own)| (own, index)).collect();
        let inverses: Vec<Option<usize>> =
            effects.iter().map(|own| numbers.get(&own.inverse()).copied()).collect();
        let kin = |(first, inverse): (&Transformation, &Option<usize>)| {
            let near = effects.iter().filter_map(|second| numbers.get(&first.then(second)));
            let near = near.fold(0, |set, index| set | 1 << index);
            [near, if inverse.is_some() { every_move } else { near }]
        };
        self.kin = effects.iter().zip(&inverses).map(kin).collect();
        // Of twin moves, the far end knows only the first.
        let is_first = |&(index, _): &(usize, AutomatonState)| numbers[&effects[index]] == index;
        let has_no_twins = automaton.after(AutomatonState::default()).iter().all(is_first);
        if self.inverter.is_some() && self.move_filter.is_none() && has_no_twins {
            self.far_end =
                inverses.into_iter().collect::<Option<Vec<usize>>>().and_then(|inverses| {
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
