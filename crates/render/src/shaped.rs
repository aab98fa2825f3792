//! Faces whose stickers have shapes of their own: polygons, dials and wedges.

use crate::Swatch;
use crate::figure::{FAINT_INK, Figure, Font, INK, PAPER, Paint, Pen, Point, RULE};
use crate::sticker::sticker;

/// The side of a square that is as large as the median polygon is drawn.
const MEDIAN_SIDE: f64 = 18.0;
/// With fewer stickers than this, they are drawn larger.
const FEW_STICKERS: usize = 30;
const DIAL_RADIUS: f64 = 17.0;
const CASE: Paint = Paint(0xa9cdf0);
const HAND: Paint = Paint(0xd1342c);
/// From the middle of a face of wedges to the outer side of an edge, and how much farther its rim goes.
const WEDGE_HEIGHT: f64 = 44.0;
const RIM: f64 = 1.38;

/// The point at a distance from `centre`, so many degrees clockwise from straight up.
fn polar([x, y]: Point, distance: f64, degrees: f64) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [x + distance * sin, y - distance * cos]
}

/// The side of a square that is as large as a polygon.
fn side_of(corners: &[Point]) -> f64 {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    (edges.map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f64>().abs() / 2.0).sqrt()
}

impl Figure {
    /// Stickers with these corners, which are right and down in any unit.
    pub fn outlines(stickers: &[(&[[i16; 2]], Swatch)]) -> Self {
        let scaled = |corners: &[[i16; 2]], scale: f64| -> Vec<Point> {
            corners.iter().map(|corner| corner.map(|length| f64::from(length) * scale)).collect()
        };
        let mut sides: Vec<f64> =
            stickers.iter().map(|(own, _)| side_of(&scaled(own, 1.0))).collect();
        sides.sort_by(f64::total_cmp);
        let median = sides.get(sides.len() / 2).map_or(1.0, |side| side.max(1.0));
        let scale = MEDIAN_SIDE * if sides.len() < FEW_STICKERS { 1.4 } else { 1.0 } / median;
        let mut figure = Self::default();
        for (corners, swatch) in stickers.iter().filter(|(corners, _)| !corners.is_empty()) {
            let corners = scaled(corners, scale);
            sticker(&mut figure, &corners, swatch, side_of(&corners).clamp(1.0, MEDIAN_SIDE), 0.0);
        }
        figure
    }

    /// Rows of dials with so many hours. Each label is the hour shown; one that is no number gets no hand.
    pub fn dials(rows: &[Vec<Swatch>], hours: u8) -> Self {
        let mut figure = Self::default();
        let (pitch, hour) = (2.0 * DIAL_RADIUS + 5.0, 360.0 / f64::from(hours.max(1)));
        let size =
            [rows.iter().map(Vec::len).max().unwrap_or(0), rows.len()].map(|n| n as f64 * pitch);
        let corner = [-(size[0] + pitch) / 2.0 - 2.0, -pitch / 2.0 - 2.0];
        figure.rectangle(corner, size.map(|side| side + 4.0), CASE, Pen::new(INK, 1.1));
        for (down, row) in rows.iter().enumerate() {
            for (across, swatch) in row.iter().enumerate() {
                let centre =
                    [(across as f64 - row.len() as f64 / 2.0) * pitch, down as f64 * pitch];
                let shown = swatch.label().parse::<u8>().ok().map(|own| f64::from(own) * hour);
                figure.disc(centre, DIAL_RADIUS, shown.map_or(RULE, |_| PAPER), Pen::new(INK, 1.1));
                let tick = |number: u8| {
                    let inner = DIAL_RADIUS - if number == 0 { 5.0 } else { 2.5 };
                    [inner, DIAL_RADIUS].map(|out| polar(centre, out, f64::from(number) * hour))
                };
                figure.lines((0..hours).map(tick), Pen::new(FAINT_INK, 1.0));
                let hand = shown.map(|angle| [centre, polar(centre, DIAL_RADIUS - 3.0, angle)]);
                figure.lines(hand, Pen::new(HAND, 2.6));
                let behind = shown.map_or(centre, |angle| polar(centre, -7.5, angle));
                figure.text(behind, swatch.label(), Font::new(INK, 9.0));
            }
        }
        figure
    }

    /// A layer of equal wedges, each with its sticker on the face and that on the rim. They go clockwise
    /// from a cut that is `start` degrees past straight up. Two neighbours of one block are a corner.
    pub fn wedges(wedges: &[[Swatch; 2]], start: u16) -> Self {
        let mut figure = Self::default();
        let (count, start) = (wedges.len(), f64::from(start));
        let angle = 360.0 / count.max(4) as f64;
        let block = |at: usize| wedges[at % count][0].glue().map(|[block, _]| block);
        let is_corner = |first: usize| block(first).is_some() && block(first) == block(first + 1);
        // A corner's sides go on from those of the edges beside it.
        let [side, tip] =
            [0.5, 1.5].map(|by| WEDGE_HEIGHT / (by * angle).to_radians().cos().max(0.5));
        let point = |at: usize, scale: f64| {
            let out = if is_corner(at + count - 1) { tip } else { side };
            polar([0.0; 2], out * scale, start + at as f64 * angle)
        };
        for (at, [face, rim]) in wedges.iter().enumerate() {
            let outer = [point(at, 1.0), point(at, RIM), point(at + 1, RIM), point(at + 1, 1.0)];
            sticker(&mut figure, &outer, &rim.clone().unglued(), MEDIAN_SIDE, 0.0);
            if !is_corner(at + count - 1) {
                let edge = (at..=at + 1 + usize::from(is_corner(at))).map(|at| point(at, 1.0));
                let corners: Vec<Point> = [[0.0; 2]].into_iter().chain(edge).collect();
                sticker(&mut figure, &corners, &face.clone().unglued(), MEDIAN_SIDE, 0.0);
            }
        }
        let reach = tip * RIM + 3.0;
        figure.cover([-reach; 2]);
        figure.cover([reach; 2]);
        let end = |way: f64| [side * RIM + 3.0, reach].map(|out| polar([0.0; 2], way * out, start));
        figure.lines([end(1.0), end(-1.0)], Pen::new(INK, 2.4));
        figure
    }
}
