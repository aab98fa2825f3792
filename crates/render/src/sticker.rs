//! One coloured square with its label.

use crate::Swatch;
use crate::figure::{Figure, Font, INK, PAPER, Pen, Point};
use crate::isometric::middle;

/// Draws a sticker with its label, which is no larger than suits a square of this `side`.
pub(crate) fn sticker(
    figure: &mut Figure,
    corners: &[Point],
    swatch: &Swatch,
    side: f64,
    shade: f64,
) {
    figure.polygon(corners, swatch.paint().towards(INK, shade), Pen::new(INK, 1.1));
    let font = Font::new(INK, (side * 0.56).min(17.0)).fitting(swatch.label(), side * 0.84);
    figure.text(middle(corners), swatch.label(), font);
    bands(figure, corners, swatch, side);
}

/// Draws a band across each edge that a sticker shares with an earlier one of its block.
pub(crate) fn bands(figure: &mut Figure, corners: &[Point], swatch: &Swatch, side: f64) {
    let Some([block, piece]) = swatch.glue() else { return };
    let own = middle(corners);
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let seam = middle(&[from, to]);
        // The offset keeps the rounding away from the half pixels on which edges often lie.
        let pixel = seam.map(|length| (length + 0.137).round() as i64);
        if let Some((other, across)) = figure.seams.insert((block, pixel), (piece, own))
            && other != piece
        {
            let end = |towards: Point| {
                [0, 1].map(|axis| seam[axis] + 0.22 * (towards[axis] - seam[axis]))
            };
            let width = (side * 0.3).min(7.0).round();
            figure.lines([[end(own), end(across)]], Pen::new(PAPER, width + 1.5));
            figure.lines([[end(own), end(across)]], Pen::new(INK, width));
        }
    }
}

pub(crate) fn rectangle([x, y]: Point, [wide, high]: Point) -> [Point; 4] {
    [[x, y], [x + wide, y], [x + wide, y + high], [x, y + high]]
}
