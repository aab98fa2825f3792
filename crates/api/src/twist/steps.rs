//! Solutions as pictures of their steps.

use cubarium_render::{Section, Sheet};
use cubarium_twist::{Position, Puzzle, Reading, Solution, Step};

use super::painter::Painter;
use crate::error::Error;

/// The solutions that have been drawn.
#[derive(Debug, Default)]
pub(super) struct Steps {
    sections: Vec<Section>,
    positions: usize,
}

impl Steps {
    /// Adds a solution in its owner's frame, given in stages that may have no names.
    pub(super) fn add(
        &mut self,
        puzzle: &Puzzle,
        (start, reading): (&Position, Option<&Reading>),
        label: Option<&str>,
        stages: &[(&str, &Solution)],
    ) -> Result<(), Error> {
        let painter = reading
            .into_iter()
            .fold(Painter::new(puzzle), |painter, reading| painter.for_owner(reading, start));
        let steps: Vec<(&str, &Step)> = stages
            .iter()
            .flat_map(|&(name, moves)| moves.steps().iter().map(move |step| (name, step)))
            .collect();
        self.positions += steps.len() + 1;
        painter.afford(self.positions)?;
        let whole: Solution = steps.iter().map(|&(_, step)| step.clone()).collect();
        let heading = label.map_or(format!("Solution {}", self.sections.len() + 1), str::to_owned);
        let section = Section::new(heading, painter.steps(start, &steps));
        self.sections.push(section.with_text(whole.to_string()).stepped());
        Ok(())
    }

    pub(super) fn into_sheet(self, puzzle: &Puzzle) -> Option<Sheet> {
        let sheet = Sheet::new(&puzzle.name, "Each picture is before its move.");
        (!self.sections.is_empty()).then(|| sheet.with(self.sections))
    }
}
