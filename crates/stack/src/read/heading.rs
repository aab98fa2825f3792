//! The first line of a table, which names the six faces and perhaps other columns.

use cubarium_files::{FileError, Token};

use super::FaceOrder;
use super::words::words;

/// What may stand between a table's cells. Without any of these it is white space.
const DIVIDERS: [char; 4] = ['\t', ';', ',', '|'];

pub(super) struct Heading<'a> {
    pub(super) line: Token<'a>,
    pub(super) order: FaceOrder,
    divider: Option<char>,
    /// By column: whether it is a face's.
    is_face: Vec<bool>,
}

impl<'a> Heading<'a> {
    /// The heading, if the line names each face in full.
    pub(super) fn of(line: Token<'a>) -> Option<Self> {
        let divider = DIVIDERS.into_iter().find(|&divider| line.trim().contains(divider));
        let cells = cells(line.as_str(), divider);
        let names_face = |cell: &&str| match words(cell).collect::<Vec<_>>()[..] {
            [word] => word.len() > 1 && FaceOrder::face(word).is_some(),
            _ => false,
        };
        let is_face = cells.iter().map(names_face).collect();
        let names: Vec<&str> = cells.into_iter().filter(names_face).collect();
        Some(Self { line, order: names.join(" ").parse().ok()?, divider, is_face })
    }

    /// The colours of a row, or `None` if the table has no column beside the faces'.
    pub(super) fn colours(&self, row: Token<'a>) -> Result<Option<Vec<&'a str>>, FileError> {
        if !self.is_face.contains(&false) {
            return Ok(None);
        }
        let cells = cells(row.as_str(), self.divider);
        if cells.len() > self.is_face.len() {
            return Err(row.error("this row has more cells than the heading"));
        }
        let faces = cells.into_iter().zip(&self.is_face).filter(|(_, is_face)| **is_face);
        let colour = |cell: &'a str| match words(cell).collect::<Vec<_>>()[..] {
            [word] => Ok(word),
            _ => Err(row.at(cell).error("expected one colour here")),
        };
        faces.map(|(cell, _)| colour(cell)).collect::<Result<_, _>>().map(Some)
    }
}

/// The cells of a line, up to the last that has anything in it.
fn cells(line: &str, divider: Option<char>) -> Vec<&str> {
    let Some(divider) = divider else { return words(line).collect() };
    line.trim_end_matches(|c: char| c == divider || c.is_whitespace()).split(divider).collect()
}
