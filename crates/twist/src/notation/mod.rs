//! Sequences of moves, as cubers type them.

mod names;
mod parse;

use std::ops::Range;

pub(crate) use self::names::{Names, is_usable_name};
pub(crate) use self::parse::parse;

/// A power of one of a puzzle's named moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub(crate) index: usize,
    pub(crate) amount: i64,
}

/// Why a text is no sequence of a puzzle's moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct NotationError {
    /// The cause.
    pub message: String,
    /// The bytes of the text that are at fault.
    pub span: Range<usize>,
    /// Whether they are a word that names no move.
    pub is_unknown_move: bool,
}
