//! The puzzles that come with the crate.

use cubarium_files::{BuiltIn, built_ins};

/// Classic puzzles, in the native format.
pub const BUILT_INS: &[BuiltIn] = built_ins![
    ".toml": "floppy", "slim-tower", "pocket-cube", "pyramorphix", "bicube", "rainbow", "dino", "pyraminx", "skewb", "domino", "rubiks-cube",
    "megaminx", "kilominx", "square-1", "clock", "fto",
];
