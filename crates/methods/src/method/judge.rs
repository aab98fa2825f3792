//! How good a method is.

use cubarium_job::{Bytes, Progress};
use cubarium_state::{Reach, Space};
use cubarium_tables::Solver;
use cubarium_twist::{Job, Position, Request, Solution, Step, TableError};

use super::Method;
use super::rotations::free_rotations;
use super::stage::{Stage, Starts};
use crate::MethodError;

/// God's number is worked out if the whole table fits in this.
const QUICK_TABLE: Bytes = Bytes(128 << 20);

/// A case of a stage.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// A sequence that makes it from the solved puzzle.
    pub setup: Solution,
    /// How it looks to the stage.
    pub position: Position,
    /// How the solved puzzle looks to the stage.
    pub solved: Position,
    /// The shortest way that the stage allows, and its length, unless there is none.
    pub solution: Option<(Solution, usize)>,
}

/// The verdict on one stage.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StageVerdict {
    /// What the method calls it.
    pub name: String,
    /// The cases that it can meet, the solved one included. All are equally likely, unless moves can be blocked.
    pub cases: u64,
    /// The number of cases that take 0, 1, 2… moves.
    pub lengths: Vec<u64>,
    /// Some of the cases that its moves and algorithms cannot solve.
    pub some_missed: Vec<Case>,
}

impl StageVerdict {
    /// Counts a case, with its length unless it is missed.
    pub(super) fn add(&mut self, length: Option<usize>) {
        self.cases += 1;
        if let Some(length) = length {
            self.lengths.resize(self.lengths.len().max(length + 1), 0);
            self.lengths[length] += 1;
        }
    }

    /// The number of cases that it cannot solve.
    pub fn missed(&self) -> u64 {
        self.cases.saturating_sub(self.lengths.iter().sum())
    }

    /// The moves of its longest case.
    pub fn worst(&self) -> usize {
        self.lengths.len().saturating_sub(1)
    }

    /// The mean moves of the cases that it solves.
    pub fn mean(&self) -> f64 {
        let moves = self
            .lengths
            .iter()
            .enumerate()
            .fold(0.0, |sum, (length, &cases)| sum + length as f64 * cases as f64);
        moves / (self.cases - self.missed()).max(1) as f64
    }
}

/// The verdict on a method.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Each stage's.
    pub stages: Vec<StageVerdict>,
    /// The most moves that any position needs: from its table if that is quick to build, and
    /// otherwise as the method's file states it.
    pub gods_number: Option<usize>,
    /// What was solved, if it is on a [colour-neutral](Method::judge_neutral) solver.
    pub neutral: Option<Neutral>,
}

/// The positions that a colour-neutral solver was given. Each is a case of every stage that it comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Neutral {
    /// The number of ways to begin.
    pub sides: usize,
    /// The number of positions.
    pub positions: u64,
    /// Whether they were drawn at random, because the puzzle has more.
    pub is_sample: bool,
}

impl Verdict {
    /// The sum of the stages' worst cases.
    pub fn worst(&self) -> usize {
        self.stages.iter().map(StageVerdict::worst).sum()
    }

    /// The sum of the stages' means.
    pub fn mean(&self) -> f64 {
        self.stages.iter().map(StageVerdict::mean).sum()
    }
}

impl Method {
    /// Solves every case of every stage. Up to `missed` of the cases that each misses are given.
    pub fn judge(&self, missed: usize, job: &Job) -> Result<Verdict, MethodError> {
        let stages = self
            .stages
            .iter()
            .map(|stage| self.judge_stage(stage, missed, job))
            .collect::<Result<_, _>>()?;
        Ok(Verdict { stages, gods_number: self.gods_number(job)?, neutral: None })
    }

    pub(super) fn gods_number(&self, job: &Job) -> Result<Option<usize>, MethodError> {
        let quick = job.clone().with_memory(job.memory().min(QUICK_TABLE));
        Ok(match self.whole.table(&Request::new(), &quick) {
            Err(TableError::TooLarge { .. }) => self.file.gods_number(),
            table => Some(table?.depths().len() - 1),
        })
    }

    /// By stage: up to `limit` of its unsolved cases, spread evenly over them all, the shortest first.
    pub fn cases(&self, limit: usize, job: &Job) -> Result<Vec<Vec<Case>>, MethodError> {
        let of_stage = |stage: &Stage| {
            let mut solver = stage.solver(job)?;
            let (count, starts) = stage.all_starts()?;
            let limit = (limit as u64).clamp(1, (count / stage.starts_each()).max(1));
            let picked = starts
                .step_by(usize::try_from(count.div_ceil(limit).max(1)).unwrap_or(usize::MAX))
                .filter(|start| !stage.study.is_goal(start));
            let solved = picked
                .map(|start| Ok((solver.solve(&start, job)?, start)))
                .collect::<Result<Vec<_>, MethodError>>()?;
            let mut cases = self.with_setups(stage, solved, job)?;
            cases.sort_by_key(|case| {
                case.solution.as_ref().map_or(usize::MAX, |&(_, length)| length)
            });
            Ok(cases)
        };
        self.stages.iter().map(of_stage).collect()
    }

