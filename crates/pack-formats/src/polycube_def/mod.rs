//! The `.def` files of polycube.

mod read;
mod write;

pub(crate) use self::read::read;
pub(crate) use self::write::write;

/// A target is always a box there. The stationary piece with this name is what the target lacks of
/// the box: it is no frame, and holds no piece in.
const OUTSIDE: &str = "outside";
