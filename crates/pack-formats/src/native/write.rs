//! Writing the native format.

use cubarium_files::{FileError, TomlWriter};
use cubarium_pack::{Cell, Colour, Piece, Puzzle, Shape, Site};

use super::{VERSION, symbol_of};
use crate::drawing;
use crate::limits::COLOURS;
use crate::size::box_volume;

/// A shape whose box has more cells than this for each of its own is listed, not drawn.
const SPARSEST_DRAWN: u128 = 64;

pub(crate) fn write(puzzle: &Puzzle) -> Result<String, FileError> {
    let mut toml = header(&puzzle.name, puzzle.flip);
    if puzzle.keeps_equal_pieces_apart() {
        toml.entry("merge_equal", false);
    }
    if let Some(pairs) = &puzzle.colour_pairs
        && puzzle.target.iter().any(|(_, site)| site.colour != Colour::NONE)
    {
        let pair = |&(piece, target): &(Colour, Colour)| {
            Ok(vec![symbol(piece)?.to_string(), symbol(target)?.to_string()])
        };
        toml.entry("colour_pairs", pairs.iter().map(pair).collect::<Result<Vec<_>, FileError>>()?);
    }
    write_target(&mut toml, puzzle)?;
    for piece in &puzzle.pieces {
        write_piece(&mut toml, piece)?;
    }
    let shift = Cell::default() - puzzle.target.origin();
    for placed in &puzzle.placed {
        let cells = placed.cells.shifted(shift);
        toml.array_table("placed");
        toml.entry("name", placed.name.as_str());
        toml.entry("cells", coordinates(cells.cells()));
        write_colours(&mut toml, &cells)?;
        if let Some(number) = placed.group {
            toml.entry("group", number);
        }
    }
    Ok(toml.to_string())
}

/// Writes pieces without a target.
pub(crate) fn write_pieces(list: &[Piece], flip: bool) -> Result<String, FileError> {
    let mut toml = header("", flip);
    for piece in list {
        write_piece(&mut toml, piece)?;
    }
    Ok(toml.to_string())
}

fn header(name: &str, flip: bool) -> TomlWriter {
    let mut toml = TomlWriter::default();
    toml.entry("version", VERSION);
    if !name.is_empty() {
        toml.entry("name", name);
    }
    if !flip {
        toml.entry("flip", false);
    }
    toml
}

fn write_target(toml: &mut TomlWriter, puzzle: &Puzzle) -> Result<(), FileError> {
    let target = puzzle.target.normalised();
    toml.table(&["target"]);
    if box_volume(&target) == target.len() as u128
        && target.iter().all(|(_, site)| !site.is_optional)
    {
        toml.entry("box", target.extent().to_vec());
    } else {
        write_outline(toml, &target)?;
    }
    write_colours(toml, &target.relabelled(|_, site| site.colour))?;
    if let Some(most) = puzzle.max_holes {
        toml.entry("max_holes", most);
    }
    Ok(())
}

fn write_piece(toml: &mut TomlWriter, piece: &Piece) -> Result<(), FileError> {
    toml.array_table("piece");
    toml.entry("name", piece.name.as_str());
    match (*piece.count.start(), *piece.count.end()) {
        (1, 1) => {}
        (least, most) if least == most => toml.entry("count", most),
        (least, most) => toml.entry("count", vec![least, most]),
    }
    match &piece.groups[..] {
        [] => {}
        [only] if only.copies == *piece.count.end() => toml.entry("group", only.number),
        groups => {
            let pairs = groups.iter().map(|group| vec![group.number, group.copies]);
            toml.entry("group", pairs.collect::<Vec<_>>());
        }
    }
    let shape = piece.shape.normalised();
    write_outline(toml, &shape.relabelled(|_, _| Site::default()))?;
    write_colours(toml, &shape)
}

/// A normalised shape, drawn if it is compact.
fn write_outline(toml: &mut TomlWriter, shape: &Shape<Site>) -> Result<(), FileError> {
    if box_volume(shape) <= SPARSEST_DRAWN * shape.len() as u128 {
        let drawn = drawing::write(shape, |site| if site.is_optional { '+' } else { '#' })?;
        toml.drawing("shape", &drawn);
        return Ok(());
    }
    toml.entry("cells", coordinates(shape.cells()));
    let optional = shape.filtered(|_, site| site.is_optional);
    if !optional.is_empty() {
        toml.entry("optional", coordinates(optional.cells()));
    }
    Ok(())
}

fn coordinates(cells: impl Iterator<Item = Cell>) -> Vec<Vec<i32>> {
    cells.map(|cell| cell.to_array().to_vec()).collect()
}

fn symbol(colour: Colour) -> Result<char, FileError> {
    symbol_of(colour)
        .ok_or_else(|| FileError::new(format!("files have colours from 1 to {COLOURS}")))
}

/// The drawing of the colours from the origin on, if there are any.
fn write_colours(toml: &mut TomlWriter, shape: &Shape<Colour>) -> Result<(), FileError> {
    let Some(highest) =
        shape.iter().map(|(_, colour)| colour).max().filter(|&highest| highest != Colour::NONE)
    else {
        return Ok(());
    };
    symbol(highest)?;
    let symbols = shape.iter().map(|(cell, colour)| (cell, symbol_of(colour).unwrap_or('#')));
    let origin = (!shape.contains(Cell::default())).then_some((Cell::default(), '.'));
    let drawn = drawing::write(&Shape::labelled(symbols.chain(origin)), |symbol| symbol)?;
    toml.drawing("colours", &drawn);
    Ok(())
}
