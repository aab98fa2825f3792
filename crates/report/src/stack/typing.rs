//! What somebody sees who types a cube's colours one by one.

use cubarium_api::stack::{Cube, Face};
use cubarium_render::{Swatch, draw_net, side_by_side};

/// The faces in the order that they are asked for, which is that of a net in a file.
pub const ORDER: [Face; 6] =
    [Face::Up, Face::Left, Face::Front, Face::Right, Face::Down, Face::Back];

/// A cube, with the letters of the top, the front and the right where those faces are.
const CUBE: [&str; 6] = [
    "    +--------+",
    "   /UUUUUUUU/|",
    "  +--------+R|",
    "  |FFFFFFFF|R+",
    "  |FFFFFFFF|/",
    "  +--------+",
];
/// The same without those three faces, so that the other three are seen from inside.
const OPEN_CUBE: [&str; 6] = [
    "    +--------+",
    "   /|BBBBBBBB|",
    "  +L|BBBBBBBB|",
    "  |L+--------+",
    "  |/DDDDDDDD/",
    "  +--------+",
];

/// The cube with the next face shaded, and its net so far.
pub fn drawing(known: &[String], columns: usize) -> String {
    let wanted = ORDER[known.len() % ORDER.len()];
    let picture = if CUBE.concat().contains(wanted.letter()) { CUBE } else { OPEN_CUBE };
    let shade = |c: char| match c {
        _ if c == wanted.letter() => '#',
        'A'..='Z' => ' ',
        _ => c,
    };
    let swatches: Vec<Swatch> = (0..6)
        .map(|at| match known.get(at) {
            Some(colour) => Swatch::named(colour, at),
            None => Swatch::plain(if at == known.len() { "#" } else { "·" }),
        })
        .collect();
    let net = format!("\n{}", draw_net(&places(), &swatches));
    side_by_side(&[picture.join("\n").chars().map(shade).collect(), net], columns)
}

/// By face: its place in [`ORDER`].
pub fn places() -> Cube<usize> {
    Cube::new(Face::ALL).map(|face| ORDER.iter().take_while(|&&own| own != face).count())
}
