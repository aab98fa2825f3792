//! A step of a puzzle whose moves are never blocked: which sides are tried, and with which moves.

use std::ops::ControlFlow;

use cubarium_twist::{
    Bounds, Job, Options, Position, Puzzle, Skeleton, Solution, Step, Study, StudyError,
    Transformation,
};

use super::sides::{Dictionary, Side, chosen};
use super::step_search::{Engine, Trial, search};
use super::step_terms::{Niss, StepOptions, StepSolution};
use super::{Method, MethodFile};
use crate::MethodError;

#[derive(Debug)]
pub(super) struct SidedStep {
    pub(super) method: Method,
    pub(super) sides: Vec<Side>,
    /// The moves that were asked for, as the owner holds the puzzle.
    asked: Option<Study>,
    dictionary: Dictionary,
    /// Each with the list of its moves, unless they are the puzzle's own.
    engines: Vec<(Option<String>, Engine)>,
}

impl SidedStep {
    pub(super) fn new(
        file: &MethodFile,
        puzzle: &Puzzle,
        options: &StepOptions,
        job: &Job,
    ) -> Result<Self, MethodError> {
        let (metric, definitions) = file.definitions(puzzle, options.metric)?;
        let method = Method::of_stages(file, puzzle, metric, definitions, job)?;
        let sides = method.sides()?;
        let sides = match &options.sides {
            Some(typed) => chosen(sides, typed)?,
            None => sides,
        };
        let with_moves = |moves: &String| {
            Study::new(puzzle, &Options::default().with_metric(metric).with_moves(moves), job)
        };
        let asked = options.moves.as_ref().map(with_moves).transpose()?;
        let dictionary = Dictionary::new(asked.as_ref().unwrap_or(&method.whole));
        Ok(Self { method, sides, asked, dictionary, engines: Vec::new() })
    }

    pub(super) fn keep_sides(&mut self, is_known: impl Fn(&Position) -> bool) -> bool {
        let Self { method, sides, .. } = self;
        sides.retain(|side| {
            let renamed = method.whole.puzzle().solved().after(&side.rotation);
            let mut looks = method.stages.iter().map(|stage| stage.study.masked(&renamed));
            looks.all(|look| look.is_ok_and(|look| is_known(&look)))
        });
        !sides.is_empty()
    }

    pub(super) fn solutions(
        &mut self,
        position: &Position,
        niss: Niss,
        bounds: Bounds,
        job: &Job,
        visit: &mut dyn FnMut(StepSolution) -> ControlFlow<()>,
    ) -> Result<(), MethodError> {
        let method = self.method.clone();
        let puzzle = method.whole.puzzle();
        let (last, before) = method.split();
        if last.definition.algorithms.is_some() {
            return Err(MethodError::StepWithAlgorithms(last.definition.name.clone()));
        } else if niss != Niss::Normal && !puzzle.has_inverses() {
            return Err(StudyError::NoInverses.into());
        } else if niss != Niss::Normal && method.holds_a_piece {
            return Err(MethodError::NoFixedCentres);
        }
        let [scramble, renaming] = method.scramble_of(position)?;
        if niss != Niss::Normal && self.asked.is_some() && !renaming.is_identity() {
            return Err(MethodError::TurnedInverse);
        }
        let is_ready = |&at: &usize| {
            let rotation = &self.sides[at].rotation;
            let seen = || rotation.then(&renaming).then(&scramble).then(&rotation.inverse());
            before.iter().all(|stage| stage.is_done(&puzzle.solved().after(&seen())))
        };
        let mut tried: Vec<usize> = (0..self.sides.len()).filter(is_ready).collect();
        let from_scratch = tried.is_empty();
        if from_scratch {
            tried = self.sides_with_other_goals();
        }
        let is_on_every_side = from_scratch && tried.len() == 1 && self.sides.len() > 1;
        let mut trials = Vec::new();
        let mut frames = Vec::new();
        for &at in &tried {
            let rotation = self.sides[at].rotation.clone();
            let engine = self.engine(&rotation, from_scratch, job)?;
            let left = rotation.then(&renaming);
            // Where the goal counts any way up, new colours are enough, and moves keep their names.
            let is_free = self.engines[engine].1.study().free_rotations().len() > 1;
            let right = if is_free { puzzle.identity().clone() } else { rotation };
            trials.push(Trial { engine, scramble: left.then(&scramble).then(&right.inverse()) });
            frames.push([left, right]);
        }

        let Self { sides, dictionary, engines, .. } = self;
        let owners = |trial: usize, seen: Skeleton| -> Result<Option<Skeleton>, MethodError> {
            let [left, right] = &frames[trial];
            let moves = Skeleton {
                normal: respelt(seen.normal, right, dictionary, &method.whole)?,
                inverse: respelt(seen.inverse, left, dictionary, &method.whole)?,
            };
            let end = left.then(&moves.around(&scramble)).then(&right.inverse());
            let end = puzzle.solved().after(&end);
            Ok(method.stages.iter().all(|own| own.is_done(&end)).then_some(moves))
        };
        let mut fault = Ok(());
        let mut offer = |trial: usize, seen: Skeleton| match owners(trial, seen) {
            Ok(None) => ControlFlow::Continue(false),
            Ok(Some(moves)) => {
                let side = Some(sides[tried[trial]].name.clone());
                let side = side.filter(|name| !name.is_empty() && !is_on_every_side);
                visit(StepSolution { moves, side, from_scratch }).map_continue(|()| true)
            }
            Err(error) => {
                fault = Err(error);
                ControlFlow::Break(())
            }
        };
        let mut engines: Vec<&mut Engine> = engines.iter_mut().map(|(_, own)| own).collect();
        search(&mut engines, &trials, niss, bounds, job, &mut offer)?;
        fault
    }

