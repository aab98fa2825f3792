//! A table: a heading that names the six faces and perhaps other columns, and a row for each cube.

use cubarium_files::{FileError, Token};

use super::FaceOrder;
use super::comments::Palette;
use super::line::{check_length, check_name, pairs, read_list, without_label};
use super::rows::{Divider, Row};
use super::words::words;
use crate::{Cube, Tower, limits};

/// The heading is among so many first rows, and first bytes.
const ROWS_SEARCHED: usize = 50;
const BYTES_SEARCHED: usize = ROWS_SEARCHED * limits::LINE_BYTES;
/// A row with colours under so many of the faces is meant as a cube, whatever else it looks like.
const MOST_FACES: usize = 4;
/// Words that a heading may add to a face's name.
const FILLERS: [&str; 4] = ["face", "side", "colour", "color"];

pub(super) struct Table<'a> {
    text: Token<'a>,
    divider: Divider,
    /// The number of rows above the heading.
    titles: usize,
    heading: Heading<'a>,
}

struct Heading<'a> {
    line: Token<'a>,
    order: FaceOrder,
    /// The columns of the faces, and the number of all.
    faces: Vec<usize>,
    columns: usize,
}

impl<'a> Heading<'a> {
    /// The heading, if the row names each face in full.
    fn of(row: &Row<'a>) -> Option<Self> {
        let named = row.cells.iter().enumerate().filter_map(|(column, cell)| {
            let is_filler = |word: &&str| FILLERS.iter().any(|own| word.eq_ignore_ascii_case(own));
            let name = only(words(before_comment(cell)).filter(|word| !is_filler(word)))?;
            (name.len() > 1 && FaceOrder::face(name).is_some()).then_some((column, name))
        });
        let (faces, names): (Vec<usize>, Vec<&str>) = named.unzip();
        let order = names.join(" ").parse().ok().filter(|_| names.len() == 6)?;
        Some(Self { line: row.line, order, faces, columns: row.cells.len() })
    }

    /// The cells under the faces, without a label before the first or a comment after the last.
    fn face_cells<'r>(&self, row: &'r Row<'_>) -> impl Iterator<Item = &'r str> {
        self.faces.iter().filter_map(|&column| {
            let cell = without_label(Token::new(row.cells.get(column)?)).as_str();
            Some(if column + 1 == self.columns { before_comment(cell) } else { cell })
        })
    }

    fn has_colours(&self, row: &Row<'_>) -> bool {
        let colours = self.face_cells(row).filter_map(|cell| only(words(cell)));
        colours.filter(|colour| Tower::is_colour_name(colour)).count() >= MOST_FACES
    }
}

impl<'a> Table<'a> {
    /// The table that a text is, if it has a heading.
    pub(super) fn find(text: Token<'a>) -> Option<Self> {
        let start = text.at(&text.as_str()[..text.floor_char_boundary(BYTES_SEARCHED)]);
        let named = start.lines().next().and_then(Divider::named_by);
        named.into_iter().chain(Divider::ALL).find_map(|divider| {
            let rows: Vec<Row<'a>> = divider.rows(start).take(ROWS_SEARCHED).collect();
            let mut headings =
                rows.iter().enumerate().filter_map(|(at, row)| Some((at, Heading::of(row)?)));
            // A comment may list the faces too, but the rows below it lack its first column.
            let (titles, heading) = headings.find(|(at, heading)| {
                let is_full = |row: &Row<'_>| heading.face_cells(row).count() == 6;
                let mut below = rows[at + 1..].iter().filter(|row| !row.line.starts_with("# "));
                !heading.line.starts_with('#')
                    || (divider != Divider::Space
                        && below
                            .next()
                            .is_none_or(|row| is_full(row) && Heading::of(row).is_none()))
            })?;
            Some(Self { text, divider, titles, heading })
        })
    }

    /// Reads the cubes. The caller's `order`, if it has one, must be the heading's.
    pub(super) fn read(&self, order: Option<FaceOrder>) -> Result<Tower, FileError> {
        if order.is_some_and(|order| order != self.heading.order) {
            let message = "this heading gives another order of the faces than was asked for";
            return Err(self.heading.line.error(message));
        }
        let mut rows = self.divider.rows(self.text);
        let mut titles = rows.by_ref().take(self.titles);
        if let Some(cube) = titles.find(|row| self.is_cube_above(row)) {
            return Err(cube.line.error("this cube is above the table's heading"));
        }
        let mut below = self.divider.rows(self.text).skip(self.titles + 1);
        let is_numbered =
            self.heading.line.starts_with('#') || below.all(|row| row.line.starts_with('#'));
        let mut cubes = Vec::new();
        let mut comments = Vec::new();
        for row in rows.skip(1) {
            check_length(row.line)?;
            self.check_quotes(&row)?;
            if self.is_repeated_heading(&row)? {
                continue;
            } else if self.is_comment(&row, is_numbered)? {
                comments.push(row.line);
            } else {
                cubes.push(self.cube(&row)?);
            }
            if cubes.len() > limits::CUBES {
                break;
            }
        }
        let cubes = cubes.iter().map(|faces| Cube::new(faces.each_ref().map(String::as_str)));
        let tower = Tower::new(cubes).map_err(FileError::new)?;
        let palette = Palette::of(&tower);
        let has_labels = self.heading.faces[0] > 0;
        comments.into_iter().try_for_each(|line| palette.check(line, has_labels))?;
        Ok(tower)
    }

