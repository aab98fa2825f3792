//! The positions and steps of a search: goals, moves, and the rules that forbid some moves.

use fixedbitset::FixedBitSet;
use hashbrown::HashSet;

use crate::{Position, StateError, Transformation};

/// One step of a search.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    effect: Transformation,
    carried: FixedBitSet,
}

impl Move {
    /// The move that carries just the slots that `effect` changes.
    pub fn new(effect: Transformation) -> Self {
        let mut carried = FixedBitSet::with_capacity(effect.0.len());
        carried.extend((0..effect.0.len()).filter(|&slot| !effect.0[slot].is_still(slot)));
        Self { effect, carried }
    }

    /// Also carries these slots, though nothing in them shows it, as with a plain centre.
    #[must_use]
    pub fn carrying(mut self, slots: impl IntoIterator<Item = usize>) -> Self {
        let count = self.carried.len();
        self.carried.extend(slots.into_iter().filter(|&slot| slot < count));
        self
    }

    /// What the move does.
    pub fn effect(&self) -> &Transformation {
        &self.effect
    }

    /// Whether the slot's piece turns with the move.
    pub fn carries(&self, slot: usize) -> bool {
        self.carried.contains(slot)
    }

    /// The move that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        Self { effect: self.effect.inverse(), carried: self.carried.clone() }
    }
}

/// What stops a move. With any rule, the positions no longer form a group.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Bandaging: the numbers of pieces that are glued together. A move carries all or none.
    pub blocks: Vec<Vec<u16>>,
    /// Slots, each with a piece that no move may leave in it.
    pub forbidden: Vec<(usize, u16)>,
}

impl Rules {
    /// Whether every move is always possible.
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty() && self.forbidden.is_empty()
    }

    /// As [`Self::apply`], for a move that may be of another puzzle.
    pub fn checked_apply(
        &self,
        position: &Position,
        step: &Move,
    ) -> Result<Option<Position>, StateError> {
        if position.suits(&step.effect) {
            Ok(self.apply(position, step))
        } else {
            Err(StateError::Mismatch)
        }
    }

    /// The position after `step`, unless a rule stops it.
    ///
    /// # Panics
    /// If the move has another number of slots; see [`Self::checked_apply`].
    pub fn apply(&self, position: &Position, step: &Move) -> Option<Position> {
        let after = position.after(&step.effect);
        let is_forbidden =
            |&(slot, id): &(usize, u16)| after.0.get(slot).is_some_and(|piece| piece.id == id);
        (!self.tears_a_block(position, step) && !self.forbidden.iter().any(is_forbidden))
            .then_some(after)
    }

    fn tears_a_block(&self, position: &Position, step: &Move) -> bool {
        let Some(&last) = self.blocks.iter().flatten().max() else { return false };
        // By piece: bit 1 if one like it is carried, and bit 0 if one like it stays.
        let mut fates = vec![0_u8; usize::from(last) + 1];
        for (slot, piece) in position.0.iter().enumerate() {
            if let Some(fate) = fates.get_mut(usize::from(piece.id)) {
                *fate |= 1 << u8::from(step.carries(slot));
            }
        }
        let fate = |block: &[u16]| block.iter().fold(0, |all, &id| all | fates[usize::from(id)]);
        self.blocks.iter().any(|block| fate(block) == 0b11)
    }
}

/// Goals, moves and rules, checked to be of one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Space {
    goals: Vec<Position>,
    goal_set: HashSet<Position>,
    moves: Vec<Move>,
    rules: Rules,
}

impl Space {
    /// The positions from which `moves` lead to one of `goals`, which must have the same pieces.
    pub fn new(
        mut goals: Vec<Position>,
        moves: Vec<Move>,
        rules: Rules,
    ) -> Result<Self, StateError> {
        let first = goals.first().ok_or(StateError::NoGoal)?;
        if !goals.iter().all(|goal| goal.has_pieces_of(first))
            || rules.forbidden.iter().any(|&(slot, _)| slot >= first.0.len())
        {
            return Err(StateError::Mismatch);
        }
        goals.iter().try_for_each(|goal| goal.check(moves.iter().map(Move::effect)))?;
        let mut goal_set = HashSet::new();
        goals.retain(|goal| goal_set.insert(goal.clone()));
        Ok(Self { goals, goal_set, moves, rules })
    }

    /// The goals, without repeats. There is at least one.
    pub fn goals(&self) -> &[Position] {
        &self.goals
    }

    /// Whether the position is one of the goals.
    pub fn is_goal(&self, position: &Position) -> bool {
        self.goal_set.contains(position)
    }

    /// Whether the moves with these indices are allowed in turn, and take `position` to a goal.
    pub fn is_solution(&self, position: &Position, moves: &[usize]) -> bool {
        let apply = |at: Position, &index: &usize| self.rules.apply(&at, self.moves.get(index)?);
        self.moves.iter().take(1).all(|step| position.suits(&step.effect))
            && moves.iter().try_fold(position.clone(), apply).is_some_and(|end| self.is_goal(&end))
    }

    /// Bytes that differ between any two spaces with other distances. Stored tables are tied to
    /// them, so they stay the same from release to release.
    pub fn fingerprint(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut list = |numbers: &mut dyn Iterator<Item = u32>| {
            bytes.extend(numbers.chain([u32::MAX]).flat_map(u32::to_le_bytes));
        };
        let word = |number: u16, twist: u8, twists: u8| {
            u32::from(number) << 16 | u32::from(twist) << 8 | u32::from(twists)
        };
        let counts = [self.goals.len(), self.moves.len(), self.rules.blocks.len()];
        list(&mut counts.into_iter().map(|count| count as u32));
        for goal in &self.goals {
            list(&mut goal.0.iter().map(|piece| word(piece.id, piece.twist, piece.twists)));
        }
        for step in &self.moves {
            list(&mut step.effect.0.iter().map(|to| word(to.from, to.twist, to.twists)));
            let carried = step.carried.ones().filter(|_| !self.rules.blocks.is_empty());
            list(&mut carried.map(|slot| slot as u32));
        }
        self.rules.blocks.iter().for_each(|block| list(&mut block.iter().copied().map(u32::from)));
        list(&mut self.rules.forbidden.iter().flat_map(|&(slot, id)| [slot as u32, id.into()]));
        bytes
    }

    /// The moves, each of which costs 1.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// What each move does.
    pub fn effects(&self) -> Vec<Transformation> {
        self.moves.iter().map(|step| step.effect.clone()).collect()
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether every move can be undone by one move.
    pub fn is_reversible(&self) -> bool {
        let known: HashSet<&Move> = self.moves.iter().collect();
        self.moves.iter().all(|step| known.contains(&step.inverse()))
    }
}
