//! The errors of the twisty crates, with their kinds and advice.

use cubarium_files::FileError;
use cubarium_methods::MethodError;
use cubarium_twist::{Puzzle, StudyError, TableError};
use cubarium_twist_formats::explain_notation;

use crate::error::{Error, ErrorKind};

/// The error, with whatever helps to mend it.
pub(super) fn explain(error: StudyError, puzzle: &Puzzle) -> Error {
    match &error {
        StudyError::Table(error) => error.clone().into(),
        StudyError::Notation { text, source } => explain_notation(source, text, puzzle).into(),
        StudyError::UnknownPlace(name) => {
            let error = FileError::new(&error).with_help(puzzle.naming_help());
            error.suggesting(name, puzzle.piece_names()).into()
        }
        StudyError::NoRotations => Error::new(error)
            .with_help("add [rotations] to the file, or in a .tws moves called x, y and z"),
        StudyError::PartlyIgnored { .. } => {
            Error::of(ErrorKind::PartlyIgnored, error).with_help("name all of them")
        }
        StudyError::UnlikeTwists(..) => {
            Error::new(error).with_help("ignore the twists of both, or put them in separate groups")
        }
        StudyError::UnclearBlocks => Error::of(ErrorKind::UnclearBlocks, error),
        _ => Error::new(error),
    }
}

impl From<TableError> for Error {
    fn from(error: TableError) -> Self {
        let kind = match error {
            TableError::Cancelled(_) => ErrorKind::Cancelled,
            TableError::BadBookmark(_) => ErrorKind::BadCheckpoint,
            TableError::OverBudget(_) => ErrorKind::OverBudget,
            TableError::TooLarge { depth_that_fits, .. } => {
                ErrorKind::TableTooLarge { depth_that_fits }
            }
            _ => ErrorKind::Other,
        };
        Self::of(kind, error)
    }
}

impl From<MethodError> for Error {
    fn from(error: MethodError) -> Self {
        match error {
            MethodError::Study(StudyError::Table(error)) => error.into(),
            MethodError::File(error) => error.into(),
            _ => Self::new(error),
        }
    }
}
