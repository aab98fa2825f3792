//! Why rows were not listed or written.

use cubarium_twist::TableError;

/// Why rows were not listed or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum ExportError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    Write(#[from] std::io::Error),
    #[error("there is no column `{0}`")]
    UnknownColumn(String),
    #[error("`{pattern}` is no regular expression: {cause}")]
    Pattern { pattern: String, cause: String },
    #[error("expected {0}")]
    Position(String),
}
