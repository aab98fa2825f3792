//! A solver, which keeps its tables from one position to the next.

use std::ops::ControlFlow;

use cubarium_job::Job;
use cubarium_methods::{MethodSolver, Niss, Shortfall, StepSolver};
use cubarium_render::{Sheet, counted};
use cubarium_twist::{Blanks, Bounds, Diagnosis, Distance, Effort, FastSolver, Options, Solution};

use super::answer::Answer;
use super::continuation::{Continuation, check_upright};
use super::method::Method;
use super::start::{Start, too_blank};
use super::steps::Steps;
use super::stepwise::{Step, StepQuestion};
use super::study::{Study, note};
use crate::error::{Error, ErrorKind};
use crate::sink::{Limited, Sink};

/// How a [`Solver`] finds its solutions.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Approach {
    /// The shortest ones, from a table or by a search.
    #[default]
    Shortest,
    /// One at once, by stages. It is short, but may not be the shortest.
    Fast,
    /// One, stage by stage as this method does. The study must have the default options.
    Method(Box<Method>),
    /// The shortest ways to do just this step. The study must have the default goal.
    Step(Box<Step>),
    /// The shortest ones, from the table in this [file](super::TableFile).
    #[cfg(feature = "disk")]
    SavedTable(std::path::PathBuf),
}

/// What a [`Solver`] is to find. The default is one shortest solution.
#[derive(Clone, Debug, Default)]
pub struct SolveRequest {
    /// How.
    pub approach: Approach,
    /// The most solutions of a position. Without it, that is one, or with a slack all.
    pub limit: Option<u64>,
    /// How many moves longer than the shortest a solution may be.
    pub slack: Option<usize>,
    /// The longest solution to look for.
    pub max_depth: Option<usize>,
    /// How hard a [fast](Approach::Fast) solver works for a shorter solution.
    pub effort: Option<Effort>,
    /// Whether a file of scrambles that names another metric is refused, and not obeyed.
    pub fixed_metric: bool,
    /// Moves that have been made already, with those on the inverse in round brackets.
    pub skeleton: Option<String>,
    /// Where the moves of a solution may be. With it, brackets in a file of scrambles mean the inverse too.
    pub niss: Option<Niss>,
    /// Whether to draw each step, for [`Solver::take_sheet`].
    pub pictures: bool,
}

/// What a solver's answers have come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// A table of so many positions.
    Table(u64),
    /// A search of so many nodes.
    Search(u64),
}

#[derive(Debug)]
enum Engine {
    Shortest(cubarium_twist::Solver),
    Fast(Box<FastSolver>),
    Method(MethodSolver),
    Step(Box<StepSolver>),
}

impl Engine {
    fn new(study: &Study, request: &SolveRequest, job: &Job) -> Result<Self, Error> {
        let compiled = &study.compiled;
        match &request.approach {
            Approach::Step(step) => {
                Ok(Self::Step(step.solver(study, request.fixed_metric, job)?.into()))
            }
            Approach::Shortest
                if compiled.has_unique_solutions()
                    && let Some(solver) = compiled.fast_solver(job)? =>
            {
                Ok(Self::Fast(solver.into()))
            }
            Approach::Shortest => Ok(Self::Shortest(compiled.solver(job)?)),
            Approach::Method(method) => {
                Ok(Self::Method(method.for_puzzle(study.puzzle(), job)?.solver(job)?))
            }
            #[cfg(feature = "disk")]
            Approach::SavedTable(path) => cubarium_twist_formats::open_table(path, compiled)
                .map(Self::Shortest)
                .map_err(|error| Error::from(error).within(path.display().to_string())),
            Approach::Fast => match compiled.fast_solver(job)? {
                Some(solver) => {
                    Ok(Self::Fast(solver.with_effort(request.effort.unwrap_or_default()).into()))
                }
                None => {
                    let whole = Some(compiled.solver(job)?).filter(|own| own.table().is_some());
                    let message = match compiled.goals().len() {
                        1 => {
                            "this puzzle cannot be solved fast: it has forbidden pairs of moves, too many \
                            shapes, or too many pieces that no 3-cycles solve"
                        }
                        _ => {
                            "solving fast needs one goal, and these goals or blank stickers leave several"
                        }
                    };
                    whole.map(Self::Shortest).ok_or_else(|| Error::of(ErrorKind::NoStages, message))
                }
            },
        }
    }
}

