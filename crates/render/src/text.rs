//! Words and numbers that every kind of drawing shows alike.

use std::fmt::Display;

/// The text with anything that could act on a terminal, or reorder a line, written as an escape.
pub fn printable(text: &str) -> String {
    let is_active =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| if is_active(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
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

/// What to call layer `z`, from 0, of several.
#[cfg(any(feature = "pictures", feature = "terminal"))]
pub(crate) fn layer_name(z: i32, high: i32) -> String {
    match z {
        0 => "top".to_owned(),
        _ if z == high - 1 => "bottom".to_owned(),
        _ if high == 3 => "middle".to_owned(),
        _ => format!("layer {}", z + 1),
    }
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
}
