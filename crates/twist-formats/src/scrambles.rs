//! Files of scrambles: a sequence a line, or twsearch's named records.

use cubarium_files::{FileError, Token};
use cubarium_twist::{NotationError, Piece, Position, Puzzle, Role, Sequence};

use crate::labels::{distinct_ids, ids, rearranged};
use crate::tws::body::Words;

const RECORDS: [&str; 4] = ["Scramble", "ScrambleAlg", "ScrambleState", "StartState"];
/// An error lists a puzzle's moves up to this many.
const MOST_MOVES_LISTED: usize = 24;

/// What a scramble gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scrambled {
    /// Moves, to be done to the solved puzzle.
    By(Sequence),
    /// The pieces themselves.
    To(Position),
}

/// One scramble of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scramble<'a> {
    /// Its name or, if it has none, its moves.
    pub label: Token<'a>,
    /// What it gives.
    pub scrambled: Scrambled,
}

/// Reads scrambles one by one. A faulty one does not spoil the rest.
pub fn read_scrambles<'a>(
    text: &'a str,
    puzzle: &'a Puzzle,
) -> Box<dyn Iterator<Item = Result<Scramble<'a>, FileError>> + 'a> {
    let is_record = |word: &Token<'_>| RECORDS.iter().any(|keyword| word.is(keyword));
    let lines = Token::new(text).fields('\n');
    if !lines.clone().filter_map(|line| line.words().next()).any(|word| is_record(&word)) {
        let lines = lines
            .filter(|line| !line.is_empty() && !line.starts_with('#') && !line.starts_with("//"));
        return Box::new(lines.map(|line| {
            Ok(Scramble { label: line, scrambled: Scrambled::By(sequence(line, puzzle)?) })
        }));
    }
    let mut words = Words::new(text);
    let mut is_lost = false;
    Box::new(std::iter::from_fn(move || {
        let command =
            std::iter::from_fn(|| words.next()).find(|word| !is_lost || is_record(word))?;
        let scramble = if is_record(&command) {
            record(text, &mut words, command, puzzle)
        } else {
            Err(command
                .error(format!("`{command}` does not begin a scramble"))
                .with_help("settings such as the metric are given as flags")
                .suggesting(&command, RECORDS))
        };
        is_lost = scramble.is_err();
        Some(scramble)
    }))
}

/// An error that points into `typed`, the text that was parsed, and lists the puzzle's moves if that helps.
pub fn explain_notation(error: &NotationError, typed: Token<'_>, puzzle: &Puzzle) -> FileError {
    let located =
        typed.at(typed.as_str().get(error.span.clone()).unwrap_or(typed.as_str())).error(error);
    if !error.is_unknown_move {
        return located;
    }
    let is_listed = |role: Role| role == Role::Turn || puzzle.moves.len() <= MOST_MOVES_LISTED;
    let names: Vec<&str> = puzzle
        .moves
        .iter()
        .filter(|named| is_listed(named.role))
        .map(|named| named.name.as_str())
        .take(MOST_MOVES_LISTED)
        .collect();
    located.with_help(format!(
        "its moves are {}{}",
        names.join(" "),
        if names.len() < puzzle.moves.len() { " and others" } else { "" }
    ))
}

fn sequence(typed: Token<'_>, puzzle: &Puzzle) -> Result<Sequence, FileError> {
    puzzle.parse(&typed).map_err(|error| explain_notation(&error, typed, puzzle))
}

fn record<'a>(
    text: &'a str,
    words: &mut Words<'a>,
    command: Token<'a>,
    puzzle: &Puzzle,
) -> Result<Scramble<'a>, FileError> {
    let spanning =
        |words: &[Token<'a>]| {
            let offset = |word: &Token<'a>| word.as_ptr().addr() - text.as_ptr().addr();
            Some(command.at(&text
                [offset(words.first()?)..words.last().map(|last| offset(last) + last.len())?]))
        };
    let label = spanning(&words.rest_of_line()).unwrap_or(command);
    if command.is("ScrambleAlg") {
        let moves = spanning(&words.until_end(command)?)
            .map(|moves| sequence(moves, puzzle))
            .transpose()?;
        return Ok(Scramble { label, scrambled: Scrambled::By(moves.unwrap_or_default()) });
    }
    let mut pieces: Vec<Piece> =
        puzzle.solved.iter().map(|&piece| Piece { twist: 0, ..piece }).collect();
    let foreign = || label.error("this scramble does not have the puzzle's pieces");
    for vectors in words.body(command, puzzle)? {
        let distinct = distinct_ids(puzzle, vectors.slots.clone());
        for (index, rank) in ids(&vectors.labels()?, 0).into_iter().enumerate() {
            let piece = distinct
                .get(usize::from(rank))
                .and_then(|&id| puzzle.solved.iter().find(|piece| piece.id == id))
                .ok_or_else(foreign)?;
            let twist = match vectors.twist(index)? {
                None if piece.twists > 1 => {
                    return Err(vectors.twists[index].error(
                        "this piece shows its twist; to leave it open, use --ignore-twist",
                    ));
                }
                twist => twist.unwrap_or(0) % piece.twists,
            };
            pieces[vectors.slots.start + index] = Piece { twist, ..*piece };
        }
    }
    Ok(Scramble {
        label,
        scrambled: Scrambled::To(rearranged(puzzle, pieces).ok_or_else(foreign)?),
    })
}
