//! Closed meshes of polycubes, with clearance and bevelled edges.
//!
//! Each cell of side s has four planes across each axis: two where its faces would be, set back by
//! d, which is half the clearance, and two a bevel b farther in.
//!
//! ```text
//!   0   d   d+b            s−d−b  s−d   s
//!   ┊   │   ╱────────────────╲     │    ┊
//! ```
//!
//! The planes cut space into boxes, and each of their corners is in the piece or not. The piece is
//! the convex hulls of the corners that are in, box by box. Two boxes agree on the face between
//! them, so dropping the faces that occur twice leaves a closed surface, with no arithmetic to round.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use cubarium_polycube::{Cell, Face, Shape, Symmetry};

use super::hull::HULLS;

/// The room between pieces on a printer's bed, in millimetres.
const GAP: f64 = 4.0;

/// The sizes of printed pieces, in millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sizes {
    cell: f64,
    clearance: f64,
    bevel: f64,
}

/// Why sizes make no piece.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SizesError {
    /// The cell is not from 1 to 1000 mm.
    #[error("a cell is from 1 to 1000 mm, and not {0}")]
    Cell(f64),
    /// The clearance is under 0.01 mm, which would let cells that share only an edge touch.
    #[error("the clearance is at least 0.01 mm, and not {0}")]
    Clearance(f64),
    /// The bevel is neither 0 nor at least 0.01 mm.
    #[error("the bevel is 0 or at least 0.01 mm, and not {0}")]
    Bevel(f64),
    /// The clearance and two bevels take up the whole cell.
    #[error("the clearance and two bevels take {0} mm, which leaves nothing of a cell's face")]
    NoFace(f64),
}

impl Sizes {
    /// Sizes from the pitch of the grid, the gap between two pieces that lie side by side, and how
    /// much is taken off each face at an edge.
    pub fn new(cell: f64, clearance: f64, bevel: f64) -> Result<Self, SizesError> {
        const LEAST: f64 = 0.01;
        if !(1.0..=1000.0).contains(&cell) {
            Err(SizesError::Cell(cell))
        } else if !(LEAST..).contains(&clearance) {
            Err(SizesError::Clearance(clearance))
        } else if bevel != 0.0 && !(LEAST..).contains(&bevel) {
            Err(SizesError::Bevel(bevel))
        } else if clearance + 2.0 * bevel + LEAST > cell {
            Err(SizesError::NoFace(clearance + 2.0 * bevel))
        } else {
            Ok(Self { cell, clearance, bevel })
        }
    }

    /// Where each of a cell's planes is.
    fn planes(self) -> Vec<f64> {
        let near = self.clearance / 2.0;
        let far = self.cell - self.clearance / 2.0;
        if self.bevel > 0.0 {
            vec![near, near + self.bevel, far - self.bevel, far]
        } else {
            vec![near, far]
        }
    }
}

/// A corner of the boxes, by the numbers of its three planes.
type Node = [i64; 3];

/// Whether a node lies in a shape whose cells have `planes` planes each.
fn is_inside(shape: &Shape, node: Node, planes: i64) -> bool {
    let cell = Cell::from(node.map(|plane| plane.div_euclid(planes) as i32));
    let outwards = node.map(|plane| match plane.rem_euclid(planes) {
        _ if planes == 2 => 0,
        0 => -1,
        3 => 1,
        _ => 0,
    });
    // A node is in if it is at most one bevel, along one axis, from the piece's core. The core
    // reaches it only where all the cells on its outer sides are the piece's own.
    (0..3).any(|spared| {
        corners().all(|corner| {
            let step = [0, 1, 2]
                .map(|axis| outwards[axis] * corner[axis] as i32 * i32::from(axis != spared));
            shape.contains(cell + step.into())
        })
    })
}

fn corners() -> impl Iterator<Item = Node> {
    (0..8).map(|corner| [0, 1, 2].map(|axis| corner >> axis & 1))
}

