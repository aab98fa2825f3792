//! The cells on a cuboid's faces, in the order in which people read them.

use cubarium_faces::{Face, Symmetry};

/// The place of a cell's centre, in half cells from the middle of the box.
pub(crate) type Point = [i32; 3];

/// The cells of one face of a box with these sides, in rows as they are read: the top with the back
/// above, the bottom with the front above, and the sides upright.
pub(crate) fn face_cells(sides: [i32; 3], face: Face) -> Vec<Vec<Point>> {
    let down = match face {
        Face::Up => Face::Front,
        Face::Down => Face::Back,
        _ => Face::Down,
    };
    let right = Symmetry::quarter_turn(face).inverse().face(down);
    let along = |towards: Face| {
        let side = sides[towards.axis() as usize];
        (1 - side..side).step_by(2).map(move |length| towards.normal().map(|unit| unit * length))
    };
    let out = along(face).next_back().unwrap_or_default();
    let row = |y: Point| {
        along(right).map(|x| [0, 1, 2].map(|axis| out[axis] + x[axis] + y[axis])).collect()
    };
    along(down).map(row).collect()
}
