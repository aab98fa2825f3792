//! Searching for a step on several sides at once, after the scramble and after its inverse.
//!
//! A step's goal is a subgroup, so a position has it just when its inverse has. With moves `A` after
//! the scramble `S` and `B` after its inverse, `B' S A` must have it. The plain way is to try every
//! `A` and search for `B`. But the two are alike, so we try only the shorter of them and search for the
//! longer: that takes the square root of the tries.

use std::ops::ControlFlow;

use cubarium_state::{AutomatonState, MoveAutomaton};
use cubarium_twist::{
    Bounds, Job, Position, Prospect, Skeleton, Solution, Solver, Space, Step, Study, Transformation,
};
use hashbrown::{HashMap, HashSet};

use super::step_terms::Niss;
use crate::MethodError;

/// The looks whose least lengths are remembered.
const MOST_REMEMBERED: usize = 1 << 18;

/// A stage's solver, and what it takes to try short sequences before it.
#[derive(Debug)]
pub(super) struct Engine {
    study: Study,
    solver: Solver,
    automaton: MoveAutomaton,
    /// By look: a length below which it has no solution. Short sequences lead to few looks.
    least_lengths: HashMap<Position, usize>,
}

/// A scramble as one side sees it, and the index of that side's engine.
pub(super) struct Trial {
    pub(super) engine: usize,
    pub(super) scramble: Transformation,
}

/// A trial's scramble or its inverse, with all the moves after it.
struct End {
    trial: usize,
    is_inverse: bool,
    prospect: Prospect,
}

/// Visits the solutions of the trials, the shortest first, each with its trial's index. `visit` says
/// whether it accepts each; the slack counts from the first that it does.
pub(super) fn search(
    engines: &mut [&mut Engine],
    trials: &[Trial],
    niss: Niss,
    bounds: Bounds,
    job: &Job,
    visit: &mut dyn FnMut(usize, Skeleton) -> ControlFlow<(), bool>,
) -> Result<(), MethodError> {
    let mut ends = Vec::new();
    for is_inverse in [false, true] {
        let is_wanted = niss != if is_inverse { Niss::Normal } else { Niss::Inverse };
        for (trial, own) in trials.iter().enumerate().filter(|_| is_wanted) {
            let solver = &mut engines[own.engine].solver;
            let scramble = if is_inverse { &own.scramble.inverse() } else { &own.scramble };
            let prospect = solver.prospect(&solver.study().solved().after(scramble), job)?;
            ends.extend(prospect.map(|prospect| End { trial, is_inverse, prospect }));
        }
    }
    let mut last = bounds.max_length.unwrap_or(usize::MAX);
    let mut has_first = false;
    let mut length = 0;
    while length <= last && !ends.is_empty() {
        job.check()?;
        // A shortest solution has no move to spare.
        let may_be_padded = has_first;
        let mut offer = |trial: usize, study: &Study, moves: Skeleton| {
            let is_padded = may_be_padded && is_padded(study, &trials[trial].scramble, &moves);
            if !is_padded && visit(trial, moves)? && !std::mem::replace(&mut has_first, true) {
                last = last.min(length.saturating_add(bounds.slack));
            }
            ControlFlow::Continue(())
        };
        let mut open = Vec::new();
        for end in ends {
            let Trial { engine, scramble } = &trials[end.trial];
            let Engine { solver, study, .. } = &mut *engines[*engine];
            let is_done = length == 0 && study.is_goal(&study.solved().after(scramble));
            let mut pass_on = |moves: Solution| {
                offer(end.trial, study, skeleton(moves, Solution::default(), end.is_inverse))
            };
            // What is done is so at both ends, and has just the one solution.
            if is_done && end.is_inverse && niss != Niss::Inverse {
                continue;
            }
            match solver.solutions_of_length(&end.prospect, length, job, &mut pass_on)? {
                ControlFlow::Break(()) => return Ok(()),
                ControlFlow::Continue(goes_on) => open.extend((goes_on && !is_done).then_some(end)),
            }
        }
        ends = open;
        let live: HashSet<usize> = ends.iter().map(|end| end.trial).collect();
        for on_inverse in (1..length).filter(|_| niss == Niss::Both) {
            for (trial, own) in trials.iter().enumerate().filter(|(at, _)| live.contains(at)) {
                let lengths = [length - on_inverse, on_inverse];
                let mut pass_on = |study: &Study, moves: Skeleton| offer(trial, study, moves);
                if engines[own.engine].split(&own.scramble, lengths, job, &mut pass_on)?.is_break()
                {
                    return Ok(());
                }
            }
        }
        length += 1;
    }
    Ok(())
}

