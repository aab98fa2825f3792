//! Writing a tower in a form that [`Tower::read`] reads.

use crate::{Colour, Cube, Face, Tower};

impl Tower {
    /// The tower as nets or, if it is known only up to reflection, as pairs of opposite faces. A
    /// colour whose [name](Self::is_colour_name) has spaces or marks in it may not read back.
    ///
    /// Any [slips](Self::slips) are confirmed as colours of their own.
    pub fn write(&self) -> String {
        let has_words = self.colours().iter().any(|name| name.chars().count() > 1);
        let write = |cube: &Cube<Colour>| {
            let [up, down, front, back, right, left] = Face::ALL.map(|face| self.name(cube[face]));
            match (self.is_handed(), has_words) {
                (true, false) => format!("\n {up}\n{left}{front}{right}\n {down}\n {back}\n"),
                (true, true) => {
                    let indent = " ".repeat(left.chars().count() + 1);
                    format!(
                        "\n{indent}{up}\n{left} {front} {right}\n{indent}{down}\n{indent}{back}\n"
                    )
                }
                (false, false) => format!("{up}{down} {front}{back} {right}{left}\n"),
                (false, true) => format!("{up}/{down} {front}/{back} {right}/{left}\n"),
            }
        };
        let heading = if self.is_handed() {
            "top; left, front, right; bottom; back"
        } else {
            "three pairs of opposite faces"
        };
        let stated = match self.slips().is_empty() {
            true => String::new(),
            false => format!("colours: {}\n", self.colours().len()),
        };
        let cubes: String = self.cubes().iter().map(write).collect();
        format!("# Each cube: {heading}.\n{stated}{cubes}")
    }
}
