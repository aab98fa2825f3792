//! What stops a move.

use fixedbitset::FixedBitSet;

use crate::{Move, Position, StateError, Transformation, orbits};

/// What stops a move. With any rule, the positions no longer form a group.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Bandaging: the numbers of pieces that are glued together. A turn carries all or none.
    pub blocks: Vec<Vec<u16>>,
    /// Slots, each with a piece that no move may leave in it.
    pub forbidden: Vec<(usize, u16)>,
}

impl Rules {
    /// Glues the pieces with these numbers together.
    #[must_use]
    pub fn with_block(mut self, pieces: impl IntoIterator<Item = u16>) -> Self {
        self.blocks.push(pieces.into_iter().collect());
        self
    }

    /// Forbids any move that leaves `piece` in `slot`.
    #[must_use]
    pub fn with_forbidden(mut self, slot: usize, piece: u16) -> Self {
        self.forbidden.push((slot, piece));
        self
    }

    /// Whether every move is always possible.
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty() && self.forbidden.is_empty()
    }

    /// The position after `step`, unless a rule stops it or it is a move of another puzzle.
    pub fn apply(&self, position: &Position, step: &Move) -> Option<Position> {
        let after =
            (position.0.len() == step.effect().0.len()).then(|| position.after(step.effect()))?;
        let is_forbidden =
            |&(slot, id): &(usize, u16)| after.0.get(slot).is_some_and(|piece| piece.id == id);
        let is_torn = step.carried().iter().any(|turn| self.tears_a_block(position, turn));
        (!is_torn && !self.forbidden.iter().any(is_forbidden)).then_some(after)
    }

    /// As [`Self::apply`], but a move of another puzzle is an error.
    pub fn checked_apply(
        &self,
        position: &Position,
        step: &Move,
    ) -> Result<Option<Position>, StateError> {
        position.check([step.effect()]).map(|()| self.apply(position, step))
    }

    /// The slots that `effects` can bring a glued piece of `position` to, in order.
    pub fn glued_slots(&self, position: &Position, effects: &[Transformation]) -> Vec<usize> {
        let glued: FixedBitSet = self.blocks.iter().flatten().map(|&id| usize::from(id)).collect();
        let mut orbits = orbits(if glued.is_empty() { 0 } else { position.0.len() }, effects);
        orbits.retain(|orbit| orbit.iter().any(|&slot| glued.contains(position.0[slot].id.into())));
        let mut slots = orbits.concat();
        slots.sort_unstable();
        slots
    }

    fn tears_a_block(&self, position: &Position, turn: &FixedBitSet) -> bool {
        let Some(&last) = self.blocks.iter().flatten().max() else { return false };
        // By piece: bit 1 if one like it is carried, and bit 0 if one like it stays.
        let mut fates = vec![0_u8; usize::from(last) + 1];
        for (slot, piece) in position.0.iter().enumerate() {
            if let Some(fate) = fates.get_mut(usize::from(piece.id)) {
                *fate |= 1 << u8::from(turn.contains(slot));
            }
        }
        let fate = |block: &[u16]| block.iter().fold(0, |all, &id| all | fates[usize::from(id)]);
        self.blocks.iter().any(|block| fate(block) == 0b11)
    }
}
