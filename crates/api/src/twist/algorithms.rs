//! Algorithms that were found: as results, rows and pictures.

use cubarium_render::{Card, Section, Sheet, counted, with_commas};
use cubarium_twist::{Position, Puzzle, Transformation};
use cubarium_twist_formats::write_cycles;
use serde::Serialize;

use super::painter::{GREY, Painter};
use super::study::note;
use crate::error::Error;
use crate::json::is_false;

/// An algorithm, or a case of a sheet for which none was found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Algorithm {
    /// Its moves.
    pub algorithm: Option<String>,
    /// Their number.
    pub length: Option<usize>,
    /// The sum of their costs.
    pub cost: Option<f64>,
    /// What it does, as cycles.
    pub effect: Option<String>,
    /// Its case, on a sheet.
    #[serde(flatten)]
    pub case: Option<SheetCase>,
    /// Whether the limit left out other algorithms.
    #[serde(skip_serializing_if = "is_false")]
    pub more: bool,
    /// What the puzzle's definition says of every result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// What makes its case of the solved puzzle.
    #[serde(skip)]
    setup: Option<Transformation>,
}

/// A case of a sheet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SheetCase {
    /// Where the pieces have gone, as cycles.
    pub case: Option<String>,
    /// A sequence that makes it.
    pub setup: Option<String>,
    /// The number of positions that are merged in it.
    pub positions: usize,
}

impl Algorithm {
    /// A case comes as what makes it, and its number of positions.
    pub(super) fn new(
        puzzle: &Puzzle,
        found: Option<&cubarium_methods::Algorithm>,
        case: Option<(Transformation, usize)>,
    ) -> Self {
        Self {
            algorithm: found.map(|found| found.moves.to_string()),
            length: found.map(|found| found.moves.len()),
            cost: found.map(|found| found.cost),
            effect: found.and_then(|found| write_cycles(puzzle, &found.change)),
            case: case.as_ref().map(|(change, positions)| SheetCase {
                case: write_cycles(puzzle, change),
                setup: found.map(|found| found.moves.inverse().to_string()),
                positions: *positions,
            }),
            more: false,
            note: note(puzzle),
            setup: case.map(|case| case.0).or_else(|| found.map(|found| found.change.inverse())),
        }
    }

    fn moves(&self) -> String {
        self.algorithm.clone().unwrap_or_else(|| "none found".to_owned())
    }
}

/// The result of [`find`](super::find).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Algorithms {
    /// The cheapest first, or one for each case of a sheet.
    pub list: Vec<Algorithm>,
    /// Why the case cannot be solved, if it cannot.
    pub reason: Option<String>,
    pub(super) has_costs: bool,
    pub(super) puzzle: Puzzle,
    /// The solved position, as the goal shows it.
    pub(super) solved: Position,
}

impl Algorithms {
    /// The entries of each, with their columns' headings.
    pub fn rows(&self) -> Vec<Vec<(&'static str, String)>> {
        let row = |own: &Algorithm| {
            let length = own.length.map(|length| length.to_string());
            let cost = own.cost.map(|cost| cost.to_string());
            let mut cells = vec![("moves", length.unwrap_or_default())];
            cells.extend(self.has_costs.then(|| ("cost", cost.unwrap_or_default())));
            cells.push(("algorithm", own.moves()));
            match &own.case {
                Some(SheetCase { case, positions, .. }) => cells.extend([
                    ("positions", with_commas(positions)),
                    ("case", case.clone().unwrap_or_default()),
                ]),
                None => cells.push(("effect", own.effect.clone().unwrap_or_default())),
            }
            cells
        };
        self.list.iter().map(row).collect()
    }

    /// The rows as a CSV file.
    pub fn to_csv(&self) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        cubarium_export::write_csv(&mut bytes, &self.rows()).map_err(Error::new)?;
        Ok(bytes)
    }

    /// Draws each algorithm under the case that it solves.
    pub fn sheet(&self) -> Result<Sheet, Error> {
        let painter = Painter::new(&self.puzzle);
        painter.afford(self.list.len())?;
        let case =
            |own: &Algorithm| own.setup.iter().fold(self.solved.clone(), |at, by| at.after(by));
        let cases: Vec<Position> = self.list.iter().map(case).collect();
        let figures = painter.cases(&self.solved, &cases);
        let cards = figures.into_iter().zip(&self.list).map(|(figure, own)| {
            let length = own.length.map(|length| counted(length, "move"));
            Card::new(figure, own.moves(), length.unwrap_or_default())
        });
        let grey = if self.solved == *self.puzzle.solved() { "" } else { GREY };
        let summary = format!("Each algorithm solves the case above it. {grey}");
        Ok(Sheet::new(&self.puzzle.name, summary.trim_end()).with([Section::new("", cards)]))
    }
}
