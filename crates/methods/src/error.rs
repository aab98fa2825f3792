//! Why algorithms were not found, or a method not used.

use cubarium_files::FileError;
use cubarium_job::Cancelled;
use cubarium_state::StateError;
use cubarium_twist::{StudyError, TableError};

/// Why algorithms were not found, or a method not used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum MethodError {
    #[error(transparent)]
    Study(#[from] StudyError),
    /// A fault in a method's file.
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{what} has too many cases; the limit is {limit}")]
    TooManyCases { what: String, limit: u64 },
    #[error("there are over {} such algorithms; allow less slack", crate::limits::CANDIDATES)]
    TooManyAlgorithms,
    #[error("stage `{0}` is too large to work out; split it, or give it fewer moves")]
    StageTooLarge(String),
    #[error("`{0}` is no cost; write a move and a number that is not negative, such as F=1.5")]
    Cost(String),
    #[error("`{0}` has a cost, and is none of the moves")]
    CostOfNoMove(String),
}

impl From<TableError> for MethodError {
    fn from(error: TableError) -> Self {
        Self::Study(error.into())
    }
}

impl From<StateError> for MethodError {
    fn from(error: StateError) -> Self {
        TableError::from(error).into()
    }
}

impl From<Cancelled> for MethodError {
    fn from(error: Cancelled) -> Self {
        TableError::from(error).into()
    }
}
