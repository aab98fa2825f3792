//! Writing the native format.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use cubarium_files::{toml_key, toml_string};
use cubarium_twist::{Action, Puzzle, Role, Set, Transformation};

use super::{VERSION, cycles, faces};

fn list<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    format!(
        "[{}]",
        names.into_iter().map(|name| toml_string(name)).collect::<Vec<String>>().join(", ")
    )
}

/// The places' names, or numbers if some cannot stand in a cycle.
fn place_names(puzzle: &Puzzle) -> Vec<String> {
    if puzzle.places().all(cycles::is_usable_name) {
        puzzle.places().map(str::to_owned).collect()
    } else {
        Set::numbered("p", puzzle.solved.len(), 1).places
    }
}

/// What a transformation of the puzzle does, in the cycle notation of the native format, unless
/// it is of another puzzle.
pub fn write_cycles(puzzle: &Puzzle, effect: &Transformation) -> Option<String> {
    puzzle.solved().suits(effect).then(|| cycles::write(effect, &[], &place_names(puzzle)))
}

pub(crate) fn write(puzzle: &Puzzle) -> String {
    let places = place_names(puzzle);
    let homes = |id: u16| {
        places
            .iter()
            .zip(&puzzle.solved)
            .filter(move |(_, piece)| piece.id == id)
            .map(|(place, _)| place)
    };
    let mut text = format!("version = {VERSION}\n");
    for (key, value) in [("name", &puzzle.name), ("note", &puzzle.note)]
        .into_iter()
        .filter(|(_, value)| !value.is_empty())
    {
        text += &format!("{key} = {}\n", toml_string(value));
    }
    text += if puzzle.any_way_up { "any_way_up = true\n" } else { "" };
    let slices: BTreeSet<&String> =
        puzzle.moves.iter().filter(|named| named.is_slice).map(|named| &named.name).collect();
    text.extend((!slices.is_empty()).then(|| format!("slices = {}\n", list(slices))));
    if !puzzle.forbidden_pairs.is_empty() {
        let pairs = puzzle.forbidden_pairs.iter().map(|pair| format!("  {},\n", list(pair)));
        text += &format!("forbidden_pairs = [\n{}]\n", pairs.collect::<String>());
    }
    if !puzzle.rules.blocks.is_empty() {
        let blocks = puzzle
            .rules
            .blocks
            .iter()
            .map(|block| format!("  {},\n", list(block.iter().flat_map(|&id| homes(id)))));
        text += &format!("blocks = [\n{}]\n", blocks.collect::<String>());
    }
    text.extend(
        puzzle
            .slots_by_set()
            .filter(|(_, slots)| !slots.is_empty())
            .map(|(set, slots)| write_set(puzzle, set, slots, &places)),
    );

    text.extend(puzzle.faces.iter().map(|panel| faces::write(panel, &places)));

    for (table, role) in
        [("moves", Role::Turn), ("rotations", Role::Rotation), ("aliases", Role::Alias)]
    {
        let moves = puzzle.moves.iter().zip(puzzle.effects());
        let lines = moves.filter(|(named, _)| named.role == role).map(|(named, effect)| {
            let value = match &named.action {
                Action::Effect(_, carried) => toml_string(&cycles::write(effect, carried, &places)),
                Action::Sequence(sequence) => format!("{{ sequence = {} }}", toml_string(sequence)),
                _ => toml_string(&cycles::write(effect, &[], &places)),
            };
            format!("{} = {value}\n", toml_key(&named.name))
        });
        text += &section(table, lines);
    }
    let mut forbidden: BTreeMap<usize, BTreeSet<u16>> = BTreeMap::new();
    for &(slot, id) in &puzzle.rules.forbidden {
        forbidden.entry(slot).or_default().insert(id);
    }
    let bans = forbidden.iter().map(|(&slot, ids)| {
        format!(
            "{} = {}\n",
            toml_key(&places[slot]),
            list(ids.iter().filter_map(|&id| homes(id).next()))
        )
    });
    text + &section("forbidden", bans)
}

/// A table with these lines, or nothing if there are none.
fn section(name: &str, lines: impl Iterator<Item = String>) -> String {
    let lines: String = lines.collect();
    if lines.is_empty() { lines } else { format!("\n[{name}]\n{lines}") }
}

fn write_set(puzzle: &Puzzle, set: &Set, slots: Range<usize>, places: &[String]) -> String {
    let (places, pieces) = (&places[slots.clone()], &puzzle.solved[slots.clone()]);
    let stickers = puzzle
        .stickers
        .get(slots)
        .filter(|stickers| stickers.iter().all(|colours| !colours.is_empty()));
    let mut text =
        format!("\n[[set]]\nname = {}\nplaces = {}\n", toml_string(&set.name), list(places));
    text.extend((set.twists > 1).then(|| format!("twists = {}\n", set.twists)));

    // With stickers these two keys are always written, so that the stickers imply nothing more.
    let mut groups: BTreeMap<u16, Vec<&String>> = BTreeMap::new();
    pieces
        .iter()
        .zip(places)
        .for_each(|(piece, place)| groups.entry(piece.id).or_default().push(place));
    let identical: Vec<String> =
        groups.into_values().filter(|group| group.len() > 1).map(list).collect();
    text.extend(
        (!identical.is_empty() || stickers.is_some())
            .then(|| format!("identical = [{}]\n", identical.join(", "))),
    );
    let hidden: Vec<&String> = places
        .iter()
        .zip(pieces)
        .filter(|(_, piece)| piece.twists == 1)
        .map(|(place, _)| place)
        .collect();
    text.extend(
        (set.twists > 1 && (!hidden.is_empty() || stickers.is_some()))
            .then(|| format!("hidden_twist = {}\n", list(hidden))),
    );

    let numbers = |number: &dyn Fn(usize) -> Option<u8>| -> Vec<String> {
        (0..places.len())
            .filter_map(|at| Some(format!("{} = {}\n", toml_key(&places[at]), number(at)?)))
            .collect()
    };
    text += &section(
        "set.shown_twists",
        numbers(&|at| Some(pieces[at].twists).filter(|shown| ![1, set.twists].contains(shown)))
            .into_iter(),
    );
    text += &section(
        "set.solved_twist",
        numbers(&|at| Some(pieces[at].twist).filter(|&twist| twist != 0)).into_iter(),
    );
    text + &section(
        "set.stickers",
        places
            .iter()
            .zip(stickers.into_iter().flatten())
            .map(|(place, colours)| format!("{} = {}\n", toml_key(place), list(colours))),
    )
}
