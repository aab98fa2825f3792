//! Writing a definition.

use cubarium_files::Losses;
use cubarium_twist::{Puzzle, Transformation};
use serde_json::{Value, json};

use crate::labels::{exported_moves, exported_sets, labels};

/// An object with an entry a line, each already written.
fn object(entries: impl Iterator<Item = (String, String)>, depth: usize) -> String {
    let indent = "  ".repeat(depth);
    let lines: Vec<String> =
        entries.map(|(key, value)| format!("\n{indent}  {}: {value}", Value::from(key))).collect();
    format!("{{{}\n{indent}}}", lines.join(","))
}

pub(crate) fn write(puzzle: &Puzzle, losses: &mut Losses) -> String {
    let names = exported_sets(puzzle);
    let sets = || names.iter().cloned().zip(puzzle.slots_by_set());
    let orbits = sets().map(|(name, (set, slots))| {
        format!(
            "\n    {}",
            json!({"orbitName": name, "numPieces": slots.len(), "numOrientations": set.twists})
        )
    });
    let pattern = sets().map(|(name, (set, slots))| {
        let pieces = &puzzle.solved[slots.clone()];
        let mut orbit = json!({"pieces": labels(puzzle, slots), "orientation": pieces.iter().map(|piece| piece.twist).collect::<Value>()});
        if pieces.iter().any(|piece| piece.twists != set.twists) {
            orbit["orientationMod"] = pieces.iter().map(|piece| piece.twists % set.twists).collect();
        }
        (name, orbit.to_string())
    });
    let effect = |effect: &Transformation| {
        let orbits = sets().map(|(name, (_, slots))| {
            let arrivals = &effect.arrivals()[slots.clone()];
            let permutation: Value = arrivals.iter().map(|arrival| usize::from(arrival.from) - slots.start).collect();
            (name, json!({"permutation": permutation, "orientationDelta": arrivals.iter().map(|arrival| arrival.twist).collect::<Value>()}).to_string())
        });
        object(orbits, 2)
    };
    let (moves, any_renamed) = exported_moves(puzzle);
    losses.of_detail(
        any_renamed,
        "some moves' names, since KPuzzle has only ASCII ones, and rotations are told by theirs",
    );
    losses.of_meaning(!puzzle.rules.forbidden.is_empty(), "bans on pieces in places");
    let entries = [
        ("name", Value::from(puzzle.name.as_str()).to_string()),
        ("orbits", format!("[{}\n  ]", orbits.collect::<Vec<String>>().join(","))),
        ("defaultPattern", object(pattern, 1)),
        ("moves", object(moves.into_iter().map(|(name, own)| (name, effect(own))), 1)),
    ];
    object(entries.into_iter().map(|(key, value)| (key.to_owned(), value)), 0) + "\n"
}
