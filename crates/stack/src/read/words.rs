//! The colours on a line, as words or as letters.

/// What may stand between the colours of a line, beside white space.
pub(super) const SEPARATORS: [char; 8] = [',', ';', '|', '/', '-', '"', '“', '”'];

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c))
        .filter(|word| !word.is_empty())
}

/// Whether a line has no colour, like a spreadsheet's empty row or a rule of dashes.
pub(super) fn is_blank(line: &str) -> bool {
    words(line).next().is_none()
}

pub(super) fn letters(text: &str) -> impl Iterator<Item = &str> {
    words(text).flat_map(|word| {
        word.char_indices().map(move |(at, letter)| &word[at..at + letter.len_utf8()])
    })
}

/// The colours of a line: its words if there are `expected` of them, or else its letters.
pub(super) fn colours(text: &str, expected: usize) -> Vec<&str> {
    if words(text).count() == expected { words(text).collect() } else { letters(text).collect() }
}
