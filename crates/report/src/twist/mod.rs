//! Twisty puzzles.

mod definition;
mod solutions;
mod tables;

pub use self::definition::{appearance, faces, moves, pieces};
pub use self::solutions::{algorithms, answer, verdict};
pub use self::tables::{count, exported, info, prepared, row, row_heading, table};
