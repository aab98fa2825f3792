//! Files of scrambles: a sequence a line, or twsearch's named records.

use std::io::BufRead;
use std::ops::ControlFlow;

use cubarium_files::{FileError, Passages, Token};
use cubarium_twist::{Piece, Position, Puzzle};

use crate::labels::{distinct_ids, ids};
use crate::notation::explain_in_file;
use crate::tws::body::Words;
use crate::tws::sets::Sets;

const RECORDS: [&str; 4] = ["Scramble", "ScrambleAlg", "ScrambleState", "StartState"];

/// One scramble of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScrambleEntry<'a> {
    /// Its name or, if it has none, its moves.
    pub label: &'a str,
    /// What it makes of the solved puzzle.
    pub position: Position,
}

/// Visits a file's scrambles. A faulty one does not spoil the rest. With a sequence a line, each is
/// visited as soon as its line has come, so the file may be of any length. Having none is an error.
pub fn for_each_scramble(
    reader: impl BufRead,
    puzzle: &Puzzle,
    mut visit: impl FnMut(Result<ScrambleEntry<'_>, FileError>) -> ControlFlow<()>,
) -> Result<(), FileError> {
    let mut passages = Passages::new(reader);
    let mut lines_before = 0;
    let mut is_first = true;
    while let Some(mut text) = passages.next_passage()? {
        // Records don't go by lines.
        if is_first
            && text.lines().filter_map(|line| line.split_whitespace().next()).any(is_command)
        {
            text += &passages.rest()?;
        }
        for scramble in read_scrambles(&text, puzzle, is_first) {
            is_first = false;
            if visit(scramble.map_err(|error| error.moved_down(lines_before))).is_break() {
                return Ok(());
            }
        }
        lines_before += text.matches('\n').count();
    }
    if is_first { Err(FileError::new("there is no scramble in it")) } else { Ok(()) }
}

/// Whether a word begins a record, or one of the settings that ksolve allows before them.
fn is_command(word: &str) -> bool {
    let settings = ["MaxDepth", "Slack", "QTM", "HTM", "MoveLimits", "RandomScramble"];
    RECORDS.iter().chain(&settings).any(|keyword| keyword.eq_ignore_ascii_case(word))
}

fn read_scrambles<'a>(
    text: &'a str,
    puzzle: &'a Puzzle,
    may_have_records: bool,
) -> Box<dyn Iterator<Item = Result<ScrambleEntry<'a>, FileError>> + 'a> {
    let is_record = |word: &Token<'_>| RECORDS.iter().any(|keyword| word.is(keyword));
    let lines = Token::new(text).fields('\n');
    if !may_have_records
        || !lines.clone().filter_map(|line| line.words().next()).any(|word| is_record(&word))
    {
        let lines = lines
            .filter(|line| !line.is_empty() && !line.starts_with('#') && !line.starts_with("//"));
        return Box::new(lines.map(|line| {
            Ok(ScrambleEntry { label: line.as_str(), position: scrambled(line, puzzle)? })
        }));
    }
    let mut words = Words::new(text);
    let sets = Sets::of(puzzle);
    let mut is_lost = false;
    Box::new(std::iter::from_fn(move || {
        let command =
            std::iter::from_fn(|| words.next()).find(|word| !is_lost || is_record(word))?;
        let scramble = if is_record(&command) {
            record(text, &mut words, command, puzzle, &sets)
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

fn scrambled(moves: Token<'_>, puzzle: &Puzzle) -> Result<Position, FileError> {
    let sequence = puzzle.parse(&moves).map_err(|error| explain_in_file(&error, moves, puzzle))?;
    sequence.position().map_err(|error| moves.error(error))
}

fn record<'a>(
    text: &'a str,
    words: &mut Words<'a>,
    command: Token<'a>,
    puzzle: &Puzzle,
    sets: &Sets,
) -> Result<ScrambleEntry<'a>, FileError> {
    let spanning =
        |words: &[Token<'a>]| {
            let offset = |word: &Token<'a>| word.as_ptr().addr() - text.as_ptr().addr();
            Some(command.at(&text
                [offset(words.first()?)..words.last().map(|last| offset(last) + last.len())?]))
        };
    let label = spanning(&words.rest_of_line()).unwrap_or(command);
    if command.is("ScrambleAlg") {
        let moves = spanning(&words.until_end(command)?).unwrap_or(command.at(""));
        return Ok(ScrambleEntry { label: label.as_str(), position: scrambled(moves, puzzle)? });
    }
    let mut pieces: Vec<Piece> =
        puzzle.solved.iter().map(|&piece| Piece { twist: 0, ..piece }).collect();
    let foreign = || label.error("this scramble does not have the puzzle's pieces");
    for vectors in words.body(command, sets)? {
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
    let position = Position::new(pieces).ok().filter(|read| read.has_pieces_of(puzzle.solved()));
    Ok(ScrambleEntry { label: label.as_str(), position: position.ok_or_else(foreign)? })
}
