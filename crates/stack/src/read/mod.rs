//! Reading cubes as nets, as pairs of opposite faces, or as lists of six faces.

mod face_order;
mod heading;
mod net;
mod words;

use cubarium_files::{BuiltIn, FileError, Token, built_ins, uncommented_lines};

pub use self::face_order::FaceOrder;
use self::heading::Heading;
use self::words::{colours, is_blank, words};
use crate::{Cube, Tower, limits};

/// The towers that come with the crate.
pub const BUILT_INS: &[BuiltIn] = built_ins![".txt": "instant-insanity"];

/// No net has more.
const LINES_PER_CUBE: usize = 5;

impl Tower {
    /// Reads a tower. A file whose lines each list six faces needs their `order`.
    pub fn read(text: &str, order: Option<FaceOrder>) -> Result<Self, FileError> {
        let lines: Vec<Token<'_>> = uncommented_lines(text, "#").map(without_label).collect();
        if let Some(long) = lines.iter().find(|line| line.len() > limits::LINE_BYTES) {
            return Err(long.error(format!("a line has at most {} bytes", limits::LINE_BYTES)));
        }
        let mut filled = lines.iter().copied().filter(|line| !is_blank(line)).peekable();
        if filled.clone().count() > limits::CUBES * LINES_PER_CUBE {
            return Err(FileError::new(format!("a tower has at most {} cubes", limits::CUBES)));
        }
        let heading = filled.clone().take(LINES_PER_CUBE).find_map(Heading::of);
        if let Some(Heading { line, order: own, .. }) = &heading {
            if let Some(above) = filled.next().filter(|first| first.as_str() != line.as_str()) {
                return Err(above
                    .error("this line is above the table's heading")
                    .with_help("put `#` before a title"));
            } else if order.is_some_and(|order| order != *own) {
                return Err(line.error(
                    "this heading gives another order of the faces than --face-order does",
                ));
            }
        }
        let order = order.or(heading.as_ref().map(|heading| heading.order));
        if let Some(first) = filled.peek().filter(|line| {
            order.is_none()
                && words(line).count() == 6
                && pairs(line).is_none()
                && !line.contains('.')
        }) {
            read_list(*first, None, None)?;
        }
        let tower = if order.is_some() {
            let cubes = filled.map(|line| read_list(line, order, heading.as_ref()));
            Self::new(cubes.collect::<Result<Vec<_>, _>>()?)
        } else if filled.peek().is_some_and(|line| pairs(line).is_some()) {
            Self::new(filled.map(read_pairs).collect::<Result<Vec<_>, _>>()?)
                .map(Self::up_to_reflection)
        } else {
            Self::new(net::read_all(&lines)?)
        };
        tower.map_err(FileError::new)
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

fn read_list<'a>(
    line: Token<'a>,
    order: Option<FaceOrder>,
    heading: Option<&Heading<'a>>,
) -> Result<Cube<&'a str>, FileError> {
    let in_columns = heading.map_or(Ok(None), |heading| heading.colours(line))?;
    let listed = in_columns.unwrap_or_else(|| colours(line.as_str(), 6));
    if listed.len() != 6 {
        return Err(line.error(format!("expected six colours, and found {}", listed.len())));
    }
    let Some(FaceOrder(order)) = order else {
        let help = "give the order of the faces, such as `--face-order UDFBRL`, or write three \
            pairs: `RO WO GG`";
        let error = line.error("a line of six colours does not say which faces are opposite");
        return Err(error.with_help(help));
    };
    if let Some(odd) = listed.iter().find(|colour| !Tower::is_colour_name(colour)) {
        return Err(line
            .at(odd)
            .error(format!("`{odd}` is not a colour: use only letters and digits")));
    }
    let mut faces = [""; 6];
    order.iter().zip(listed).for_each(|(&face, colour)| faces[face as usize] = colour);
    Ok(Cube::new(faces))
}
