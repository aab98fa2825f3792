//! Short solutions at once, by way of a subgroup.
//!
//! Some of the moves make a subgroup, and a mask shows whether a position could be in it. Reaching
//! the masked goal is a much smaller puzzle, and so is what is left. Many ways through the first
//! stage are tried, in order of length, for the shortest sum. On the 3×3×3 the subgroup that splits
//! the work most evenly is the one of Kociemba's two-phase algorithm.

use std::ops::ControlFlow;

use cubarium_job::Job;
use cubarium_state::{
    Mask, MoveAutomaton, Position, Reach, Space, Symmetry, Transformation, simplified,
};

use crate::splitting::{Split, bits_of, is_quick, split};
use crate::{Distance, Solver, TableError};

/// The ways through the first stage that are tried by default, and at most once a solution is known.
const FEWEST_TRIES: usize = 60;
const MOST_TRIES: usize = 200_000;
/// A solution is good if it is at most this much longer than most positions must need.
const GOOD_ENOUGH: f64 = 1.3;
/// The last stage is searched to at most this share of a good length, while other ways may do better.
const LAST_STAGE_SHARE: f64 = 0.6;
/// Keeps a length finite where the moves hardly branch.
const LEAST_BITS_PER_MOVE: f64 = 0.1;
/// After each so many tries without a solution the last stage may be a move longer, so that the search ends.
const TRIES_PER_MOVE: usize = 1000;

/// Finds short solutions, which need not be the shortest, far sooner than a [`Solver`] would. They
/// are the same whatever the threads and memory.
#[derive(Debug)]
pub struct StagedSolver {
    space: Space,
    reach: Reach,
    fewest_tries: usize,
    stages: Stages,
}

#[derive(Debug)]
enum Stages {
    One(Box<Solver>),
    Two(Box<TwoStages>),
}

#[derive(Debug)]
struct TwoStages {
    mask: Mask,
    first: Solver,
    last: Solver,
    /// The indices of the last stage's moves.
    kept: Vec<usize>,
    good_length: usize,
    /// A symmetry for each subgroup that is like the stage's, other than that itself.
    symmetries: Vec<Symmetry>,
}

/// A position whose solutions are those of another, mirrored or backwards.
struct Disguise {
    position: Position,
    /// By move: the other's move that it stands for.
    moves: Vec<usize>,
    is_backwards: bool,
}

impl StagedSolver {
    /// Finds the stages. There are none if the space has rules or several goals, or if no subset of its
    /// moves splits it into two stages that are searched in a moment.
    pub fn new(space: &Space, job: &Job) -> Result<Option<Self>, TableError> {
        let ([goal], true) = (space.goals(), space.rules().is_empty()) else { return Ok(None) };
        let Some(reach) = Reach::new(goal, &space.effects())? else { return Ok(None) };
        let bits = bits_of(&reach);
        let stages = if is_quick(space, bits)? {
            Stages::One(Solver::new(space, job)?.into())
        } else if let Some(Split { mask, kept, first, last, symmetries }) = split(space, bits, job)?
        {
            let bits_per_move =
                MoveAutomaton::new(space).branching().log2().max(LEAST_BITS_PER_MOVE);
            let good_length = ((bits / bits_per_move).ceil() * GOOD_ENOUGH).ceil() as usize;
            let (first, last) = (Solver::searching(&first)?, Solver::new(&last, job)?);
            Stages::Two(TwoStages { mask, first, last, kept, good_length, symmetries }.into())
        } else {
            return Ok(None);
        };
        Ok(Some(Self { space: space.clone(), reach, fewest_tries: FEWEST_TRIES, stages }))
    }

    /// Has it try at least so many ways through the first stage. By default that is 60.
    pub fn set_tries(&mut self, tries: usize) {
        self.fewest_tries = tries;
    }

    /// Whether there is only one stage, so that every solution is a shortest one.
    pub fn is_optimal(&self) -> bool {
        matches!(self.stages, Stages::One(_))
    }

    /// Whether any moves solve the position.
    pub fn can_solve(&self, position: &Position) -> bool {
        self.reach.contains(position)
    }

