//! Finding the moves that a word names.

use hashbrown::HashMap;

use super::Turn;
use crate::Notation;

/// What ends a word, beside white space.
pub(super) const PUNCTUATION: &str = "()[]{},:;/#";
/// A word with no spaces in it is split into moves only up to this length.
const LONGEST_RUN: usize = 4096;

pub(crate) fn is_usable_name(name: &str) -> bool {
    let ends_a_word = |c: char| c.is_whitespace() || c.is_control() || PUNCTUATION.contains(c);
    name == "/" || !(name.is_empty() || name.contains(ends_a_word))
}

/// The word with every kind of prime as `'`, and a raised two as a plain one.
pub(super) fn plain(word: &str) -> String {
    word.replace(['’', '‘', '′', '`', '´', 'ʼ'], "'").replace('²', "2").replace('−', "-")
}

/// The power that a suffix such as ``, `2`, `'` or `2'` stands for.
pub(super) fn amount(suffix: &str) -> Option<i64> {
    let (digits, sign) = suffix
        .strip_suffix('\'')
        .or(suffix.strip_prefix('\''))
        .map_or((suffix, 1), |digits| (digits, -1));
    if digits.is_empty() {
        return Some(sign);
    }
    // A number too large to hold is as far past every limit as the largest that can be.
    digits
        .bytes()
        .all(|byte| byte.is_ascii_digit())
        .then(|| sign * digits.parse::<i64>().unwrap_or(i64::MAX))
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    indices: HashMap<String, usize>,
    longest: usize,
    /// The moves whose powers `(3,-1)` gives.
    pub(crate) pair: Option<[usize; 2]>,
}

impl Names {
    /// Adds a name, unless it is taken.
    pub(crate) fn insert(&mut self, name: &str, index: usize) -> bool {
        self.longest = self.longest.max(name.len());
        self.indices.insert(plain(name), index).is_none()
    }

    /// Looks up the notation's pair, or else the one that cubing.js would mean. The error is a name
    /// that no move has.
    pub(crate) fn find_pair(&mut self, notation: &Notation) -> Result<(), String> {
        let index = |name: &str| {
            let found = self.indices.get(&plain(name)).copied();
            found.ok_or_else(|| name.to_owned())
        };
        self.pair = match &notation.pair {
            Some([top, bottom]) => Some([index(top)?, index(bottom)?]),
            None => index("U_SQ_").ok().zip(index("D_SQ_").ok()).map(Into::into),
        };
        Ok(())
    }

    pub(super) fn turn(&self, name: &str, amount: i64) -> Option<Turn> {
        self.indices.get(name).map(|&index| Turn { index, amount })
    }

    /// The beginnings of `word` that are names, the longest first, each with what follows it.
    fn beginnings<'a>(&self, word: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
        let splits = (1..=word.len().min(self.longest))
            .rev()
            .filter_map(|length| word.split_at_checked(length));
        splits.filter_map(|(name, rest)| Some((*self.indices.get(name)?, rest)))
    }

    /// The moves of a plain word: usually one, but `RUR'U'` is four.
    pub(super) fn turns(&self, word: &str) -> Option<Vec<Turn>> {
        let whole = self
            .beginnings(word)
            .find_map(|(index, suffix)| Some(Turn { index, amount: amount(suffix)? }));
        if let Some(turn) = whole.or_else(|| self.signed(word)) {
            return Some(vec![turn]);
        }
        let mut turns = Vec::new();
        let mut rest = Some(word).filter(|word| word.len() <= LONGEST_RUN)?;
        while !rest.is_empty() {
            let (index, after) = self.beginnings(rest).next()?;
            let digits = after.trim_start_matches(|c: char| c.is_ascii_digit());
            rest = digits.strip_prefix('\'').unwrap_or(digits);
            turns.push(Turn { index, amount: amount(&after[..after.len() - rest.len()])? });
        }
        Some(turns)
    }

    /// The Clock's `U3+`, a power of `U+`. It and the Megaminx's `R++` may have cubing.js's names.
    fn signed(&self, word: &str) -> Option<Turn> {
        let sign = if word.ends_with('+') { 1 } else { -1 };
        if let Some(family) = word.strip_suffix("++").or(word.strip_suffix("--")) {
            return self.turn(&format!("{family}_PLUSPLUS_"), sign);
        }
        let unsigned = word.strip_suffix(['+', '-'])?;
        let family = unsigned.trim_end_matches(|c: char| c.is_ascii_digit());
        let amount = sign * amount(&unsigned[family.len()..])?;
        ["+", "_PLUS_"].iter().find_map(|ending| self.turn(&format!("{family}{ending}"), amount))
    }
}
