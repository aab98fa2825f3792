//! The puzzles that come with the crate.

use cubarium_files::{BuiltIn, built_ins};

/// Classic puzzles, in the native format. Each holds a piece or its core still.
pub const BUILT_INS: &[BuiltIn] = built_ins![
    ".toml": "floppy", "slim-tower", "pocket-cube", "pyramorphix", "bicube", "rainbow", "dino", "pyraminx", "skewb", "domino", "rubiks-cube",
];
