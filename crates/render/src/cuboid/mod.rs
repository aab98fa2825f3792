//! A box with stickers, such as a twisty puzzle, a coloured cube or a tower of them.

mod figures;
mod turn;

use std::collections::BTreeMap;

use cubarium_faces::{Cube, Face, Symmetry};

pub use self::turn::Turn;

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
        let [columns, rows] = self.size(face);
        let [across, down] = frame(face);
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
