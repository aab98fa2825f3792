//! Words and numbers for a terminal.

use std::fmt::Display;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

/// The text with anything that could act on a terminal, or reorder a line, written as an escape.
pub fn printable(text: &str) -> String {
    let is_active =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| if is_active(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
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

/// A number with commas between its thousands. A sign before them and a fraction after them are kept.
pub fn with_commas(number: impl Display) -> String {
    let mut text = number.to_string();
    let start = text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len());
    let digits = text[start..].bytes().take_while(u8::is_ascii_digit).count();
    for before in (3..digits).step_by(3) {
        text.insert(start + digits - before, ',');
    }
    text
}

/// A number with its noun, in the plural unless it is 1.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = with_commas(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// An estimate, to two significant figures.
pub fn approximately(number: f64) -> String {
    match number {
        f64::INFINITY => "over 1e308".to_owned(),
        1e15.. => format!("{number:.1e}"),
        _ => {
            let unit = 10f64.powi((number.max(10.0).log10() as i32) - 1);
            with_commas(((number / unit).round() * unit) as u64)
        }
    }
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
    fn names_cannot_act_on_the_terminal() {
        assert_eq!(printable("a\x1b[2J\u{9b}\n\u{202e}é"), "a\\u{1b}[2J\\u{9b}\\n\\u{202e}é");
    }

    #[test]
    fn numbers_are_easy_to_read() {
        assert_eq!(
            [0, 999, 1000, 11_520, 239_500_800].map(with_commas),
            ["0", "999", "1,000", "11,520", "239,500,800"]
        );
        assert_eq!([-123.0, -1234.5678].map(with_commas), ["-123", "-1,234.5678"]);
        assert_eq!(
            [0.2, 7.6, 19_186.0, 2.55e20].map(approximately),
            ["0", "8", "19,000", "2.6e20"]
        );
    }

    #[test]
    fn styles_take_no_room() {
        assert_eq!(width(&bold("宽m")), 3);
    }
}
