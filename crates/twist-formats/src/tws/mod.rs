//! twsearch's `.tws` and ksolve's `.def`, which are dialects of one format.

pub(crate) mod body;
mod read;
pub(crate) mod sets;
mod write;

pub(crate) use self::read::read;
pub(crate) use self::write::write;