    fn is_cube_above(&self, row: &Row<'_>) -> bool {
        let is_row = self.divider != Divider::Space && self.heading.has_colours(row);
        !row.line.starts_with('#') && (is_row || pairs(&row.line).is_some())
    }

    /// Two sheets that are joined have the heading twice.
    fn is_repeated_heading(&self, row: &Row<'_>) -> Result<bool, FileError> {
        match Heading::of(row) {
            Some(own) if (own.order, &own.faces) == (self.heading.order, &self.heading.faces) => {
                Ok(true)
            }
            Some(_) if !row.line.starts_with('#') => {
                Err(row.line.error("this heading differs from the first"))
            }
            _ => Ok(false),
        }
    }

    /// Whether a row is a comment. A label such as `#3` or `#N/A` makes it none, and so does
    /// `# 3` in a table that `is_numbered` so.
    fn is_comment(&self, row: &Row<'_>, is_numbered: bool) -> Result<bool, FileError> {
        let has_labels = self.heading.faces[0] > 0;
        let is_set_apart = row.line.starts_with("# ");
        if !row.line.starts_with('#') {
            Ok(false)
        } else if !self.heading.has_colours(row) {
            let is_begun = has_labels
                && self.divider != Divider::Space
                && self.heading.face_cells(row).any(|cell| only(words(cell)).is_some());
            Ok(is_set_apart || (row.cells.len() <= MOST_FACES && !is_begun))
        } else if !is_set_apart {
            Ok(false)
        } else if !has_labels || self.divider == Divider::Space {
            Ok(true)
        } else if is_numbered {
            Ok(false)
        } else {
            Err(row.line.error("this row may be a cube, or a comment").with_help(
                "if it is a cube, take out the space after `#`; if it is not, take out the row",
            ))
        }
    }

    /// A row's colours, face by face.
    fn cube(&self, row: &Row<'_>) -> Result<[String; 6], FileError> {
        let Heading { order, columns, .. } = self.heading;
        // Under a heading of faces alone, a row may be typed in any way, such as `RGBWRR`.
        if columns == 6 && (row.cells.len() == 1 || self.divider == Divider::Space) {
            let line = row.line.at(before_comment(without_label(row.line).as_str()));
            return Ok(read_list(line, Some(order))?.into_faces().map(str::to_owned));
        }
        let has_comment =
            row.cells.iter().skip(columns - 1).take(2).enumerate().any(|(at, cell)| {
                before_comment(cell) != cell || (at > 0 && cell.starts_with('#'))
            });
        if row.cells.len() > columns && !has_comment {
            return Err(row.line.error("this row has more cells than the heading"));
        }
        let cells: Vec<&str> = self.heading.face_cells(row).collect();
        if cells.len() != 6 {
            return Err(row.line.error(format!("expected six colours, and found {}", cells.len())));
        }
        let mut faces: [String; 6] = Default::default();
        for (face, cell) in order.0.into_iter().zip(cells) {
            let place = row.place(cell);
            let colour = if cell.starts_with('#') { Some(cell) } else { only(words(cell)) };
            let colour = colour.ok_or_else(|| place.error("expected one colour here"))?;
            check_name(colour, place)?;
            faces[face as usize] = colour.to_owned();
        }
        Ok(faces)
    }

    /// Refuses a row in which a quote that is not closed has taken a later cube into a cell.
    fn check_quotes(&self, row: &Row<'_>) -> Result<(), FileError> {
        for (first, rest) in row.cells.iter().filter_map(|cell| cell.split_once('\n')) {
            if self.divider.rows(Token::new(rest)).any(|row| self.heading.has_colours(&row)) {
                let message = "this cell runs on over the next cube, since its quote is not closed";
                return Err(row.place(first).error(message));
            }
        }
        Ok(())
    }
}

fn before_comment(cell: &str) -> &str {
    cell.split(" #").next().unwrap_or_default()
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
