//! One line as a cube: three pairs of opposite faces, or a list of six.

use cubarium_files::{FileError, Token};

use super::face_order::FaceOrder;
use super::words::{colours, words};
use crate::{Cube, Tower, limits};

/// What a spreadsheet puts in a cell that it cannot work out.
pub(super) const CELL_ERRORS: [&str; 7] =
    ["#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!"];

pub(super) fn check_length(line: Token<'_>) -> Result<(), FileError> {
    match line.len() > limits::LINE_BYTES {
        true => Err(line.error(format!("a line has at most {} bytes", limits::LINE_BYTES))),
        false => Ok(()),
    }
}

pub(super) fn check_name(colour: &str, place: Token<'_>) -> Result<(), FileError> {
    match Tower::is_colour_name(colour) {
        true => Ok(()),
        false => {
            Err(place.error(format!("`{colour}` is not a colour: use only letters and digits")))
        }
    }
}

/// A line without a label such as `Cube 1:`.
pub(super) fn without_label(line: Token<'_>) -> Token<'_> {
    let is_label = |label: &str| {
        label.trim().to_lowercase().trim_start_matches("cube").trim().parse::<u32>().is_ok()
    };
    line.as_str()
        .split_once(':')
        .filter(|(label, _)| is_label(label))
        .map_or(line, |(_, rest)| line.at(rest))
}

/// The six colours of a line such as `RO WO GG` or `red/orange white/orange green/green`.
pub(super) fn pairs(line: &str) -> Option<[&str; 6]> {
    let groups = line
        .split(|c: char| c.is_whitespace() || c == ',' || c == ';')
        .filter(|group| words(group).next().is_some());
    let groups: Vec<Vec<&str>> = groups.map(|group| colours(group, 2)).collect();
    groups.iter().all(|group| group.len() == 2).then(|| groups.concat().try_into().ok())?
}

pub(super) fn read_pairs<'a>(line: Token<'a>) -> Result<Cube<&'a str>, FileError> {
    let faces = pairs(line.as_str())
        .ok_or_else(|| line.error("expected three pairs of opposite faces, such as `RO WO GG`"))?;
    Ok(Cube::new(faces))
}

pub(super) fn read_list(
    line: Token<'_>,
    order: Option<FaceOrder>,
) -> Result<Cube<&str>, FileError> {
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
