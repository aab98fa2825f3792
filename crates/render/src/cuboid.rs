//! A box with stickers, such as a twisty puzzle, a coloured cube or a tower of them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use cubarium_faces::{Cube, Face, Symmetry};

use crate::Swatch;
use crate::figure::{FAINT_INK, Figure, Font, INK, PAPER, Pen, Point};
use crate::isometric::middle;

/// A place in or on the box, in half cells from its centre.
type Spot = [i32; 3];

/// The directions that run right and down for one who looks at a face. The top is seen with the
/// front below it, the bottom with the front above it, and the sides upright.
fn frame(face: Face) -> [Face; 2] {
    match face {
        Face::Up => [Face::Right, Face::Front],
        Face::Down => [Face::Right, Face::Back],
        _ => [Symmetry::quarter_turn(Face::Down).face(face), Face::Down],
    }
}

fn towards(spot: Spot, face: Face, halves: i32) -> Spot {
    [0, 1, 2].map(|axis| spot[axis] + face.normal()[axis] * halves)
}

/// A turn of some of a cuboid's layers. `Display` says how to do it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The face from which it looks clockwise.
    face: Face,
    /// The layers, from 0 at that face.
    layers: BTreeSet<i32>,
    depth: i32,
    is_half: bool,
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut layers: Vec<i32> = self.layers.iter().map(|layer| layer + 1).collect();
        let mut face = self.face;
        // It is told from the face that the layers are nearer to.
        if 2 * layers.iter().sum::<i32>() > layers.len() as i32 * (self.depth + 1) {
            layers = layers.iter().rev().map(|layer| self.depth + 1 - layer).collect();
            face = face.opposite();
        }
        let what = match layers[..] {
            _ if layers.len() as i32 == self.depth => "the whole puzzle".to_owned(),
            [1] => format!("the {face} layer"),
            [only] => format!("layer {only} from the {face}"),
            _ => {
                let numbers: Vec<String> = layers.iter().map(i32::to_string).collect();
                format!("layers {} from the {face}", numbers.join(", "))
            }
        };
        let way = if face == self.face { "clockwise" } else { "anticlockwise" };
        match self.is_half {
            true => write!(f, "Give {what} half a turn."),
            false => write!(f, "Turn {what} {way}, as seen from the {face}."),
        }
    }
}

/// A cuboid with something on each square of its surface.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cuboid<T> {
    sides: [i32; 3],
    stickers: BTreeMap<Spot, T>,
}

impl<T> Cuboid<T> {
    /// The cuboid with these faces, each in rows as it lies in a [net](Cuboid::net). It is `None`
    /// unless their sizes fit together.
    pub fn new(faces: Cube<Vec<Vec<T>>>) -> Option<Self> {
        let (top, front) = (&faces[Face::Up], &faces[Face::Front]);
        let [wide, deep, high] = [top.first()?.len(), top.len(), front.len()].map(i32::try_from);
        let mut cuboid =
            Self { sides: [wide.ok()?, deep.ok()?, high.ok()?], stickers: BTreeMap::new() };
        for (face, rows) in Face::ALL.into_iter().zip(faces.into_faces()) {
            let [columns, count] = cuboid.size(face).map(|side| side as usize);
            if columns == 0 || rows.len() != count || rows.iter().any(|row| row.len() != columns) {
                return None;
            }
            let spots: Vec<Spot> = cuboid.squares(face).map(|(_, spot)| spot).collect();
            cuboid.stickers.extend(spots.into_iter().zip(rows.into_iter().flatten()));
        }
        Some(cuboid)
    }

    /// The cuboid after it has been turned over.
    #[must_use]
    pub fn turned(self, rotation: Symmetry) -> Self {
        let stickers = self.stickers.into_iter().map(|(spot, own)| (rotation.vector(spot), own));
        Self { sides: rotation.vector(self.sides).map(i32::abs), stickers: stickers.collect() }
    }

    fn along(&self, face: Face) -> i32 {
        self.sides[face.axis() as usize]
    }

    /// A face's columns and rows.
    fn size(&self, face: Face) -> [i32; 2] {
        frame(face).map(|way| self.along(way))
    }

