//! The KPuzzle JSON of cubing.js.

mod read;
mod write;

pub(crate) use self::read::read;
pub use self::read::read_pattern;
pub(crate) use self::write::write;