    /// A solution, as indices of the space's moves, unless none within `max_length` is found.
    pub fn solve(
        &mut self,
        position: &Position,
        max_length: Option<usize>,
        job: &Job,
    ) -> Result<Option<Vec<usize>>, TableError> {
        match &mut self.stages {
            _ if !self.reach.contains(position) => Ok(None),
            Stages::One(solver) => solver.solve(position, max_length, job),
            Stages::Two(stages) => {
                let mut disguises = disguises(&self.space, position, &stages.symmetries);
                disguises.retain(|own| self.reach.contains(&own.position));
                let question = (position, max_length.unwrap_or(usize::MAX));
                stages.search(&self.space, question, &disguises, self.fewest_tries, job)
            }
        }
    }
}

/// The position and, if each move has an inverse, the position's; each also under some symmetries.
fn disguises(space: &Space, position: &Position, symmetries: &[Symmetry]) -> Vec<Disguise> {
    let (goal, effects) = (&space.goals()[0], space.effects());
    let mut all = vec![Disguise {
        position: position.clone(),
        moves: (0..effects.len()).collect(),
        is_backwards: false,
    }];
    let inverse =
        |effect: &Transformation| effects.iter().position(|other| *other == effect.inverse());
    if let Some(moves) = effects.iter().map(inverse).collect()
        && let Some(change) = goal.change_to(position, &effects[0].identity())
    {
        all.push(Disguise { position: goal.after(&change.inverse()), moves, is_backwards: true });
    }
    let turned = |(symmetry, own): (&Symmetry, &Disguise)| {
        let mut moves = own.moves.clone();
        symmetry.moves().iter().zip(&own.moves).for_each(|(&to, &meant)| moves[to] = meant);
        Some(Disguise {
            position: symmetry.apply(&own.position)?,
            moves,
            is_backwards: own.is_backwards,
        })
    };
    let pairs = symmetries.iter().flat_map(|symmetry| all.iter().map(move |own| (symmetry, own)));
    let others = Vec::from_iter(pairs.filter_map(turned));
    all.extend(others);
    all
}

impl TwoStages {
    fn search(
        &mut self,
        space: &Space,
        (position, mut most): (&Position, usize),
        disguises: &[Disguise],
        fewest_tries: usize,
        job: &Job,
    ) -> Result<Option<Vec<usize>>, TableError> {
        let effects = space.effects();
        let (mut best, mut tries, mut failure) = (None, 0, None);
        for (length, disguise) in
            (0..).flat_map(|length| disguises.iter().map(move |own| (length, own)))
        {
            let Some(masked) = self.mask.apply(&disguise.position).filter(|_| length <= most)
            else {
                break;
            };
            if self.first.distance(&masked) == Distance::Unreachable {
                break;
            }
            let try_rest = |start: &[usize]| {
                let inside = start
                    .iter()
                    .fold(disguise.position.clone(), |at, &index| at.after(&effects[index]));
                tries += 1;
                // A long last stage is slow to find, and another start is likely to need a short one.
                let patience =
                    (self.good_length as f64 * LAST_STAGE_SHARE) as usize + tries / TRIES_PER_MOVE;
                match self.last.solve(&inside, Some(patience.min(most - length)), job) {
                    Ok(Some(end)) => {
                        let whole = start
                            .iter()
                            .copied()
                            .chain(end.into_iter().map(|index| self.kept[index]));
                        let mut moves =
                            simplified(whole.map(|index| disguise.moves[index]), &effects);
                        if disguise.is_backwards {
                            moves.reverse();
                        }
                        // Where pieces look alike, the inverse's solution need not be one.
                        if space.is_solution(position, &moves) {
                            most = best.insert(moves).len().saturating_sub(1);
                        }
                    }
                    Ok(None) => {}
                    Err(error) => failure = Some(error),
                }
                let is_good = best.is_some() && tries >= fewest_tries && most < self.good_length;
                let is_over = is_good
                    || most < length
                    || tries >= MOST_TRIES.max(fewest_tries)
                    || failure.is_some();
                if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            if self.first.solutions(&masked, length, job, try_rest)?.is_break() {
                break;
            }
        }
        failure.map_or(Ok(best), Err)
    }
}
