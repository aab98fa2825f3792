//! Algorithms that were found: as results, rows and pictures.

use cubarium_render::{Card, Figure, Section, Sheet, counted, with_commas};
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
    /// What people call it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Its group's name, or else what the group has in common, as cycles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// The algorithm's place among the case's, from 1, if a case may have several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<usize>,
    /// The turns that come before the algorithm, if it is for the case turned otherwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<String>,
    /// Those that come after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
}

impl Algorithm {
    /// A case comes with what makes it.
    pub(super) fn new(
        puzzle: &Puzzle,
        found: Option<&cubarium_methods::Algorithm>,
        case: Option<(Transformation, SheetCase)>,
    ) -> Self {
        Self {
            algorithm: found.map(|found| found.moves.to_string()),
            length: found.map(|found| found.moves.len()),
            cost: found.map(|found| found.cost),
            effect: found.and_then(|found| write_cycles(puzzle, &found.change)),
            case: case.as_ref().map(|(_, case)| case.clone()),
            more: false,
            note: note(puzzle),
            setup: case.map(|case| case.0).or_else(|| found.map(|found| found.change.inverse())),
        }
    }

    /// Its moves, with the turns before and after it in brackets.
    fn moves(&self) -> String {
        let Some(moves) = &self.algorithm else { return "none found".to_owned() };
        let (before, after) =
            self.case.as_ref().map_or((&None, &None), |own| (&own.before, &own.after));
        let before = before.as_ref().map(|turns| format!("({turns}) ")).unwrap_or_default();
        let after = after.as_ref().map(|turns| format!(" ({turns})")).unwrap_or_default();
        format!("{before}{moves}{after}")
    }

    /// Whether it is a further algorithm for the case of the one before it.
    pub fn is_alternative(&self) -> bool {
        self.case.as_ref().is_some_and(|case| case.rank > Some(1))
    }

    fn group(&self) -> &str {
        self.case.as_ref().and_then(|case| case.group.as_deref()).unwrap_or_default()
    }
}

/// The result of [`find`](super::find).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Algorithms {
    /// The cheapest first, or on a sheet case by case.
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
        let cases = || self.list.iter().filter_map(|own| own.case.as_ref());
        let has_names = cases().any(|case| case.name.is_some());
        let row = |own: &Algorithm| {
            let length = own.length.map(|length| length.to_string());
            let cost = own.cost.map(|cost| cost.to_string());
            let mut cells = Vec::new();
            if let Some(SheetCase { group, name, rank, .. }) = &own.case {
                cells.extend(group.clone().map(|group| ("group", group)));
                cells.extend(has_names.then(|| ("name", name.clone().unwrap_or_default())));
                cells.extend(rank.map(|rank| ("rank", rank.to_string())));
            }
            cells.push(("moves", length.unwrap_or_default()));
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
        let by_case = Vec::from_iter(self.list.chunk_by(|_, next| next.is_alternative()));
        painter.afford(by_case.len())?;
        let case = |all: &&[Algorithm]| {
            all[0].setup.iter().fold(self.solved.clone(), |at, by| at.after(by))
        };
        let cases: Vec<Position> = by_case.iter().map(case).collect();
        let mut figures = painter.cases(&self.solved, &cases).into_iter();
        let sections = by_case.chunk_by(|a, b| a[0].group() == b[0].group()).map(|group| {
            let cards = group.iter().zip(&mut figures).map(|(all, figure)| self.card(figure, all));
            Section::new(group[0][0].group(), cards)
        });
        let grey = if self.solved == *self.puzzle.solved() { "" } else { GREY };
        let summary = format!("Each algorithm solves the case above it. {grey}");
        Ok(Sheet::new(&self.puzzle.name, summary.trim_end()).with(sections))
    }

    /// The card of one case, with all its algorithms.
    fn card(&self, figure: Figure, all: &[Algorithm]) -> Card {
        let worth = |own: &Algorithm| {
            let cost = own.cost.filter(|_| self.has_costs).map(|cost| format!(", cost {cost}"));
            own.length.map(|length| counted(length, "move") + &cost.unwrap_or_default())
        };
        let name = all[0].case.as_ref().and_then(|case| case.name.clone());
        let algorithms = all.iter().flat_map(|own| [Some(own.moves()), worth(own)]);
        let mut lines = [name].into_iter().chain(algorithms).flatten();
        let heading = lines.next().unwrap_or_default();
        Card::new(figure, heading, Vec::from_iter(lines).join("\n"))
    }
}
