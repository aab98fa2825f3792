//! Moves as small tables that act on ranks, digit by digit.
//!
//! A move changes the first digit in a way that depends on that digit alone, and leaves a
//! *remainder*: an element of the subgroup, which acts on the later digits as a move would. There
//! are few remainders for the first digits, because few prefixes lead there, and few for the last,
//! because the subgroup is small. So the tables hold about the square root of what a plain move
//! table would.

use hashbrown::HashMap;

use super::Numbering;
use super::feature::Aspect;
use crate::{Arrival, StateError, Transformation, limits};

/// Why moves were not compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CompileError {
    /// The moves are of another puzzle.
    #[error(transparent)]
    State(#[from] StateError),
    /// A move leads to a position that has no rank.
    #[error("a move is not a product of the numbering's generators")]
    ForeignMove,
    /// The tables would have more steps than were allowed.
    #[error("the moves' tables would be too large")]
    TooLarge,
    /// The caller cancelled it.
    #[error("cancelled")]
    Cancelled,
}

/// What a move or a remainder does to one value of a digit: see [`DigitTable`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DigitStep {
    /// The digit's new value.
    pub digit: u32,
    /// The remainder that acts on the next digit.
    pub remainder: u32,
}

/// What each remainder does to one digit, for those who write a search engine of their own.
///
/// A move changes the first digit of a rank, and leaves a *remainder*: the number of what it has still
/// to do to the later digits. That changes the second digit and leaves another, and so on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DigitTable {
    radix: usize,
    steps: Vec<DigitStep>,
}

impl DigitTable {
    /// The stage of a digit with one value, which passes on each of `remainders`.
    pub fn passing(remainders: usize) -> Self {
        Self {
            radix: 1,
            steps: (0..remainders as u32)
                .map(|remainder| DigitStep { digit: 0, remainder })
                .collect(),
        }
    }

    /// The number of values of the digit.
    pub fn radix(&self) -> usize {
        self.radix
    }

    /// The number of remainders that can arrive.
    pub fn remainders(&self) -> usize {
        self.steps.len() / self.radix
    }

    /// What a remainder does to each value.
    ///
    /// # Panics
    /// If there is no such remainder.
    #[inline]
    pub fn steps(&self, remainder: u32) -> &[DigitStep] {
        &self.steps[remainder as usize * self.radix..][..self.radix]
    }

    /// This digit and the next as one.
    ///
    /// # Panics
    /// If `next` is not the stage that follows.
    #[must_use]
    pub fn joined(&self, next: &Self) -> Self {
        let low_steps = |high: &DigitStep| {
            let base = high.digit * next.radix as u32;
            next.steps(high.remainder)
                .iter()
                .map(move |low| DigitStep { digit: base + low.digit, ..*low })
        };
        Self {
            radix: self.radix * next.radix,
            steps: self.steps.iter().flat_map(low_steps).collect(),
        }
    }
}

/// Some moves, compiled to act on the ranks of one [`Numbering`].
///
/// ```
/// use cubarium_state::{Numbering, Piece, Position, Transformation};
///
/// // Flip the top 2, 3 or 4 of four pancakes.
/// let flip = |top: u16| Transformation::from_sources((0..top).rev().chain(top..4));
/// let flips = [flip(2)?, flip(3)?, flip(4)?];
/// let sorted = Position::new((0..4).map(Piece::plain))?;
/// let numbering = Numbering::new(&sorted, &flips)?;
/// let moves = numbering.compile(&flips)?;
///
/// let home = numbering.rank(&sorted).expect("the goal has a rank");
/// let next: Vec<_> = moves.neighbours(home).map(|rank| numbering.unrank(rank)).collect();
/// assert_eq!(next, flips.map(|flip| Some(sorted.after(&flip))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct RankedMoves {
    moves: u32,
    stages: Vec<DigitTable>,
}

impl RankedMoves {
    /// One stage for each digit. The remainders of the first are the moves, in order.
    pub fn into_stages(self) -> Vec<DigitTable> {
        self.stages
    }

