//! Lines that begin with `#`, and yet may be cubes with a label such as `#2`.

use cubarium_files::{FileError, Token};
use hashbrown::HashSet;

use super::line::pairs;
use super::words::{SEPARATORS, is_blank, letters, words};
use crate::Tower;
use crate::tower::plain;

/// What a spreadsheet puts between cells.
const MARKS: [char; 4] = [',', ';', '\t', '|'];
/// What may close a label.
const LABEL_ENDS: [char; 3] = [':', '.', ')'];
/// Six colours are meant as a cube if the other cubes have so many of them.
const MOST_FACES: usize = 4;

/// The colours of a file's cubes, by which a row is told from a remark.
pub(super) struct Palette(HashSet<String>);

impl Palette {
    pub(super) fn of(tower: &Tower) -> Self {
        Self(tower.colours().iter().map(|name| plain(name)).collect())
    }

    /// Refuses a comment that may be a cube, or part of one. In a table that `has_labels`, so may
    /// any comment with six colours.
    pub(super) fn check(&self, line: Token<'_>, has_labels: bool) -> Result<(), FileError> {
        let Some((before, comment)) = line.as_str().split_once('#') else { return Ok(()) };
        let is_row = has_labels && self.known(words(comment)) >= 6;
        if is_blank(before) && (is_row || self.is_labelled_cube(comment)) {
            let help = "if it is a cube, take out the `#`; if it is not, take out the row";
            return Err(line.error("this row may be a cube, or a comment").with_help(help));
        }
        Ok(())
    }

    fn is_labelled_cube(&self, comment: &str) -> bool {
        let is_end = |c: char| c.is_whitespace() || SEPARATORS.contains(&c) || c == ':';
        let text = comment.trim_start();
        let (label, rest) = text.split_at(text.find(is_end).unwrap_or(text.len()));
        let rest = rest.trim_start_matches(':');
        let is_number = label.trim_end_matches(LABEL_ENDS).parse::<u32>().is_ok();
        let is_close = text.len() == comment.len();
        let faces = pairs(rest).map_or_else(|| words(rest).collect(), Vec::from);
        let is_cube = faces.len() == 6 && self.known(faces.into_iter()) >= MOST_FACES;
        let is_all_colours = self.known(words(rest)) == words(rest).count()
            || self.known(letters(rest)) == letters(rest).count();
        let is_in_cells = rest.trim_start_matches('"').starts_with(MARKS)
            && rest.split(MARKS).all(|cell| !cell.trim().contains(' '));
        let is_part = !is_blank(rest) && (is_all_colours || is_in_cells);
        let is_pairs = is_close && pairs(rest).is_some();
        (is_cube && (is_number || is_close)) || (is_number && (is_part || is_pairs))
    }

    fn known<'a>(&self, names: impl Iterator<Item = &'a str>) -> usize {
        names.filter(|name| self.0.contains(&plain(name))).count()
    }
}
