//! Errors in typed moves, with what helps to mend them.

use cubarium_files::{FileError, Token};
use cubarium_twist::{NotationError, Position, Puzzle, Role};

use crate::causes::UNKNOWN_AMONG_MANY_MOVES;

/// An error lists a puzzle's moves up to this many.
const MOST_MOVES_LISTED: usize = 24;

/// An error that points into `typed`, the text that was parsed, and lists the puzzle's moves if that helps.
pub fn explain_notation(error: &NotationError, typed: &str, puzzle: &Puzzle) -> FileError {
    explain_in_file(error, Token::new(typed), puzzle)
}

/// The same for a sequence that is part of a file.
fn explain_in_file(error: &NotationError, typed: Token<'_>, puzzle: &Puzzle) -> FileError {
    let located =
        typed.at(typed.as_str().get(error.span.clone()).unwrap_or(typed.as_str())).error(error);
    if !error.is_unknown_move {
        return located;
    }
    let stem =
        typed.as_str().get(error.span.clone()).unwrap_or_default().trim_end_matches(['\'', '’']);
    if puzzle.moves.iter().any(|named| named.name.strip_suffix('2') == Some(stem)) {
        return located.with_help(format!("{stem} turns only by halves here: write {stem}2"));
    }
    let is_listed = |role: Role| role == Role::Turn || puzzle.moves.len() <= MOST_MOVES_LISTED;
    let names: Vec<&str> = puzzle
        .moves
        .iter()
        .filter(|named| is_listed(named.role))
        .map(|named| named.name.as_str())
        .take(MOST_MOVES_LISTED)
        .collect();
    let help = format!("its moves are {}", names.join(" "));
    if names.len() < puzzle.moves.len() {
        return located.with_cause(UNKNOWN_AMONG_MANY_MOVES).with_help(help + " and others");
    }
    located.with_help(help)
}

/// The position that some moves of a file make.
pub(crate) fn scrambled(moves: Token<'_>, puzzle: &Puzzle) -> Result<Position, FileError> {
    let sequence = puzzle.parse(&moves).map_err(|error| explain_in_file(&error, moves, puzzle))?;
    sequence.position().map_err(|error| moves.error(error))
}
