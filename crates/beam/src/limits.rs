//! The sizes past which no solver is made.

/// The most slots of a space.
pub const SLOTS: usize = 500;

/// The most moves of one stage.
pub const STAGE_MOVES: usize = 255;

/// The most features that one stage follows, a large one counting for each of its parts.
pub const STAGE_FEATURES: usize = 64;

/// The most entries in the tables of all stages, times the moves of their stage.
pub const TABLE_WORK: usize = 1_500_000_000;
