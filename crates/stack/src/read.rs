//! Reading cubes as nets, as pairs of opposite faces, or as lists of six faces.

use std::collections::BTreeSet;
use std::str::FromStr;

use cubarium_files::{BuiltIn, FileError, Token, built_ins, uncommented_lines};

use crate::limits;
use crate::{Cube, Face, Tower};

/// The towers that come with the crate.
pub const BUILT_INS: &[BuiltIn] = built_ins![".txt": "instant-insanity"];

/// The faces on each of the four lines of the usual net.
const CROSS: [&[Face]; 4] =
    [&[Face::Up], &[Face::Left, Face::Front, Face::Right], &[Face::Down], &[Face::Back]];
/// No net has more.
const LINES_PER_CUBE: usize = 5;
/// What may stand between the colours of a line, beside white space.
const SEPARATORS: [char; 8] = [',', ';', '|', '/', '-', '"', '“', '”'];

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
    let lines: Vec<Token<'_>> = uncommented_lines(text, "#").map(without_label).collect();
    if let Some(long) = lines.iter().find(|line| line.len() > limits::LINE_BYTES) {
        return Err(long.error(format!("a line has at most {} bytes", limits::LINE_BYTES)));
    }
    let mut filled = lines.iter().copied().filter(|line| !is_blank(line)).peekable();
    if filled.clone().count() > limits::CUBES * LINES_PER_CUBE {
        return Err(FileError::new(format!("a tower has at most {} cubes", limits::CUBES)));
    }
    // A first line that names the six faces in full is a heading, and gives their order.
    let heading = filled
        .peek()
        .filter(|line| words(line).all(|word| word.len() > 1) && words(line).count() == 6);
    let heading: Option<FaceOrder> = heading.and_then(|line| line.parse().ok());
    if let Some(line) = filled
        .next_if(|_| heading.is_some())
        .filter(|_| order.is_some_and(|order| Some(order) != heading))
    {
        return Err(
            line.error("this heading gives another order of the faces than --face-order does")
        );
    }
    let order = order.or(heading);
    if let Some(first) = filled.peek().filter(|line| {
        order.is_none() && words(line).count() == 6 && pairs(line).is_none() && !line.contains('.')
    }) {
        read_list(*first, None)?;
    }
    let tower = if order.is_some() {
        Tower::new(filled.map(|line| read_list(line, order)).collect::<Result<Vec<_>, _>>()?)
    } else if filled.peek().is_some_and(|line| pairs(line).is_some()) {
        Tower::new(filled.map(read_pairs).collect::<Result<Vec<_>, _>>()?)
            .map(Tower::up_to_reflection)
    } else {
        let blocks: Vec<&[Token<'_>]> =
            lines.split(|line| is_blank(line)).filter(|block| !block.is_empty()).collect();
        // A net of letters has six words only if they all stand apart, and then it reads the same.
        let is_spelt_out = |block: &&[Token<'_>]| {
            let words: Vec<&str> = block.iter().flat_map(|line| squares(line, true)).collect();
            let is_cross = block
                .get(..2)
                .is_some_and(|lines| lines.iter().map(|line| squares(line, true).len()).eq([1, 3]));
            (is_cross || words.len() == 6)
                && words.iter().any(|word| word.trim_matches('.').chars().count() > 1)
        };
        let has_words = blocks.iter().any(is_spelt_out);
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

/// A line without a label such as `Cube 1:`.
fn without_label(line: Token<'_>) -> Token<'_> {
    let is_label = |label: &str| {
        label.trim().to_lowercase().trim_start_matches("cube").trim().parse::<u32>().is_ok()
    };
    line.as_str()
        .split_once(':')
        .filter(|(label, _)| is_label(label))
        .map_or(line, |(_, rest)| line.at(rest))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c))
        .filter(|word| !word.is_empty())
}

/// Whether a line has no colour, like a spreadsheet's empty row or a rule of dashes.
fn is_blank(line: &str) -> bool {
    words(line).next().is_none()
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
            if let Some(odd) = listed.iter().find(|colour| !Tower::is_colour_name(colour)) {
                return Err(line.at(odd).error(format!("`{odd}` is not a colour: use only letters and digits")));
            }
            let mut faces = [""; 6];
            order.iter().zip(listed).for_each(|(&face, colour)| faces[face as usize] = colour);
            Ok(Cube::new(faces))
        }
        None => Err(line.error("a line of six colours does not say which faces are opposite").with_help("give the order of the faces, such as `--face-order UDFBRL`, or write three pairs: `RO WO GG`")),
    }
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
        .take(7)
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