    /// The rank that each move makes of `rank`. A number that is no rank has none.
    pub fn neighbours(&self, rank: u64) -> impl Iterator<Item = u64> + use<> {
        let mut after: Vec<(u64, u32)> = (0..self.moves).map(|index| (0, index)).collect();
        let mut rest = rank;
        let mut digits = [0; 64];
        for (digit, stage) in digits.iter_mut().zip(&self.stages).rev() {
            (rest, *digit) = (rest / stage.radix as u64, (rest % stage.radix as u64) as usize);
        }
        if rest > 0 {
            after.clear();
        }
        for (stage, digit) in self.stages.iter().zip(digits) {
            for (rank, remainder) in &mut after {
                let step = stage.steps[*remainder as usize * stage.radix + digit];
                *rank = *rank * stage.radix as u64 + u64::from(step.digit);
                *remainder = step.remainder;
            }
        }
        after.into_iter().map(|(rank, _)| rank)
    }
}

impl Numbering {
    /// Compiles moves, which must be products of the generators, into at most
    /// [`limits::COMPILED_STEPS`] steps.
    pub fn compile(&self, moves: &[Transformation]) -> Result<RankedMoves, CompileError> {
        self.compile_within(moves, limits::COMPILED_STEPS, || false)
    }

    /// Compiles moves into at most `most_steps` [`DigitStep`]s of eight bytes, unless it is cancelled.
    pub fn compile_within(
        &self,
        moves: &[Transformation],
        most_steps: usize,
        is_cancelled: impl Fn() -> bool,
    ) -> Result<RankedMoves, CompileError> {
        self.goal.check(moves.iter().chain([&self.identity]))?;
        if moves.iter().any(|step| self.rank(&self.goal.after(step)).is_none()) {
            return Err(CompileError::ForeignMove);
        }
        let mut remainders: Vec<Transformation> = moves.to_vec();
        let mut stages = Vec::new();
        let mut room = most_steps;
        let mut live: Vec<usize> = (0..self.goal.0.len()).collect();
        for (index, digit) in self.digits.iter().enumerate() {
            room =
                room.checked_sub(remainders.len() * digit.radix()).ok_or(CompileError::TooLarge)?;
            let watched = self.watched_after(index);
            let mut steps = Vec::with_capacity(remainders.len() * digit.radix());
            let mut known: HashMap<Transformation, u32> = HashMap::new();
            let mut moved = self.identity.clone();
            let mut rest = self.identity.clone();
            for remainder in &remainders {
                for make in &digit.make {
                    live.iter().for_each(|&slot| moved.0[slot] = make.through(remainder.0[slot]));
                    let value = digit
                        .value(|slot| self.goal.through(moved.0[slot]))
                        .ok_or(CompileError::ForeignMove)?;
                    for &(slot, twist_mask) in &watched {
                        let arrival = moved.through(digit.undo[value].0[slot]);
                        rest.0[slot] = Arrival { twist: arrival.twist & twist_mask, ..arrival };
                    }
                    let found =
                        if watched.is_empty() { Some(0) } else { known.get(&rest).copied() };
                    let remainder = found.unwrap_or_else(|| {
                        known.insert(rest.clone(), known.len() as u32);
                        known.len() as u32 - 1
                    });
                    steps.push(DigitStep { digit: value as u32, remainder });
                }
                if known.len() * self.goal.0.len() > most_steps.saturating_mul(2) {
                    return Err(CompileError::TooLarge);
                } else if is_cancelled() {
                    return Err(CompileError::Cancelled);
                }
            }
            stages.push(DigitTable { radix: digit.radix(), steps });
            live = watched.into_iter().map(|(slot, _)| slot).collect();
            let mut numbered: Vec<(Transformation, u32)> = known.into_iter().collect();
            numbered.sort_unstable_by_key(|&(_, number)| number);
            remainders = numbered.into_iter().map(|(remainder, _)| remainder).collect();
        }
        Ok(RankedMoves { moves: moves.len() as u32, stages })
    }

    /// The slots that the digits after `index` can see, each with a mask for its twist. Remainders
    /// that agree there act alike, and are merged.
    fn watched_after(&self, index: usize) -> Vec<(usize, u8)> {
        let mut watched = Vec::new();
        for orbit in &self.digits[index].orbits_after {
            let later = self.digits[index + 1..].iter().map(|digit| &digit.feature);
            let aspects =
                later.filter(|feature| feature.home.iter().any(|slot| orbit.contains(slot)));
            if let Some(aspect) = aspects.map(|feature| feature.aspect).max() {
                let twist_mask = if aspect == Aspect::Twist { u8::MAX } else { 0 };
                watched.extend(orbit.iter().map(|&slot| (slot, twist_mask)));
            }
        }
        watched
    }
}
