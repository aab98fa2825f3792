//! A graph with its vertices on a circle.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use crate::Swatch;
use crate::figure::{Figure, Font, INK, PAPER, Pen, Point};

const VERTEX: f64 = 19.0;
const LABEL: f64 = 8.0;
/// A curve is drawn as this many straight lines.
const SEGMENTS: usize = 24;

fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The points of a line from `from` to `to` whose middle is `bend` to one side.
fn arc(from: Point, to: Point, bend: f64) -> Vec<Point> {
    let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    let length = distance(from, to);
    let point = |step: usize| {
        let along = step as f64 / SEGMENTS as f64;
        let aside = 4.0 * along * (1.0 - along) * bend / length;
        [from[0] + along * dx - aside * dy, from[1] + along * dy + aside * dx]
    };
    (0..=SEGMENTS).map(point).collect()
}

/// The points of a circle through a vertex, on the side away from the middle of the graph.
fn hoop(vertex: Point, radius: f64) -> Vec<Point> {
    let outwards = vertex[1].atan2(vertex[0]);
    let point = |step: usize| {
        let angle = outwards + TAU * step as f64 / SEGMENTS as f64;
        [
            vertex[0] + radius * (outwards.cos() - angle.cos()),
            vertex[1] + radius * (outwards.sin() - angle.sin()),
        ]
    };
    (0..=SEGMENTS).map(point).collect()
}

impl Figure {
    /// A graph that may have loops and parallel edges. An edge is the places of its two vertices,
    /// and a label; one that leads to no vertex is left out.
    pub fn graph(vertices: &[Swatch], edges: &[([usize; 2], String)], is_directed: bool) -> Self {
        let count = vertices.len() as f64;
        let radius = (count * 15.0).max(76.0) * (edges.len() as f64 / count).max(1.0).powf(0.35);
        let place = |vertex: usize| {
            let angle = TAU * ((vertex as f64 - 0.5) / count - 0.25);
            [radius * angle.cos(), radius * angle.sin()]
        };
        let mut bundles: BTreeMap<[usize; 2], Vec<_>> = BTreeMap::new();
        for edge @ ([a, b], _) in
            edges.iter().filter(|(ends, _)| ends[0].max(ends[1]) < vertices.len())
        {
            bundles.entry([*a.min(b), *a.max(b)]).or_default().push(edge);
        }
        let mut curves: Vec<(Vec<Point>, &str)> = Vec::new();
        for ([low, high], bundle) in bundles {
            // On a crowded circle, a straight edge would pass under the vertices between its ends.
            let gap = (high - low) as f64;
            let length = distance(place(low), place(high));
            let inwards = if count > 6.0 { 0.22 * length * (1.0 - 2.0 * gap / count) } else { 0.0 };
            for (([from, _], label), number) in bundle.iter().zip(0u32..) {
                let mut points = match low == high {
                    true => hoop(place(low), 19.0 + 9.0 * f64::from(number)),
                    false => arc(
                        place(low),
                        place(high),
                        inwards + 20.0 * (f64::from(number) - (bundle.len() - 1) as f64 / 2.0),
                    ),
                };
                if *from != low {
                    points.reverse();
                }
                curves.push((points, label));
            }
        }

        let mut figure = Self::default();
        figure.lines(curves.iter().map(|(points, _)| points), Pen::new(INK, 1.5));
        let mut taken = Vec::new();
        let places = Vec::from_iter((0..vertices.len()).map(place));
        for (own, (points, label)) in curves.iter().enumerate() {
            // A label goes near the middle of its edge, where it is clear of other edges and labels.
            let others = || {
                curves
                    .iter()
                    .enumerate()
                    .filter(move |&(other, _)| other != own)
                    .flat_map(|(_, (points, _))| points)
            };
            let merit = |&step: &usize| {
                let nearest = |all: &mut dyn Iterator<Item = &Point>, enough: f64| {
                    all.map(|&other| distance(other, points[step])).fold(enough, f64::min)
                };
                let clear = nearest(&mut others(), 1.8 * LABEL)
                    + 2.0 * nearest(&mut taken.iter(), 2.4 * LABEL)
                    + 4.0 * nearest(&mut places.iter(), VERTEX + 2.0 * LABEL);
                (clear * 8.0) as i64 - step.abs_diff(SEGMENTS / 2) as i64
            };
            let at = points[(SEGMENTS * 3 / 10..=SEGMENTS * 7 / 10).max_by_key(merit).unwrap_or(0)];
            taken.push(at);
            figure.disc(at, LABEL, PAPER, Pen::new(INK, 0.8));
            figure.text(at, label, Font::new(INK, 11.0).bold().fitting(label, 1.7 * LABEL));

            let end = points[SEGMENTS];
            if let Some(&outside) = points
                .iter()
                .rfind(|&&point| distance(point, end) > VERTEX + 6.0)
                .filter(|_| is_directed)
            {
                let share = (VERTEX + 1.0) / distance(outside, end);
                figure.arrowhead(
                    outside,
                    [0, 1].map(|axis| end[axis] + (outside[axis] - end[axis]) * share),
                    9.0,
                    INK,
                );
            }
        }
        for (vertex, swatch) in vertices.iter().enumerate() {
            figure.disc(place(vertex), VERTEX, swatch.paint(), Pen::new(INK, 1.5));
            figure.text(
                place(vertex),
                swatch.label(),
                Font::new(INK, 15.0).fitting(swatch.label(), 1.8 * VERTEX),
            );
        }
        figure
    }
}
