//! Random moves, where no position can be drawn or none can be solved.

use cubarium_state::Group;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::frame::Bans;
use crate::{Job, Options, Position, Puzzle, Solution, Step, Study, StudyError, TableError};

/// The moves that a random walk tries.
const WALK: usize = 10_000;
/// The fewest moves in a scramble of random moves.
const FEWEST_MOVES: usize = 100;

impl Puzzle {
    /// A position that its own moves make, without a sequence for it. Each has the same chance unless
    /// moves can be blocked: then it is the end of a long random walk.
    pub fn random_position(&self, seed: u64) -> Result<Position, StudyError> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let study = Study::new(self, &Options::default(), &Job::new())?;
        if self.rules.is_empty() || study.steps.is_empty() {
            let effects = [study.effects(), vec![self.identity().clone()]].concat();
            let group = Group::new(&effects).map_err(TableError::from)?;
            return Ok(self.solved().after(&group.random(|bound| rng.random_range(0..bound))));
        }
        Ok((0..WALK + rng.random_range(0..2)).fold(self.solved().clone(), |position, _| {
            let step = &study.steps[rng.random_range(0..study.steps.len())];
            self.rules.apply(&position, &step.action).unwrap_or(position)
        }))
    }
}

impl Study {
    /// Random moves from the solved position, and where they end. They are twice as many as it takes
    /// to spell out an order of all the places, and none is followed by a power of itself.
    pub(super) fn walk(&self, rng: &mut ChaCha8Rng) -> (Solution, Position) {
        let slots = self.solved.pieces().len() as f64;
        let needed = slots * slots.log2() / (self.steps.len().max(2) as f64).log2();
        let length = ((2.0 * needed) as usize).max(FEWEST_MOVES) + rng.random_range(0..2);
        let (mut moves, mut position) = (Solution::default(), self.solved.clone());
        for _ in 0..length {
            let first = rng.random_range(0..self.steps.len().max(1));
            let in_turn = self.steps.iter().cycle().skip(first).take(self.steps.len());
            let is_new = |step: &&Step| {
                let last = moves.steps().last();
                last.is_none_or(|last| last.family != step.family && !self.is_banned(last, step))
            };
            let mut ends = (in_turn.filter(is_new))
                .filter_map(|step| Some((step, self.puzzle.rules.apply(&position, &step.action)?)));
            let Some((step, end)) = ends.next() else { break };
            moves.0.push(step.clone());
            position = end;
        }
        (moves, position)
    }

    fn is_banned(&self, first: &Step, second: &Step) -> bool {
        let index = |step| self.steps.iter().position(|own| own == step);
        let has = |bans: &Bans| {
            index(first).zip(index(second)).is_some_and(|pair| bans.pairs.contains(&pair))
        };
        self.bans.as_ref().is_some_and(has)
    }
}
