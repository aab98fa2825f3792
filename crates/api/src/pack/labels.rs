//! What the pieces of a packing are called in its drawing and its steps.

use std::collections::{HashMap, HashSet};

use cubarium_pack::{Placement, Puzzle};
use cubarium_render::printable;

/// A name of more characters does not fit in a cell.
pub(super) const LONGEST: usize = 3;
/// What drawings show for cells without a piece.
const BLANKS: [&str; 4] = ["-", "#", "+", "·"];

/// A short label of its own for each placement, so that neighbours differ without colour.
///
/// A name that fits is kept, with a number for each copy. No label is the name of another piece of
/// the puzzle, even of one that the packing does not use.
pub(super) struct Labels {
    pub(super) by_placement: Vec<String>,
    /// Lines that explain those that are not their pieces' names.
    pub(super) key: Vec<String>,
}

impl Labels {
    pub(super) fn new(puzzle: &Puzzle, placements: &[Placement]) -> Self {
        let names = puzzle.pieces.iter().map(|piece| &piece.name);
        let names = names.chain(puzzle.placed.iter().map(|placed| &placed.name));
        // A piece is found by its name in either letter case, so a made-up label avoids both.
        let mut reserved: HashSet<String> = names.map(|name| shown(name).to_uppercase()).collect();
        let mut used: HashSet<String> = BLANKS.map(String::from).into();
        let mut spares = (0..).map(letters);

        let mut labels =
            Self { by_placement: vec![String::new(); placements.len()], key: Vec::new() };
        let pieces = copies_by_name(placements);
        for (name, copies) in &pieces {
            let own = shown(name);
            let fits = (1..=LONGEST).contains(&own.chars().count());
            let is_free = |wanted: &Vec<String>| {
                wanted.iter().all(|label| !reserved.contains(&label.to_uppercase()))
            };
            let stems = [
                (pieces.len() == 1).then(String::new),
                fits.then(|| own.clone()),
                fits.then(|| format!("{own}.")),
            ];
            let natural = match copies.len() {
                1 => (fits && used.insert(own.clone())).then(|| vec![own.clone()]),
                count => stems.iter().flatten().map(|stem| numbered(stem, count)).find(is_free),
            };
            let chosen = natural.unwrap_or_else(|| {
                let mut made_up = spares
                    .by_ref()
                    .filter(|stem| !reserved.contains(stem))
                    .map(|stem| numbered(&stem, copies.len()));
                let chosen = made_up.find(is_free).unwrap_or_default();
                labels.key.push(match &chosen[..] {
                    [first, .., last] => format!("{first} to {last} are {name}"),
                    only => format!("{} is {name}", only.concat()),
                });
                chosen
            });
            for (&copy, label) in copies.iter().zip(chosen) {
                reserved.insert(label.to_uppercase());
                labels.by_placement[copy] = label;
            }
        }
        labels
    }
}

fn shown(name: &str) -> String {
    printable(name.trim())
}

/// Each name with the places of its copies, in the order of their first.
fn copies_by_name(placements: &[Placement]) -> Vec<(&str, Vec<usize>)> {
    let mut pieces: Vec<(&str, Vec<usize>)> = Vec::new();
    let mut known = HashMap::new();
    for (index, Placement { name, .. }) in placements.iter().enumerate() {
        let place = *known.entry(name).or_insert_with(|| {
            pieces.push((name, Vec::new()));
            pieces.len() - 1
        });
        pieces[place].1.push(index);
    }
    pieces
}

fn numbered(stem: &str, copies: usize) -> Vec<String> {
    match copies {
        1 => vec![stem.to_owned()],
        _ => (1..=copies).map(|number| format!("{stem}{number}")).collect(),
    }
}

/// A to Z, and then AA, AB and so on.
fn letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    (index / 26).checked_sub(1).map(letters).unwrap_or_default() + &last.to_string()
}