    /// The column, row and centre of each square of a face, in reading order.
    fn squares(&self, face: Face) -> impl Iterator<Item = ([i32; 2], Spot)> + use<T> {
        let ([columns, rows], [across, down]) = (self.size(face), frame(face));
        let centre = towards([0; 3], face, self.along(face));
        (0..rows).flat_map(move |row| {
            let start = towards(centre, down, 2 * row + 1 - rows);
            (0..columns).map(move |column| {
                ([column, row], towards(start, across, 2 * column + 1 - columns))
            })
        })
    }

    /// The layer that a square on the side is in, from 0 at `face`.
    fn layer(&self, spot: Spot, face: Face) -> i32 {
        let axis = face.axis() as usize;
        (self.along(face) - spot[axis] * face.normal()[axis]) / 2
    }
}

impl Cuboid<Face> {
    /// The turn that has brought each sticker from the face that it names, if one turn has.
    pub fn turn(&self) -> Option<Turn> {
        let all = || {
            Face::ALL
                .into_iter()
                .flat_map(|face| self.squares(face).map(move |(_, spot)| (face, spot)))
        };
        let strays = || all().filter(|(face, spot)| self.stickers[spot] != *face);
        let mut turns = Face::ALL.into_iter().flat_map(|face| [(face, false), (face, true)]);
        turns.find_map(|(face, is_half)| {
            let quarter = Symmetry::quarter_turn(face);
            let rotation = if is_half { quarter.then(quarter) } else { quarter };
            let layers: BTreeSet<i32> = strays().map(|(_, spot)| self.layer(spot, face)).collect();
            let fits = |(own, spot): (Face, Spot)| {
                let has_moved = layers.contains(&self.layer(spot, face));
                own == if has_moved {
                    rotation.face(self.stickers[&spot])
                } else {
                    self.stickers[&spot]
                }
            };
            (!layers.is_empty() && all().all(fits)).then(|| Turn {
                face,
                layers: layers.clone(),
                depth: self.along(face),
                is_half,
            })
        })
    }
}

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

impl Cuboid<Swatch> {
    fn draw_face(&self, figure: &mut Figure, face: Face, [x, y]: Point, side: f64) {
        for ([column, row], spot) in self.squares(face) {
            let corner = [x + f64::from(column) * side, y + f64::from(row) * side];
            sticker(figure, &rectangle(corner, [side; 2]), &self.stickers[&spot], side, 0.0);
        }
    }

    /// The faces unfolded, with stickers `side` pixels wide: the top; then left, front, right and
    /// back; then the bottom.
    pub fn net(&self, side: f64) -> Figure {
        let [wide, deep, high] = self.sides.map(|cells| f64::from(cells) * side + 3.0);
        let corners = [
            [deep, -deep],
            [deep, high],
            [deep, 0.0],
            [2.0 * deep + wide, 0.0],
            [deep + wide, 0.0],
            [0.0; 2],
        ];
        let mut figure = Figure::default();
        Face::ALL
            .into_iter()
            .zip(corners)
            .for_each(|(face, at)| self.draw_face(&mut figure, face, at, side));
        figure
    }

    /// The four sides, each under its name.
    pub fn sides(&self, side: f64) -> Figure {
        let (mut figure, mut x) = (Figure::default(), 0.0);
        for face in Face::SIDES {
            let wide = f64::from(self.size(face)[0]) * side;
            self.draw_face(&mut figure, face, [x, 0.0], side);
            figure.text([x + wide / 2.0, -11.0], &face.to_string(), Font::new(FAINT_INK, 12.0));
            x += wide + side * 0.3;
        }
        figure
    }

