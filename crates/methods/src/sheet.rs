//! One algorithm for each case of a step.

use cubarium_job::Progress;
use cubarium_state::{StateError, Symmetry};
use cubarium_twist::{Job, Position, Study, Transformation};
use hashbrown::HashSet;

use crate::{Algorithm, Finder, MethodError, limits};

const MOST_SYMMETRIES: usize = 120;

/// One case of a sheet.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SheetEntry {
    /// The case, turned as its algorithm needs it, if it has one.
    pub position: Position,
    /// The number of positions that are merged in it.
    pub positions: usize,
    /// Its cheapest algorithm, unless none is within the bounds.
    pub algorithm: Option<Algorithm>,
}

impl Finder<'_> {
    /// An entry for each unsolved case in which the `looser` study's goal holds, the shortest first.
    /// Positions are one case if turns of `layer`, before and after, make one of the other.
    pub fn sheet(
        &self,
        looser: &Study<'_>,
        layer: Option<&Transformation>,
        job: &Job,
    ) -> Result<Vec<SheetEntry>, MethodError> {
        if layer.is_some_and(|layer| !layer.has_slots_of(self.study.puzzle().identity())) {
            return Err(StateError::Mismatch.into());
        }
        let too_many = MethodError::TooManyCases {
            what: "the sheet".to_owned(),
            limit: limits::SHEET_POSITIONS,
        };
        let classes =
            self.merged(self.cases(looser, limits::SHEET_POSITIONS, job)?.ok_or(too_many)?, layer)?;
        let mut solver = self.study.solver(job)?;
        let (mut entries, symmetries) = (Vec::new(), self.symmetries());
        for class in &classes {
            let fraction = entries.len() as f64 / classes.len() as f64;
            job.report(Progress::new("solving cases", Some(fraction), entries.len() as u64))?;
            // Positions that a symmetry takes to each other are equally far from the goal.
            let mut members: Vec<Position> = Vec::new();
            for member in class {
                let is_known = symmetries
                    .iter()
                    .filter_map(|symmetry| symmetry.apply(member))
                    .any(|image| members.contains(&image));
                members.extend((!is_known).then(|| member.clone()));
            }
            let best = self
                .shortest(
                    &mut solver,
                    &members,
                    Some(1),
                    |_| true,
                    &job.clone().without_progress(),
                )?
                .pop();
            entries.push(SheetEntry {
                position: members[best.as_ref().map_or(0, |&(member, _)| member)].clone(),
                positions: class.len(),
                algorithm: best
                    .map(|(_, moves)| Algorithm::new(self.study, moves, &self.wanted.costs))
                    .transpose()?,
            });
        }
        entries.sort_by_key(|entry| {
            entry.algorithm.as_ref().map_or(usize::MAX, |algorithm| algorithm.moves.len())
        });
        Ok(entries)
    }

    /// The symmetries that keep the goal, the rules and the costs.
    fn symmetries(&self) -> Vec<Symmetry> {
        let effects: Vec<Transformation> = self.study.effects();
        let is_plain = self.study.goals().len() == 1
            && self.study.puzzle().rules.is_empty()
            && self.wanted.costs.is_uniform();
        self.study
            .goals()
            .filter(|_| is_plain)
            .flat_map(|goal| Symmetry::group(goal, &effects, MOST_SYMMETRIES))
            .collect()
    }

    /// The classes that have no goal in them.
    fn merged(
        &self,
        positions: Vec<Position>,
        layer: Option<&Transformation>,
    ) -> Result<Vec<Vec<Position>>, MethodError> {
        let puzzle = self.study.puzzle();
        let (solved, mut left) =
            (self.study.masked(puzzle.solved())?, positions.iter().collect::<HashSet<&Position>>());
        let mut classes = Vec::new();
        for position in &positions {
            let mut class: Vec<&Position> = left.take(position).into_iter().collect();
            let mut next = 0;
            while let Some((&member, layer)) = class.get(next).zip(layer) {
                // A turn after the algorithm comes to the same as a turn before the scramble.
                let change = solved.change_to(member, puzzle.identity());
                let others = change
                    .map(|change| solved.after(layer).after(&change))
                    .into_iter()
                    .chain([member.after(layer)]);
                class.extend(others.filter_map(|other| left.take(&other)));
                next += 1;
            }
            if !class.is_empty() && !self.study.goals().any(|goal| class.contains(&goal)) {
                classes.push(class.into_iter().cloned().collect());
            }
        }
        Ok(classes)
    }
}
