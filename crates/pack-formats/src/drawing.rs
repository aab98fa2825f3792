//! Drawings: layers from above, the top one first, with a blank line between them.

use cubarium_files::{FileError, Token};
use cubarium_pack::{Cell, PuzzleError, Shape, limits};

use crate::size::voxels;

/// Reads the rows of a drawing. `label` says what a character other than `.` stands for, and `key`
/// lists those for an error.
pub(crate) fn read<'a, L: Copy + Ord>(
    lines: impl Iterator<Item = Token<'a>>,
    label: impl Fn(char) -> Option<L>,
    key: &str,
) -> Result<Shape<L>, FileError> {
    let lines: Vec<Token<'a>> = lines.collect();
    let rows = || lines.iter().filter(|line| !line.trim().is_empty());
    // A word processor turns three dots into one character.
    let width =
        |row: &Token<'_>| row.trim().chars().map(|c| if c == '…' { 3 } else { 1 }).sum::<usize>();
    let indent = |row: &Token<'a>| &row.as_str()[..row.len() - row.trim_start().len()];
    if let Some(first) = rows().next()
        && rows().any(|row| width(row) != width(first))
        && let Some(row) = rows().find(|row| indent(row) != indent(first))
    {
        return Err(row
            .error("this row is indented unlike the first, so its cells' columns are unclear")
            .with_help("write `.` for each place without a cell"));
    }

    let mut cells = Vec::new();
    for (z, layer) in
        lines.split(|line| line.trim().is_empty()).filter(|layer| !layer.is_empty()).enumerate()
    {
        for (y, row) in layer.iter().enumerate() {
            let text = row.as_str().trim();
            let mut x = 0;
            for (at, symbol) in text.char_indices() {
                let here = row.at(&text[at..at + symbol.len_utf8()]);
                match (symbol, label(symbol)) {
                    ('…', _) => x += 2,
                    ('.' | '·', _) => {}
                    (_, Some(_)) if cells.len() == limits::CELLS => {
                        return Err(
                            here.error(format!("a shape has at most {} cells", limits::CELLS))
                        );
                    }
                    (_, Some(label)) => cells.push((Cell { x, y: y as i32, z: z as i32 }, label)),
                    _ if symbol.is_whitespace() => {
                        return Err(here
                            .error("a row of a drawing has no spaces in it")
                            .with_help(key));
                    }
                    _ => {
                        return Err(here
                            .error(format!("`{symbol}` means nothing in a drawing"))
                            .with_help(key));
                    }
                }
                x += 1;
                if x.max(y as i32).max(z as i32) > limits::COORDINATE {
                    return Err(here.error(PuzzleError::TooFar));
                }
            }
        }
    }
    Ok(Shape::labelled(cells))
}

/// Draws the box around a shape.
pub(crate) fn write<L: Copy + Ord>(
    shape: &Shape<L>,
    symbol: impl Fn(L) -> char,
) -> Result<String, FileError> {
    let [wide, deep, _] = shape.extent().map(|side| side.max(1) as usize);
    let row = |row: &[Option<L>]| {
        row.iter().map(|voxel| voxel.map_or('.', &symbol)).chain(['\n']).collect::<String>()
    };
    let layers: Vec<String> = voxels(shape)?
        .chunks(wide * deep)
        .map(|layer| layer.chunks(wide).map(row).collect())
        .collect();
    Ok(layers.join("\n"))
}
