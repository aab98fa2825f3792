//! Reading the native format.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use cubarium_files::{FileError, Token, check_version, parse_toml};
use cubarium_pack::{
    Cell, Colour, Definition, Group, Piece, Placement, Puzzle, PuzzleError, Shape, Site, limits,
};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::{VERSION, colour_of};
use crate::{BUILT_INS, PieceList, drawing, size};

type Cells = Spanned<Vec<Spanned<Vec<i64>>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(default)]
    name: String,
    flip: Option<Spanned<bool>>,
    merge_equal: Option<bool>,
    colour_pairs: Option<Vec<Spanned<(char, char)>>>,
    target: Option<Spanned<Target>>,
    #[serde(default)]
    piece: Vec<Spanned<Part>>,
    #[serde(default)]
    placed: Vec<Spanned<Part>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Target {
    #[serde(rename = "box")]
    sides: Option<Spanned<Vec<i64>>>,
    shape: Option<Spanned<String>>,
    cells: Option<Cells>,
    optional: Option<Cells>,
    colours: Option<Spanned<String>>,
    max_holes: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    name: Option<Spanned<Value>>,
    count: Option<Spanned<Value>>,
    group: Option<Spanned<Value>>,
    #[serde(rename = "box")]
    sides: Option<Spanned<Vec<i64>>>,
    shape: Option<Spanned<String>>,
    cells: Option<Cells>,
    colours: Option<Spanned<String>>,
}

pub(crate) fn read(text: &str) -> Result<Puzzle, FileError> {
    let (reader, file) = Reader::open(text)?;
    let missing = || {
        FileError::new("there is no [target]")
            .with_cause(crate::causes::NO_TARGET)
            .with_help("add one, such as `box = [3, 3, 3]`")
    };
    let target = file.target.as_ref().ok_or_else(missing)?;
    let mut definition =
        Definition::with_sites(reader.target(target)?, reader.pieces(&file.piece)?);
    for (index, part) in file.placed.iter().enumerate() {
        if let Some(count) = &part.get_ref().count {
            return Err(reader.error(count.span(), "a placed piece has no count"));
        }
        let Piece { name, shape, groups, .. } = reader.piece(part, file.piece.len() + index)?;
        if groups.len() > 1 {
            return Err(reader.error(part.span(), "a placed piece has at most one group"));
        }
        let mut placed = Placement::new(name, shape);
        placed.group = groups.first().map(|group| group.number);
        definition.placed.push(placed);
    }
    definition.name = file.name;
    definition.flip = file.flip.as_ref().is_none_or(|flip| *flip.get_ref());
    definition.merge_equal = file.merge_equal.unwrap_or(true);
    definition.max_holes = target.get_ref().max_holes;
    definition.colour_pairs =
        file.colour_pairs.map(|pairs| reader.colour_pairs(&pairs)).transpose()?;
    let placed_names: Vec<String> =
        definition.placed.iter().map(|placed| placed.name.clone()).collect();
    Puzzle::new(definition).map_err(|error| {
        let span = match &error {
            PuzzleError::NoPieces => {
                return FileError::new(error).with_help("add a [[piece]] with a name and a shape");
            }
            PuzzleError::NoRoom { name, .. } => placed_names
                .iter()
                .rposition(|placed| placed == name)
                .map(|index| file.placed[index].span()),
            PuzzleError::TargetNotFlat => file.flip.map(|flip| flip.span()),
            _ => error.faulty_piece().map(|piece| file.piece[piece].span()),
        };
        span.map_or_else(|| FileError::new(&error), |span| reader.error(span, &error))
    })
}

/// Reads the pieces of a file that need not have a target.
pub(crate) fn read_pieces(text: &str) -> Result<PieceList, FileError> {
    let (reader, file) = Reader::open(text)?;
    Ok(PieceList {
        pieces: reader.pieces(&file.piece)?,
        flip: file.flip.is_none_or(|flip| *flip.get_ref()),
    })
}

fn number(value: &Value) -> Option<u32> {
    value.as_integer()?.try_into().ok()
}

struct Reader<'a> {
    text: &'a str,
}

impl<'a> Reader<'a> {
    fn open(text: &'a str) -> Result<(Self, File), FileError> {
        check_version(text, VERSION)?;
        Ok((Self { text }, parse_toml(text)?))
    }

    fn error(&self, span: Range<usize>, message: impl Display) -> FileError {
        FileError::in_span(self.text, span, message)
    }

