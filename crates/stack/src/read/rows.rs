//! Lines as the rows of a table.

use cubarium_files::Token;

use super::line::without_label;
use super::spelling;
use super::words::{is_blank, words};

/// What stands between a table's cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Divider {
    /// A spreadsheet's, in which a cell may be quoted and `#` is text.
    Mark(u8),
    Space,
}

impl Divider {
    pub(super) const ALL: [Self; 5] =
        [Self::Mark(b'\t'), Self::Mark(b';'), Self::Mark(b','), Self::Mark(b'|'), Self::Space];

    /// The divider that a line such as `sep=;` names.
    pub(super) fn named_by(line: &str) -> Option<Self> {
        let line = line.strip_prefix('"').unwrap_or(line);
        let (key, rest) = line.split_once('=')?;
        let mark = *rest
            .as_bytes()
            .first()
            .filter(|mark| mark.is_ascii_punctuation() || **mark == b'\t')?;
        key.eq_ignore_ascii_case("sep").then_some(Self::Mark(mark))
    }

    /// The rows that have anything in them.
    pub(super) fn rows<'a>(self, text: Token<'a>) -> impl Iterator<Item = Row<'a>> {
        let rows: Box<dyn Iterator<Item = Row<'a>>> = match self {
            Self::Mark(mark) => Box::new(records(text, mark)),
            Self::Space => Box::new(text.fields('\n').map(spaced)),
        };
        rows.filter(|row| !is_blank(&row.line) && spelling::stated_number(row.line).is_none())
    }
}

pub(super) struct Row<'a> {
    /// Its text, which a quoted cell may carry over several lines.
    pub(super) line: Token<'a>,
    /// Up to the last that has anything in it.
    pub(super) cells: Vec<String>,
}

impl<'a> Row<'a> {
    /// Where a cell's text first stands in the row.
    pub(super) fn place(&self, cell: &str) -> Token<'a> {
        let found = self.line.as_str().matches(cell).next().filter(|_| !cell.is_empty());
        found.map_or(self.line, |part| self.line.at(part))
    }
}

fn records(text: Token<'_>, mark: u8) -> impl Iterator<Item = Row<'_>> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(mark)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_str().as_bytes());
    let mut record = csv::StringRecord::new();
    std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        // A flexible reader of text in memory has no errors.
        reader.read_record(&mut record).ok().filter(|&is_read| is_read)?;
        let line = text.at(text.as_str().get(start..reader.position().byte() as usize)?.trim());
        let mut cells: Vec<String> = record.iter().map(str::to_owned).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        Some(Row { line, cells })
    })
}

/// The words of a line, up to a comment that follows the first.
fn spaced(line: Token<'_>) -> Row<'_> {
    let all = words(without_label(line).as_str()).enumerate();
    let cells = all.take_while(|(at, word)| *at == 0 || !word.starts_with('#'));
    Row { line, cells: cells.map(|(_, word)| word.to_owned()).collect() }
}
