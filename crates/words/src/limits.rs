//! The sizes past which no solver is made.

/// The most slots that are left to the stabiliser chain, because no 3-cycles solve them.
pub const CHAIN_SLOTS: usize = 1024;

/// The most moves in one word of that chain.
pub const WORD_MOVES: usize = 20_000;
