//! Algorithms as rows, JSON and pictures.

use cubarium_methods::Algorithm;
use cubarium_render::{Align, Card, Section, Sheet, Table, with_commas};
use cubarium_twist::{Puzzle, Study, Transformation};
use cubarium_twist_formats::write_cycles;

use super::given::masked;
use super::pictures::{GREY, Painter};
use crate::failure::Failure;
use crate::json::Json;
use crate::report::counted;

/// One line of the result: an algorithm, and on a sheet its case.
pub(super) struct Line {
    pub(super) algorithm: Option<Algorithm>,
    pub(super) case: Option<(Transformation, usize)>,
}

/// The line's entries, each with its column's heading.
pub(super) fn cells(line: &Line, puzzle: &Puzzle, has_costs: bool) -> Vec<(&'static str, String)> {
    let of =
        |text: &dyn Fn(&Algorithm) -> String| line.algorithm.as_ref().map(text).unwrap_or_default();
    let mut cells = vec![("moves", of(&|algorithm| algorithm.moves.len().to_string()))];
    cells.extend(has_costs.then(|| ("cost", of(&|algorithm| algorithm.cost.to_string()))));
    cells.push((
        "algorithm",
        line.algorithm
            .as_ref()
            .map_or("none found".to_owned(), |algorithm| algorithm.moves.to_string()),
    ));
    match &line.case {
        Some((change, positions)) => cells.extend([
            ("positions", with_commas(positions)),
            ("case", write_cycles(puzzle, change).unwrap_or_default()),
        ]),
        None => cells.push((
            "effect",
            of(&|algorithm| write_cycles(puzzle, &algorithm.change).unwrap_or_default()),
        )),
    }
    cells
}

/// Each algorithm under the case that it solves.
pub(super) fn sheet(lines: &[Line], study: &Study) -> Result<Sheet, Failure> {
    let (puzzle, painter) = (study.puzzle(), Painter::new(study.puzzle()));
    painter.afford(lines.len())?;
    let solved = masked(study, puzzle.solved())?;
    let case = |line: &Line| match (&line.case, &line.algorithm) {
        (Some((change, _)), _) => solved.after(change),
        (None, Some(algorithm)) => solved.after(&algorithm.change.inverse()),
        (None, None) => solved.clone(),
    };
    let figures = painter.cases(&solved, &lines.iter().map(case).collect::<Vec<_>>());
    let cards = figures.into_iter().zip(lines).map(|(figure, line)| match &line.algorithm {
        Some(algorithm) => {
            Card::new(figure, algorithm.moves.to_string(), counted(algorithm.moves.len(), "move"))
        }
        None => Card::new(figure, "none found", ""),
    });
    let grey = if solved == *puzzle.solved() { "" } else { GREY };
    let summary = format!("Each algorithm solves the case above it. {grey}");
    Ok(Sheet::new(&puzzle.name, summary.trim_end()).with([Section::new("", cards)]))
}

pub(super) fn table(rows: &[Vec<(&str, String)>]) -> String {
    let align = |heading: &str| {
        if ["moves", "cost", "positions"].contains(&heading) { Align::Right } else { Align::Left }
    };
    let mut table = Table::new(
        &rows[0].iter().map(|&(heading, _)| (heading, align(heading))).collect::<Vec<_>>(),
    );
    rows.iter().for_each(|row| _ = table.row(row.iter().map(|(_, text)| text)));
    table.to_string()
}

pub(super) fn json(line: &Line, puzzle: &Puzzle) -> Json {
    let algorithm = line.algorithm.as_ref();
    let case = line.case.as_ref().map(|(change, positions)| {
        let setup = algorithm.map(|algorithm| algorithm.moves.inverse().to_string());
        Json::new()
            .with("case", write_cycles(puzzle, change))
            .with("setup", setup)
            .with("positions", positions)
    });
    (Json::new().with("algorithm", algorithm.map(|algorithm| algorithm.moves.to_string())))
        .with("length", algorithm.map(|algorithm| algorithm.moves.len()))
        .with("cost", algorithm.map(|algorithm| algorithm.cost))
        .with("effect", algorithm.and_then(|algorithm| write_cycles(puzzle, &algorithm.change)))
        .and(case)
}
