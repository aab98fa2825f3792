//! A cuboid unfolded, from its sides, from above, and as it is held.

use cubarium_faces::{Face, Symmetry};

use super::{Cuboid, Turn, frame, towards};
use crate::Swatch;
use crate::figure::{FAINT_INK, Figure, Font, INK, PAPER, Pen, Point};
use crate::sticker::{rectangle, sticker};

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
        let mut figure = Figure::default();
        let mut x = 0.0;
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
        let mut figure = Figure::default();
        let mut arrows = Vec::new();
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
