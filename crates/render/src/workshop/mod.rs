//! Making real pieces: meshes for a printer, and sticks for a saw.

mod hull;
mod mesh;
mod sticks;

pub use self::mesh::{Mesh, Sizes, SizesError};
pub use self::sticks::{Cut, Stick};
