//! Polycubes seen from above, from the front and from the right at once.
//!
//! ```text
//!         ╱╲          The eye looks along (−1, −1, 1). Seen from above, x turns clockwise
//!     y ↙    ↘ x      into y, just as in a plan, so nothing is mirrored.
//!         ↓ z
//! ```
//!
//! Every corner of a cell falls on one lattice of triangles, and each face covers two of them. So
//! what can be seen is found exactly, by keeping the nearest face for each triangle.

use std::collections::{BTreeMap, BTreeSet};

use cubarium_polycube::{Cell, Face, Shape, Symmetry};

use crate::Swatch;
use crate::figure::{Figure, Font, INK, PAPER, Pen, Point};

/// The length of a cell's edge on the page.
pub(crate) const UNIT: f64 = 26.0;

/// The faces that look at the eye, with their corners in order and how dark they are.
const SEEN: [(Face, [[i32; 3]; 4], f64); 3] = [
    (Face::Up, [[1, 1, 0], [0, 1, 0], [0, 0, 0], [1, 0, 0]], 0.0),
    (Face::Front, [[1, 1, 0], [1, 1, 1], [0, 1, 1], [0, 1, 0]], 0.13),
    (Face::Right, [[1, 1, 0], [1, 0, 0], [1, 0, 1], [1, 1, 1]], 0.26),
];

/// Where a corner of the grid falls on the page.
pub(crate) fn project(corner: Cell) -> Point {
    let [x, y, z] = corner.to_array().map(f64::from);
    [(x - y) * 0.75f64.sqrt() * UNIT, ((x + y) / 2.0 + z) * UNIT]
}

pub(crate) fn middle(points: &[Point]) -> Point {
    [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / points.len() as f64)
}

/// One rigid thing in a picture. Each cell's label is the number of its own colour, or 0.
pub(crate) struct Body<'a> {
    pub(crate) cells: Shape<u8>,
    pub(crate) swatch: &'a Swatch,
    /// Whether it stands back, for another to stand out.
    pub(crate) is_pale: bool,
}

/// A square of a body's surface. They sort from the back to the front.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Facet {
    nearness: i64,
    body: usize,
    cell: Cell,
    side: usize,
}

impl Facet {
    fn corners(self) -> [Cell; 4] {
        SEEN[self.side].1.map(|corner| self.cell + corner.into())
    }

    /// The corners of one of its two triangles.
    fn half(self, half: usize) -> [Cell; 3] {
        let corners = self.corners();
        [corners[0], corners[2], corners[1 + 2 * half]]
    }

    /// Its edges at which the surface of `cells` bends.
    fn creases(self, cells: &Shape<u8>) -> impl Iterator<Item = [Point; 2]> {
        let corners = self.corners();
        let face = SEEN[self.side].0;
        (0..4).filter_map(move |edge| {
            let beside = self.cell + corners[edge] - corners[(edge + 3) % 4];
            let is_flat = cells.contains(beside) && !cells.contains(beside.beyond(face));
            (!is_flat).then(|| [corners[edge], corners[(edge + 1) % 4]].map(project))
        })
    }
}

fn facets(body: usize, cells: &Shape<u8>) -> impl Iterator<Item = Facet> {
    cells.cells().flat_map(move |cell| {
        let nearness = i64::from(cell.x) + i64::from(cell.y) - i64::from(cell.z);
        let is_bare = move |&side: &usize| !cells.contains(cell.beyond(SEEN[side].0));
        (0..3).filter(is_bare).map(move |side| Facet { nearness, body, cell, side })
    })
}

/// The facets that can be seen, each with those of its halves that can.
fn visible(facets: impl Iterator<Item = Facet>) -> BTreeMap<Facet, Vec<usize>> {
    let mut nearest: BTreeMap<[i64; 2], (Facet, usize)> = BTreeMap::new();
    for (facet, half) in facets.flat_map(|facet| [(facet, 0), (facet, 1)]) {
        let triangle = facet.half(half).iter().fold([0, 0], |[u, v], corner| {
            let [x, y, z] = corner.to_array().map(i64::from);
            [u + x + z, v + y + z]
        });
        let kept = nearest.entry(triangle).or_insert((facet, half));
        *kept = (facet, half).max(*kept);
    }
    let mut visible: BTreeMap<Facet, Vec<usize>> = BTreeMap::new();
    nearest.into_values().for_each(|(facet, half)| visible.entry(facet).or_default().push(half));
    visible
}

