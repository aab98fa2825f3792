//! Files of scrambles: a sequence a line, or the named records of twsearch and ksolve.

use std::io::BufRead;
use std::ops::ControlFlow;

use cubarium_files::{FileError, LineChunks, Token};
use cubarium_twist::Puzzle;

use crate::entry::ScrambleEntry;
use crate::notation::scrambled;
use crate::tws::records::{Records, is_command};

/// Visits a file's scrambles. A faulty one does not spoil the rest. With a sequence a line, each is
/// visited as soon as its line has come, so the file may be of any length. Having none is an error.
pub fn for_each_scramble(
    reader: impl BufRead,
    puzzle: &Puzzle,
    mut visit: impl FnMut(Result<ScrambleEntry<'_>, FileError>) -> ControlFlow<()>,
) -> Result<(), FileError> {
    let mut passages = LineChunks::new(reader);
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

fn read_scrambles<'a>(
    text: &'a str,
    puzzle: &'a Puzzle,
    may_have_records: bool,
) -> Box<dyn Iterator<Item = Result<ScrambleEntry<'a>, FileError>> + 'a> {
    let lines = Token::new(text).fields('\n');
    if may_have_records
        && lines.clone().filter_map(|line| line.words().next()).any(|word| is_command(&word))
    {
        return Box::new(Records::new(text, puzzle));
    }
    let lines =
        lines.filter(|line| !line.is_empty() && !line.starts_with('#') && !line.starts_with("//"));
    Box::new(lines.map(|line| Ok(ScrambleEntry::new(line.as_str(), scrambled(line, puzzle)?))))
}
