//! A cube, unfolded.

use cubarium_faces::{Cube, Face};

use crate::Swatch;

/// Draws a cube as a cross: top; left, front, right; bottom; back. Each face is the place of its swatch.
pub fn draw_net(cube: &Cube<usize>, swatches: &[Swatch]) -> String {
    let own = cube.into_faces().into_iter().filter_map(|face| swatches.get(face).cloned());
    let columns = Swatch::common_width(&own.collect::<Vec<Swatch>>());
    let indent = " ".repeat(columns);
    let [up, down, front, back, right, left] = Face::ALL
        .map(|face| swatches.get(cube[face]).map_or(indent.clone(), |swatch| swatch.draw(columns)));
    format!("{indent}{up}\n{left}{front}{right}\n{indent}{down}\n{indent}{back}\n")
}
