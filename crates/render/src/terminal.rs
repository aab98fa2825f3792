//! Styled text, and the columns that it takes in a terminal.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::text::printable;

/// A line for each item, after its number from 1.
pub fn numbered_lines(items: &[String]) -> String {
    let width = items.len().to_string().len() + 1;
    let line = |(item, number): (&String, u64)| format!("{number:>width$}. {}\n", printable(item));
    items.iter().zip(1..).map(line).collect()
}

/// The text in bold.
pub fn bold(text: &str) -> String {
    let style = Style::new().bold();
    format!("{style}{}{style:#}", printable(text))
}

/// A paragraph in lines that keep within `columns`.
pub fn wrapped(text: &str, columns: usize) -> String {
    textwrap::fill(&printable(text), columns.max(1)) + "\n"
}

/// The columns that a line of this crate's own making takes, its styles aside.
pub(crate) fn width(line: &str) -> usize {
    let mut parts = line.split('\x1b');
    let first = parts.next().map_or(0, UnicodeWidthStr::width);
    first
        + parts.map(|part| part.split_once('m').map_or(0, |(_, text)| text.width())).sum::<usize>()
}

/// The line, filled with spaces to `columns`.
pub(crate) fn padded(line: &str, columns: usize) -> String {
    format!("{line}{}", " ".repeat(columns.saturating_sub(width(line))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn styles_take_no_room() {
        assert_eq!(width(&bold("宽m")), 3);
    }
}
