//! The words of a file, and the *bodies* that list pieces and twists set by set.

use std::collections::HashSet;
use std::iter::Peekable;
use std::ops::Range;

use cubarium_files::{FileError, Token, uncommented_lines};

use super::sets::{Extent, Sets};

/// More numbers than any set needs. The reader does not look further.
const MOST_NUMBERS: usize = 4 * cubarium_twist::limits::PLACES;

/// A word, and the number of the line that it is on among those that have words.
#[derive(Clone, Copy)]
struct Word<'a> {
    token: Token<'a>,
    line: usize,
}

pub(crate) struct Words<'a> {
    words: Peekable<Box<dyn Iterator<Item = Word<'a>> + 'a>>,
    /// The line of the latest word.
    line: usize,
}

/// What a body says of one set.
pub(crate) struct Vectors<'a> {
    pub(crate) slots: Range<usize>,
    pub(crate) twist_count: u8,
    pub(crate) pieces: Vec<Token<'a>>,
    /// Empty if they are left out.
    pub(crate) twists: Vec<Token<'a>>,
}

impl<'a> Words<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let words = uncommented_lines(text, "#")
            .enumerate()
            .flat_map(|(line, text)| text.words().map(move |token| Word { token, line }));
        Self { words: (Box::new(words) as Box<dyn Iterator<Item = Word<'a>>>).peekable(), line: 0 }
    }

    pub(crate) fn next(&mut self) -> Option<Token<'a>> {
        self.words.next().inspect(|word| self.line = word.line).map(|word| word.token)
    }

    /// The next word, which `command` needs as its `what`.
    pub(crate) fn argument(
        &mut self,
        command: Token<'a>,
        what: &str,
    ) -> Result<Token<'a>, FileError> {
        self.next().ok_or_else(|| command.error(format!("`{command}` needs {what}")))
    }

    /// The words that follow on the latest word's line.
    pub(crate) fn rest_of_line(&mut self) -> Vec<Token<'a>> {
        std::iter::from_fn(|| self.words.next_if(|word| word.line == self.line))
            .map(|word| word.token)
            .collect()
    }

    /// The words up to `End`.
    pub(crate) fn until_end(&mut self, command: Token<'a>) -> Result<Vec<Token<'a>>, FileError> {
        Ok(self.lines_until_end(command)?.concat())
    }

    /// The same, line by line.
    pub(crate) fn lines_until_end(
        &mut self,
        command: Token<'a>,
    ) -> Result<Vec<Vec<Token<'a>>>, FileError> {
        let mut lines: Vec<Vec<Token<'a>>> = Vec::new();
        loop {
            let line = self.line;
            match (self.next().ok_or_else(|| no_end(command))?, lines.last_mut()) {
                (word, _) if word.is("End") => return Ok(lines),
                (word, Some(last)) if line == self.line => last.push(word),
                (word, _) => lines.push(vec![word]),
            }
        }
    }

    /// The next set of a body, with the lines of numbers after it, or `None` at the body's end.
    pub(crate) fn set(
        &mut self,
        command: Token<'a>,
        sets: &Sets,
    ) -> Result<Option<Listed<'a>>, FileError> {
        let name = self.next().ok_or_else(|| no_end(command))?;
        if name.is("End") {
            return Ok(None);
        }
        let Extent { slots, twists } = sets.find(name)?;
        let is_number = |word: &Word<'_>| {
            word.token.starts_with(|c: char| c.is_ascii_digit() || "?-−".contains(c))
                && !sets.has(&word.token)
        };
        let numbers: Vec<Word<'a>> =
            std::iter::from_fn(|| self.words.next_if(is_number)).take(MOST_NUMBERS).collect();
        let lines = numbers
            .chunk_by(|a, b| a.line == b.line)
            .map(|line| line.iter().map(|word| word.token).collect())
            .collect();
        Ok(Some(Listed { name, twists, slots, lines }))
    }

    /// A whole body of pieces and twists.
    pub(crate) fn body(
        &mut self,
        command: Token<'a>,
        sets: &Sets,
    ) -> Result<Vec<Vectors<'a>>, FileError> {
        let mut body: Vec<Vectors<'a>> = Vec::new();
        let mut listed = HashSet::new();
        while let Some(Listed { name, twists, slots, lines }) = self.set(command, sets)? {
            let size = slots.len();
            let mut pieces = lines.concat();
            // ksolve lets a list run over several lines, and twsearch gives each a line.
            if ![size, 2 * size].contains(&pieces.len())
                || (lines.len() == 2 && pieces.len() > size && lines[0].len() != size)
            {
                return Err(match lines.iter().find(|line| line.len() != size) {
                    Some(line) => line[0].error(format!(
                        "set `{name}` has {size} places, and this line has {} numbers",
                        line.len()
                    )),
                    None => name.error(format!(
                        "set `{name}` needs a line of pieces, and may have one of twists"
                    )),
                });
            } else if !listed.insert(slots.start) {
                return Err(name.error(format!("set `{name}` is given twice")));
            }
            body.push(Vectors {
                slots,
                twist_count: twists,
                twists: pieces.split_off(size),
                pieces,
            });
        }
        Ok(body)
    }
}

/// A set's name in a body, and the numbers after it.
pub(crate) struct Listed<'a> {
    name: Token<'a>,
    twists: u8,
    pub(crate) slots: Range<usize>,
    pub(crate) lines: Vec<Vec<Token<'a>>>,
}

impl Vectors<'_> {
    pub(crate) fn labels(&self) -> Result<Vec<u64>, FileError> {
        self.pieces.iter().map(|piece| piece.number("the number of a piece")).collect()
    }

    /// The twist of the piece at `index`, or `None` for `?`.
    pub(crate) fn twist(&self, index: usize) -> Result<Option<u8>, FileError> {
        match self.twists.get(index) {
            Some(word) if word.is("?") => Ok(None),
            word => self.twist_of(word.copied()).map(Some),
        }
    }

    /// The twist that a word gives, or 0 without one.
    pub(crate) fn twist_of(&self, word: Option<Token<'_>>) -> Result<u8, FileError> {
        let Some(word) = word else { return Ok(0) };
        let expected = format!("a twist from 0 to {}", self.twist_count - 1);
        let twist = Some(word.number(&expected)?).filter(|&twist| twist < self.twist_count);
        twist.ok_or_else(|| word.error(format!("`{word}` is not {expected}")))
    }
}

fn no_end(command: Token<'_>) -> FileError {
    command.error(format!("no `End` closes this `{command}`"))
}
