//! Nets: the usual cross, or any six squares that fold into a cube.

use std::collections::BTreeSet;

use cubarium_files::{FileError, Token};

use super::line::read_list;
use super::words::{is_blank, letters, words};
use crate::{Cube, Face, Tower};

/// The faces on each of the four lines of the usual net.
const CROSS: [&[Face]; 4] =
    [&[Face::Up], &[Face::Left, Face::Front, Face::Right], &[Face::Down], &[Face::Back]];
/// One square more than a cube has is enough to refuse a net.
const MOST_SQUARES_READ: usize = 7;

/// Reads the nets of a file's lines.
pub(super) fn read_all<'a>(lines: &[Token<'a>]) -> Result<Vec<Cube<&'a str>>, FileError> {
    let blocks = || lines.split(|line| is_blank(line)).filter(|block| !block.is_empty());
    let has_words = blocks().any(is_spelt_out);
    let cubes = blocks().map(|block| read_block(block, has_words));
    Ok(cubes.collect::<Result<Vec<_>, _>>()?.concat())
}

/// Whether a net names its colours by words. One of letters has six words only if they all stand
/// apart, and then it reads the same.
fn is_spelt_out(block: &[Token<'_>]) -> bool {
    let rows: Vec<Vec<&str>> = block.iter().map(|line| squares(line, true)).collect();
    let is_cross = rows.iter().take(2).map(Vec::len).eq([1, 3]);
    let words = rows.concat();
    (is_cross || words.len() == 6)
        && words.iter().any(|word| word.trim_matches('.').chars().count() > 1)
}

/// The colours on a line of a net, in which dots may stand for no square.
fn squares(line: &str, has_words: bool) -> Vec<&str> {
    let all: Vec<&str> = if has_words { words(line).collect() } else { letters(line).collect() };
    all.into_iter().filter(|colour| colour.contains(|c| c != '.')).collect()
}

/// Reads the nets between two blank lines: usually one, but crosses may follow each other closely.
fn read_block<'a>(block: &[Token<'a>], has_words: bool) -> Result<Vec<Cube<&'a str>>, FileError> {
    let rows: Vec<Vec<&str>> = block.iter().map(|line| squares(line.as_str(), has_words)).collect();
    if let Some(odd) = rows.iter().flatten().find(|colour| !Tower::is_colour_name(colour)) {
        return Err(block[0]
            .at(odd)
            .error(format!("`{odd}` is not a colour"))
            .with_help("a tower is written as nets or as pairs of opposite faces"));
    }
    if rows[0].len() == 6 {
        return read_list(block[0], None).map(|cube| vec![cube]);
    }
    let fits = |(row, faces): (&Vec<&str>, &&[Face])| row.len() == faces.len();
    if rows.len().is_multiple_of(4) && rows.iter().zip(CROSS.iter().cycle()).all(fits) {
        let cross = |rows: &[Vec<&'a str>]| {
            Cube::new([rows[0][0], rows[2][0], rows[1][1], rows[3][0], rows[1][2], rows[1][0]])
        };
        return Ok(rows.chunks(4).map(cross).collect());
    }
    if let Some(cube) = fold(block, &rows) {
        return Ok(vec![cube]);
    }
    let (line, message) = match rows.iter().zip(CROSS.iter().cycle()).position(|pair| !fits(pair)) {
        _ if rows.concat().len() == 6 => {
            (0, "these six squares do not fold into a cube".to_owned())
        }
        Some(line) => {
            let faces: Vec<String> = CROSS[line % 4].iter().map(Face::to_string).collect();
            (
                line,
                format!(
                    "expected {} ({}), and found {}",
                    ["one face", "three faces"][faces.len() / 3],
                    faces.join(", "),
                    rows[line].len()
                ),
            )
        }
        None => (
            rows.len() - 1,
            format!(
                "the net ends here with a face missing: it has {} of its 6",
                rows[rows.len() / 4 * 4..].concat().len()
            ),
        ),
    };
    Err(block[line]
        .error(message)
        .with_help("a net has four lines: top; left, front, right; bottom; back"))
}

/// Folds a net by the columns that its colours stand in: those of a spreadsheet, those counted with
/// dots, or those that the eye sees.
fn fold<'a>(lines: &[Token<'a>], rows: &[Vec<&'a str>]) -> Option<Cube<&'a str>> {
    let squares: Vec<(i32, &str, &str)> = (0..)
        .zip(lines.iter().zip(rows))
        .flat_map(|(row, (line, colours))| {
            let before =
                |colour: &str| &line.as_str()[..colour.as_ptr().addr() - line.as_ptr().addr()];
            colours.iter().map(move |&colour| (row, before(colour), colour))
        })
        .take(MOST_SQUARES_READ)
        .collect();
    let by = |column: &dyn Fn(&str) -> usize| {
        Cube::fold(
            squares.iter().map(|&(row, before, colour)| ([column(before) as i32, row], colour)),
        )
    };
    // A column begins wherever a colour begins that has none reaching over it from the left.
    let spans = || {
        squares.iter().map(|(_, before, colour)| {
            (before.chars().count(), before.chars().count() + colour.chars().count())
        })
    };
    let starts: BTreeSet<usize> = (spans().map(|(start, _)| start))
        .filter(|&own| !spans().any(|(start, end)| start < own && own < end))
        .collect();
    by(&|before| before.matches(['\t', ',', ';', '|']).count())
        .or_else(|| {
            by(&|before| words(before).count())
                .filter(|_| lines.iter().any(|line| line.contains('.')))
        })
        .or_else(|| by(&|before| starts.range(..=before.chars().count()).count()))
}
