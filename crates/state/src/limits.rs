//! The sizes past which a position, a move or its tables are refused.

/// The most slots in a puzzle.
pub const SLOTS: usize = 65_535;

/// The most twists of one slot.
pub const TWISTS: u8 = 127;

/// The most steps in the tables of [`Numbering::compile`](crate::Numbering::compile).
pub const COMPILED_STEPS: usize = 1 << 25;
