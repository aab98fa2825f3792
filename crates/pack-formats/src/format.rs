//! The formats.

use std::fmt;

/// More than any format's opening has, so that a long line need not be copied.
pub(crate) const OPENING_LETTERS: usize = 16;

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
