//! The sizes past which a cluster is refused.

/// The most processes.
pub const PROCESSES: usize = 256;
