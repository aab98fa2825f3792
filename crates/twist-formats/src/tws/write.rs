//! Writing `.tws`, in the new style.

use cubarium_files::{FileError, Losses};
use cubarium_twist::Puzzle;

use crate::labels::{distinct_ids, exported_moves, exported_sets, labels};

/// twsearch's own limits.
const MOST_PLACES: usize = 255;
const MOST_ILLEGAL_LABELS: usize = 64;

fn line(numbers: impl IntoIterator<Item: ToString>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<String>>().join(" ") + "\n"
}

pub(crate) fn write(puzzle: &Puzzle, losses: &mut Losses) -> Result<String, FileError> {
    if let Some(set) = puzzle.sets.iter().find(|set| set.places.len() > MOST_PLACES) {
        return Err(FileError::new(format!(
            "set `{}` has over {MOST_PLACES} places, which twsearch cannot read",
            set.name
        )));
    }
    let names = exported_sets(puzzle);
    let sets =
        || names.iter().zip(puzzle.slots_by_set()).filter(|(_, (_, slots))| !slots.is_empty());
    let word: String =
        puzzle.name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
    let mut text = format!("Name {}\n\n", if word.is_empty() { "puzzle" } else { &word });
    text.extend(
        sets().map(|(name, (set, slots))| format!("Set {name} {} {}\n", slots.len(), set.twists)),
    );

    text += "\nStartState\n";
    for (name, (set, slots)) in sets() {
        let pieces = &puzzle.solved[slots.clone()];
        losses.of_meaning(
            pieces.iter().any(|piece| ![1, set.twists].contains(&piece.twists)),
            "twists that show only in part",
        );
        let twists = pieces.iter().map(|piece| {
            if piece.twists == 1 && set.twists > 1 {
                "?".to_owned()
            } else {
                piece.twist.to_string()
            }
        });
        text += &format!("{name}\n{}{}", line(labels(puzzle, slots)), line(twists));
    }
    text += "End\n";

    let (moves, any_renamed) = exported_moves(puzzle);
    losses.of_detail(
        any_renamed,
        "some moves' names, since twsearch reads only ASCII, and tells rotations by their names",
    );
    for (name, effect) in moves {
        text += &format!("\nMoveTransformation {name}\n");
        for (name, (_, slots)) in sets() {
            let arrivals = &effect.arrivals()[slots.clone()];
            if arrivals
                .iter()
                .zip(slots.clone())
                .any(|(arrival, slot)| usize::from(arrival.from) != slot || arrival.twist != 0)
            {
                let sources =
                    arrivals.iter().map(|arrival| usize::from(arrival.from) - slots.start);
                text += &format!(
                    "{name}\n{}{}",
                    line(sources),
                    line(arrivals.iter().map(|arrival| arrival.twist))
                );
            }
        }
        text += "End\n";
    }

    for (name, (_, slots)) in sets() {
        let distinct = distinct_ids(puzzle, slots.clone());
        for &(slot, id) in puzzle.rules.forbidden.iter().filter(|(slot, _)| slots.contains(slot)) {
            match distinct.binary_search(&id) {
                Ok(label @ ..MOST_ILLEGAL_LABELS) => {
                    text += &format!("\nIllegal {name} {} {}", slot - slots.start + 1, label + 1)
                }
                found => {
                    losses.of_meaning(found.is_ok(), "bans on pieces beyond the 64th of a set")
                }
            }
        }
    }
    Ok(text.trim_end().to_owned() + "\n")
}
