//! Telling the formats apart by their content.

use crate::figures;
use crate::format::{Format, OPENING_LETTERS};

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
}
