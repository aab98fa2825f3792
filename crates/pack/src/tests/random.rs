//! Random targets cut into random pieces, with every feature that a puzzle can have.

use cubarium_polycube::{Axis, Face, Symmetry};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Cell, Colour, Definition, Group, Piece, Placement, Puzzle, Shape, Site};

const BOXES: [[i32; 3]; 10] = [
    [2, 2, 2],
    [3, 2, 2],
    [3, 2, 2],
    [2, 2, 4],
    [3, 3, 2],
    [3, 3, 1],
    [4, 4, 1],
    [4, 3, 1],
    [5, 2, 1],
    [6, 1, 1],
];

pub(super) fn puzzle(seed: u64) -> Puzzle {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let sides = *BOXES.choose(rng).unwrap();
    let whole = Shape::cuboid(sides);
    // Marks come in orbits of one symmetry, so that targets keep some of theirs.
    let map = *whole.symmetries(Symmetry::all()).choose(rng).unwrap();
    let mut orbit = |chance: f64| -> Vec<Cell> {
        let first =
            whole.cells().nth(rng.random_range(0..whole.len())).filter(|_| rng.random_bool(chance));
        std::iter::successors(first, |&cell| Some(map.apply(cell))).take(6).collect()
    };
    let missing = orbit(0.25);
    let optional = [orbit(0.3), orbit(0.15)].concat();
    let coloured = orbit(0.2);
    let is_all_optional = rng.random_bool(0.06);
    let site = |cell: Cell, ()| Site {
        is_optional: is_all_optional || optional.contains(&cell),
        colour: Colour(coloured.contains(&cell).into()),
    };
    let target = whole.filtered(|cell, ()| !missing.contains(&cell)).relabelled(site);

    let mut left: Vec<Cell> = target
        .iter()
        .filter(|(_, site)| !site.is_optional || rng.random_bool(0.6))
        .map(|(cell, _)| cell)
        .collect();
    let size = rng.random_range(2..=5);
    let is_painted = rng.random_bool(0.2);
    let mut definition = Definition::with_sites(target, Vec::new());
    while let Some(first) = left.pop() {
        let mut cells = vec![first];
        for _ in 1..size {
            let is_near = |&at: &usize| {
                rng.random_bool(0.03)
                    || Face::ALL.iter().any(|&face| cells.contains(&left[at].beyond(face)))
            };
            let near: Vec<usize> = (0..left.len()).filter(is_near).collect();
            cells.extend(near.choose(rng).map(|&at| left.swap_remove(at)));
        }
        let shape = Shape::labelled(cells.into_iter().map(|cell| {
            (
                cell,
                Colour(if is_painted && rng.random_bool(0.2) {
                    rng.random_range(1..=2)
                } else {
                    0
                }),
            )
        }));
        let name = format!("p{}", left.len());
        if definition.pieces.len() == 1 && rng.random_bool(0.1) {
            definition.placed.push(Placement::new(name, shape));
        } else {
            definition.pieces.push(Piece::coloured(name, shape));
        }
    }
    if definition.pieces.is_empty() || rng.random_bool(0.1) {
        definition.pieces.push(
            Piece::new("extra", &Shape::cuboid([rng.random_range(1..=3), 1, 1]))
                .with_count(rng.random_range(0..=1)..=2),
        );
    }
    if rng.random_bool(0.45) {
        let mirrored = definition.pieces.iter().map(|piece| {
            Piece::coloured("mirror", piece.shape.turned(Symmetry::mirror(Axis::X)))
                .with_count(0..=1)
        });
        let mirrored: Vec<Piece> = mirrored.filter(|_| rng.random_bool(0.6)).collect();
        definition
            .pieces
            .iter_mut()
            .for_each(|piece| piece.count = rng.random_range(0..=1)..=rng.random_range(1..=2));
        definition.pieces.extend(mirrored);
    }
    definition.flip = sides[2] > 1 || rng.random_bool(0.4);
    definition.max_holes = rng.random_bool(0.3).then(|| rng.random_range(0..=2));
    definition.colour_pairs = rng.random_bool(0.3).then(|| [(Colour(2), Colour(1))].into());
    Puzzle::new(definition).unwrap()
}

/// Such a puzzle in a placed box, whole or in halves, that has openings. Some pieces are in groups.
pub(super) fn boxed(seed: u64) -> Puzzle {
    let rng = &mut ChaCha8Rng::seed_from_u64(!seed);
    let mut definition = puzzle(seed).into_definition();
    let inside = definition.target.clone();
    let wall = Cell::from([1, 1, i32::from(definition.flip)]);
    let outer = Shape::cuboid((Cell::from(inside.extent()) + wall + wall).to_array());
    let outer = outer.shifted(inside.origin() - wall);
    // Openings come in orbits of one symmetry too, so that some boxes keep a part of their inside's.
    let map = *outer.symmetries(Symmetry::all()).choose(rng).unwrap();
    let open_side = *Face::ALL.choose(rng).unwrap();
    let chance = *[0.3, 0.8, 1.0].choose(rng).unwrap();
    let lid = outer.cells().filter(|cell| !outer.contains(cell.beyond(open_side)));
    let openings = lid.filter(|_| rng.random_bool(chance)).collect::<Vec<Cell>>().into_iter();
    let openings = Shape::new(openings.flat_map(|first| {
        std::iter::successors(Some(first), |&cell| Some(map.apply(cell))).take(6)
    }));
    let shell = outer.filtered(|cell, ()| !inside.contains(cell) && !openings.contains(cell));
    let shell = shell.relabelled(|_, ()| Colour::NONE);

    let middle = if rng.random_bool(0.3) { outer.origin().x + outer.extent()[0] / 2 } else { -9 };
    for is_left in [true, false] {
        let half = shell.filtered(|cell, _| (cell.x < middle) == is_left);
        let group = rng.random_bool(0.4).then_some(1);
        definition
            .placed
            .extend((!half.is_empty()).then(|| Placement { group, ..Placement::new("box", half) }));
    }
    for piece in &mut definition.pieces {
        piece.groups.extend(rng.random_bool(0.2).then_some(Group { number: 1, copies: 1 }));
    }
    let walls = shell.iter().map(|(cell, _)| (cell, Site::default()));
    definition.target = Shape::labelled(inside.iter().chain(walls));
    Puzzle::new(definition).unwrap()
}
