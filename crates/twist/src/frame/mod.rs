//! Between the space that an engine searches, and the puzzle in its owner's hands.
//!
//! A study is stated as its owner sees it: the moves are those in their hands, and a goal counts in
//! every way up that solves the puzzle. Engines know only a [`Space`](crate::Space). A [`Frame`] says
//! how the one becomes the other, and a [`Route`](crate::route::Route) takes positions there and solutions back. Nothing
//! outside these two modules knows which piece is held.

mod bans;
mod hold;
mod spelling;

pub(crate) use self::bans::{Bans, LastMove, merge};
pub(crate) use self::hold::{HeldPose, Hold};
pub(crate) use self::spelling::{SpellingCache, Spellings};
use crate::Transformation;

/// How a study becomes a space.
#[derive(Clone, Debug)]
pub(crate) enum Frame {
    /// As it is. No position that the moves reach is a rotation of another, or those differ.
    Fixed,
    /// Some pieces are held still, which leaves one position for each class.
    Held(Hold),
    /// As it is, and turned positions must be recognised under these rotations.
    Compared(Vec<Transformation>),
    /// Each position also tells what the last move was, since some moves may not follow others.
    Remembering(LastMove),
}

impl Frame {
    /// The group under which the space's positions are one position of the study, or none.
    pub(crate) fn equivalences(&self) -> &[Transformation] {
        match self {
            Self::Compared(rotations) => rotations,
            Self::Remembering(last_move) => &last_move.shifts,
            Self::Fixed | Self::Held(_) => &[],
        }
    }
}