/// One position to answer for.
pub(super) struct Question<'a> {
    pub(super) start: &'a Start,
    pub(super) slack: Option<usize>,
    pub(super) max_depth: Option<usize>,
    /// What each of its answers says of it.
    pub(super) facts: Answer,
}

/// Solves any number of positions of one study.
#[derive(Debug)]
pub struct Solver {
    pub(super) study: Study,
    /// Those that it was made with. A file of scrambles may have given the study others.
    pub(super) options: Options,
    pub(super) request: SolveRequest,
    engine: Engine,
    continuation: Continuation,
    steps: Steps,
}

impl Solver {
    /// Builds or opens the tables that the request needs.
    pub fn new(study: Study, request: SolveRequest, job: &Job) -> Result<Self, Error> {
        let wants_several = request.limit.is_some_and(|limit| limit > 1) || request.slack.is_some();
        let is_narrowed = study.options != Options::default() || request.max_depth.is_some();
        let continuation =
            Continuation::new(study.puzzle(), request.skeleton.as_deref(), request.niss)?;
        let niss = continuation.niss;
        match request.approach {
            _ if request.pictures && niss != Niss::Normal => {
                Err(Error::new("moves on the inverse cannot be pictured"))
            }
            Approach::Method(_) if request.skeleton.is_some() || niss != Niss::Normal => {
                Err(Error::new("a method begins with the scramble, and has no skeleton or inverse"))
            }
            _ if matches!(niss, Niss::Either | Niss::Both)
                && !matches!(request.approach, Approach::Step(_)) =>
            {
                Err(Error::new("only a step is searched for at both ends")
                    .with_help("a whole solution is as long at the one as at the other"))
            }
            Approach::Fast | Approach::Method(_) if wants_several => {
                Err(Error::new("solving by stages gives just one solution"))
            }
            _ if request.effort.is_some() && !matches!(request.approach, Approach::Fast) => {
                Err(Error::new("an effort is only for solving fast"))
            }
            Approach::Method(_) if is_narrowed => {
                Err(Error::new("a method has its own moves, metric, goals and lengths"))
            }
            _ => {
                let engine = Engine::new(&study, &request, job)?;
                Ok(Self {
                    options: study.options.clone(),
                    study,
                    request,
                    engine,
                    continuation,
                    steps: Steps::default(),
                })
            }
        }
    }

    /// Hands over a position's solutions, the shortest first, or else one answer that says why it has none.
    pub fn solve(&mut self, start: &Start, job: &Job, sink: Sink<'_, Answer>) -> Result<(), Error> {
        self.restudy(self.options.clone(), job)?;
        match start.blanks() {
            Some(blanks) => self.for_blanks(start, blanks, job)?.solve_known(start, job, sink),
            None => self.solve_known(start, job, sink),
        }
    }

    /// A solver for just what some stickers tell.
    fn for_blanks(&self, start: &Start, blanks: &Blanks, job: &Job) -> Result<Self, Error> {
        let request = self.request.clone();
        let is_stepwise = matches!(request.approach, Approach::Step(_));
        let has_inverse = self.continuation.uses_inverse();
        if request.pictures || has_inverse || matches!(request.approach, Approach::Method(_)) {
            return Err(Error::new("pictures, methods and the inverse need every sticker"));
        }
        let blank = if is_stepwise { None } else { self.study.for_blanks(start)? };
        let mut solver = Self::new(blank.unwrap_or_else(|| self.study.clone()), request, job)?;
        if let Engine::Step(step) = &mut solver.engine
            && !step.keep_sides(|solved| blanks.settle(solved))
        {
            return Err(too_blank());
        }
        Ok(solver)
    }

    fn solve_known(
        &mut self,
        start: &Start,
        job: &Job,
        sink: Sink<'_, Answer>,
    ) -> Result<(), Error> {
        let SolveRequest { slack, max_depth, .. } = self.request;
        let facts = Answer { note: note(self.study.puzzle()), ..Answer::default() };
        self.answer(&Question { start, slack, max_depth, facts }, job, sink)
    }

    /// The pictures of the solutions since it was last called, if there are any.
    pub fn take_sheet(&mut self) -> Option<Sheet> {
        std::mem::take(&mut self.steps).into_sheet(self.study.puzzle())
    }

    /// The work so far, if it finds the shortest solutions.
    pub fn work(&self) -> Option<Work> {
        let Engine::Shortest(solver) = &self.engine else { return None };
        Some(solver.table().map_or(Work::Search(solver.nodes()), |all| Work::Table(all.total())))
    }

