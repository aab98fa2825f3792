//! The faults that a caller can tell by [`FileError::cause`](crate::FileError::cause).

use cubarium_files::Cause;

/// A move is unknown, and the help, which ends in "and others", lists only some of the puzzle's.
pub const UNKNOWN_AMONG_MANY_MOVES: Cause = Cause::new("an unknown move among many");

/// A KPuzzle file has no orbits, and so may be a pattern for [`read_pattern`](crate::read_pattern).
pub const PATTERN_AS_DEFINITION: Cause = Cause::new("a pattern as a definition");

/// A saved table is of another puzzle, metric or set of moves.
pub const TABLE_OF_OTHER_STUDY: Cause = Cause::new("a table of another study");