    fn target(&self, target: &Spanned<Target>) -> Result<Shape<Site>, FileError> {
        let Target { sides, shape, cells, optional, colours, .. } = target.get_ref();
        let mut sites: BTreeMap<Cell, Site> =
            match (self.outline(target.span(), sides, shape, cells, true)?, optional) {
                (Some(outline), _) => outline.iter().collect(),
                (None, Some(_)) => BTreeMap::new(),
                (None, None) => {
                    return Err(
                        self.error(target.span(), "the target needs a `box`, a `shape` or `cells`")
                    );
                }
            };
        for cell in optional
            .iter()
            .map(|optional| self.cells(optional))
            .collect::<Result<Vec<_>, _>>()?
            .iter()
            .flat_map(Shape::cells)
        {
            sites.entry(cell).or_default().is_optional = true;
        }
        if sites.is_empty() {
            return Err(self.error(target.span(), PuzzleError::EmptyTarget));
        }
        self.painted(&Shape::labelled(sites), colours)
    }

    fn pieces(&self, parts: &[Spanned<Part>]) -> Result<Vec<Piece>, FileError> {
        let mut cells = 0;
        let piece = |(index, part): (usize, &Spanned<Part>)| {
            let piece = self.piece(part, index)?;
            cells += piece.shape.len();
            if cells > limits::PIECE_CELLS {
                Err(self.error(part.span(), PuzzleError::TooManyPieces))
            } else {
                Ok(piece)
            }
        };
        parts.iter().enumerate().map(piece).collect()
    }

    fn piece(&self, part: &Spanned<Part>, index: usize) -> Result<Piece, FileError> {
        let Part { name, count, group, sides, shape, cells, colours } = part.get_ref();
        let name = match name.as_ref().map(|name| (name.get_ref(), name.span())) {
            None => (index + 1).to_string(),
            Some((Value::String(name), _)) => name.clone(),
            Some((Value::Integer(number), _)) => number.to_string(),
            Some((_, span)) => return Err(self.error(span, "a name is text in quotes")),
        };
        let outline = self
            .outline(part.span(), sides, shape, cells, false)?
            .filter(|outline| !outline.is_empty());
        let Some(outline) = outline else {
            let span = shape
                .as_ref()
                .map(Spanned::span)
                .or(cells.as_ref().map(Spanned::span))
                .unwrap_or(part.span());
            return Err(self
                .error(span, PuzzleError::EmptyPiece { piece: index, name })
                .with_help("give it a `shape` with a `#` for each cell, or `cells`"));
        };
        let piece = Piece::coloured(
            name,
            self.painted(&outline, colours)?.relabelled(|_, site| site.colour),
        );
        let mut piece =
            piece.with_count(count.as_ref().map_or(Ok(1..=1), |count| self.count(count))?);
        piece.groups = group
            .as_ref()
            .map_or(Ok(Vec::new()), |group| self.groups(group, *piece.count.end()))?;
        Ok(piece)
    }

    /// Reads one group for all of `copies`, or a list of groups, each with its own.
    fn groups(&self, group: &Spanned<Value>, copies: u32) -> Result<Vec<Group>, FileError> {
        let pair = |pair: &Value| match pair.as_array()?.as_slice() {
            [group, copies] => Some(Group { number: number(group)?, copies: number(copies)? }),
            _ => None,
        };
        let groups: Option<Vec<Group>> = match group.get_ref() {
            Value::Array(pairs) => pairs.iter().map(pair).collect(),
            single => number(single).map(|number| vec![Group { number, copies }]),
        };
        let error = || {
            self.error(
                group.span(),
                "a group is a whole number, or a list such as [[group, copies], [group, copies]]",
            )
        };
        Ok(groups.ok_or_else(error)?.into_iter().filter(|group| group.number != 0).collect())
    }

    fn count(&self, count: &Spanned<Value>) -> Result<RangeInclusive<u32>, FileError> {
        let ends = match count.get_ref() {
            Value::Array(ends) if ends.len() == 2 => number(&ends[0]).zip(number(&ends[1])),
            single => number(single).map(|count| (count, count)),
        };
        match ends {
            Some((least, most)) if least <= most => Ok(least..=most),
            Some(_) => Err(self.error(count.span(), "the least count is above the most")),
            None => Err(self.error(
                count.span(),
                format!("a count is a whole number from 0 to {}, or [least, most]", u32::MAX),
            )),
        }
    }

