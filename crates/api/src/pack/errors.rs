//! The packing library's errors, as this crate's.

use cubarium_pack::PackError;

use crate::error::Error;

impl From<PackError> for Error {
    fn from(error: PackError) -> Self {
        let help = match error {
            PackError::Cancelled(error) => return error.into(),
            PackError::BadBookmark(error) => return error.into(),
            PackError::OverBudget(error) => return error.into(),
            PackError::UnlikeShares => "run them all with one version of cubarium",
            PackError::MergedShares => "run the shards again with this version of cubarium",
            PackError::UnknownPiece(_) => {
                "a strategy is auto, as-listed, hardest-first, fewest-first, or pieces' names between commas"
            }
            _ => return Self::new(error),
        };
        Self::new(error).with_help(help)
    }
}
