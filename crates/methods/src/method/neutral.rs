//! How good a method is for someone who begins on whichever side is best.
//!
//! The best side depends on the whole position, and not on one stage's case: the six crosses of a
//! 3×3×3 depend on all its edges. So whole positions are solved, and on a large puzzle a sample.

use std::num::NonZeroU64;

use cubarium_job::Progress;
use cubarium_state::{Group, Numbering};
use cubarium_twist::{Job, Position};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Method;
use super::judge::{Neutral, StageVerdict, Verdict};
use super::sides::turned;
use super::stage::Stage;
use crate::MethodError;

impl Method {
    /// Solves positions from the side whose first stage is shortest, or the first of several such.
    /// It solves all if they are at most `most`, and otherwise so many that the `seed` draws.
    pub fn judge_neutral(
        &self,
        most: NonZeroU64,
        seed: u64,
        job: &Job,
    ) -> Result<Verdict, MethodError> {
        let puzzle = self.whole.puzzle();
        let rotations = self.ways_to_begin()?;
        let effects = puzzle.own_effects();
        let all = Numbering::new(puzzle.solved(), &effects).ok();
        let all = all.filter(|all| all.size() <= most.get());
        let positions = all.as_ref().map_or(most.get(), Numbering::size);
        let group = Group::new(&effects)?;
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut solver = self.solver(job)?;
        let quiet = job.clone().without_progress();
        let blank = |stage: &Stage| StageVerdict {
            name: stage.definition.name.clone(),
            cases: 0,
            lengths: Vec::new(),
            some_missed: Vec::new(),
        };
        let mut stages: Vec<StageVerdict> = self.stages.iter().map(blank).collect();
        let first = &self.stages[0];
        for number in 0..positions {
            let fraction = number as f64 / positions as f64;
            job.report(Progress::new("solving positions", Some(fraction), number))?;
            let listed = all.as_ref().and_then(|all| all.unrank(number));
            let scramble = listed
                .and_then(|position| puzzle.solved().change_to(&position, puzzle.identity()))
                .unwrap_or_else(|| group.random(|bound| rng.random_range(0..bound)));
            let mut best: Option<(usize, Position)> = None;
            for rotation in &rotations {
                let seen = puzzle.solved().after(&turned(&scramble, &rotation.inverse()));
                let look = first.study.masked(&seen)?;
                let start =
                    first.grip(&seen, None).map_or(look.clone(), |by| look.after(by.effect()));
                let length = solver.solvers[0].length(&start, &quiet)?.unwrap_or(usize::MAX);
                if best.as_ref().is_none_or(|&(least, _)| length < least) {
                    best = Some((length, seen));
                }
            }
            let Some((_, seen)) = best else { continue };
            let legs = solver.solve(&seen, &quiet)?.legs;
            for (at, stage) in stages.iter_mut().enumerate().take(legs.len() + 1) {
                stage.add(legs.get(at).map(|leg| leg.length));
            }
        }
        let neutral = Neutral { sides: rotations.len(), positions, is_sample: all.is_none() };
        Ok(Verdict { stages, gods_number: self.gods_number(job)?, neutral: Some(neutral) })
    }
}
