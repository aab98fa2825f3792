//! Reading cubes as nets, as pairs of opposite faces, or as lists of six faces.

use std::str::FromStr;

use cubarium_files::{BuiltIn, FileError, Token, built_ins, uncommented_lines};

use crate::{Cube, Face, Tower};

/// The towers that come with the crate.
pub const BUILT_INS: &[BuiltIn] = built_ins![".txt": "instant-insanity"];

/// The faces on each of the four lines of the usual net.
const CROSS: [&[Face]; 4] =
    [&[Face::Up], &[Face::Left, Face::Front, Face::Right], &[Face::Down], &[Face::Back]];
/// What may stand between the colours of a line, beside white space.
const SEPARATORS: [char; 5] = [',', ';', '|', '/', '-'];

/// The order in which a line lists a cube's six faces. It parses from their letters, as in
/// `UDFBRL`, or from their names: `top,bottom,front,back,right,left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FaceOrder([Face; 6]);

impl FromStr for FaceOrder {
    type Err = FileError;

    fn from_str(text: &str) -> Result<Self, FileError> {
        let face = |name: &str| match name.to_lowercase().as_str() {
            "up" => Some(Face::Up),
            "down" => Some(Face::Down),
            name => Face::ALL.into_iter().find(|face| {
                face.to_string() == name || name.eq_ignore_ascii_case(&face.letter().to_string())
            }),
        };
        let faces: Option<Vec<Face>> = colours(text, 6).into_iter().map(face).collect();
        let faces = faces
            .filter(|faces| Face::ALL.iter().all(|face| faces.contains(face)))
            .and_then(|faces| faces.try_into().ok());
        faces.map(Self).ok_or_else(|| FileError::new("expected each of the six faces once, as in UDFBRL or top,bottom,front,back,right,left"))
    }
}

/// Reads a tower. A file whose lines each list six faces needs their `order`.
pub fn read_tower(text: &str, order: Option<FaceOrder>) -> Result<Tower, FileError> {
    let lines: Vec<Token<'_>> = uncommented_lines(text, "#").collect();
    let mut filled = lines.iter().copied().filter(|line| !line.trim().is_empty()).peekable();
    let tower = if order.is_some() {
        Tower::new(filled.map(|line| read_list(line, order)).collect::<Result<Vec<_>, _>>()?)
    } else if filled.peek().is_some_and(|line| pairs(line).is_some()) {
        Tower::new(filled.map(read_pairs).collect::<Result<Vec<_>, _>>()?)
            .map(Tower::up_to_reflection)
    } else {
        let blocks: Vec<&[Token<'_>]> =
            lines.split(|line| line.trim().is_empty()).filter(|block| !block.is_empty()).collect();
        // Letters are never run together in a net whose second line has them apart.
        let is_spaced =
            |block: &&[Token<'_>]| block.get(1).is_some_and(|line| words(line).count() > 1);
        let has_words = blocks.first().is_some_and(is_spaced)
            && words(&blocks[0][0]).count() == 1
            && filled.any(|line| {
                words(&line).any(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 1)
            });
        Tower::new(
            blocks
                .into_iter()
                .map(|block| read_block(block, has_words))
                .collect::<Result<Vec<_>, _>>()?
                .concat(),
        )
    };
    tower.map_err(FileError::new)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c))
        .filter(|word| !word.is_empty())
}

fn letters(text: &str) -> impl Iterator<Item = &str> {
    words(text).flat_map(|word| {
        word.char_indices().map(move |(at, letter)| &word[at..at + letter.len_utf8()])
    })
}

/// The colours of a line: its words if there are `expected` of them, or else its letters.
fn colours(text: &str, expected: usize) -> Vec<&str> {
    if words(text).count() == expected { words(text).collect() } else { letters(text).collect() }
}

/// The six colours of a line such as `RO WO GG` or `red/orange white/orange green/green`.
fn pairs(line: &str) -> Option<[&str; 6]> {
    let groups = line
        .split(|c: char| c.is_whitespace() || c == ',' || c == ';')
        .filter(|group| words(group).next().is_some());
    let groups: Vec<Vec<&str>> = groups.map(|group| colours(group, 2)).collect();
    groups.iter().all(|group| group.len() == 2).then(|| groups.concat().try_into().ok())?
}

