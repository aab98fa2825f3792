//! Brackets, repeats and comments.

use super::names::{Names, PUNCTUATION, amount, plain};
use super::{NotationError, Turn};
use crate::limits;

/// The most bytes in a bracket that is no group of moves.
const SHORT_BRACKET: usize = 32;
/// What a closing count may count.
const UNITS: [&str; 12] =
    ["", "f", "h", "q", "s", "ftm", "htm", "qtm", "stm", "etm", "move", "moves"];
/// The characters of a word that keep a message to a line.
const MOST_SHOWN: usize = 40;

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
                '(' | '[' if depth == 0 && self.skip_count(turns.len()) => {}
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
        let is_borrowed = word == "/" && self.names.turn(word, 1).is_none();
        let typed = plain(if is_borrowed { "_SLASH_" } else { word });
        // A full stop is a pause, or ends a sentence.
        let turns = (self.names.turns(&typed))
            .or_else(|| self.names.turns(typed.trim_matches('.')))
            // `Ri` is R inverted.
            .or_else(|| self.names.turns(&typed.trim_matches('.').replace('i', "'")));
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
                let shown: String = word.chars().take(MOST_SHOWN).collect();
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
        let special = self.square_one_pair().or_else(|| self.rotation().filter(|_| opening == '['));
        let turns = match special {
            Some((turns, length)) => {
                self.at += length;
                turns
            }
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

    /// What is left of a short bracket that ends with one of `closings`.
    fn short_bracket(&self, closings: &[u8]) -> Option<&'a str> {
        let end =
            self.rest().bytes().take(SHORT_BRACKET).position(|byte| closings.contains(&byte))?;
        Some(&self.rest()[..end])
    }

    /// The Square-1's `(3, -1)`, and its length up to the closing bracket.
    fn square_one_pair(&self) -> Option<(Vec<Turn>, usize)> {
        let pair = self.names.pair?;
        let inside = self.short_bracket(b")")?;
        let (top, bottom) = inside.split_once(',')?;
        let turn = |index: usize, amount: &str| {
            Some(Turn { index, amount: plain(amount.trim()).parse::<i16>().ok()?.into() })
        };
        let turns = [turn(pair[0], top)?, turn(pair[1], bottom)?];
        Some((turns.into_iter().filter(|turn| turn.amount != 0).collect(), inside.len()))
    }

    /// The `[r]` of older competition notation, which turns the whole cube as R turns its face, and
    /// its length up to the closing bracket.
    fn rotation(&self) -> Option<(Vec<Turn>, usize)> {
        const FACES: [(char, char, i64); 6] = [
            ('r', 'x', 1),
            ('l', 'x', -1),
            ('u', 'y', 1),
            ('d', 'y', -1),
            ('f', 'z', 1),
            ('b', 'z', -1),
        ];
        let inside = self.short_bracket(b"]")?;
        let word = plain(inside.trim());
        let (face, axis, sign) = FACES.into_iter().find(|(face, ..)| word.starts_with(*face))?;
        let suffix = Some(&word[1..]).filter(|suffix| amount(suffix).is_some())?;
        self.names.turns(&format!("{}{suffix}", face.to_ascii_uppercase()))?;
        let [turn] = self.names.turns(&format!("{axis}{suffix}"))?[..] else { return None };
        let amount = Some(sign * turn.amount)
            .filter(|amount| amount.unsigned_abs() <= limits::SEQUENCE as u64)?;
        Some((vec![Turn { amount, ..turn }], inside.len()))
    }

    /// Passes over a closing count of moves, such as `(21f*)` or `(3 moves)`, and says whether there
    /// is one. `(3f)` may be a move as well, and is a count only after three.
    fn skip_count(&mut self, moves: usize) -> bool {
        let start = self.at;
        let Some(bracket) = self.short_bracket(b")]") else { return false };
        let inside = bracket[1..].trim();
        let count = |part: &str| {
            let unit = part.trim().trim_start_matches(|c: char| c.is_ascii_digit());
            let number = part.trim().strip_suffix(unit)?.parse::<usize>().ok()?;
            UNITS.contains(&unit.trim_matches([' ', '*']).to_lowercase().as_str()).then_some(number)
        };
        let counts: Option<Vec<usize>> = inside.split(',').map(count).collect();
        let is_move =
            self.names.turns(inside).is_some() || self.names.pair.is_some() && inside.contains(',');
        self.at += bracket.len() + 1;
        let is_count = counts.is_some_and(|counts| {
            !is_move || (counts == [moves] && inside.ends_with(char::is_lowercase))
        }) && self.peek().is_none();
        if !is_count {
            self.at = start;
        }
        is_count
    }
}
