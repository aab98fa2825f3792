//! Packing puzzles.

mod preview;
mod searches;
mod shapes;

pub use self::preview::{estimate, explanation};
pub use self::searches::{assembly, count, sets, solution, surveys, work};
pub use self::shapes::{census, cut_list, description, pieces, title};
