//! The sizes past which a tower is refused.

/// The most cubes in a tower.
pub const CUBES: usize = 10_000;

/// The most cubes in one that is [designed](crate::Tower::design).
pub const DESIGNED_CUBES: usize = 40;

/// The most bytes in a line of a file.
pub const LINE_BYTES: usize = 1000;
