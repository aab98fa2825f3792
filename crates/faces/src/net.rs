//! Folding six squares into a cube.

use crate::{Cube, Face, Symmetry};

impl<T> Cube<T> {
    /// Folds a net, given as each square's column and row on a page and what is on it. The squares
    /// are seen from outside, and the first becomes the top, with the front below it on the page.
    /// Returns `None` unless the squares are one of the cube's 11 nets.
    pub fn fold(squares: impl IntoIterator<Item = ([i32; 2], T)>) -> Option<Self> {
        let mut loose: Vec<([i32; 2], T)> = squares.into_iter().take(7).collect();
        let (at, first) = (loose.len() == 6).then(|| loose.remove(0))?;
        let mut faces: [Option<T>; 6] = Default::default();
        // The cube is rolled under the page. Each symmetry maps the page's directions to the cube's.
        let mut reached = vec![(at, first, Symmetry::IDENTITY)];
        while let Some((at, square, frame)) = reached.pop() {
            if faces[frame.face(Face::Up) as usize].replace(square).is_some() {
                return None;
            }
            for side in Face::SIDES {
                let [right, down, _] = side.normal();
                let next = [at[0].wrapping_add(right), at[1].wrapping_add(down)];
                if let Some(index) = loose.iter().position(|(other, _)| *other == next) {
                    let hinge = Symmetry::quarter_turn(Face::Up).face(side);
                    reached.push((
                        next,
                        loose.remove(index).1,
                        Symmetry::quarter_turn(hinge).then(frame),
                    ));
                }
            }
        }
        let [a, b, c, d, e, f] = faces;
        Some(Self::new([a?, b?, c?, d?, e?, f?]))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_cross_folds_without_a_mirror() {
        let cross = [
            ([1, 0], 'U'),
            ([0, 1], 'L'),
            ([1, 1], 'F'),
            ([2, 1], 'R'),
            ([1, 2], 'D'),
            ([1, 3], 'B'),
        ];
        assert_eq!(Cube::fold(cross), Some(Cube::new(Face::ALL.map(Face::letter))));
    }

    #[test]
    fn a_cube_has_eleven_nets() {
        let mut nets = BTreeSet::new();
        for set in (0u32..1 << 15).filter(|set| set.count_ones() == 6) {
            let squares: Vec<[i32; 3]> = (0..15)
                .filter(|bit| set >> bit & 1 == 1)
                .map(|bit| [bit % 5, bit / 5, 0])
                .collect();
            if Cube::fold(squares.iter().map(|&[x, y, _]| ([x, y], ()))).is_some() {
                let forms = Symmetry::all().map(|symmetry| {
                    let moved: BTreeSet<[i32; 3]> =
                        squares.iter().map(|&square| symmetry.vector(square)).collect();
                    let first = *moved.first().unwrap();
                    moved
                        .iter()
                        .map(|at| [0, 1, 2].map(|axis| at[axis] - first[axis]))
                        .collect::<Vec<_>>()
                });
                nets.insert(forms.min());
            }
        }
        assert_eq!(nets.len(), 11);
    }
}
