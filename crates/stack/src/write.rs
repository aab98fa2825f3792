//! Writing a tower in a form that [`read_tower`](crate::read_tower) reads.

use crate::{Colour, Cube, Face, Tower};

/// The tower as nets or, if it is known only up to reflection, as pairs of opposite faces.
pub fn write_tower(tower: &Tower) -> String {
    let has_words = tower.colours().iter().any(|name| name.chars().count() > 1);
    let write = |cube: &Cube<Colour>| {
        let [up, down, front, back, right, left] = Face::ALL.map(|face| tower.name(cube[face]));
        match (tower.is_handed(), has_words) {
            (true, false) => format!("\n {up}\n{left}{front}{right}\n {down}\n {back}\n"),
            (true, true) => {
                let indent = " ".repeat(left.chars().count() + 1);
                format!("\n{indent}{up}\n{left} {front} {right}\n{indent}{down}\n{indent}{back}\n")
            }
            (false, false) => format!("{up}{down} {front}{back} {right}{left}\n"),
            (false, true) => format!("{up}/{down} {front}/{back} {right}/{left}\n"),
        }
    };
    let heading = if tower.is_handed() {
        "top; left, front, right; bottom; back"
    } else {
        "three pairs of opposite faces"
    };
    format!("# Each cube: {heading}.\n{}", tower.cubes().iter().map(write).collect::<String>())
}
