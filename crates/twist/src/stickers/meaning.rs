//! Which of the positions that fit some colours is meant.

use super::Reading;
use crate::route::Orbit;
use crate::{Distance, Job, Options, Position, Puzzle, Study, StudyError};

impl Puzzle {
    /// The position that some colours mean: the likeliest that can be solved, or else the likeliest.
    ///
    /// Colours do not show what is glued, so on a bandaged puzzle each colour scheme lays the blocks
    /// another way. It is an error if several can be solved, none of them is the definition's own, and
    /// no shortest solution of one serves them all.
    pub fn position_of<'r>(
        &self,
        reading: &'r Reading,
        job: &Job,
    ) -> Result<&'r Position, StudyError> {
        let all = &reading.positions;
        if !all[0].suits(self.identity()) {
            return self
                .whole
                .as_ref()
                .ok_or(StudyError::ForeignPosition)?
                .position_of(reading, job);
        } else if all.len() == 1 {
            return Ok(&all[0]);
        } else if self.rules.is_empty() {
            let orbit = Orbit::new(self.solved(), self.own_effects());
            let is_solvable = |position: &&Position| {
                self.ways_up().iter().any(|way| orbit.contains(&position.after(&way.effect)))
            };
            return Ok(all.iter().find(is_solvable).unwrap_or(&all[0]));
        }
        let study = Study::new(self, &Options::default(), job)?;
        let mut solver = study.solver(job)?;
        let likely: Vec<&Position> = all
            .iter()
            .filter(|position| solver.distance(position) != Distance::Unreachable)
            .collect();
        match likely[..] {
            [] => return Ok(&all[0]),
            [only] => return Ok(only),
            [first, ..] if reading.is_usual_scheme && *first == all[0] => return Ok(first),
            // A search might never end.
            _ if solver.table().is_none() => return Err(StudyError::UnclearBlocks),
            _ => {}
        }
        let mut solutions = Vec::new();
        for &position in &likely {
            solutions
                .extend(solver.solve(position, None, job)?.map(|solution| (position, solution)));
        }
        solutions.retain(|(_, solution)| {
            likely
                .iter()
                .all(|other| self.apply(other, solution).is_some_and(|end| study.is_goal(&end)))
        });
        solutions.first().map(|&(position, _)| position).ok_or(StudyError::UnclearBlocks)
    }
}
