//! The faces of a puzzle that is no cuboid, of which only the rows of stickers are known.

use cubarium_faces::Face;

use crate::Swatch;
use crate::figure::{FAINT_INK, Figure, Font, INK, Pen, Point};
use crate::sticker::{bands, rectangle, sticker};

const NAME: Font = Font::new(FAINT_INK, 10.0);
const SIDE: f64 = 22.0;
/// Panels go on in a new row past this width.
const WIDEST_ROW: f64 = 330.0;

/// A square in the middle with a triangle at each corner, from rows of 2, 1 and 2.
fn diamond(rows: &[Vec<Swatch>]) -> Figure {
    let mut figure = Figure::default();
    let half = 1.3 * SIDE;
    let middle = [[0.0, -half], [half, 0.0], [0.0, half], [-half, 0.0]];
    sticker(&mut figure, &middle, &rows[1][0], SIDE, 0.0);
    for (row, y) in [(0, -half), (2, half)] {
        for (swatch, x) in rows[row].iter().zip([-half, half]) {
            sticker(&mut figure, &[[x, y], [x, 0.0], [0.0, y]], swatch, 0.8 * SIDE, 0.0);
        }
    }
    figure
}

/// Rows of triangles that point up and down in turn.
fn triangles(rows: &[Vec<Swatch>]) -> Figure {
    let mut figure = Figure::default();
    let half = 0.7 * SIDE;
    let high = 1.21 * SIDE;
    for (at, row) in rows.iter().enumerate() {
        // A row begins pointing up where the face is getting wider.
        let widens = match rows.get(at + 1) {
            Some(next) => next.len() >= row.len(),
            None => at == 0 || rows[at - 1].len() < row.len(),
        };
        for (across, swatch) in row.iter().enumerate() {
            let x = (across as f64 - row.len() as f64 / 2.0) * half;
            let [tip, base] = if widens == (across % 2 == 0) { [at, at + 1] } else { [at + 1, at] }
                .map(|line| line as f64 * high);
            sticker(
                &mut figure,
                &[[x, tip], [x - half, base], [x + half, base]],
                swatch,
                0.8 * SIDE,
                0.0,
            );
        }
    }
    figure
}

/// Centred rows of stickers that are `wide` each.
fn tiles(rows: &[Vec<Swatch>], wide: f64) -> Figure {
    let mut figure = Figure::default();
    for (down, row) in rows.iter().enumerate() {
        for (across, swatch) in row.iter().enumerate() {
            let corner: Point =
                [(across as f64 - row.len() as f64 / 2.0) * wide, down as f64 * SIDE];
            figure.rectangle(corner, [wide, SIDE], swatch.paint(), Pen::new(INK, 1.1));
            figure.text(
                [corner[0] + wide / 2.0, corner[1] + SIDE / 2.0],
                swatch.label(),
                Font::new(INK, 10.0),
            );
            bands(&mut figure, &rectangle(corner, [wide, SIDE]), swatch, SIDE);
        }
    }
    figure
}

impl Figure {
    /// Faces, each with its name and its rows of stickers.
    ///
    /// Six faces called U, D, F, B, R and L make a net. Four with rows of odd lengths are drawn in
    /// triangles, and rows of 2, 1 and 2 as a diamond and its corners. Any other rows are tiles.
    pub fn panels(panels: &[(String, Vec<Vec<Swatch>>)]) -> Self {
        let rows = || panels.iter().flat_map(|(_, rows)| rows);
        let wide =
            rows().flatten().map(|one| NAME.width_of(one.label()) + 6.0).fold(SIDE, f64::max);
        let is_tetrahedron =
            panels.len() == 4 && rows().count() > 4 && rows().all(|row| row.len() % 2 == 1);
        let draw = |rows: &[Vec<Swatch>]| match rows.iter().map(Vec::len).eq([2, 1, 2]) {
            true => diamond(rows),
            false if is_tetrahedron => triangles(rows),
            false => tiles(rows, wide),
        };
        let mut figure = Self::default();
        let named = |face: Face| panels.iter().find(|(name, _)| name.chars().eq([face.letter()]));
        let six: Vec<Self> =
            Face::ALL.into_iter().filter_map(named).map(|(_, rows)| draw(rows)).collect();
        if six.len() == 6 && panels.len() == 6 {
            let pitch = [2, 3]
                .map(|side| six.iter().map(|face| face.frame()[side]).fold(0.0, f64::max) - 3.0);
            for (face, [x, y]) in six.iter().zip([
                [1.0, 0.0],
                [1.0, 2.0],
                [1.0, 1.0],
                [3.0, 1.0],
                [2.0, 1.0],
                [0.0, 1.0],
            ]) {
                figure.place(face, [x * pitch[0], y * pitch[1]], 1.0);
            }
            return figure;
        }
        let mut x = 0.0;
        let mut y = 0.0;
        let mut next_row = 0.0f64;
        for panel in panels.iter().map(|(name, rows)| draw(rows).titled(name)) {
            let [_, _, wide, high] = panel.frame();
            if x > 0.0 && x + wide > WIDEST_ROW {
                (x, y) = (0.0, next_row);
            }
            figure.place(&panel, [x, y], 1.0);
            x = x + wide + 2.0;
            next_row = next_row.max(y + high + 2.0);
        }
        figure
    }
}
