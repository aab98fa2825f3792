//! Moves: what they do, and what they carry along to do it.

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;

use crate::Transformation;

/// One step of a search.
///
/// It is made of *turns*, usually just one. A turn carries some pieces and leaves the rest, and that
/// is what [blocks](crate::Rules::blocks) judge: two turns that undo each other may still be blocked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    effect: Transformation,
    /// For each turn, the slots that its pieces lie in before the move. There is at least one.
    turns: Vec<FixedBitSet>,
}

impl Move {
    /// The turn that carries just the slots that `effect` changes.
    pub fn new(effect: Transformation) -> Self {
        let mut carried = FixedBitSet::with_capacity(effect.0.len());
        carried.extend((0..effect.0.len()).filter(|&slot| !effect.0[slot].is_still(slot)));
        Self { effect, turns: vec![carried] }
    }

    /// The move whose turns carry the pieces that start in these slots, whatever `effect` shows.
    /// Without any turn it carries the whole puzzle, and nothing blocks it.
    pub fn of_turns(
        effect: Transformation,
        turns: impl IntoIterator<Item = impl IntoIterator<Item = usize>>,
    ) -> Self {
        let slots = effect.0.len();
        let mut sets: Vec<FixedBitSet> = Vec::new();
        for turn in turns {
            let mut carried = FixedBitSet::with_capacity(slots);
            carried.extend(turn.into_iter().filter(|&slot| slot < slots));
            sets.extend((!carried.is_full()).then_some(carried));
        }
        sets.sort_unstable();
        sets.dedup();
        if sets.is_empty() {
            return Self::of_whole(effect);
        }
        Self { effect, turns: sets }
    }

    /// A turn of the whole puzzle, which no block stops.
    pub fn of_whole(effect: Transformation) -> Self {
        let slots = 0..effect.0.len();
        Self::new(effect).carrying(slots)
    }

    /// Also carries these slots, though nothing in them shows it, as with a plain centre.
    #[must_use]
    pub fn carrying(mut self, slots: impl IntoIterator<Item = usize>) -> Self {
        let count = self.effect.0.len();
        self.turns[0].extend(slots.into_iter().filter(|&slot| slot < count));
        self
    }

    /// What the move does.
    pub fn effect(&self) -> &Transformation {
        &self.effect
    }

    /// Whether the piece that starts in the slot is carried by one of the turns.
    pub fn carries(&self, slot: usize) -> bool {
        self.turns.iter().any(|turn| turn.contains(slot))
    }

    /// For each turn, the slots that its pieces start in.
    pub fn turns(&self) -> impl ExactSizeIterator<Item = impl Iterator<Item = usize>> {
        self.turns.iter().map(FixedBitSet::ones)
    }

    pub(crate) fn carried(&self) -> &[FixedBitSet] {
        &self.turns
    }

    /// This move and then `next`, which must have [the same slots](Transformation::has_slots_of).
    ///
    /// # Panics
    /// If it has another number of slots.
    #[must_use]
    pub fn then(&self, next: &Self) -> Self {
        let effect = self.effect.then(&next.effect);
        let own = self.turns().map(Iterator::collect::<Vec<usize>>);
        Self::of_turns(effect, own.chain(next.turns_before(&self.effect)))
    }

    /// The move that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let effect = self.effect.inverse();
        Self::of_turns(effect.clone(), self.turns_before(&effect))
    }

    /// The turns, by where their pieces lay before `earlier` was done.
    fn turns_before<'a>(&'a self, earlier: &'a Transformation) -> impl Iterator<Item = Vec<usize>> {
        self.turns().map(|turn| turn.map(|slot| usize::from(earlier.0[slot].from)).collect())
    }

    /// Whether both part the pieces of `slots` alike, whichever side of each cut they turn. A block
    /// within those slots that stops one then stops the other.
    pub fn has_cuts_of(&self, other: &Self, slots: &[usize]) -> bool {
        let cuts = |step: &Self| -> BTreeSet<Vec<bool>> {
            let cut = |turn: &FixedBitSet| -> Vec<bool> {
                slots.iter().map(|&slot| turn.contains(slot) != turn.contains(slots[0])).collect()
            };
            step.turns.iter().map(cut).filter(|cut| cut.contains(&true)).collect()
        };
        slots.is_empty() || cuts(self) == cuts(other)
    }
}