/// The skeleton with some moves at one end, and the `others` at the other.
fn skeleton(moves: Solution, others: Solution, is_inverse: bool) -> Skeleton {
    match is_inverse {
        true => Skeleton { normal: others, inverse: moves },
        false => Skeleton { normal: moves, inverse: others },
    }
}

impl Engine {
    pub(super) fn new(study: &Study, job: &Job) -> Result<Self, MethodError> {
        let puzzle = study.puzzle();
        let moves = study.steps().iter().map(|step| step.action().clone()).collect();
        let space = Space::new(vec![puzzle.solved().clone()], moves, puzzle.rules.clone())?;
        Ok(Self {
            study: study.clone(),
            solver: study.solver(job)?,
            automaton: MoveAutomaton::new(&space),
            least_lengths: HashMap::new(),
        })
    }

    pub(super) fn study(&self) -> &Study {
        &self.study
    }

    /// Visits the solutions with just so many moves after the scramble, and after its inverse.
    fn split(
        &mut self,
        scramble: &Transformation,
        [normal, inverse]: [usize; 2],
        job: &Job,
        visit: &mut dyn FnMut(&Study, Skeleton) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, MethodError> {
        let Self { study, solver, automaton, least_lengths } = self;
        let is_inverse = inverse > normal;
        let [tried, sought] = [normal.min(inverse), normal.max(inverse)];
        // The scramble that the tried moves follow is the inverse of the one that is searched.
        let first = if is_inverse { scramble.clone() } else { scramble.inverse() };
        let mut stops = vec![(first, automaton.after(AutomatonState::default()).iter())];
        let mut moves: Vec<&Step> = Vec::new();
        while let Some((effect, untried)) = stops.last_mut() {
            let Some(&(index, ending)) = untried.next() else {
                job.check()?;
                stops.pop();
                moves.pop();
                continue;
            };
            let step = &study.steps()[index];
            let effect = effect.then(step.action().effect());
            if moves.len() + 1 < tried {
                moves.push(step);
                stops.push((effect, automaton.after(ending).iter()));
                continue;
            }
            let look = study.solved().after(&effect.inverse());
            if least_lengths.get(&look).is_some_and(|&least| least > sought) {
                continue;
            }
            let prospect = solver.prospect(&look, job)?;
            if solver.table().is_some() && least_lengths.len() < MOST_REMEMBERED {
                least_lengths
                    .insert(look, prospect.as_ref().map_or(usize::MAX, Prospect::least_length));
            }
            let mut pass_on = |found: Solution| {
                let others = moves.iter().copied().chain([step]).cloned().collect();
                visit(study, skeleton(found, others, is_inverse))
            };
            if let Some(prospect) = prospect
                && solver.solutions_of_length(&prospect, sought, job, &mut pass_on)?.is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// Whether the goal is met without some moves at the end of either part, in some order of those that commute.
fn is_padded(study: &Study, scramble: &Transformation, moves: &Skeleton) -> bool {
    let end = moves.around(scramble);
    stops_sooner(study, &end, &moves.normal) || stops_sooner(study, &end.inverse(), &moves.inverse)
}

/// Whether the goal is met on the way to the `end` of some moves.
fn stops_sooner(study: &Study, end: &Transformation, moves: &Solution) -> bool {
    let effects: Vec<&Transformation> =
        moves.steps().iter().map(|step| step.action().effect()).collect();
    let commute = |a: usize, b: usize| effects[a].then(effects[b]) == effects[b].then(effects[a]);
    let mut open = vec![(Vec::from_iter(0..effects.len()), study.solved().after(end))];
    let mut seen = HashSet::new();
    while let Some((done, position)) = open.pop() {
        for at in (0..done.len()).filter(|&at| done[at + 1..].iter().all(|&b| commute(done[at], b)))
        {
            let fewer = [&done[..at], &done[at + 1..]].concat();
            let before = position.after(&effects[done[at]].inverse());
            if study.is_goal(&before) {
                return true;
            }
            open.extend(seen.insert(fewer.clone()).then_some((fewer, before)));
        }
    }
    false
}
