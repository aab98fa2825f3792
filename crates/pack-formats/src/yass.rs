//! A Soma figure in the form of the solver yass: one to a file, perhaps with pieces already placed.
//!
//! `#` begins a comment, a space is a gap, and the letter of a piece marks each of its cells.

use cubarium_files::{FileError, Token};
use cubarium_pack::{Cell, Definition, Puzzle, Shape, limits};

use crate::{Problem, native};

const CELLS: &str = "oOxX*";
const GAPS: &str = ". ";
/// The letters of yass.
const LETTERS: &str = "3ltznpc";
/// Those and the names of the pieces here, each with the pieces that it may mean. Files give the two
/// screws either letter, and `p` is a screw there, so the shapes tell which is which.
const PIECES: [(char, &[&str]); 10] = [
    ('3', &["V"]),
    ('v', &["V"]),
    ('l', &["L"]),
    ('t', &["T"]),
    ('z', &["Z"]),
    ('a', &["A", "B"]),
    ('b', &["B", "A"]),
    ('n', &["A", "B"]),
    ('p', &["B", "A", "P"]),
    ('c', &["P"]),
];
pub(crate) const SOMA_CELLS: usize = 27;
/// The cells of the smallest piece.
const FEWEST_CELLS: usize = 3;

/// Whether a symbol is one of yass's own for a piece.
pub(crate) fn is_piece(symbol: char) -> bool {
    LETTERS.contains(symbol)
}

fn rows(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(|line| line.split('#').next().unwrap_or(line).trim_end())
}

/// Whether the text has nothing but rows and comments, and is a whole figure or has a piece in it.
pub(crate) fn looks_like_figure(text: &str) -> bool {
    let symbols = rows(text).flat_map(str::chars).filter(|&symbol| !GAPS.contains(symbol));
    let has_hash_cells = text.lines().any(|line| {
        line.trim().len() > 1 && line.chars().all(|c| "#+. ".contains(c)) && line.contains('#')
    });
    let has_words = rows(text).any(|row| row.trim().contains(' '));
    let is_plain = |symbol: char| CELLS.contains(symbol) || is_piece(symbol);
    if symbols.clone().count() != SOMA_CELLS {
        let has_piece = symbols.clone().any(is_piece);
        return symbols.clone().all(is_plain) && has_piece && !has_words && !has_hash_cells;
    }
    // Any other letter could be of a title, unless there are enough of it for a piece.
    let marks_piece = |symbol: char| {
        let is_same = |other: &char| other.eq_ignore_ascii_case(&symbol);
        PIECES.iter().any(|(letter, _)| is_same(letter))
            && symbols.clone().filter(is_same).count() >= FEWEST_CELLS
    };
    symbols.clone().all(|symbol| is_plain(symbol) || marks_piece(symbol))
}

pub(crate) fn read(text: &str) -> Result<Problem, FileError> {
    let rows: Vec<&str> = rows(text).collect();
    let mut symbols: Vec<(Cell, Token<'_>)> = Vec::new();
    let layers = rows.split(|row| row.is_empty()).filter(|layer| !layer.is_empty());
    for (layer, z) in layers.zip(0..) {
        for (row, y) in layer.iter().zip(0..) {
            let filled = row.match_indices(|symbol| !GAPS.contains(symbol));
            let cells =
                filled.map(|(x, symbol)| (Cell { x: x as i32, y, z }, Token::new(text).at(symbol)));
            symbols.extend(cells.take(limits::CELLS + 1 - symbols.len()));
        }
    }
    let target = Shape::new(symbols.iter().map(|&(cell, _)| cell));
    let mut definition = Definition::new(&target, native::soma_pieces()?);
    let comment = text.trim_start().lines().next().and_then(|line| line.strip_prefix('#'));
    definition.name = comment.unwrap_or_default().trim_matches(['#', ' ']).to_owned();
    let mut puzzle = Puzzle::new(definition).map_err(FileError::new)?;

    for (letter, names) in PIECES {
        let own = symbols
            .iter()
            .filter(|(_, symbol)| symbol.starts_with([letter, letter.to_ascii_uppercase()]));
        let Some((_, first)) = own.clone().next() else { continue };
        let cells = Shape::new(own.map(|&(cell, _)| cell));
        let placed = names.iter().find_map(|name| puzzle.with_placed(name, &cells).ok());
        puzzle = placed.ok_or_else(|| {
            let name = names[0];
            first
                .error(format!(
                    "`{first}` places piece {name}, and these cells do not have its shape"
                ))
                .with_help("write `o` for a cell that any piece may fill")
        })?;
    }
    Ok(puzzle.into())
}
