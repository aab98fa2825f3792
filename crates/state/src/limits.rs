//! The sizes past which a position or a move is refused.

/// The most slots in a puzzle.
pub const SLOTS: usize = 65_535;

/// The most twists of one slot.
pub const TWISTS: u8 = 127;
