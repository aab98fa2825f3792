//! What a file leaves out of a puzzle.

use std::fmt::Display;

use cubarium_files::Loss;
use serde::Serialize;

use crate::error::{Error, ErrorKind};
use crate::json::is_false;

/// What a format could not hold of a puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Losses {
    /// Each thing that is left out.
    pub left_out: Vec<String>,
    /// Whether the file has other answers for that.
    #[serde(skip_serializing_if = "is_false")]
    pub another_puzzle: bool,
    /// The same in sentences.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

impl Losses {
    /// It is an error if they make another puzzle, unless it `may_differ`.
    pub(crate) fn new(
        losses: &[Loss],
        format: impl Display,
        may_differ: bool,
    ) -> Result<Self, Error> {
        let listed = |changes: bool| {
            let own = losses.iter().filter(|loss| loss.changes_puzzle == changes);
            Some(own.map(|loss| &loss.what[..]).collect::<Vec<&str>>().join("; "))
                .filter(|all| !all.is_empty())
        };
        let meaning = listed(true)
            .map(|all| format!("{format} cannot hold {all}, so the file would be another puzzle"));
        if let Some(message) = meaning.as_ref().filter(|_| !may_differ) {
            return Err(Error::of(ErrorKind::WouldChangePuzzle, message));
        }
        let detail = listed(false).map(|all| format!("left out of {format}: {all}"));
        Ok(Self {
            left_out: losses.iter().map(|loss| loss.what.clone()).collect(),
            another_puzzle: meaning.is_some(),
            warnings: meaning.into_iter().chain(detail).collect(),
        })
    }
}
