//! A cuboid's colours laid out as a net.
//!
//! ```text
//!       U              U              U
//!    L  F  R  B        F  R  B  L  L  F  R
//!       D              D              D
//!                                     B
//! ```

use super::blanks::is_colour;

/// A line's colours, each with the column that it begins in.
type Row = Vec<(usize, String)>;

/// The colours of U, R, F, D, L and B, if the lines make a net. If the top is not indented, that may
/// have been lost in pasting, so there are two ways to read it: the likelier is the first.
pub(super) fn faces(lines: &[&str], are_words: bool) -> Vec<[Vec<String>; 6]> {
    let rows = lines.iter().map(|line| row(line, are_words)).filter(|row| !row.is_empty());
    let rows: Vec<Row> = rows.collect();
    let bands: Vec<&[Row]> = rows.chunk_by(|a, b| a.len() == b.len()).collect();
    let [top, sides, below] = bands[..] else { return Vec::new() };
    let width = top[0].len();
    let depth = top.len();
    let height = sides.len();
    let cut = |rows: &[Row], first: usize, length: usize| -> Vec<String> {
        let colours = rows.iter().flat_map(|row| row.iter().cycle().skip(first).take(length));
        colours.map(|(_, colour)| colour.clone()).collect()
    };
    let indent =
        |band: &[Row]| sides[0].iter().filter(|(column, _)| *column < band[0][0].0).count();
    let round = sides[0].len();
    let is_strip =
        round == 2 * (width + depth) && below.len() == depth && indent(top) == indent(below);
    let is_cross = round == width + 2 * depth && below.len() == depth + height;
    if below[0].len() != width || !(is_strip || is_cross) {
        return Vec::new();
    }
    let read = |front: usize| {
        let (bottom, back) = below.split_at(depth);
        let back = match is_cross {
            true => cut(back, 0, width).into_iter().rev().collect(),
            false => cut(sides, front + width + depth, width),
        };
        let [right, left] =
            [front + width, front + round - depth].map(|first| cut(sides, first, depth));
        [cut(top, 0, width), right, cut(sides, front, width), cut(bottom, 0, width), left, back]
    };
    // A word may stand a little to one side of the one below it.
    let fronts = [0, depth, width + depth, width + 2 * depth];
    match fronts.into_iter().min_by_key(|front| front.abs_diff(indent(top))) {
        Some(0) if is_strip => vec![read(0), read(depth)],
        Some(front) if is_strip => vec![read(front)],
        _ => vec![read(depth)],
    }
}

fn row(line: &str, are_words: bool) -> Row {
    let mut row: Row = Vec::new();
    let mut is_within_word = false;
    // A tab is as wide as a face may be, so that it counts as an indent.
    for (column, letter) in line.replace('\t', "    ").chars().enumerate() {
        match row.last_mut() {
            _ if !is_colour(letter) => {}
            Some((_, word)) if are_words && is_within_word => word.extend(letter.to_lowercase()),
            _ => row.push((column, letter.to_lowercase().collect())),
        }
        is_within_word = is_colour(letter);
    }
    row
}
