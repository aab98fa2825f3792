//! What can be wrong with a position or a move.

use crate::limits;

/// Why values make no position or transformation, or do not belong to one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StateError {
    /// There are more than [`limits::SLOTS`] slots.
    #[error("a puzzle has at most {} slots", limits::SLOTS)]
    TooManySlots,
    /// A slot's contents come from no slot, or from one that is taken already.
    #[error("slot {slot} is filled from a slot that is missing or used twice")]
    NotAPermutation {
        /// The slot, from 0.
        slot: usize,
    },
    /// A twist is not below its number of twists, or that number is 0 or too large.
    #[error("slot {slot} has a twist out of range; a slot has 1 to {most} twists", most = limits::TWISTS)]
    TwistOutOfRange {
        /// The slot, from 0.
        slot: usize,
    },
    /// A piece comes to a slot whose number of twists does not suit it.
    #[error("slot {slot} gets a piece with another number of twists")]
    TwistsDiffer {
        /// The slot, from 0.
        slot: usize,
    },
    /// A space was given no goal.
    #[error("there is no goal")]
    NoGoal,
    /// Positions or transformations have different slots or pieces.
    #[error("the positions and moves are not of one puzzle")]
    Mismatch,
}
