//! Reading `.def`.

use std::collections::{BTreeMap, BTreeSet};

use cubarium_files::{FileError, Token};
use cubarium_pack::{
    Cell, Colour, Definition, Piece, Placement, Puzzle, PuzzleError, Shape, limits,
};

use super::OUTSIDE;
use crate::limits::gather;
use crate::{Problem, size};

pub(crate) fn read(text: &str) -> Result<Vec<Result<Problem, FileError>>, FileError> {
    // Blank lines count in a layout, so comments are cut and every line is kept.
    let mut lines =
        text.lines().map(|line| Token::new(text).at(line.split('#').next().unwrap_or(line).trim()));
    let mut failure = None;
    let problems = std::iter::from_fn(|| {
        let opening = lines.find(|line| !line.is_empty())?;
        let body = if directive(opening).is("D") {
            until(&mut lines, opening, "~D")
        } else {
            Err(opening.error("expected a line such as `D:xDim=3:yDim=3:zDim=3`"))
        };
        body.map(|body| read_puzzle(opening, &body).map(Problem::from))
            .map_err(|error| failure = Some(error))
            .ok()
    });
    let problems = gather(problems, |problem| problem.puzzle.target.len());
    failure.map_or(problems, Err)
}

fn directive(line: Token<'_>) -> Token<'_> {
    line.fields(':').next().unwrap_or(line)
}

fn until<'a>(
    lines: &mut impl Iterator<Item = Token<'a>>,
    opening: Token<'a>,
    closing: &str,
) -> Result<Vec<Token<'a>>, FileError> {
    let mut body = Vec::new();
    for line in lines {
        if line.is(closing) {
            return Ok(body);
        }
        body.push(line);
    }
    Err(opening.error(format!("no `{closing}` closes this")))
}

/// The values of a line's `key=value` fields, in the order of `keys`. A key alone has an empty value.
fn fields<'a, const N: usize>(
    line: Token<'a>,
    keys: [&str; N],
) -> Result<[Option<Token<'a>>; N], FileError> {
    let mut values = [None; N];
    for field in line.fields(':').skip(1).filter(|field| !field.is_empty()) {
        let (key, value) = field
            .as_str()
            .split_once('=')
            .unwrap_or((field.as_str(), &field.as_str()[field.len()..]));
        let key = field.at(key.trim());
        let index = keys
            .iter()
            .position(|known| key.is(known))
            .ok_or_else(|| key.error(format!("unknown field `{key}`")).suggesting(&key, keys))?;
        values[index] = Some(field.at(value.trim()));
    }
    Ok(values)
}

fn read_puzzle(opening: Token<'_>, body: &[Token<'_>]) -> Result<Puzzle, FileError> {
    let [x, y, z, one_side] = fields(opening, ["xDim", "yDim", "zDim", "oneSide"])?;
    let side = |side: Option<Token<'_>>| {
        side.ok_or_else(|| opening.error("a puzzle needs xDim, yDim and zDim"))?
            .number::<i64>("a size")
    };
    let target =
        size::cuboid(&[side(x)?, side(y)?, side(z)?]).map_err(|error| opening.error(error))?;
    let depth = target.extent()[1];
    let mut definition = Definition::with_sites(target, Vec::new());
    definition.flip = one_side.is_none_or(|value| value.is("0") || value.is("false"));
    let mut names = BTreeSet::new();
    let mut add = |name: Token<'_>, cells: Vec<Cell>, is_stationary: bool| {
        let shape = Shape::labelled(cells.iter().map(|&cell| (cell, Colour::NONE)));
        if shape.len() < cells.len() {
            return Err(name.error(format!("piece `{name}` has a cell twice")));
        } else if !names.insert(name.as_str().to_owned()) {
            return Err(name.error(format!("there is a piece `{name}` already")));
        } else if is_stationary && *name == *OUTSIDE {
            definition.target = definition.target.filtered(|cell, _| !shape.contains(cell));
        } else if is_stationary {
            definition.placed.push(Placement::new(name.as_str(), shape));
        } else {
            definition.pieces.push(Piece::coloured(name.as_str(), shape));
        }
        Ok(())
    };

    let mut lines = body.iter().copied();
    while let Some(line) = lines.find(|line| !line.is_empty()) {
        if directive(line).is("C") {
            let [Some(name), kind, Some(layout)] = fields(line, ["name", "type", "layout"])? else {
                return Err(line.error("a piece needs a name and a layout"));
            };
            if let Some(kind) = kind.filter(|kind| !kind.is("M") && !kind.is("S")) {
                return Err(kind.error("a piece's type is M or S"));
            }
            add(
                name,
                layout
                    .fields(',')
                    .filter(|cell| !cell.is_empty())
                    .map(read_cell)
                    .collect::<Result<_, _>>()?,
                kind.is_some_and(|kind| kind.is("S")),
            )?;
        } else if directive(line).is("L") {
            let [stationary] = fields(line, ["stationary"])?;
            for (name, cells) in read_layout(&until(&mut lines, line, "~L")?, depth) {
                add(
                    name,
                    cells,
                    stationary.is_some_and(|list| list.words().any(|word| *word == *name)),
                )?;
            }
        } else {
            return Err(line
                .error("expected a piece (`C:`), a layout (`L`) or the end of the puzzle (`~D`)"));
        }
    }
    Puzzle::new(definition).map_err(|error| opening.error(error))
}

fn read_cell(cell: Token<'_>) -> Result<Cell, FileError> {
    let coordinates: Vec<i32> =
        cell.words().map(|word| word.number("a coordinate")).collect::<Result<_, _>>()?;
    match <[i32; 3]>::try_from(coordinates) {
        Ok(coordinates)
            if coordinates.iter().any(|at| at.unsigned_abs() > limits::COORDINATE as u32) =>
        {
            Err(cell.error(PuzzleError::TooFar))
        }
        Ok(coordinates) => Ok(coordinates.into()),
        Err(_) => Err(cell.error("a cell has three coordinates")),
    }
}

/// Each name in a layout with its cells, in the order of their first appearance.
fn read_layout<'a>(rows: &[Token<'a>], depth: i32) -> Vec<(Token<'a>, Vec<Cell>)> {
    let mut pieces = Vec::new();
    let mut places = BTreeMap::new();
    for (row, y) in rows.iter().zip((i32::MIN..depth).rev()) {
        for (layer, z) in row.fields(',').zip(0..) {
            for (name, x) in layer.words().zip(0..).filter(|(name, _)| !name.is(".")) {
                let place = *places.entry(name.as_str()).or_insert_with(|| {
                    pieces.push((name, Vec::new()));
                    pieces.len() - 1
                });
                pieces[place].1.push(Cell { x, y, z });
            }
        }
    }
    pieces
}
