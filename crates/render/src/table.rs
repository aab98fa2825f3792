//! Rows of text in aligned columns.

use std::fmt;
use std::ops::Range;

use crate::Swatch;
use crate::terminal::{bold, padded, width};
use crate::text::printable;

/// Which edge a column's entries keep to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// As for words.
    Left,
    /// As for numbers.
    Right,
}

/// A table with headings. It is drawn by `Display`.
#[derive(Clone, Debug)]
pub struct Table {
    aligns: Vec<Align>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with these columns. If all headings are empty, they take no line.
    pub fn new(columns: &[(&str, Align)]) -> Self {
        let has_headings = columns.iter().any(|(heading, _)| !heading.is_empty());
        let headings = columns
            .iter()
            .map(|(heading, _)| if heading.is_empty() { String::new() } else { bold(heading) })
            .collect();
        Self {
            aligns: columns.iter().map(|&(_, align)| align).collect(),
            rows: has_headings.then_some(headings).into_iter().collect(),
        }
    }

    /// A table with these headings, in which one range of columns is of numbers and the rest of words.
    pub fn with_numbers(headings: &[&str], numbers: Range<usize>) -> Self {
        let align = |column| if numbers.contains(&column) { Align::Right } else { Align::Left };
        let columns = headings.iter().enumerate().map(|(at, &heading)| (heading, align(at)));
        Self::new(&columns.collect::<Vec<_>>())
    }

    /// A table without headings, of numbers and what each counts.
    pub fn of_counts(rows: impl IntoIterator<Item = (String, impl AsRef<str>)>) -> Self {
        let mut table = Self::with_numbers(&["", ""], 0..1);
        for (number, meaning) in rows {
            table.row([&number, meaning.as_ref()]);
        }
        table
    }

    /// Adds a row for each list of entries.
    #[must_use]
    pub fn with_rows(
        mut self,
        rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
    ) -> Self {
        for entries in rows {
            self.row(entries);
        }
        self
    }

    /// Starts a row with these entries.
    pub fn row(&mut self, entries: impl IntoIterator<Item: AsRef<str>>) -> &mut Self {
        self.rows.push(Vec::new());
        self.texts(entries)
    }

    /// Adds entries to the last row.
    pub fn texts(&mut self, entries: impl IntoIterator<Item: AsRef<str>>) -> &mut Self {
        self.extend(entries.into_iter().map(|entry| printable(entry.as_ref())))
    }

    /// Adds swatches, each `columns` wide, to the last row.
    pub fn swatches<'a>(
        &mut self,
        swatches: impl IntoIterator<Item = &'a Swatch>,
        columns: usize,
    ) -> &mut Self {
        self.extend(swatches.into_iter().map(|swatch| swatch.draw(columns)))
    }

    fn extend(&mut self, entries: impl Iterator<Item = String>) -> &mut Self {
        if let Some(row) = self.rows.last_mut() {
            row.extend(entries);
        }
        self
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let column_width = |column: usize| {
            self.rows.iter().filter_map(|row| row.get(column)).map(|entry| width(entry)).max()
        };
        let widths: Vec<usize> =
            (0..self.aligns.len()).map(|column| column_width(column).unwrap_or(0)).collect();
        for row in &self.rows {
            let entries =
                row.iter().zip(&self.aligns).zip(&widths).map(|((entry, align), &columns)| {
                    match align {
                        Align::Left => padded(entry, columns),
                        Align::Right => " ".repeat(columns - width(entry)) + entry,
                    }
                });
            writeln!(f, "{}", entries.collect::<Vec<String>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}