/// The faces of a shape's surface, anticlockwise as seen from outside.
fn surface(shape: &Shape, planes: i64) -> Vec<Vec<Node>> {
    let within = |cell: Cell| {
        let first = cell.to_array().map(|at| i64::from(at) * planes);
        (0..planes.pow(3)).map(move |at| {
            [0, 1, 2].map(|axis| first[axis] + at / planes.pow(axis as u32) % planes)
        })
    };
    let nodes = || shape.cells().flat_map(within);
    let inside: BTreeSet<Node> = nodes().filter(|&node| is_inside(shape, node, planes)).collect();
    let mut faces: BTreeMap<Vec<Node>, Vec<Node>> = BTreeMap::new();
    for low in nodes() {
        let nodes: Vec<Node> =
            corners().map(|by| [0, 1, 2].map(|axis| low[axis] + by[axis])).collect();
        // A box between cells belongs to the piece only if they all do, or it would eat into the clearance.
        let is_own =
            |node: &Node| shape.contains(node.map(|plane| plane.div_euclid(planes) as i32).into());
        if !nodes.iter().all(is_own) {
            continue;
        }
        let set: usize = (0..8).map(|at| usize::from(inside.contains(&nodes[at])) << at).sum();
        for face in &HULLS[set] {
            let face: Vec<Node> = face.iter().map(|&corner| nodes[corner]).collect();
            let mut key = face.clone();
            key.sort_unstable();
            if faces.remove(&key).is_none() {
                faces.insert(key, face);
            }
        }
    }
    faces.into_values().collect()
}

/// The shape turned so that fewest cells hang over nothing, and then so that it lies low.
fn lying(shape: &Shape) -> Shape {
    let turned = Symmetry::rotations().map(|rotation| shape.turned(rotation));
    let awkwardness = |shape: &Shape| {
        let [_, deep, high] = shape.extent();
        let hangs = |cell: &Cell| cell.z + 1 < high && !shape.contains(cell.beyond(Face::Down));
        (shape.cells().filter(hangs).count(), high, deep)
    };
    turned.min_by_key(awkwardness).unwrap_or_else(|| shape.clone())
}

/// Triangles that enclose some pieces, in millimetres, with z up from the printer's bed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    triangles: Vec<[[f32; 3]; 3]>,
}

impl Mesh {
    /// The pieces side by side on the bed, in rows that make about a square. Each is turned, but
    /// never mirrored, to need the least support.
    pub fn of_pieces(pieces: &[Shape], sizes: Sizes) -> Self {
        let pieces: Vec<Shape> = pieces.iter().map(lying).collect();
        let room = |piece: &Shape| piece.extent().map(|cells| f64::from(cells) * sizes.cell + GAP);
        let area: f64 = pieces.iter().map(room).map(|[wide, deep, _]| wide * deep).sum();
        let planes = sizes.planes();
        let mut triangles = Vec::new();
        let count = planes.len() as i64;
        let mut x = 0.0;
        let mut y = 0.0;
        let mut next_row = 0.0f64;
        for piece in &pieces {
            let [wide, deep, high] = room(piece);
            if x > 0.0 && x + wide > 1.2 * area.sqrt() {
                (x, y) = (0.0, next_row);
            }
            let point = |node: Node| {
                let [right, front, down] = node.map(|plane| {
                    plane.div_euclid(count) as f64 * sizes.cell
                        + planes[plane.rem_euclid(count) as usize]
                });
                // Half a turn about x puts z upwards. Flipping z alone would mirror the piece.
                let up = (high - GAP - planes[0] - down).max(0.0);
                [x + right, y + deep - GAP - front, up].map(|length| length as f32)
            };
            for face in surface(piece, count) {
                let fan = face[1..].windows(2).map(|edge| [face[0], edge[0], edge[1]].map(point));
                triangles.extend(fan);
            }
            x += wide;
            next_row = next_row.max(y + deep);
        }
        Self { triangles }
    }

    /// Writes it as binary STL.
    pub fn write_stl(&self, mut file: impl Write) -> io::Result<()> {
        let triangles = self.triangles.iter().map(|&[a, b, c]| {
            let [u, v] = [b, c].map(|end| [0, 1, 2].map(|axis| end[axis] - a[axis]));
            let normal = [0, 1, 2]
                .map(|i| u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3]);
            let length = normal[0].hypot(normal[1]).hypot(normal[2]).max(f32::MIN_POSITIVE);
            stl_io::Triangle {
                normal: stl_io::Normal::new(normal.map(|part| part / length)),
                vertices: [a, b, c].map(stl_io::Vertex::new),
            }
        });
        stl_io::write_stl(&mut file, triangles)
    }
}