    /// The first of each few sides whose last stage has one goal.
    fn sides_with_other_goals(&self) -> Vec<usize> {
        let last = self.method.split().0;
        let mut firsts: Vec<usize> = Vec::new();
        for (at, side) in self.sides.iter().enumerate() {
            let back = side.rotation.inverse();
            let is_same = |&first: &usize| last.is_kept_by(&self.sides[first].rotation.then(&back));
            firsts.extend((!firsts.iter().any(is_same)).then_some(at));
        }
        firsts
    }

    /// The index of the engine for a side. Sides share one unless the owner's moves differ on them.
    fn engine(
        &mut self,
        rotation: &Transformation,
        from_scratch: bool,
        job: &Job,
    ) -> Result<usize, MethodError> {
        let last = self.method.split().0;
        let puzzle = self.method.whole.puzzle();
        let own = &last.definition.options.moves;
        let moves = match &self.asked {
            Some(asked) => {
                let mut names: Vec<&str> = Vec::new();
                for name in asked.moves() {
                    let effect = puzzle.parse(name).map(|sequence| sequence.effect());
                    let effect = effect.map_err(|_| MethodError::NamelessMove(name.to_owned()))?;
                    names.push(match rotation.is_identity() {
                        true => name,
                        false => {
                            self.dictionary.turned((name, &effect), &rotation.inverse())?.name()
                        }
                    });
                }
                names.sort_unstable();
                Some(names.join(",") + ",")
            }
            None => own.clone().filter(|_| !from_scratch),
        };
        if let Some(known) = self.engines.iter().position(|(own, _)| *own == moves) {
            return Ok(known);
        }
        // Without moves of its own, the stage's mask tells all that the puzzle's moves can reach.
        let engine = match moves == *own && (own.is_none() || self.asked.is_none()) {
            true => Engine::new(&last.study, job)?,
            false => Engine::new(&self.with_moves(moves.clone(), job)?.split().0.study, job)?,
        };
        self.engines.push((moves, engine));
        Ok(self.engines.len() - 1)
    }

    /// The method with other moves for its last stage, which then serves for any position.
    fn with_moves(&self, moves: Option<String>, job: &Job) -> Result<Method, MethodError> {
        let Method { file, whole, .. } = &self.method;
        let (metric, mut definitions) = file.definitions(whole.puzzle(), Some(whole.metric()))?;
        if let Some(last) = definitions.last_mut() {
            last.options.moves.clone_from(&moves);
            // The mask is chosen to tell apart all that these moves can reach.
            last.steps = Study::new(whole.puzzle(), &last.options, job)?.steps().to_vec();
            last.steps.extend_from_slice(whole.steps());
        }
        Method::of_stages(file, whole.puzzle(), metric, definitions, job)
    }
}

/// Moves that were found on a side as the owner's, with those that commute in the usual order.
fn respelt(
    moves: Solution,
    rotation: &Transformation,
    dictionary: &Dictionary,
    whole: &Study,
) -> Result<Solution, MethodError> {
    if rotation.is_identity() || moves.is_empty() {
        return Ok(moves);
    }
    let turned = |step: &Step| dictionary.turned((step.name(), step.action().effect()), rotation);
    let mut steps: Vec<&Step> = moves.steps().iter().map(turned).collect::<Result<_, _>>()?;
    let rank = |step: &Step| whole.puzzle().moves.iter().position(|own| own.name == step.family());
    for next in 1..steps.len() {
        for at in (1..=next).rev() {
            let [a, b] = [at - 1, at].map(|at| steps[at].action().effect());
            if rank(steps[at - 1]) <= rank(steps[at]) || a.then(b) != b.then(a) {
                break;
            }
            steps.swap(at - 1, at);
        }
    }
    let steps: Solution = steps.into_iter().cloned().collect();
    let has_bans = !whole.puzzle().forbidden_pairs.is_empty();
    Ok(has_bans.then(|| whole.obeying_bans(steps.clone())).flatten().unwrap_or(steps))
}