/// Draws bodies that do not overlap. Each flat patch that is in view carries its body's label.
pub(crate) fn draw(figure: &mut Figure, bodies: &[Body<'_>]) {
    let visible =
        visible(bodies.iter().enumerate().flat_map(|(index, body)| facets(index, &body.cells)));
    for facet in visible.keys() {
        let body = &bodies[facet.body];
        let pale = if body.is_pale { 0.68 } else { 0.0 };
        let shade = SEEN[facet.side].2 * (1.0 - pale / 2.0);
        let fill = body.swatch.paint().towards(PAPER, pale).towards(INK, shade);
        figure.polygon(&facet.corners().map(project), fill, Pen::new(fill.towards(INK, 0.2), 0.6));
        figure.lines(facet.creases(&body.cells), Pen::new(INK.towards(PAPER, pale * 0.7), 1.2));
    }
    let mut patches = BTreeSet::new();
    let mut labelled = BTreeSet::new();
    let in_view =
        |halves: usize| visible.iter().rev().filter(move |(_, seen)| seen.len() == halves);
    for (facet, halves) in in_view(2).chain(in_view(1)) {
        let body = &bodies[facet.body];
        let (at, size) = match halves[..] {
            [half] => (middle(&facet.half(half).map(project)), 8.0),
            _ => (middle(&facet.corners().map(project)), 12.0),
        };
        let font = Font::new(INK.towards(PAPER, if body.is_pale { 0.35 } else { 0.0 }), size);
        let patch = (facet.body, facet.side, facet.cell.along(SEEN[facet.side].0.axis()));
        let label = body.swatch.label();
        if let Some(colour @ 1..) = body.cells.get(facet.cell).filter(|_| halves.len() == 2) {
            let text = format!("{label}({colour})");
            figure.disc(at, 9.5, Swatch::numbered("", colour.into()).paint(), Pen::new(INK, 0.6));
            figure.text(at, &text, font.fitting(&text, 17.0));
        } else if labelled.insert(facet.body) | (halves.len() == 2 && patches.insert(patch)) {
            figure.text(at, label, font.bold().fitting(label, size * 1.6));
        }
    }
}

/// Draws the edges of some cells dashed, whatever is in front of them.
pub(crate) fn draw_through(figure: &mut Figure, cells: &Shape<u8>) {
    let whole = visible(facets(0, cells)).into_iter().filter(|(_, halves)| halves.len() == 2);
    let mut edges: Vec<[Point; 2]> = whole.flat_map(|(facet, _)| facet.creases(cells)).collect();
    // An edge that was drawn from both ends would have its gaps filled.
    edges.iter_mut().for_each(|edge| edge.sort_by(|a, b| a[1].total_cmp(&b[1])));
    figure.lines(edges, Pen::new(INK, 1.0).dashed());
}

/// Whether some cell of a body cannot be seen among the others, although it could be on its own.
pub(crate) fn is_hidden(bodies: &[Body<'_>], body: usize) -> bool {
    let cells = |seen: BTreeMap<Facet, Vec<usize>>| {
        let own = seen.into_keys().filter(|facet| facet.body == body);
        own.map(|facet| facet.cell).collect::<BTreeSet<Cell>>().len()
    };
    let all = bodies.iter().enumerate().flat_map(|(index, body)| facets(index, &body.cells));
    2 * cells(visible(all)) < cells(visible(facets(body, &bodies[body].cells)))
}

/// The rotation that shows most of a shape: every cell if it can, lying low, with little overlap.
pub(crate) fn clearest_turn(shape: &Shape<u8>) -> Symmetry {
    let obscurity = |&turn: &Symmetry| {
        let turned = shape.turned(turn);
        let seen = visible(facets(0, &turned));
        let cells: BTreeSet<Cell> = seen.keys().map(|facet| facet.cell).collect();
        let covered = 2 * facets(0, &turned).count() - seen.values().map(Vec::len).sum::<usize>();
        let high = turned.extent()[2];
        let is_hanging =
            |cell: &Cell| cell.z + 1 < high && !turned.contains(cell.beyond(Face::Down));
        (shape.len() - cells.len(), high, turned.cells().filter(is_hanging).count() * 2 + covered)
    };
    Symmetry::rotations().min_by_key(obscurity).unwrap_or(Symmetry::IDENTITY)
}
