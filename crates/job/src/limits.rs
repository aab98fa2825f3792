//! The sizes past which a job is cut down or refused.

/// The most threads that a job will start.
pub const THREADS: usize = 1024;

/// The most shards of one search.
pub const SHARDS: usize = 100_000;
