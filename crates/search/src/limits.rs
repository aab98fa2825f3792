//! The sizes past which a problem is refused.

/// The most items, and the most uses of items in all options together.
pub const USES: usize = 1 << 30;
