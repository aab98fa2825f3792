//! How good a method is.

use cubarium_job::{Bytes, Progress};
use cubarium_state::{Reach, Space};
use cubarium_tables::Solver;
use cubarium_twist::{Job, Options, Position, Request, Solution, Study, Table, TableError};

use super::Method;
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

impl Method<'_> {
    /// Solves every case of every stage. Up to `missed` of the cases that each misses are given.
    pub fn judge(&self, missed: usize, job: &Job) -> Result<Verdict, MethodError> {
        let stages = self
            .stages
            .iter()
            .map(|stage| self.judge_stage(stage, missed, job))
            .collect::<Result<_, _>>()?;
        let gods_number = match self
            .whole(job)?
            .table(&Request::new(), &job.clone().with_memory(job.memory().min(QUICK_TABLE)))
        {
            Err(TableError::TooLarge { .. }) => self.gods_number,
            table => Some(table?.depths().len() - 1),
        };
        Ok(Verdict { stages, gods_number })
    }

    /// By stage: up to `limit` of its unsolved cases, spread evenly over them all, the shortest first.
    pub fn cases(&self, limit: usize, job: &Job) -> Result<Vec<Vec<Case>>, MethodError> {
        let of_stage = |stage: &Stage| {
            let (mut solver, (count, starts)) =
                (stage.solver(self.puzzle, job)?, stage.all_starts()?);
            let limit = (limit as u64).clamp(1, (count / stage.starts_each()).max(1));
            let picked = starts
                .step_by(count.div_ceil(limit).max(1) as usize)
                .filter(|start| !stage.space.is_goal(start));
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

    fn whole(&self, job: &Job) -> Result<Study<'_>, MethodError> {
        let mut options = Options::default();
        options.metric = self.metric;
        Ok(Study::new(self.puzzle, &options, job)?)
    }

    fn judge_stage(
        &self,
        stage: &Stage,
        most_missed: usize,
        job: &Job,
    ) -> Result<StageVerdict, MethodError> {
        let (starts, lengths, missed) = match stage.has_just_its_starts()? {
            true => {
                let table = Table::build(&stage.space, &Request::new(), job)?;
                (table.total(), table.depths().to_vec(), Vec::new())
            }
            false => {
                let ((count, starts), mut solver) =
                    (stage.all_starts()?, stage.solver(self.puzzle, job)?);
                let (mut lengths, mut missed, quiet) =
                    (Vec::new(), Vec::new(), job.clone().without_progress());
                for (start, done) in starts.zip(0..) {
                    job.report(Progress::new(
                        &stage.recipe.name,
                        Some(f64::from(done) / count as f64),
                        0,
                    ))?;
                    match solver.solve(&start, &quiet)? {
                        Some((_, length)) => {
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
            name: stage.recipe.name.clone(),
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
        let Some(solved) = stage.mask.apply(self.puzzle.solved()) else { return Ok(Vec::new()) };
        let (whole, mut solver, mut cases) = (self.whole(job)?, None, Vec::new());
        let steps: Vec<_> = whole
            .steps()
            .iter()
            .chain(self.stages.iter().flat_map(|stage| &stage.recipe.steps))
            .collect();
        for (solution, start) in starts {
            let backwards = solution.as_ref().map(|(moves, _)| moves.inverse());
            let setup = match backwards
                .filter(|setup| self.puzzle.apply(&solved, setup).as_ref() == Some(&start))
            {
                Some(setup) => setup,
                None => {
                    let moves = steps.iter().map(|step| step.action().clone()).collect();
                    let solver = match &mut solver {
                        Some(solver) => solver,
                        None => solver.insert(Solver::new(
                            &Space::new(vec![solved.clone()], moves, self.puzzle.rules.clone())?,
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
    /// Whether its moves reach all its starts and nothing else, so that their table is its verdict.
    fn has_just_its_starts(&self) -> Result<bool, MethodError> {
        let (Starts::Group(generators), None) = (&self.starts, &self.recipe.algorithms) else {
            return Ok(false);
        };
        let count = |generators: &[_]| {
            Reach::new(&self.space.goals()[0], generators)
                .map(|reach| reach.map(|reach| reach.count()))
        };
        let (effects, starts) = (self.space.effects(), count(generators)?);
        Ok(starts.is_some()
            && count(&effects)? == starts
            && count(&[&effects[..], generators].concat())? == starts)
    }
}
