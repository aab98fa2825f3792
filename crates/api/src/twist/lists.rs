//! Lists of pieces and of layers, as people type them.

use cubarium_twist::{Ignore, Puzzle, Transformation};
use cubarium_twist_formats::explain_notation;

use crate::error::Error;

/// The names in some lists, between commas or spaces.
pub fn parse_names(lists: &[String]) -> Vec<String> {
    let words = lists.iter().flat_map(|list| list.split(|c: char| c == ',' || c.is_whitespace()));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Lists of whole pieces, of places that each make a group, and of twists.
pub fn parse_pieces(whole: &[String], places: &[String], twists: &[String]) -> Ignore {
    let ignore = Ignore::default().with_pieces(parse_names(whole)).with_twists(parse_names(twists));
    places.chunks(1).map(parse_names).fold(ignore, Ignore::with_places)
}

/// What a typed sequence does.
pub(super) fn effect(puzzle: &Puzzle, typed: &str) -> Result<Transformation, Error> {
    let sequence = puzzle.parse(typed).map_err(|error| explain_notation(&error, typed, puzzle))?;
    Ok(sequence.effect())
}

/// The moves in some lists. Commas part them, but not within brackets.
pub(super) fn parse_layers(lists: &[String]) -> Vec<&str> {
    let moves = lists.iter().flat_map(|list| {
        let mut depth = 0;
        list.split(move |c: char| {
            depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
            depth == 0 && c == ','
        })
    });
    moves.map(str::trim).filter(|typed| !typed.is_empty()).collect()
}

/// What each of those does.
pub(super) fn layers(puzzle: &Puzzle, lists: &[String]) -> Result<Vec<Transformation>, Error> {
    parse_layers(lists).into_iter().map(|typed| effect(puzzle, typed)).collect()
}
