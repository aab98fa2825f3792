//! Writing the native format.

use cubarium_files::{FileError, toml_string};
use cubarium_pack::{Cell, Colour, Piece, Puzzle, Shape, Site};

use super::{VERSION, symbol_of};
use crate::drawing;
use crate::limits::COLOURS;
use crate::size::box_volume;

/// A shape whose box has more cells than this for each of its own is listed, not drawn.
const SPARSEST_DRAWN: u128 = 64;

pub(crate) fn write(puzzle: &Puzzle) -> Result<String, FileError> {
    let mut text = header(&puzzle.name, puzzle.flip);
    if puzzle.keeps_equal_pieces_apart() {
        text += "merge_equal = false\n";
    }
    if let Some(pairs) = puzzle
        .colour_pairs
        .as_ref()
        .filter(|_| puzzle.target.iter().any(|(_, site)| site.colour != Colour::NONE))
    {
        let pair = |&(piece, target): &(Colour, Colour)| {
            Ok(format!("[\"{}\", \"{}\"]", symbol(piece)?, symbol(target)?))
        };
        text += &format!(
            "colour_pairs = [{}]\n",
            pairs.iter().map(pair).collect::<Result<Vec<String>, FileError>>()?.join(", ")
        );
    }

    text += "\n[target]\n";
    let (target, shift) = (puzzle.target.normalised(), Cell::default() - puzzle.target.origin());
    if box_volume(&target) == target.len() as u128
        && target.iter().all(|(_, site)| !site.is_optional)
    {
        text += &format!("box = {:?}\n", target.extent());
    } else {
        text += &outline(&target)?;
    }
    text += &colours(&target.relabelled(|_, site| site.colour))?;
    text.extend(puzzle.max_holes.map(|most| format!("max_holes = {most}\n")));
    text += &pieces(&puzzle.pieces)?;
    for placed in &puzzle.placed {
        let cells = placed.cells.shifted(shift);
        text += &format!(
            "\n[[placed]]\nname = {}\ncells = {}\n{}",
            toml_string(&placed.name),
            list(cells.cells()),
            colours(&cells)?
        );
        text.extend(placed.group.map(|number| format!("group = {number}\n")));
    }
    Ok(text)
}

/// Writes pieces without a target.
pub(crate) fn write_pieces(list: &[Piece], flip: bool) -> Result<String, FileError> {
    Ok(header("", flip) + &pieces(list)?)
}

fn header(name: &str, flip: bool) -> String {
    let name =
        if name.is_empty() { String::new() } else { format!("name = {}\n", toml_string(name)) };
    format!("version = {VERSION}\n{name}{}", if flip { "" } else { "flip = false\n" })
}

fn pieces(pieces: &[Piece]) -> Result<String, FileError> {
    let piece = |piece: &Piece| {
        let count = match (*piece.count.start(), *piece.count.end()) {
            (1, 1) => String::new(),
            (least, most) if least == most => format!("count = {most}\n"),
            (least, most) => format!("count = [{least}, {most}]\n"),
        };
        let group = match &piece.groups[..] {
            [] => String::new(),
            [only] if only.copies == *piece.count.end() => format!("group = {}\n", only.number),
            groups => format!(
                "group = {:?}\n",
                groups.iter().map(|group| [group.number, group.copies]).collect::<Vec<_>>()
            ),
        };
        let shape = piece.shape.normalised();
        let drawn = outline(&shape.relabelled(|_, _| Site::default()))? + &colours(&shape)?;
        Ok(format!("\n[[piece]]\nname = {}\n{count}{group}{drawn}", toml_string(&piece.name)))
    };
    pieces.iter().map(piece).collect()
}

/// A normalised shape, drawn if it is compact.
fn outline(shape: &Shape<Site>) -> Result<String, FileError> {
    if box_volume(shape) <= SPARSEST_DRAWN * shape.len() as u128 {
        return Ok(format!(
            "shape = \"\"\"\n{}\"\"\"\n",
            drawing::write(shape, |site| if site.is_optional { '+' } else { '#' })?
        ));
    }
    let optional = shape.filtered(|_, site| site.is_optional);
    let optional = if optional.is_empty() {
        String::new()
    } else {
        format!("optional = {}\n", list(optional.cells()))
    };
    Ok(format!("cells = {}\n{optional}", list(shape.cells())))
}

fn list(cells: impl Iterator<Item = Cell>) -> String {
    format!("{:?}", cells.map(Cell::to_array).collect::<Vec<[i32; 3]>>())
}

fn symbol(colour: Colour) -> Result<char, FileError> {
    symbol_of(colour)
        .ok_or_else(|| FileError::new(format!("files have colours from 1 to {COLOURS}")))
}

/// The drawing of the colours from the origin on, if there are any.
fn colours(shape: &Shape<Colour>) -> Result<String, FileError> {
    let Some(highest) =
        shape.iter().map(|(_, colour)| colour).max().filter(|&highest| highest != Colour::NONE)
    else {
        return Ok(String::new());
    };
    symbol(highest)?;
    let symbols = shape.iter().map(|(cell, colour)| (cell, symbol_of(colour).unwrap_or('#')));
    let origin = (!shape.contains(Cell::default())).then_some((Cell::default(), '.'));
    Ok(format!(
        "colours = \"\"\"\n{}\"\"\"\n",
        drawing::write(&Shape::labelled(symbols.chain(origin)), |symbol| symbol)?
    ))
}
