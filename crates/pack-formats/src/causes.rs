//! The faults that a caller can tell by [`FileError::cause`](crate::FileError::cause).

use cubarium_files::Cause;

/// A native file has no target. [`PieceList`](crate::PieceList) can still read its pieces.
pub const NO_TARGET: Cause = Cause::new("no target");

/// One puzzle is needed, and the document has some other number.
pub const SEVERAL_PROBLEMS: Cause = Cause::new("several problems");

/// Writing the document would take more memory than the job allows.
pub const OVER_BUDGET: Cause = Cause::new("over budget");