    fn judge_stage(
        &self,
        stage: &Stage,
        most_missed: usize,
        job: &Job,
    ) -> Result<StageVerdict, MethodError> {
        let (starts, lengths, missed) = match stage.just_its_starts()? {
            Some(starts) => {
                let depths = stage.study.even_depths(job)?;
                let total = u128::from(depths.iter().sum::<u64>());
                let share = |&count: &u64| (u128::from(count) * u128::from(starts) / total) as u64;
                (starts, depths.iter().map(share).collect(), Vec::new())
            }
            None => {
                let (count, starts) = stage.all_starts()?;
                let mut solver = stage.solver(job)?;
                let quiet = job.clone().without_progress();
                let mut lengths = Vec::new();
                let mut missed = Vec::new();
                for (start, done) in starts.zip(0..) {
                    let fraction = f64::from(done) / count as f64;
                    job.report(Progress::new(&stage.definition.name, Some(fraction), 0))?;
                    match solver.length(&start, &quiet)? {
                        Some(length) => {
                            lengths.resize(lengths.len().max(length + 1), 0);
                            lengths[length] += 1;
                        }
                        None => {
                            missed.extend((missed.len() < most_missed).then_some((None, start)))
                        }
                    }
                }
                (count, lengths, missed)
            }
        };
        let cases = |starts: u64| starts.div_ceil(stage.starts_each());
        let lengths: Vec<u64> = lengths.into_iter().map(cases).collect();
        Ok(StageVerdict {
            name: stage.definition.name.clone(),
            cases: cases(starts).max(lengths.iter().sum()),
            lengths,
            some_missed: self.with_setups(stage, missed, job)?,
        })
    }

    /// Finds a set-up for each start: its solution backwards, or else the puzzle's own moves.
    fn with_setups(
        &self,
        stage: &Stage,
        starts: Vec<(Option<(Solution, usize)>, Position)>,
        job: &Job,
    ) -> Result<Vec<Case>, MethodError> {
        let study = &stage.study;
        let puzzle = self.whole.puzzle();
        let solved = study.solved();
        let rotations = free_rotations(puzzle)
            .iter()
            .map(|way| way.moves().steps())
            .filter(|way| way.len() == 1);
        let own = self.stages.iter().flat_map(|stage| &stage.definition.steps);
        let steps: Vec<&Step> =
            self.whole.steps().iter().chain(own).chain(rotations.flatten()).collect();
        let mut solver = None;
        let mut cases = Vec::new();
        for (solution, start) in starts {
            let backwards = solution.as_ref().and_then(|(moves, _)| {
                let end = puzzle.apply(&start, moves)?;
                let back = study
                    .rotations_to_goal(&end)
                    .find(|back| end.after(back.effect()) == *solved)?;
                Some(
                    moves
                        .steps()
                        .iter()
                        .chain(back.moves().steps())
                        .cloned()
                        .collect::<Solution>()
                        .inverse(),
                )
            });
            let setup = match backwards {
                Some(setup) => setup,
                None => {
                    let moves = steps.iter().map(|step| step.action().clone()).collect();
                    let solver = match &mut solver {
                        Some(solver) => solver,
                        None => solver.insert(Solver::new(
                            &Space::new(vec![solved.clone()], moves, puzzle.rules.clone())?,
                            job,
                        )?),
                    };
                    let moves = solver.solve(&start, None, job)?.unwrap_or_default();
                    moves.into_iter().rev().map(|index| steps[index].inverse()).collect()
                }
            };
            cases.push(Case { setup, position: start, solved: solved.clone(), solution });
        }
        Ok(cases)
    }
}

impl Stage {
    /// The number of its starts, if its moves reach them all and nothing else, so that their table
    /// is its verdict.
    fn just_its_starts(&self) -> Result<Option<u64>, MethodError> {
        let (Starts::Group { generators, every_way_up, .. }, None) =
            (&self.starts, &self.definition.algorithms)
        else {
            return Ok(None);
        };
        let count = |generators: &[_]| {
            Reach::new(self.study.solved(), generators)
                .map(|reach| reach.map(|reach| reach.count()))
        };
        let mut effects = self.study.effects();
        effects.extend(self.study.free_rotations().iter().map(|way| way.effect().clone()));
        let all = count(every_way_up)?;
        let is_same =
            count(&[&effects[..], every_way_up].concat())? == all && count(&effects)? == all;
        let starts = if generators == every_way_up { all } else { count(generators)? };
        Ok(starts.filter(|_| is_same).and_then(|starts| starts.try_into().ok()))
    }
}
