//! The titles in a file of figures, and rows with letters that could pass for them.

use cubarium_files::{FileError, Token};

use crate::yass::SOMA_CELLS;

/// What a row has where there is no cell.
const GAPS: &str = ".·… ";
/// What it has for a cell that no piece is placed on.
const CELLS: &str = "#+*oOxX";

/// The lines from one title to the next.
pub(crate) struct Figure<'a> {
    pub(crate) title: Option<Token<'a>>,
    pub(crate) lines: Vec<Token<'a>>,
}

impl Figure<'_> {
    pub(crate) fn name(&self) -> String {
        let title = self.title.map_or("", |title| title.as_str());
        let title = title.trim_matches(|c: char| !c.is_alphanumeric() && c != ')');
        title.split(';').next().unwrap_or(title).trim().to_owned()
    }

    fn rows(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|line| line.as_str().trim()).filter(|row| !row.is_empty())
    }

    fn cells(&self) -> usize {
        self.rows().map(cells).sum()
    }
}

fn cells(row: &str) -> usize {
    row.trim().chars().filter(|&symbol| !GAPS.contains(symbol)).count()
}

/// Refuses titles that look like rows, if as rows they would make a figure of just Soma's size.
pub(crate) fn check_titles(figures: &[Figure<'_>]) -> Result<(), FileError> {
    for (at, figure) in figures.iter().enumerate() {
        let later = &figures[at + 1..];
        let run = &later[..later.len().min(SOMA_CELLS)];
        let row = figure.rows().chain(run.iter().flat_map(Figure::rows)).next();
        let width = row.map_or(0, |row| row.chars().count());
        let mut sum = figure.cells();
        for next in run {
            let Some(title) = next.title.filter(|title| is_like_row(title.trim(), width)) else {
                break;
            };
            sum += cells(&title) + next.cells();
            if sum == SOMA_CELLS {
                let help = "pieces are placed by their letters V, L, T, Z, A, B and P, in a file \
                    with one figure of `o` and no title; if this is a title, make it longer";
                let first = run[0].title.unwrap_or(title);
                return Err(first
                    .error("this may be a row with placed pieces, or a title")
                    .with_help(help));
            }
        }
    }
    Ok(())
}

/// Whether a title is as wide as the rows, or has just one letter that a row would not.
fn is_like_row(title: &str, width: usize) -> bool {
    let mut letters = title.chars().filter(|&c| !CELLS.contains(c) && !GAPS.contains(c));
    let first = letters.next();
    let length = title.chars().count();
    length > 1 && !title.contains(' ') && (length == width || letters.all(|c| Some(c) == first))
}