fn read_pairs<'a>(line: Token<'a>) -> Result<Cube<&'a str>, FileError> {
    let faces = pairs(line.as_str())
        .ok_or_else(|| line.error("expected three pairs of opposite faces, such as `RO WO GG`"))?;
    Ok(Cube::new(faces))
}

fn read_list<'a>(line: Token<'a>, order: Option<FaceOrder>) -> Result<Cube<&'a str>, FileError> {
    let listed = colours(line.as_str(), 6);
    match order {
        _ if listed.len() != 6 => Err(line.error(format!("expected six colours, and found {}", listed.len()))),
        Some(FaceOrder(order)) => {
            let mut faces = [""; 6];
            order.iter().zip(listed).for_each(|(&face, colour)| faces[face as usize] = colour);
            Ok(Cube::new(faces))
        }
        None => Err(line.error("a line of six colours does not say which faces are opposite").with_help("give the order of the faces, such as `--face-order UDFBRL`, or write three pairs: `RO WO GG`")),
    }
}

/// Reads the nets between two blank lines: usually one, but crosses may follow each other closely.
fn read_block<'a>(block: &[Token<'a>], has_words: bool) -> Result<Vec<Cube<&'a str>>, FileError> {
    let split = |line: &Token<'a>| -> Vec<&'a str> {
        let text = line.as_str();
        let all: Vec<&str> =
            if has_words { words(text).collect() } else { letters(text).collect() };
        all.into_iter().filter(|&colour| colour != ".").collect()
    };
    let rows: Vec<Vec<&str>> = block.iter().map(split).collect();
    if let Some(odd) = rows.iter().flatten().find(|colour| {
        colour.chars().any(|c| c.is_control() || c.is_ascii_punctuation() && c != '_')
    }) {
        return Err(block[0]
            .at(odd)
            .error(format!("`{odd}` is not a colour"))
            .with_help("a tower is written as nets or as pairs of opposite faces"));
    }
    if colours(&block[0], 6).len() == 6 {
        return read_list(block[0], None).map(|cube| vec![cube]);
    }
    let fits = |(row, faces): (&Vec<&str>, &&[Face])| row.len() == faces.len();
    if rows.len().is_multiple_of(4) && rows.iter().zip(CROSS.iter().cycle()).all(fits) {
        let cross = |rows: &[Vec<&'a str>]| {
            Cube::new([rows[0][0], rows[2][0], rows[1][1], rows[3][0], rows[1][2], rows[1][0]])
        };
        // An indented top may stand over any of the three; only then does its column count.
        let is_indented =
            |lines: &[Token<'a>]| lines.iter().any(|line| line.starts_with([' ', '.']));
        let cubes = block.chunks(4).zip(rows.chunks(4));
        return Ok(cubes
            .map(|(lines, rows)| {
                (is_indented(lines) && !has_words)
                    .then(|| fold(lines, rows))
                    .flatten()
                    .unwrap_or_else(|| cross(rows))
            })
            .collect());
    }
    if let Some(cube) = fold(block, &rows).filter(|_| !has_words) {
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

/// Folds a net of letters by the columns that they stand in.
fn fold<'a>(lines: &[Token<'a>], rows: &[Vec<&'a str>]) -> Option<Cube<&'a str>> {
    let column = |line: &str, letter: &str| {
        line[..letter.as_ptr().addr() - line.as_ptr().addr()].chars().count()
    };
    let squares: Vec<(usize, usize, &str)> = (lines.iter().zip(rows).enumerate())
        .flat_map(|(row, (line, letters))| {
            letters.iter().map(move |&letter| (column(line, letter), row, letter))
        })
        .collect();
    // Letters may stand side by side, or with spaces between.
    (1..=4)
        .filter(|pitch| squares.iter().all(|square| square.0 % pitch == squares[0].0 % pitch))
        .find_map(|pitch| {
            Cube::fold(
                squares
                    .iter()
                    .map(|&(column, row, letter)| ([(column / pitch) as i32, row as i32], letter)),
            )
        })
}
