//! The records and settings of a file of scrambles.

use cubarium_files::{FileError, Token};
use cubarium_twist::{Metric, Puzzle};

use super::body::Words;
use super::sets::Sets;
use super::state;
use crate::notation::scrambled;
use crate::{ScrambleEntry, ScrambleSettings};

const RECORDS: [&str; 5] =
    ["Scramble", "ScrambleAlg", "ScrambleState", "StartState", "RandomScramble"];
const SETTINGS: [&str; 5] = ["MaxDepth", "Slack", "QTM", "HTM", "MoveLimits"];

/// Whether a word begins a record or a setting.
pub(crate) fn is_command(word: &str) -> bool {
    RECORDS.iter().chain(&SETTINGS).any(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// The scrambles of a text. After a faulty one, it goes on with the next command.
pub(crate) struct Records<'a> {
    text: &'a str,
    puzzle: &'a Puzzle,
    words: Words<'a>,
    sets: Sets,
    settings: ScrambleSettings,
    /// A setting that cannot be obeyed, and so spoils each scramble until it is given again.
    faults: [Option<FileError>; 3],
    is_lost: bool,
}

impl<'a> Records<'a> {
    pub(crate) fn new(text: &'a str, puzzle: &'a Puzzle) -> Self {
        Self {
            text,
            puzzle,
            words: Words::new(text),
            sets: Sets::of(puzzle),
            settings: Default::default(),
            faults: Default::default(),
            is_lost: false,
        }
    }

    fn set(&mut self, command: Token<'a>) {
        let [limits, slack, max_depth] = &mut self.faults;
        let mut number = |fault: &mut Option<FileError>| {
            let number = self.words.argument(command, "a number of moves");
            let number = number.and_then(|word| word.number("a number of moves"));
            *fault = number.clone().err();
            number.ok()
        };
        if command.is("Slack") {
            self.settings.slack = number(slack);
        } else if command.is("MaxDepth") {
            self.settings.max_depth = number(max_depth);
        } else if command.is("MoveLimits") {
            let refusal = || {
                let help = "take them out, and leave moves out with a list of those to use";
                command.error("limits on how often a move is used cannot be obeyed").with_help(help)
            };
            *limits = self
                .words
                .until_end(command)
                .map_or_else(Some, |all| (!all.is_empty()).then(refusal));
        } else {
            self.settings.metric =
                Some(if command.is("QTM") { Metric::QuarterTurn } else { Metric::HalfTurn });
        }
    }

    /// The text from the first of some words to the last.
    fn spanning(&self, words: &[Token<'a>]) -> Option<Token<'a>> {
        let offset = |word: &Token<'a>| word.as_ptr().addr() - self.text.as_ptr().addr();
        let (first, last) = words.first().zip(words.last())?;
        Some(first.at(&self.text[offset(first)..offset(last) + last.len()]))
    }

    fn record(&mut self, command: Token<'a>) -> Result<ScrambleEntry<'a>, FileError> {
        let name = self.words.rest_of_line();
        let label = self.spanning(&name).unwrap_or(command);
        let entry = if command.is("ScrambleAlg") {
            let moves = self.words.until_end(command)?;
            let moves = self.spanning(&moves).unwrap_or(command.at(""));
            ScrambleEntry::new(label.as_str(), scrambled(moves, self.puzzle)?)
        } else if command.is("RandomScramble") {
            if let [stray, ..] = self.words.until_end(command)?[..] {
                return Err(stray.error("a `RandomScramble` has only a name and `End`"));
            }
            // The same file gives the same positions, and each record its own.
            let offset = (label.as_ptr().addr() - self.text.as_ptr().addr()) as u64;
            let seed =
                label.bytes().fold(offset, |seed, byte| seed.rotate_left(7) ^ u64::from(byte));
            let position = self.puzzle.random_position(seed).map_err(|error| label.error(error))?;
            ScrambleEntry { is_random: true, ..ScrambleEntry::new(label.as_str(), position) }
        } else {
            let body = self.words.body(command, &self.sets)?;
            let (position, open) = state::read(&body, command.is("Scramble"), label, self.puzzle)?;
            ScrambleEntry { open, ..ScrambleEntry::new(label.as_str(), position) }
        };
        match self.faults.iter().flatten().next() {
            Some(fault) => Err(fault.clone()),
            None => Ok(ScrambleEntry { settings: self.settings, ..entry }),
        }
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Result<ScrambleEntry<'a>, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let command = self.words.next()?;
            let scramble = if SETTINGS.iter().any(|keyword| command.is(keyword)) {
                self.set(command);
                continue;
            } else if is_command(&command) {
                self.record(command)
            } else if self.is_lost {
                continue;
            } else {
                let error = command.error(format!("`{command}` does not begin a scramble"));
                Err(error.suggesting(&command, RECORDS.into_iter().chain(SETTINGS)))
            };
            self.is_lost = scramble.is_err();
            return Some(scramble);
        }
    }
}
