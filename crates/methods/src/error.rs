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
    #[error("the step has no side `{typed}`; it has {}", sides.join(", "))]
    UnknownSide { typed: String, sides: Vec<String> },
    #[error("the step names no `side`, so it is done just as it is written")]
    NoSides,
    #[error("the puzzle has no name for the move `{0}` as it is seen from another side")]
    NamelessMove(String),
    #[error("{0} takes a puzzle with rotations, whose moves are never blocked")]
    NoRotations(&'static str),
    #[error("a step is searched for with moves, and stage `{0}` has algorithms")]
    StepWithAlgorithms(String),
    #[error("without fixed centres, a step's goal is another on the inverse")]
    NoFixedCentres,
    #[error("the scramble leaves the puzzle turned, so the given moves are others on its inverse")]
    TurnedInverse,
    #[error("positions of a stage cannot be drawn where moves can be blocked")]
    BlockedDraws,
    #[error("that is no case of the step: it undoes the stages before, or leaves nothing to do")]
    ForeignCase,
    #[error("a turn of that layer undoes the stages before the step")]
    ForeignLayer,
    #[error(
        "the layers can be turned in over {} ways, so they are no layers",
        crate::limits::LAYER_TURNS
    )]
    TooManyTurns,
    #[error(
        "such positions are too rare, if there are any: none was among {} that were drawn",
        crate::limits::DRAWS
    )]
    TooRare,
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