    /// The shape that one of the three ways to give one says, if any is used.
    fn outline(
        &self,
        table: Range<usize>,
        sides: &Option<Spanned<Vec<i64>>>,
        shape: &Option<Spanned<String>>,
        cells: &Option<Cells>,
        is_target: bool,
    ) -> Result<Option<Shape<Site>>, FileError> {
        let site = |symbol: char| {
            (symbol == '#' || (symbol == '+' && is_target))
                .then_some(Site { is_optional: symbol == '+', colour: Colour::NONE })
        };
        let key = if is_target {
            "`#` is a cell, `+` one that may stay empty, and `.` none"
        } else {
            "in a piece, `#` is a cell and `.` is none"
        };
        match (sides, shape, cells) {
            (None, None, None) => Ok(None),
            (Some(sides), None, None) => size::cuboid(sides.get_ref())
                .map(Some)
                .map_err(|error| self.error(sides.span(), error)),
            (None, Some(shape), None) => self.drawing(shape, site, key).map(Some),
            (None, None, Some(cells)) => {
                Ok(Some(self.cells(cells)?.relabelled(|_, ()| Site::default())))
            }
            _ => Err(self.error(table, "give only one of `box`, `shape` and `cells`")),
        }
    }

    fn drawing<L: Copy + Ord>(
        &self,
        drawing: &Spanned<String>,
        label: impl Fn(char) -> Option<L>,
        key: &str,
    ) -> Result<Shape<L>, FileError> {
        let value = drawing.get_ref().as_str();
        // Where the string stands in the file as it is, an error can point into it.
        let raw = self
            .text
            .get(drawing.span())
            .and_then(|raw| raw.find(value).map(|at| &raw[at..at + value.len()]));
        let lines = raw.unwrap_or(value).lines().map(|line| Token::new(self.text).at(line));
        drawing::read(lines, label, key).map_err(|error| {
            if error.location().is_some() {
                error
            } else {
                self.error(drawing.span(), error.message()).with_help(key)
            }
        })
    }

    fn cells(&self, cells: &Cells) -> Result<Shape, FileError> {
        let mut seen = BTreeSet::new();
        for cell in cells.get_ref() {
            let coordinates = match cell.get_ref()[..] {
                [x, y] => [x, y, 0],
                [x, y, z] => [x, y, z],
                _ => return Err(self.error(cell.span(), "a cell is [x, y, z] or [x, y]")),
            };
            if coordinates.iter().any(|at| at.unsigned_abs() > limits::COORDINATE as u64) {
                return Err(self.error(cell.span(), PuzzleError::TooFar));
            } else if !seen.insert(coordinates.map(|at| at as i32)) {
                return Err(self.error(cell.span(), "this cell is listed twice"));
            }
        }
        Ok(Shape::new(seen))
    }

    fn painted(
        &self,
        outline: &Shape<Site>,
        colours: &Option<Spanned<String>>,
    ) -> Result<Shape<Site>, FileError> {
        let Some(drawing) = colours else { return Ok(outline.clone()) };
        let label = |symbol: char| {
            if matches!(symbol, '#' | '+') { Some(Colour::NONE) } else { colour_of(symbol) }
        };
        let colours = self.drawing(
            drawing,
            label,
            "a colour is a letter or a digit from 1 to 9, and `.` or `#` is none",
        )?;
        match colours.cells().find(|&cell| !outline.contains(cell)) {
            Some(cell) => Err(self.error(
                drawing.span(),
                format!("the colours have a cell at {cell}, and the shape has none"),
            )),
            None => Ok(outline.relabelled(|cell, site| Site {
                colour: colours.get(cell).unwrap_or_default(),
                ..site
            })),
        }
    }

    fn colour_pairs(
        &self,
        pairs: &[Spanned<(char, char)>],
    ) -> Result<BTreeSet<(Colour, Colour)>, FileError> {
        let pair = |pair: &Spanned<(char, char)>| {
            let &(piece, target) = pair.get_ref();
            colour_of(piece).zip(colour_of(target)).ok_or_else(|| {
                self.error(pair.span(), "a colour is a letter or a digit from 1 to 9")
            })
        };
        pairs.iter().map(pair).collect()
    }
}

/// The pieces that figures are made of.
pub(crate) fn soma_pieces() -> Result<Vec<Piece>, FileError> {
    let soma = BUILT_INS.iter().find(|built_in| built_in.is_called("soma"));
    Ok(read_pieces(soma.ok_or_else(|| FileError::new("the Soma pieces are missing"))?.text)?.pieces)
}