    /// The top, with the top row of each side along its edge, as cubers draw a last layer.
    pub fn top_layer(&self, side: f64) -> Figure {
        let mut figure = Figure::default();
        let [wide, deep, _] = self.sides.map(|cells| f64::from(cells) * side);
        self.draw_face(&mut figure, Face::Up, [-wide / 2.0, -deep / 2.0], side);
        let thick = side * 0.56;
        for face in Face::SIDES {
            for (_, spot) in self.squares(face).take_while(|([_, row], _)| *row == 0) {
                let out = [0, 1].map(|axis| f64::from(face.normal()[axis]));
                let size = out.map(|out| if out == 0.0 { side } else { thick });
                let corner = [0, 1].map(|axis| {
                    (f64::from(spot[axis]) * side + out[axis] * (thick + 5.0) - size[axis]) / 2.0
                });
                sticker(
                    &mut figure,
                    &rectangle(corner, size),
                    &self.stickers[&spot],
                    thick * 1.3,
                    0.0,
                );
            }
        }
        figure
    }

    /// Whether it looks like another everywhere below its top layer.
    pub fn is_alike_below_top(&self, other: &Self) -> bool {
        let mut below = self.stickers.iter().filter(|&(&spot, _)| self.layer(spot, Face::Up) > 0);
        below.all(|(spot, own)| other.stickers.get(spot) == Some(own))
    }

    /// The top, the front and the right, as it is held, with arrows for a turn that is to be done.
    pub fn view(&self, side: f64, turn: Option<&Turn>) -> Figure {
        // The front is turned towards the eye, so that it cannot be taken for the left.
        let project = |[x, y, z]: [f64; 3]| {
            [(0.9 * x - 0.56 * y) * side / 2.0, (0.2 * x + 0.46 * y + 0.95 * z) * side / 2.0]
        };
        let (mut figure, mut arrows) = (Figure::default(), Vec::new());
        for (face, shade) in [(Face::Up, 0.0), (Face::Front, 0.04), (Face::Right, 0.16)] {
            let [across, down] = frame(face);
            for (_, spot) in self.squares(face) {
                let corners = [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(|[u, v]| {
                    project(towards(towards(spot, across, u), down, v).map(f64::from))
                });
                let room = if face == Face::Front { 0.9 } else { 0.66 };
                sticker(&mut figure, &corners, &self.stickers[&spot], side * room, shade);
            }
            for turn in turn.into_iter().filter(|turn| turn.face.axis() != face.axis()) {
                let way = Symmetry::quarter_turn(turn.face).face(face);
                for layer in &turn.layers {
                    // An arrow keeps to one side of its row, which leaves the labels clear.
                    let at = |end: f64| {
                        let lengths = [
                            (face, f64::from(self.along(face))),
                            (turn.face, f64::from(self.along(turn.face) - 2 * layer) - 0.4),
                            (way, end * (f64::from(self.along(way)) - 0.3)),
                        ];
                        project([0, 1, 2].map(|axis| {
                            lengths
                                .iter()
                                .map(|(face, by)| f64::from(face.normal()[axis]) * by)
                                .sum()
                        }))
                    };
                    arrows.push(([at(-1.0), at(1.0)], turn.is_half));
                }
            }
        }
        for ([from, to], is_half) in arrows {
            let length = (to[0] - from[0]).hypot(to[1] - from[1]);
            let back =
                |by: f64| [0, 1].map(|axis| to[axis] + (from[axis] - to[axis]) * by / length);
            let head = side * 0.36;
            figure.lines([[from, back(head / 2.0)]], Pen::new(PAPER, 4.0));
            figure.lines([[from, back(head / 2.0)]], Pen::new(INK, 2.4));
            for tip in [Some(to), is_half.then(|| back(head * 0.8))].into_iter().flatten() {
                figure.arrowhead(from, tip, head, INK);
            }
        }
        figure
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_face_is_seen_from_outside() {
        for face in Face::ALL {
            let [across, down] = frame(face);
            assert_eq!(Symmetry::quarter_turn(face).face(across), down, "{face}");
        }
    }

    #[test]
    fn faces_must_fit_together() {
        let faces = |back: usize| {
            Cube::new([(2, 3), (2, 3), (1, 3), (1, back), (1, 2), (1, 2)])
                .map(|(rows, columns)| vec![vec![(); columns]; rows])
        };
        assert_eq!(
            [3, 2].map(|back| Cuboid::new(faces(back)).map(|own| own.sides)),
            [Some([3, 2, 1]), None]
        );
    }
}
