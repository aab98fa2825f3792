//! Brackets, repeats and comments.

use super::names::{Names, PUNCTUATION, amount, plain};
use super::{NotationError, Turn};
use crate::limits;

pub(crate) fn parse(text: &str, names: &Names) -> Result<Vec<Turn>, NotationError> {
    let mut parser = Parser { text, at: 0, names, written: 0 };
    let turns = parser.moves(0, false)?;
    match parser.peek() {
        None => Ok(turns),
        Some(stray) => Err(parser.error(
            parser.at,
            stray.len_utf8(),
            format!("this `{stray}` belongs to no bracket"),
        )),
    }
}

fn inverse(turns: &[Turn]) -> impl Iterator<Item = Turn> {
    turns.iter().rev().map(|turn| Turn { amount: -turn.amount, ..*turn })
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    names: &'a Names,
    /// The moves that have been read or copied so far.
    written: usize,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn error(&self, start: usize, length: usize, message: String) -> NotationError {
        NotationError { message, span: start..start + length, is_unknown_move: false }
    }

    /// Accounts for `more` moves before they are made.
    fn spend(&mut self, start: usize, more: usize) -> Result<(), NotationError> {
        self.written = self.written.saturating_add(more);
        if self.written > limits::SEQUENCE {
            return Err(self.error(
                start,
                self.at - start,
                format!("written out, this is past the limit of {} moves", limits::SEQUENCE),
            ));
        }
        Ok(())
    }

    /// The next character after white space and comments.
    fn peek(&mut self) -> Option<char> {
        loop {
            let rest = self.rest().trim_start();
            let skipped = match () {
                () if rest.starts_with("//") || rest.starts_with('#') => {
                    rest.find('\n').unwrap_or(rest.len())
                }
                () if rest.starts_with("/*") => rest.find("*/").map_or(rest.len(), |end| end + 2),
                () => 0,
            };
            self.at = self.text.len() - rest.len() + skipped;
            if skipped == 0 {
                return rest.chars().next();
            }
        }
    }

    /// Reads up to a closing bracket or a colon and, within square brackets, a comma.
    fn moves(&mut self, depth: usize, comma_ends: bool) -> Result<Vec<Turn>, NotationError> {
        let mut turns = Vec::new();
        while let Some(next) = self.peek() {
            let start = self.at;
            match next {
                ')' | ']' | '}' | ':' => break,
                ',' if comma_ends => break,
                ',' | ';' => self.at += 1,
                '(' | '[' | '{' => turns.extend(self.bracket(next, depth + 1)?),
                _ => {
                    let length =
                        self.rest().find(|c: char| c.is_whitespace() || PUNCTUATION.contains(c));
                    self.at += length.unwrap_or(self.rest().len()).max(1);
                    let word = self.word(start)?;
                    self.spend(start, word.len())?;
                    turns.extend(word);
                }
            }
        }
        Ok(turns)
    }

    fn word(&self, start: usize) -> Result<Vec<Turn>, NotationError> {
        let word = &self.text[start..self.at];
        let typed = plain(if word == "/" { "_SLASH_" } else { word });
        // A full stop is a pause, or ends a sentence.
        let turns = self.names.turns(&typed).or_else(|| self.names.turns(typed.trim_matches('.')));
        match turns {
            Some(turns)
                if turns
                    .iter()
                    .all(|turn| turn.amount.unsigned_abs() <= limits::SEQUENCE as u64) =>
            {
                Ok(turns)
            }
            Some(_) => Err(self.error(
                start,
                word.len(),
                format!("a move is repeated at most {} times", limits::SEQUENCE),
            )),
            None => {
                let shown: String = word.chars().take(40).collect();
                Err(NotationError {
                    is_unknown_move: true,
                    ..self.error(
                        start,
                        word.len(),
                        format!("`{shown}` is not a move of this puzzle"),
                    )
                })
            }
        }
    }

    fn bracket(&mut self, opening: char, depth: usize) -> Result<Vec<Turn>, NotationError> {
        let start = self.at;
        self.at += 1;
        let turns = match self.square_one_pair() {
            Some(turns) => turns,
            None => self.inside(start, depth, opening == '[')?,
        };
        let closing = if opening == '(' {
            ')'
        } else if opening == '[' {
            ']'
        } else {
            '}'
        };
        if self.peek() != Some(closing) {
            return Err(self.error(start, 1, format!("this `{opening}` has no `{closing}`")));
        }
        self.at += 1;

        let suffix = self.rest().strip_prefix(['*', '^', '×']).unwrap_or(self.rest());
        let length = suffix
            .find(|c: char| !c.is_ascii_digit() && amount(&plain(&c.to_string())).is_none())
            .unwrap_or(suffix.len());
        self.at = self.text.len() - suffix.len() + length;
        let repeats = amount(&plain(&suffix[..length])).ok_or_else(|| {
            self.error(self.at - length, length, "this is no number of repeats".to_owned())
        })?;
        let copies = usize::try_from(repeats.unsigned_abs()).unwrap_or(usize::MAX);
        self.spend(start, turns.len().saturating_mul(copies.saturating_sub(1)))?;
        Ok(if repeats < 0 { inverse(&turns).collect() } else { turns }.repeat(copies))
    }

    /// A group or, in square brackets, a commutator or a conjugate.
    fn inside(
        &mut self,
        start: usize,
        depth: usize,
        is_square: bool,
    ) -> Result<Vec<Turn>, NotationError> {
        if depth > limits::NESTING {
            return Err(self.error(
                start,
                1,
                format!("brackets are nested more than {} deep", limits::NESTING),
            ));
        }
        let first = self.moves(depth, is_square)?;
        let Some(separator @ (',' | ':')) = self.peek().filter(|_| is_square) else {
            return Ok(first);
        };
        self.at += 1;
        // `[A: B, C]` is short for `[A: [B, C]]`.
        let second = if separator == ':' {
            self.inside(start, depth + 1, true)?
        } else {
            self.moves(depth, true)?
        };
        let undone = if separator == ',' { &second[..] } else { &[] };
        self.spend(start, first.len() + undone.len())?;
        Ok(first
            .iter()
            .chain(&second)
            .copied()
            .chain(inverse(&first))
            .chain(inverse(undone))
            .collect())
    }

    /// The Square-1's `(3, -1)`, up to its closing bracket.
    fn square_one_pair(&mut self) -> Option<Vec<Turn>> {
        self.names.turn("U_SQ_", 0)?;
        let inside = &self.rest()[..self.rest().bytes().take(32).position(|byte| byte == b')')?];
        let (top, bottom) = inside.split_once(',')?;
        let turn = |name: &str, amount: &str| {
            self.names.turn(name, plain(amount.trim()).parse::<i16>().ok()?.into())
        };
        let turns = [turn("U_SQ_", top)?, turn("D_SQ_", bottom)?];
        self.at += inside.len();
        Some(turns.into_iter().filter(|turn| turn.amount != 0).collect())
    }
}
