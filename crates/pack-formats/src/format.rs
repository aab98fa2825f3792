//! The formats, and telling them apart.

use std::fmt;

use crate::figures;

/// More than any format's opening has, so that a long line need not be copied.
const OPENING_LETTERS: usize = 16;

/// A format of packing puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// This project's TOML, which holds one puzzle and all that a puzzle can be.
    Native,
    /// BurrTools' `.xmpuzzle`.
    BurrTools,
    /// The `.def` of Matthew Busche's polycube.
    Polycube,
    /// Targets for the Soma pieces, as plain drawings, in yass's form or in Bundgaard's notation.
    Figures,
    /// Knuth's exact-cover text, which can only be written.
    Dlx,
}

impl Format {
    /// The format that `text` looks like, if it looks like a packing puzzle.
    pub fn detect(text: &str) -> Option<Self> {
        let lines = || text.lines().map(|line| line.trim());
        let starts = |line: &str, openings: &[&str]| {
            let tight: String =
                line.chars().filter(|c| !c.is_whitespace()).take(OPENING_LETTERS).collect();
            openings.iter().any(|opening| tight.to_lowercase().starts_with(opening))
        };
        if text.trim_start().starts_with('<') {
            Some(Self::BurrTools)
        } else if lines().any(|line| {
            starts(line, &["[target", "[[piece", "[piece", "target=", "target.", "piece="])
        }) {
            Some(Self::Native)
        } else if lines().any(|line| starts(line, &["d:"]) && line.contains('=')) {
            Some(Self::Polycube)
        } else {
            figures::looks_like_figures(text).then_some(Self::Figures)
        }
    }

    /// The format that files with this ending have. The ending has no dot.
    pub fn from_ending(ending: &str) -> Option<Self> {
        match ending.to_lowercase().as_str() {
            "toml" => Some(Self::Native),
            "xmpuzzle" | "xml" => Some(Self::BurrTools),
            "def" => Some(Self::Polycube),
            "txt" | "soma" => Some(Self::Figures),
            "dlx" => Some(Self::Dlx),
            _ => None,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Native => "the native format",
            Self::BurrTools => "BurrTools' format",
            Self::Polycube => "polycube's format",
            Self::Figures => "a file of figures",
            Self::Dlx => "DLX text",
        })
    }
}
