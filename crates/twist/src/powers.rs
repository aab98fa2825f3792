//! Powers and sequences of moves, as blocks judge them.
//!
//! A block stops `U2` if it stops `U`, even where `U2` leaves the glued piece as it was; and it stops
//! a sequence if it stops any turn on the way. So a move keeps the turns that make it.

use std::sync::Arc;

use crate::notation::Turn;
use crate::puzzle::MoveLayers;
use crate::{Action, Move, Puzzle, PuzzleError, Role, limits};

impl Puzzle {
    /// Works out the turns of the moves that are made of others, whose effects are known.
    pub(crate) fn find_turns(&mut self) -> Result<(), PuzzleError> {
        let glued = self.rules.glued_slots(self.solved(), self.effects());
        let moves = if glued.is_empty() { 0 } else { self.moves.len() };
        self.turns = Arc::new(MoveLayers { glued, sequences: vec![None; moves] });
        (0..moves).try_for_each(|index| self.find_turns_of(index))
    }

    fn find_turns_of(&mut self, index: usize) -> Result<(), PuzzleError> {
        let (Action::Sequence(text), None) =
            (&self.moves[index].action, &self.turns.sequences[index])
        else {
            return Ok(());
        };
        let parts = self.parse(text).map(|sequence| sequence.turns).unwrap_or_default();
        parts.iter().try_for_each(|part| self.find_turns_of(part.index))?;
        let too_long = || PuzzleError::TooManyTurns { index, name: self.moves[index].name.clone() };
        let once = self.chain(&parts).ok_or_else(too_long)?;
        Arc::make_mut(&mut self.turns).sequences[index] = Some(once);
        Ok(())
    }

    /// The slots that a glued piece can come to. Only there does it matter what a turn carries.
    pub(crate) fn glued_slots(&self) -> &[usize] {
        &self.turns.glued
    }

    /// A power of a named move.
    pub(crate) fn power(&self, index: usize, amount: i64) -> Move {
        let named = &self.moves[index];
        let step = Move::new(self.effects()[index].power(amount));
        let glued = self.glued_slots().iter().copied();
        match (&named.action, self.turns.sequences.get(index)) {
            (_, Some(_)) if named.role == Role::Rotation => Move::of_whole(step.effect().clone()),
            (Action::Effect(effect, carried), _) => {
                let once = Move::new(effect.clone());
                step.carrying(
                    carried.iter().copied().chain(glued.filter(|&slot| once.carries(slot))),
                )
            }
            (_, Some(Some(once))) => self.repeated(once, amount),
            _ => step,
        }
    }

    /// Some named moves as one, unless there are blocks and it has too many turns.
    pub(crate) fn chain(&self, parts: &[Turn]) -> Option<Move> {
        if self.glued_slots().is_empty() {
            let effects = parts.iter().map(|part| self.effects()[part.index].power(part.amount));
            return Some(Move::new(
                effects.fold(self.identity().clone(), |all, part| all.then(&part)),
            ));
        }
        let turns = |part: &Turn| match &self.turns.sequences[part.index] {
            Some(once) => once
                .turns()
                .len()
                .saturating_mul(usize::try_from(part.amount.unsigned_abs()).unwrap_or(usize::MAX)),
            None => 1,
        };
        (parts.iter().map(turns).fold(0, usize::saturating_add) <= limits::BLOCKED_TURNS)
            .then_some(())?;
        let parts = parts.iter().filter(|part| part.amount != 0);
        let whole = Move::of_whole(self.identity().clone());
        Some(self.plainest(
            parts.fold(whole, |all, part| all.then(&self.power(part.index, part.amount))),
        ))
    }

    /// A move done `amount` times, or undone if that is negative.
    pub(crate) fn repeated(&self, once: &Move, amount: i64) -> Move {
        if self.glued_slots().is_empty() {
            return Move::new(once.effect().power(amount));
        }
        let mut square = if amount < 0 { once.inverse() } else { once.clone() };
        let mut result = Move::of_whole(self.identity().clone());
        let mut rest = amount.unsigned_abs();
        while rest > 0 {
            if rest % 2 == 1 {
                result = result.then(&square);
            }
            rest /= 2;
            if rest > 0 {
                square = square.then(&square);
            }
        }
        self.plainest(result)
    }

    /// The move as a single turn that carries what it changes, if blocks judge that alike.
    fn plainest(&self, step: Move) -> Move {
        let glued = self.glued_slots();
        let carried = glued.iter().copied().filter(|&slot| step.carries(slot));
        let single = Move::new(step.effect().clone()).carrying(carried);
        if single.has_cuts_of(&step, glued) { single } else { step }
    }
}
