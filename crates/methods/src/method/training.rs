//! Positions to practise a step on.
//!
//! The positions in which the stages before a step are done make a group, so one is drawn as a random
//! element of that. Those of one case are a coset of the group that the step leaves.

use std::ops::ControlFlow;

use cubarium_job::Progress;
use cubarium_state::Group;
use cubarium_twist::{Bounds, Job, Position, Transformation};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::sided_step::SidedStep;
use super::sides::{Side, turned};
use super::stage::Starts;
use super::step::{Kind, StepSolver};
use super::step_terms::Niss;
use crate::{MethodError, limits};

/// Which positions of a step to draw. The default is any in which it is still to be done.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drill {
    /// The moves that the step takes on its best side.
    pub length: Option<usize>,
    /// What makes their case of the solved puzzle, on the first side.
    pub case: Option<Transformation>,
    /// The turns of layers that may come before and after that case.
    pub layers: Vec<Transformation>,
}

/// Draws positions in which the stages before a step are done on its first side, each with the same chance.
#[derive(Debug)]
pub struct Trainer {
    solver: SidedStep,
    drill: Drill,
    /// What is drawn from: all that comes before the step, or with a case all that it leaves.
    group: Group,
    layers: Group,
    rng: ChaCha8Rng,
}

impl StepSolver {
    /// Whether what this makes of the solved puzzle is a case of the step, and not the solved one.
    pub fn has_case(&self, effect: &Transformation) -> bool {
        matches!(&self.0, Kind::Sided(step) if step.has_case(effect))
    }

    /// Draws positions for its step. One `seed` always gives the same ones.
    pub fn into_trainer(self, drill: Drill, seed: u64) -> Result<Trainer, MethodError> {
        match self.0 {
            Kind::Sided(step) => step.into_trainer(drill, seed),
            Kind::Blocked(_) => Err(MethodError::BlockedDraws),
        }
    }
}

impl SidedStep {
    fn has_case(&self, effect: &Transformation) -> bool {
        let (last, _) = self.method.split();
        self.keeps_earlier_stages(effect)
            && !last.is_done(&last.study.puzzle().solved().after(effect))
    }

    fn keeps_earlier_stages(&self, effect: &Transformation) -> bool {
        let (last, before) = self.method.split();
        let puzzle = last.study.puzzle();
        effect.has_slots_of(puzzle.identity())
            && before.iter().all(|stage| stage.is_done(&puzzle.solved().after(effect)))
    }

    fn into_trainer(self, drill: Drill, seed: u64) -> Result<Trainer, MethodError> {
        let (last, _) = self.method.split();
        let puzzle = last.study.puzzle();
        let Starts::Group { every_way_up, kept, .. } = &last.starts else {
            return Err(MethodError::BlockedDraws);
        };
        if !drill.case.iter().all(|case| self.has_case(case)) {
            return Err(MethodError::ForeignCase);
        } else if !drill.layers.iter().all(|layer| self.keeps_earlier_stages(layer)) {
            return Err(MethodError::ForeignLayer);
        }
        let layers = Group::new(&[&drill.layers[..], &[puzzle.identity().clone()]].concat())?;
        let group = Group::new(if drill.case.is_some() { kept } else { every_way_up })?;
        Ok(Trainer { solver: self, drill, group, layers, rng: ChaCha8Rng::seed_from_u64(seed) })
    }
}

impl Trainer {
    /// The next position, held so that the puzzle's own moves make it.
    pub fn draw(&mut self, job: &Job) -> Result<Position, MethodError> {
        let quiet = job.clone().without_progress();
        for draws in 0..limits::DRAWS {
            job.report(Progress::new("drawing positions", None, draws.into()))?;
            let position = self.any();
            if self.is_wanted(&position, &quiet)? {
                return Ok(position);
            }
        }
        Err(MethodError::TooRare)
    }

    fn any(&mut self) -> Position {
        let Self { solver, drill, group, layers, rng } = self;
        let mut random = |group: &Group| group.random(|bound| rng.random_range(0..bound));
        let seen = match &drill.case {
            Some(case) => random(layers).then(&random(group)).then(case).then(&random(layers)),
            None => random(group),
        };
        let puzzle = solver.method.whole.puzzle();
        let rotation = solver.sides.first().map_or(puzzle.identity(), |side| &side.rotation);
        let position = puzzle.solved().after(&turned(&seen, rotation));
        let ways = puzzle.rotations().ok().filter(|_| solver.method.holds_a_piece);
        let mut ways = ways.unwrap_or_default().iter().map(|way| position.after(way.effect()));
        ways.find(|way| puzzle.as_held(way) == *way).unwrap_or(position.clone())
    }

    fn is_wanted(&mut self, position: &Position, job: &Job) -> Result<bool, MethodError> {
        let Some(length) = self.drill.length else {
            let puzzle = self.solver.method.whole.puzzle();
            let [scramble, _] = self.solver.method.scramble_of(position)?;
            let is_done = |side: &Side| {
                let seen = puzzle.solved().after(&turned(&scramble, &side.rotation.inverse()));
                self.solver.method.stages.iter().all(|stage| stage.is_done(&seen))
            };
            return Ok(!self.solver.sides.iter().any(is_done));
        };
        let mut least = None;
        let bounds = Bounds::default().with_max_length(length);
        self.solver.solutions(position, Niss::Normal, bounds, job, &mut |found| {
            least = Some(found.moves.normal.len());
            ControlFlow::Break(())
        })?;
        Ok(least == Some(length))
    }
}
