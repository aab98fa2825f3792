//! One algorithm for each case of a step.

use cubarium_job::Progress;
use cubarium_state::{StateError, Symmetry};
use cubarium_twist::{Job, Position, Study, Transformation};
use hashbrown::HashMap;

use crate::cases::cases;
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
        looser: &Study,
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
        let all = cases(self.study, looser, limits::SHEET_POSITIONS, job)?.ok_or(too_many)?;
        let classes = self.merged(&all, layer, job)?;
        let mut solver = self.study.solver(job)?;
        let mut entries = Vec::new();
        let symmetries = self.symmetries();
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
                algorithm: best.map(|(member, moves)| {
                    Algorithm::solving(self.study, &members[member], moves, &self.wanted.costs)
                }),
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
        let puzzle = self.study.puzzle();
        // A symmetry of the moves need not know which way up a piece is that they leave still.
        let is_plain = self.study.goals().len() == 1
            && puzzle.rules.is_empty()
            && puzzle.forbidden_pairs.is_empty()
            && !puzzle.holds_a_piece()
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
        positions: &[Position],
        layer: Option<&Transformation>,
        job: &Job,
    ) -> Result<Vec<Vec<Position>>, MethodError> {
        let study = self.study;
        let identity = study.puzzle().identity();
        let next =
            |power: &Transformation| Some(power.then(layer?)).filter(|next| !next.is_identity());
        let powers = || std::iter::successors(Some(identity.clone()), next);
        let any_way_up = |position: &Position| {
            study.free_rotations().iter().map(|way| position.after(way.effect())).min()
        };
        let mut left: HashMap<Option<Position>, &Position> =
            positions.iter().map(|position| (any_way_up(position), position)).collect();
        let mut classes = Vec::new();
        for position in positions {
            let Some(first) = left.remove(&any_way_up(position)) else { continue };
            let mut class = vec![first.clone()];
            // A turn after the algorithm comes to the same as a turn before the scramble. Where the
            // layer moves pieces that are kept, only some pairs of turns give a case again.
            for scrambled in powers().filter_map(|turn| study.after_first_undoing(&turn, position))
            {
                job.check()?;
                let others =
                    powers().filter_map(|after| left.remove(&any_way_up(&scrambled.after(&after))));
                class.extend(others.cloned());
            }
            if !class.iter().any(|member| study.is_goal(member)) {
                classes.push(class);
            }
        }
        Ok(classes)
    }
}
