//! Writing a definition.

use cubarium_files::Losses;
use cubarium_twist::{Puzzle, Transformation};
use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::to_raw_value;

use crate::labels::{exported_moves, exported_sets, labels};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct File<'a> {
    name: &'a str,
    orbits: Vec<OneLine<Orbit<'a>>>,
    default_pattern: Object<'a, OneLine<PatternOrbit>>,
    moves: Object<'a, Object<'a, OneLine<MoveOrbit>>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Orbit<'a> {
    orbit_name: &'a str,
    num_pieces: usize,
    num_orientations: u8,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PatternOrbit {
    pieces: Vec<usize>,
    orientation: Vec<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    orientation_mod: Option<Vec<u8>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct MoveOrbit {
    permutation: Vec<usize>,
    orientation_delta: Vec<u8>,
}

/// An object whose keys keep their order.
struct Object<'a, T>(Vec<(&'a String, T)>);

impl<T: Serialize> Serialize for Object<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// A value that stays on one line of an indented file, which would otherwise have one for each number.
struct OneLine<T>(T);

impl<T: Serialize> Serialize for OneLine<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        to_raw_value(&self.0).map_err(S::Error::custom)?.serialize(serializer)
    }
}

pub(crate) fn write(puzzle: &Puzzle, losses: &mut Losses) -> String {
    let names = exported_sets(puzzle);
    let sets = || names.iter().zip(puzzle.slots_by_set());
    let orbits = sets().map(|(name, (set, slots))| {
        OneLine(Orbit { orbit_name: name, num_pieces: slots.len(), num_orientations: set.twists })
    });
    let pattern = sets().map(|(name, (set, slots))| {
        let pieces = &puzzle.solved[slots.clone()];
        let hides_twists = pieces.iter().any(|piece| piece.twists != set.twists);
        let orbit = PatternOrbit {
            pieces: labels(puzzle, slots),
            orientation: pieces.iter().map(|piece| piece.twist).collect(),
            orientation_mod: hides_twists
                .then(|| pieces.iter().map(|piece| piece.twists % set.twists).collect()),
        };
        (name, OneLine(orbit))
    });
    let by_orbit = |effect: &Transformation| {
        let orbits = sets().map(|(name, (_, slots))| {
            let arrivals = effect.arrivals()[slots.clone()].iter();
            let orbit = MoveOrbit {
                permutation: arrivals
                    .clone()
                    .map(|arrival| usize::from(arrival.from) - slots.start)
                    .collect(),
                orientation_delta: arrivals.map(|arrival| arrival.twist).collect(),
            };
            (name, OneLine(orbit))
        });
        Object(orbits.collect())
    };
    let (moves, any_renamed) = exported_moves(puzzle);
    losses.of_detail(
        any_renamed,
        "some moves' names, since KPuzzle has only ASCII ones, and rotations are told by theirs",
    );
    losses.of_meaning(!puzzle.rules.forbidden.is_empty(), "bans on pieces in places");
    let file = File {
        name: &puzzle.name,
        orbits: orbits.collect(),
        default_pattern: Object(pattern.collect()),
        moves: Object(moves.iter().map(|(name, effect)| (name, by_orbit(effect))).collect()),
    };
    serde_json::to_string_pretty(&file).expect("every key is a string") + "\n"
}
