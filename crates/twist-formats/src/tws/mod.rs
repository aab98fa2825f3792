//! twsearch's `.tws` and ksolve's `.def`, which are dialects of one format.

mod body;
mod read;
pub(crate) mod records;
mod sets;
mod state;
mod write;

pub(crate) use self::read::read;
pub(crate) use self::write::write;
