//! The sizes past which polycubes are not enumerated.

/// The most cells. Up to this size the counts fit 64 bits, with room for Burnside's sums.
pub const ENUMERATED_CELLS: usize = 22;
