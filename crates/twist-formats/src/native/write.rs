//! Writing the native format.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use cubarium_files::TomlWriter;
use cubarium_twist::{Action, Puzzle, Role, Set, SetKind, Transformation};
use toml::Value;

use super::{VERSION, customs, cycles, faces, reduction};

fn list<'a>(names: impl IntoIterator<Item = &'a String>) -> Vec<&'a str> {
    names.into_iter().map(String::as_str).collect()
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
    let mut toml = TomlWriter::default();
    toml.entry("version", VERSION);
    for (key, text) in [("name", &puzzle.name), ("note", &puzzle.note)] {
        if !text.is_empty() {
            toml.entry(key, text.as_str());
        }
    }
    if puzzle.any_way_up {
        toml.entry("any_way_up", true);
    }
    let slices: BTreeSet<&String> =
        puzzle.moves.iter().filter(|named| named.is_slice).map(|named| &named.name).collect();
    if !slices.is_empty() {
        toml.entry("slices", list(slices));
    }
    if !puzzle.forbidden_pairs.is_empty() {
        toml.column("forbidden_pairs", puzzle.forbidden_pairs.iter().map(list));
    }
    if !puzzle.rules.blocks.is_empty() {
        let blocks = puzzle.rules.blocks.iter();
        toml.column("blocks", blocks.map(|block| list(block.iter().flat_map(|&id| homes(id)))));
    }
    for (set, slots) in puzzle.slots_by_set().filter(|(_, slots)| !slots.is_empty()) {
        write_set(&mut toml, puzzle, set, slots, &places);
    }
    for panel in &puzzle.faces {
        faces::write(&mut toml, panel, &places);
    }
    write_moves(&mut toml, puzzle, &places);
    customs::write(&mut toml, puzzle);
    puzzle.reduction.iter().for_each(|stage| reduction::write(&mut toml, stage));

    let mut forbidden: BTreeMap<usize, BTreeSet<u16>> = BTreeMap::new();
    for &(slot, id) in &puzzle.rules.forbidden {
        forbidden.entry(slot).or_default().insert(id);
    }
    let bans = forbidden
        .iter()
        .map(|(&slot, ids)| (&places[slot], list(ids.iter().filter_map(|&id| homes(id).next()))));
    toml.section(&["forbidden"], bans);
    toml.to_string()
}

fn write_moves(toml: &mut TomlWriter, puzzle: &Puzzle, places: &[String]) {
    for (table, role) in
        [("moves", Role::Turn), ("rotations", Role::Rotation), ("aliases", Role::Alias)]
    {
        let moves = puzzle.moves.iter().zip(puzzle.effects());
        let entries = moves.filter(|(named, _)| named.role == role).map(|(named, effect)| {
            let value: Value = match &named.action {
                Action::Effect(_, carried) => cycles::write(effect, carried, places).into(),
                Action::Sequence(moves) => BTreeMap::from([("sequence", moves.as_str())]).into(),
                _ => cycles::write(effect, &[], places).into(),
            };
            (&named.name, value)
        });
        toml.section(&[table], entries);
    }
}

fn write_set(
    toml: &mut TomlWriter,
    puzzle: &Puzzle,
    set: &Set,
    slots: Range<usize>,
    places: &[String],
) {
    let places = &places[slots.clone()];
    let pieces = || places.iter().zip(&puzzle.solved[slots.clone()]);
    let stickers = puzzle
        .stickers
        .get(slots.clone())
        .filter(|stickers| stickers.iter().all(|colours| !colours.is_empty()));
    toml.array_table("set");
    toml.entry("name", set.name.as_str());
    toml.entry("places", list(places));
    if set.twists > 1 {
        toml.entry("twists", set.twists);
    }
    match &set.kind {
        SetKind::Held => toml.entry("held", true),
        SetKind::TipsOf(bases) => toml.entry("tips_of", bases.as_str()),
        _ => {}
    }

    // With stickers these two keys are always written, so that the stickers imply nothing more.
    let mut groups: BTreeMap<u16, Vec<&str>> = BTreeMap::new();
    for (place, piece) in pieces() {
        groups.entry(piece.id).or_default().push(place);
    }
    let identical: Vec<_> = groups.into_values().filter(|group| group.len() > 1).collect();
    if !identical.is_empty() || stickers.is_some() {
        toml.entry("identical", identical);
    }
    let hidden = list(pieces().filter(|(_, piece)| piece.twists == 1).map(|(place, _)| place));
    if set.twists > 1 && (!hidden.is_empty() || stickers.is_some()) {
        toml.entry("hidden_twist", hidden);
    }

    let shown = pieces().map(|(place, piece)| (place, piece.twists));
    toml.section(
        &["set", "shown_twists"],
        shown.filter(|(_, shown)| ![1, set.twists].contains(shown)),
    );
    let twists = pieces().map(|(place, piece)| (place, piece.twist));
    toml.section(&["set", "solved_twist"], twists.filter(|&(_, twist)| twist != 0));
    toml.section(&["set", "stickers"], places.iter().zip(stickers.into_iter().flatten().map(list)));
}
