//! The formats, and telling them apart.

use std::fmt;

use cubarium_files::{FileError, Loss, Losses, uncommented_lines};
use cubarium_twist::{Puzzle, SetKind};

use crate::{BUILT_INS, kpuzzle, native, tws};

/// A format of twisty puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// This project's TOML, which holds all that a puzzle can be.
    Native,
    /// twsearch's `.tws`. ksolve's `.def` is read as a dialect of it.
    Tws,
    /// The JSON of cubing.js.
    KPuzzle,
}

impl Format {
    /// The format that `text` looks like, if it looks like a twisty puzzle.
    pub fn detect(text: &str) -> Option<Self> {
        let lines = || uncommented_lines(text, "#").map(|line| line.trim().to_lowercase());
        let is_native = |line: String| {
            ["[[set", "[set", "[moves", "cuboid=", "set=", "moves="]
                .iter()
                .any(|opening| line.replace([' ', '\t'], "").starts_with(opening))
        };
        let is_tws = |line: String| {
            matches!(
                line.split_whitespace().collect::<Vec<&str>>()[..],
                ["set", _, _, _, ..] | ["solved" | "startstate"] | ["move", _]
            )
        };
        if text.trim_start().starts_with('{') {
            Some(Self::KPuzzle)
        } else if lines().any(is_native) {
            Some(Self::Native)
        } else {
            lines().any(is_tws).then_some(Self::Tws)
        }
    }

    /// The format that files with this ending are written in. The ending has no dot.
    pub fn from_ending(ending: &str) -> Option<Self> {
        match ending.to_lowercase().as_str() {
            "toml" => Some(Self::Native),
            "tws" => Some(Self::Tws),
            "json" | "kpuzzle" => Some(Self::KPuzzle),
            _ => None,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Native => "the native format",
            Self::Tws => "twsearch's format",
            Self::KPuzzle => "KPuzzle",
        })
    }
}

/// A puzzle in some format.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// Its text.
    pub text: String,
    /// What was left out.
    pub losses: Vec<Loss>,
}

/// Reads a puzzle in any format.
pub fn read(text: &str) -> Result<Puzzle, FileError> {
    match Format::detect(text) {
        Some(Format::KPuzzle) => kpuzzle::read(text),
        Some(Format::Tws) => tws::read(text),
        None if !text.contains('=') => {
            let error = FileError::new(if text.trim().is_empty() {
                "the file is empty"
            } else {
                "this is not a twisty puzzle"
            });
            Err(error.with_help(
                "the formats are native TOML, twsearch's .tws, ksolve's .def, and KPuzzle JSON",
            ))
        }
        _ => native::read(text),
    }
}

/// The one of the [`BUILT_INS`] that is [called](crate::BuiltIn::is_called) `name`.
pub fn built_in(name: &str) -> Option<Puzzle> {
    read(BUILT_INS.iter().find(|file| file.is_called(name))?.text).ok()
}

/// Writes a puzzle in a format.
pub fn write(puzzle: &Puzzle, format: Format) -> Result<Written, FileError> {
    let mut losses = Losses::default();
    let text = match format {
        Format::Native => native::write(puzzle.whole()),
        Format::Tws => tws::write(puzzle, &mut losses)?,
        Format::KPuzzle => kpuzzle::write(puzzle, &mut losses),
    };
    if format != Format::Native {
        let has_own_names = puzzle.sets.iter().any(|set| {
            *set != cubarium_twist::Set::numbered(&set.name, set.places.len(), set.twists)
        });
        losses.of_meaning(!puzzle.rules.blocks.is_empty(), "bandaged blocks");
        losses.of_meaning(!puzzle.forbidden_pairs.is_empty(), "forbidden pairs of moves");
        losses.of_detail(has_own_names, "the names of places");
        losses.of_detail(!puzzle.stickers.is_empty(), "stickers");
        let extras = &puzzle.whole().sets[puzzle.sets.len()..];
        losses.of_detail(extras.iter().any(|set| set.kind == SetKind::Held), "held pieces");
        losses.of_detail(extras.iter().any(|set| set.kind != SetKind::Held), "trivial tips");
        losses.of_detail(puzzle.notation != Default::default(), "the puzzle's own notation");
        losses.of_meaning(puzzle.notation.pair.is_some(), "that a pair of turns is one move");
        losses.of_detail(puzzle.scrambling != Default::default(), "the rules for scrambles");
        let any_way_up = "that the puzzle is solved any way up";
        match puzzle.merges_ways_up() {
            true => losses.of_meaning(true, any_way_up),
            false => losses.of_detail(puzzle.any_way_up, any_way_up),
        }
        losses.of_detail(
            puzzle.moves.iter().any(|named| named.role == cubarium_twist::Role::Alias),
            "moves that are only for input, such as slices",
        );
    }
    Ok(Written { text, losses: losses.into_vec() })
}
