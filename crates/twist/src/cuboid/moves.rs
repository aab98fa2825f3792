//! A cuboid's moves, under the names that cubers use.

use std::ops::RangeInclusive;

use cubarium_faces::{Face, Symmetry};

use super::Cuboid;
use super::pieces::Pieces;
use crate::{Action, NamedMove, Role, Transformation};

/// The faces in the order that their moves are listed, each with the names of the rotation and of the
/// middle slice that turn with it, if they do.
const FACES: [(Face, Option<char>, Option<char>); 6] = [
    (Face::Up, Some('y'), None),
    (Face::Down, None, Some('E')),
    (Face::Right, Some('x'), None),
    (Face::Left, None, Some('M')),
    (Face::Front, Some('z'), Some('S')),
    (Face::Back, None, None),
];
/// Blocks of inner layers, such as `2-3Rw`, are named up to this many layers.
const MOST_LAYERS_FOR_RANGES: i32 = 7;

pub(super) fn all(cuboid: Cuboid, pieces: &Pieces) -> Vec<NamedMove> {
    let mut moves = Vec::new();
    // Rare names come last, so that a turn is written by its usual one.
    let mut rare = Vec::new();
    for (face, rotation, slice) in FACES {
        let letter = face.letter();
        let layers = cuboid.side(face.axis());
        let held = cuboid.layer(cuboid.held(), face);
        let quarter = Symmetry::quarter_turn(face);
        let (turn, half) = if cuboid.rotations().any(|known| known == quarter) {
            (quarter, "")
        } else {
            (quarter.then(quarter), "2")
        };
        let named = |stem: String, turned: RangeInclusive<i32>, role: Role| {
            let (arrivals, carried) =
                pieces.turning(turn, |point| turned.contains(&cuboid.layer(point, face)));
            let effect =
                Transformation::new(arrivals).expect("a rotation permutes the cells of its layers");
            NamedMove::new(stem + half, Action::Effect(effect, carried), role)
        };
        let mut add = |stem: String, turned: RangeInclusive<i32>, role: Role, is_slice: bool| {
            moves.push(NamedMove { is_slice, ..named(stem, turned, role) });
        };
        let role = |depth: i32| if depth < held { Role::Turn } else { Role::Alias };
        let lower = letter.to_ascii_lowercase();
        for depth in 1..layers {
            if depth == 1 {
                add(letter.to_string(), 1..=1, role(1), true);
                continue;
            }
            let prefix = if depth == 2 { String::new() } else { depth.to_string() };
            add(format!("{prefix}{letter}w"), 1..=depth, role(depth), false);
            add(format!("{prefix}{lower}"), 1..=depth, Role::Alias, false);
            if depth == 2 {
                add(format!("2{letter}w"), 1..=2, Role::Alias, false);
            }
            add(format!("{depth}{letter}"), depth..=depth, Role::Alias, 2 * depth <= layers);
            for first in (2..depth).filter(|_| layers <= MOST_LAYERS_FOR_RANGES) {
                add(format!("{first}-{depth}{letter}w"), first..=depth, Role::Alias, false);
            }
        }
        if layers == 2 {
            // A wide move takes both layers along.
            add(format!("{letter}w"), 1..=2, Role::Alias, false);
            add(lower.to_string(), 1..=2, Role::Alias, false);
        }
        if let Some(slice) = slice.filter(|_| layers > 2) {
            let is_odd = layers % 2 == 1;
            add(
                slice.to_string(),
                if is_odd { layers / 2 + 1..=layers / 2 + 1 } else { 2..=layers - 1 },
                Role::Alias,
                is_odd,
            );
        }
        if let Some(rotation) = rotation {
            add(rotation.to_string(), 1..=layers, Role::Rotation, false);
        }
        let others = rare_names(letter, slice, layers).into_iter();
        rare.extend(others.map(|(stem, turned)| named(stem, turned, Role::Alias)));
    }
    moves.extend(rare);
    moves
}

/// What else cubers call some layers from one face: lower case for `w`, numbers that reach the far
/// face, and `m` for all the inner layers.
fn rare_names(
    letter: char,
    slice: Option<char>,
    layers: i32,
) -> Vec<(String, RangeInclusive<i32>)> {
    let lower = letter.to_ascii_lowercase();
    let mut names = Vec::new();
    if layers > 2 {
        names.push((format!("2{lower}"), 1..=2));
        names.extend(slice.map(|slice| (slice.to_ascii_lowercase().to_string(), 2..=layers - 1)));
    }
    if layers > 1 {
        names.push((format!("{layers}{letter}w"), 1..=layers));
        names.push((format!("{layers}{lower}"), 1..=layers));
        names.push((format!("{layers}{letter}"), layers..=layers));
    }
    for last in (2..=layers).filter(|_| layers <= MOST_LAYERS_FOR_RANGES) {
        for first in 1..last {
            names.push((format!("{first}-{last}{lower}"), first..=last));
            let is_new = first == 1 || last == layers;
            names.extend(is_new.then(|| (format!("{first}-{last}{letter}w"), first..=last)));
        }
    }
    names
}
