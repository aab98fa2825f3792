//! Drawing positions uniformly.

use std::ops::ControlFlow;

use cubarium_state::{Group, Reach};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{
    FastSolver, Job, Options, Position, Puzzle, Request, Solver, Study, StudyError, TableError,
};

/// After this many draws in a row that were too near, positions are picked from the whole table.
const MOST_REFUSALS: usize = 5000;
/// The positions that one pass through the table picks.
const PICKS: usize = 1024;
/// Without stages, a sequence is searched for among up to this many bits of positions.
const SEARCHABLE_BITS: u64 = 48;

/// The moves that a random walk tries.
const WALK: usize = 10_000;

/// A position that a [`Scrambler`] drew.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scramble {
    /// The position.
    pub position: Position,
    /// A sequence that makes it, unless the puzzle is too large to find one.
    pub sequence: Option<String>,
}

/// Draws each position that is far enough from the goal with the same chance.
#[derive(Debug)]
pub struct Scrambler {
    solver: Solver,
    fast: Option<FastSolver>,
    /// What is drawn from, unless positions are picked from the table.
    group: Option<Group>,
    is_searchable: bool,
    picked: Vec<Scramble>,
    min_depth: usize,
    rng: ChaCha8Rng,
}

impl Study {
    /// Draws positions that need at least `min_depth` moves. One `seed` always gives the same ones.
    pub fn scrambler(
        &self,
        seed: u64,
        min_depth: usize,
        job: &Job,
    ) -> Result<Scrambler, TableError> {
        let solver = self.solver(job)?;
        let space = &solver.routes[0].0.space;
        let effects = space.effects();
        let reach = Reach::new(&space.goals()[0], &effects)?;
        let is_one_orbit =
            space.goals()[1..].iter().all(|goal| reach.iter().any(|reach| reach.contains(goal)));
        let is_group = space.rules().is_empty() && is_one_orbit && !effects.is_empty();
        Ok(Scrambler {
            fast: if solver.table().is_some() { None } else { self.fast_solver(job)? },
            group: is_group.then(|| Group::new(&effects)).transpose()?,
            is_searchable: reach.is_some_and(|reach| reach.count().bits() <= SEARCHABLE_BITS),
            solver,
            picked: Vec::new(),
            min_depth,
            rng: ChaCha8Rng::seed_from_u64(seed),
        })
    }
}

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

impl Scrambler {
    /// The next position.
    pub fn draw(&mut self, job: &Job) -> Result<Scramble, StudyError> {
        for _ in 0..MOST_REFUSALS {
            let Some(group) = &self.group else { break };
            let element = group.random(|bound| self.rng.random_range(0..bound));
            let (route, engine) = &mut self.solver.routes[0];
            let position = route.space.goals()[0].after(&element);
            if self.min_depth > 0
                && engine.solve(&position, Some(self.min_depth - 1), job)?.is_some()
            {
                continue;
            }
            let moves = match &mut self.fast {
                Some(fast) => fast.routes[0].1.solve(&position, None, job)?,
                None if self.is_searchable => engine.solve(&position, None, job)?,
                None => None,
            };
            let sequence = moves.and_then(|moves| route.scramble(&position, &moves, None));
            // The sequence may leave the puzzle another way up than tables hold it.
            let study = &route.study;
            let made = sequence
                .as_ref()
                .and_then(|text| study.scrambled(&study.puzzle.parse(text).ok()?).ok());
            return Ok(Scramble { position: made.unwrap_or(position), sequence });
        }
        self.group = None;
        loop {
            match self.picked.pop() {
                Some(scramble) => return Ok(scramble),
                None => self.pick(job)?,
            }
        }
    }

    fn pick(&mut self, job: &Job) -> Result<(), StudyError> {
        let study = self.solver.study();
        let depths = study.table(&Request::new(), job)?.depths().to_vec();
        if self.min_depth >= depths.len() {
            return Err(StudyError::NoneSoFar(depths.len() - 1));
        }
        let far = depths[..self.min_depth].iter().sum::<u64>()..depths.iter().sum();
        let mut wanted: Vec<(u64, usize)> =
            (0..PICKS).map(|turn| (self.rng.random_range(far.clone()), turn)).collect();
        wanted.sort_unstable_by(|a, b| b.cmp(a));
        let mut number = 0;
        let mut found = Vec::new();
        study.for_each_position(None, job, |listed| {
            while let Some((_, turn)) = wanted.pop_if(|(own, _)| *own == number) {
                let mut sequence = String::new();
                listed.write_scramble(&mut sequence);
                found.push((
                    turn,
                    Scramble { position: listed.position().clone(), sequence: Some(sequence) },
                ));
            }
            number += 1;
            if wanted.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        found.sort_unstable_by_key(|&(turn, _)| turn);
        self.picked = found.into_iter().map(|(_, scramble)| scramble).collect();
        Ok(())
    }
}
