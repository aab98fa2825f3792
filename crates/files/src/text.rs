//! Slices of a text that know where they are.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use crate::FileError;

/// The characters of a token that keep a message to a line.
const MOST_SHOWN: usize = 40;

/// A part of a text, which can make an error that points at it.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    text: &'a str,
    part: &'a str,
}

impl<'a> Token<'a> {
    /// The whole of `text`.
    pub fn new(text: &'a str) -> Self {
        Self { text, part: text }
    }

    /// The token for another slice of the same text.
    #[must_use]
    pub fn at(self, part: &'a str) -> Self {
        Self { part, ..self }
    }

    /// The slice, for as long as the text lives.
    pub fn as_str(self) -> &'a str {
        self.part
    }

    /// The parts between white space.
    pub fn words(self) -> impl Iterator<Item = Self> + Clone {
        self.part.split_whitespace().map(move |word| self.at(word))
    }

    /// The parts between `separator`s, trimmed.
    pub fn fields(self, separator: char) -> impl Iterator<Item = Self> + Clone {
        self.part.split(separator).map(move |field| self.at(field.trim()))
    }

    /// Whether it is `keyword`, in any letter case.
    pub fn is(self, keyword: &str) -> bool {
        self.part.eq_ignore_ascii_case(keyword)
    }

    /// The number that it spells. `what` names it in the error.
    pub fn number<T: FromStr>(self, what: &str) -> Result<T, FileError> {
        self.part
            .replace('\u{2212}', "-")
            .parse()
            .map_err(|_| self.error(format!("`{self}` is not {what}")))
    }

    /// An error that points here.
    pub fn error(self, message: impl fmt::Display) -> FileError {
        FileError::at(self.text, self.part, message)
    }
}

impl Deref for Token<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.part
    }
}

/// Shows at most 40 characters, so that a message stays a line.
impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.part.char_indices().nth(MOST_SHOWN) {
            Some((end, _)) => write!(f, "{}…", &self.part[..end]),
            None => f.write_str(self.part),
        }
    }
}

/// The lines of `text` without trailing space, and without all from `comment` on. A line that was
/// only a comment is left out, and a blank one is kept.
pub fn uncommented_lines<'a>(
    text: &'a str,
    comment: &'a str,
) -> impl Iterator<Item = Token<'a>> + Clone {
    text.lines().filter_map(move |line| match line.split_once(comment) {
        Some((before, _)) if before.trim().is_empty() => None,
        split => Some(Token::new(text).at(split.map_or(line, |(before, _)| before).trim_end())),
    })
}
