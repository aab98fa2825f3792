//! A packing puzzle and its solutions, as plain data to be drawn.

mod figures;
mod order;
mod part;
mod scene;
mod steps;
mod viewer;

pub use self::part::{Part, Slide, SlideError};
pub use self::scene::PackingScene;
