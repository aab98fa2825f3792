//! Reading cubes as nets, as pairs of opposite faces, as lists of six faces, or as a table.

mod face_order;
mod net;
mod rows;
mod spelling;
mod table;
mod words;

use cubarium_files::{BuiltIn, FileError, Token, built_ins, uncommented_lines};

pub use self::face_order::FaceOrder;
use self::rows::Divider;
use self::table::Table;
use self::words::{colours, is_blank, words};
use crate::{Cube, Tower, TowerError, limits};

/// The towers that come with the crate.
pub const BUILT_INS: &[BuiltIn] = built_ins![".txt": "instant-insanity"];

/// No net has more.
const LINES_PER_CUBE: usize = 5;

/// What a spreadsheet puts in a cell that it cannot work out.
const CELL_ERRORS: [&str; 7] = ["#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!"];

impl Tower {
    /// Reads a tower. A file whose lines each list six faces needs their `order`, or a heading.
    ///
    /// A [slip](Self::slips) is refused, unless a line such as `colours: 5` confirms it.
    pub fn read(text: &str, order: Option<FaceOrder>) -> Result<Self, FileError> {
        let tower = match Table::find(Token::new(text)) {
            Some(table) => table.read(order)?,
            None => read_lines(text, order)?,
        };
        spelling::check(&tower, Token::new(text)).map(|()| tower)
    }

    /// Whether a text is a table of cubes under a heading, whatever its title may suggest.
    pub fn is_table(text: &str) -> bool {
        Table::find(Token::new(text)).is_some_and(|table| table.read(None).is_ok())
    }
}

/// Reads a file that has no heading.
fn read_lines(text: &str, order: Option<FaceOrder>) -> Result<Tower, FileError> {
    if let Some(cell) = text.lines().find_map(cell_like_a_comment) {
        check_name(cell, Token::new(text).at(cell))?;
    }
    let is_setting = |line: &Token<'_>| {
        Divider::named_by(line).is_some() || spelling::stated_number(*line).is_some()
    };
    let lines = uncommented_lines(text, "#").filter(|line| !is_setting(line));
    let lines: Vec<Token<'_>> = lines.map(without_label).collect();
    lines.iter().try_for_each(|&line| check_length(line))?;
    let mut filled = lines.iter().copied().filter(|line| !is_blank(line)).peekable();
    if filled.clone().count() > limits::CUBES * LINES_PER_CUBE {
        return Err(FileError::new(TowerError::TooTall));
    }
    let is_list =
        |line: &Token<'_>| words(line).count() == 6 && pairs(line).is_none() && !line.contains('.');
    let tower = if order.is_some() || filled.peek().is_some_and(is_list) {
        Tower::new(filled.map(|line| read_list(line, order)).collect::<Result<Vec<_>, _>>()?)
    } else if filled.peek().is_some_and(|line| pairs(line).is_some()) {
        Tower::new(filled.map(read_pairs).collect::<Result<Vec<_>, _>>()?)
            .map(Tower::up_to_reflection)
    } else {
        Tower::new(net::read_all(&lines)?)
    };
    tower.map_err(FileError::new)
}

/// The first cell of a spreadsheet's row, if it would hide the row as a comment: an error, a colour's
/// code such as `#ff0000`, or a label such as `#3`.
fn cell_like_a_comment(line: &str) -> Option<&str> {
    let (cell, rest) = line.split_once([',', ';', '\t'])?;
    let cell = cell.trim().trim_matches('"');
    let code = cell.strip_prefix('#')?;
    let is_code = code.len() == 6 && code.bytes().all(|digit| digit.is_ascii_hexdigit());
    let is_label =
        code.parse::<u32>().is_ok() && (words(rest).count() == 6 || pairs(rest).is_some());
    (CELL_ERRORS.contains(&cell) || is_code || is_label).then_some(cell)
}

fn check_length(line: Token<'_>) -> Result<(), FileError> {
    match line.len() > limits::LINE_BYTES {
        true => Err(line.error(format!("a line has at most {} bytes", limits::LINE_BYTES))),
        false => Ok(()),
    }
}

fn check_name(colour: &str, place: Token<'_>) -> Result<(), FileError> {
    match Tower::is_colour_name(colour) {
        true => Ok(()),
        false => {
            Err(place.error(format!("`{colour}` is not a colour: use only letters and digits")))
        }
    }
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

fn read_list(line: Token<'_>, order: Option<FaceOrder>) -> Result<Cube<&str>, FileError> {
    let listed = colours(line.as_str(), 6);
    if listed.len() != 6 {
        return Err(line.error(format!("expected six colours, and found {}", listed.len())));
    }
    let Some(FaceOrder(order)) = order else {
        let help = "name the faces on a first line, as in `top bottom front back right left`, or \
            write three pairs: `RO WO GG`";
        return Err(line.error(FaceOrder::MISSING).with_help(help));
    };
    listed.iter().try_for_each(|colour| check_name(colour, line.at(colour)))?;
    let mut faces = [""; 6];
    order.iter().zip(listed).for_each(|(&face, colour)| faces[face as usize] = colour);
    Ok(Cube::new(faces))
}