    /// Changes to other options, if they are not its study's already.
    pub(super) fn restudy(&mut self, options: Options, job: &Job) -> Result<(), Error> {
        if options != self.study.options {
            let study = Study::new(self.study.puzzle(), options, job)?;
            self.engine = Engine::new(&study, &self.request, job)?;
            self.study = study;
        }
        Ok(())
    }

    pub(super) fn answer(
        &mut self,
        Question { start, slack, max_depth, facts }: &Question<'_>,
        job: &Job,
        sink: Sink<'_, Answer>,
    ) -> Result<(), Error> {
        let study = &self.study.compiled;
        let continuation = &self.continuation;
        let left =
            &continuation.left(study.puzzle(), start, start.position(study.puzzle(), job)?)?;
        let whole = &continuation.searched(study.puzzle(), left);
        let position = self.study.masked(whole)?;
        let mut draw = |stages: &[(&str, &Solution)]| match self.request.pictures {
            true => {
                let label = facts.label.as_deref();
                self.steps.add(study.puzzle(), (whole, start.reading()), label, stages)
            }
            false => Ok(()),
        };
        let tips = study.puzzle().tip_turns(whole, study.metric());
        let mut solved = |moves: Solution| -> Result<Answer, Error> {
            let moves = match start.reading() {
                Some(reading) => reading.in_owners_frame(study.narrowest(&moves)),
                None => moves,
            };
            let moves = moves.steps().iter().chain(tips.steps()).cloned().collect();
            draw(&[("", &moves)])?;
            Ok(continuation.answer(facts, study, left, &continuation.placed(moves)))
        };
        let impossible = || {
            facts.unsolved(format!("this position cannot be solved: {}", study.diagnose(&position)))
        };
        let limit = self.request.limit.or(slack.map(|_| u64::MAX));
        let scramble = facts.label.clone().filter(|_| limit.is_some());
        let bounds = Bounds::default().with_max_length(*max_depth).with_slack(slack.unwrap_or(0));
        let mut listing = Limited::new(&mut *sink, limit.unwrap_or(1).max(1));
        let answer = match &mut self.engine {
            Engine::Step(solver) => {
                check_upright(start)?;
                let facts = &Answer { scramble, ..facts.clone() };
                let question = StepQuestion { left, continuation, bounds, facts };
                match question.list(solver, &mut |moves| draw(&[("", moves)]), job, listing)? {
                    Some(why_none) => why_none,
                    None => return Ok(()),
                }
            }
            Engine::Shortest(solver) => {
                let mut drawing = Ok(());
                solver.solutions(std::slice::from_ref(&position), bounds, job, |_, moves| {
                    match solved(moves) {
                        Ok(answer) => {
                            listing.add(&Answer { scramble: scramble.clone(), ..answer })?
                        }
                        Err(error) => {
                            drawing = Err(error);
                            return ControlFlow::Break(());
                        }
                    }
                    ControlFlow::Continue(true)
                })?;
                if drawing.is_err() || listing.listed > 0 {
                    return drawing;
                }
                match (solver.distance(&position), max_depth) {
                    (Distance::Beyond(depth), _) => facts.unsolved(format!(
                        "the position is not in the table, which ends at depth {depth}"
                    )),
                    (Distance::Unreachable, _) | (_, None) => impossible(),
                    (_, Some(most)) => facts.unsolved(format!(
                        "there is no solution of up to {}",
                        counted(most, "move")
                    )),
                }
            }
            Engine::Fast(solver) => match solver.solve(&position, *max_depth, job)? {
                Some(moves) => Answer { optimal: Some(solver.is_optimal()), ..solved(moves)? },
                None if solver.can_solve(&position) => facts
                    .unsolved("the stages found no solution so short; there may be one".to_owned()),
                None => impossible(),
            },
            Engine::Method(solver) => {
                let mut attempt = solver.solve(&study.puzzle().part_of(whole), job)?;
                let is_missed = matches!(attempt.shortfall, Some(Shortfall::MissedCase(_)));
                if is_missed && study.diagnose(&position) != Diagnosis::OtherMoves {
                    impossible()
                } else {
                    for leg in &mut attempt.legs {
                        leg.moves = start.in_owners_frame(std::mem::take(&mut leg.moves));
                    }
                    attempt.finish_with("tips", tips.clone());
                    let legs = attempt.legs.iter().map(|leg| (&leg.stage[..], &leg.moves));
                    draw(&legs.collect::<Vec<(&str, &Solution)>>())?;
                    facts.attempted(&attempt)
                }
            }
        };
        let _ = sink(&answer);
        Ok(())
    }
}
