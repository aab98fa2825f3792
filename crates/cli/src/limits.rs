//! The sizes past which a command refuses to draw or to list. The libraries have limits of their own.

/// The most cells in a target that is drawn, and in all the pieces that are drawn or printed.
pub(crate) const DRAWN_CELLS: u64 = 20_000;

/// The most packings on a web page, and the most cells in all of them.
pub(crate) const PAGE_PACKINGS: usize = 100_000;
pub(crate) const PAGE_CELLS: usize = 20_000_000;

/// The same for a sheet to print.
pub(crate) const SHEET_PACKINGS: usize = 1_000;
pub(crate) const SHEET_CELLS: usize = 100_000;

/// The most cubes in a tower that is drawn, and in all its solutions that are.
pub(crate) const TOWER_CUBES: usize = 100;
pub(crate) const SOLUTION_CUBES: usize = 2_000;

/// The most stickers in all the twisty positions of a file.
pub(crate) const STICKERS: usize = 100_000;

/// The most sets of cells that `pack enumerate --within` tries.
pub(crate) const CELL_SETS: u32 = 20_000_000;
