//! The native format: TOML with named places and moves in cycle notation.

mod customs;
mod cycles;
mod faces;
mod read;
mod reduction;
mod sets;
mod source;
mod write;

pub(crate) use self::read::read;
pub use self::read::read_cycles;
pub(crate) use self::write::write;
pub use self::write::write_cycles;

const VERSION: u32 = 1;
