//! The sizes past which a sheet or a method is refused.

/// The most positions on a sheet, before they are merged.
pub const SHEET_POSITIONS: u64 = 200_000;
/// The most algorithms that are weighed against each other for one case.
pub const CANDIDATES: usize = 100_000;
/// The most stages of a method.
pub const STAGES: usize = 64;
/// The most cases of a stage that are solved one by one, as they are if its moves disturb earlier work.
pub const STAGE_CASES: u64 = 5_000_000;
/// The most positions that are drawn to find one of a length.
pub const DRAWS: u32 = 200_000;
/// The most ways to turn the layers of a sheet.
pub const LAYER_TURNS: usize = 5040;
