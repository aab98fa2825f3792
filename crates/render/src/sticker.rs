//! One coloured square with its label.

use crate::Swatch;
use crate::figure::{Figure, Font, INK, Pen, Point};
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
}

pub(crate) fn rectangle([x, y]: Point, [wide, high]: Point) -> [Point; 4] {
    [[x, y], [x + wide, y], [x + wide, y + high], [x, y + high]]
}
