//! Numbering the reachable positions without gaps.
//!
//! The usual ranking of permutations and twists leaves gaps wherever the moves obey a law: ⟨U, R⟩
//! reaches only 120 of its corners' 720 orders. So we ask the group instead. A *feature* is one
//! question about a position, such as where some piece is. The first digit of a rank says which of
//! its possible answers holds. A fixed transformation then takes that answer back to the goal's,
//! and the next digit is read in the subgroup that keeps the first answer, and so on:
//!
//! ```text
//! position = goal · t₃[d₃] · t₂[d₂] · t₁[d₁]        rank = (d₁ · r₂ + d₂) · r₃ + d₃
//! ```
//!
//! So a digit is a *coordinate*, its values are cosets, and the `t` are a transversal.
//!
//! Answers are sorted and each `t` is the least that will do, so the ranks depend only on the
//! group, the goal and the order of the features, and not on how the group was found.

mod digit;
mod error;
mod feature;
mod plan;
mod ranked_moves;
mod reach;
mod split;

use std::sync::Arc;

use self::digit::Digit;
pub use self::error::NumberingError;
pub use self::ranked_moves::{CompileError, DigitStep, DigitTable, RankedMoves};
pub use self::reach::Reach;
use crate::{Position, Transformation};

/// A one-to-one map between `0..size` and the positions that some generators reach from a goal.
#[derive(Clone, Debug)]
pub struct Numbering {
    goal: Position,
    identity: Transformation,
    /// The most significant first. Each has at least two values.
    digits: Vec<Arc<Digit>>,
}

impl Numbering {
    /// What each digit is about. With the goal and the group it settles every rank, in any release.
    pub fn layout(&self) -> Vec<u32> {
        self.digits.iter().map(|digit| digit.feature.code()).collect()
    }

    /// The number of positions.
    pub fn size(&self) -> u64 {
        self.digits.iter().map(|digit| digit.radix() as u64).product()
    }

    /// The number of values of each digit of a rank, the most significant first.
    pub fn radices(&self) -> Vec<u32> {
        self.digits.iter().map(|digit| digit.radix() as u32).collect()
    }

    /// The position's number, or `None` if the generators do not reach it.
    pub fn rank(&self, position: &Position) -> Option<u64> {
        let mut rest = position.suits(&self.identity).then(|| position.clone())?;
        let mut rank = 0;
        for digit in &self.digits {
            let value = digit.value(|slot| rest.0[slot])?;
            rest = rest.after(&digit.undo[value]);
            rank = rank * digit.radix() as u64 + value as u64;
        }
        (rest == self.goal).then_some(rank)
    }

    /// The position with this number, or `None` past the last.
    pub fn unrank(&self, mut rank: u64) -> Option<Position> {
        let mut position = self.goal.clone();
        for digit in self.digits.iter().rev() {
            let radix = digit.radix() as u64;
            position = position.after(&digit.make[(rank % radix) as usize]);
            rank /= radix;
        }
        (rank == 0).then_some(position)
    }
}
