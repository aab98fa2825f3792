//! Cuboids that are held on their sides.

use cubarium_faces::{Face, Symmetry};

use crate::panels::face_cells;
use crate::{Puzzle, Solution, Step};

/// Rewrites the colours as they would read with the puzzle upright, if some way of holding it gives
/// faces of their sizes. Returns, by the puzzle's face, the owner's.
pub(super) fn stand_up(puzzle: &Puzzle, colours: &mut [Vec<String>]) -> Option<[Face; 6]> {
    let sides = puzzle.cuboid_sides()?;
    let panel =
        |face: Face| puzzle.faces.iter().position(|panel| panel.name.starts_with(face.letter()));
    let (rotation, read) = Symmetry::rotations().find_map(|rotation| {
        let held = rotation.vector(sides).map(i32::abs);
        let read = |face: Face| -> Option<Vec<String>> {
            let cells = face_cells(held, rotation.face(face)).concat();
            let given = &colours[panel(rotation.face(face))?];
            (cells.len() == given.len()).then_some(())?;
            let colour = |point| {
                Some(given[cells.iter().position(|&cell| cell == rotation.vector(point))?].clone())
            };
            face_cells(sides, face).concat().into_iter().map(colour).collect()
        };
        Some((rotation, Face::ALL.into_iter().map(read).collect::<Option<Vec<Vec<String>>>>()?))
    })?;
    for (face, read) in Face::ALL.into_iter().zip(read) {
        colours[panel(face)?] = read;
    }
    Some(Face::ALL.map(|face| rotation.face(face)))
}

/// The solution with each face's letter replaced by that of the owner's face.
pub(super) fn renamed(solution: Solution, faces: [Face; 6]) -> Solution {
    const SLICES: [(char, Face); 3] = [('M', Face::Left), ('E', Face::Down), ('S', Face::Front)];
    const ROTATIONS: [(char, Face); 3] = [('x', Face::Right), ('y', Face::Up), ('z', Face::Front)];
    let rename = |name: &str, inverse: &str| -> String {
        for family in [SLICES, ROTATIONS] {
            if let Some(&(_, face)) = family.iter().find(|(letter, _)| name.starts_with(*letter)) {
                // Each follows one of its two faces, so for the other it turns backwards.
                let face = faces[face as usize];
                let own = family.iter().filter(|(_, own)| own.axis() == face.axis());
                return own
                    .map(|&(letter, own)| {
                        format!("{letter}{}", &(if own == face { name } else { inverse })[1..])
                    })
                    .collect();
            }
        }
        let letter = |c: char| match Face::ALL
            .iter()
            .position(|face| face.letter() == c.to_ascii_uppercase())
        {
            Some(face) if c.is_lowercase() => faces[face].letter().to_ascii_lowercase(),
            Some(face) => faces[face].letter(),
            None => c,
        };
        name.chars().map(letter).collect()
    };
    let step = |step: Step| Step {
        name: rename(&step.name, &step.inverse_name),
        inverse_name: rename(&step.inverse_name, &step.name),
        ..step
    };
    solution.0.into_iter().map(step).collect()
}
