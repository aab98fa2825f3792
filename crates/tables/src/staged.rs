//! Short solutions at once, through a chain of subgroups.
//!
//! Some of the moves make a subgroup, and a mask shows whether a position could be in it. Reaching
//! the masked goal is a much smaller puzzle, and so is what is left. Many ways through the first
//! stage are tried, in order of length, for the shortest sum. On the 3×3×3 the subgroup that splits
//! the work most evenly is the one of Kociemba's two-phase algorithm.

use std::ops::ControlFlow;

use cubarium_job::Job;
use cubarium_state::{
    Mask, Move, MoveAutomaton, Position, Reach, Rules, Space, Transformation, simplified,
};

use crate::masks::subgroup_masks;
use crate::{Distance, Solver, TableError};

/// A stage of up to this many bits of positions is searched in a moment.
const STAGE_BITS: f64 = 38.0;
const MOST_STAGES: f64 = 3.0;
/// The masks whose subgroups are measured, of those that promise the most even split.
const MOST_MEASURED: usize = 24;
/// The ways through the first stage that are tried, at least, and at most once a solution is known.
const FEWEST_TRIES: usize = 60;
const MOST_TRIES: usize = 200_000;
/// A solution is good if it is at most this much longer than most positions must need.
const GOOD_ENOUGH: f64 = 1.3;
/// The last stage is searched to at most this share of a good length, while other ways may do better.
const LAST_STAGE_SHARE: f64 = 0.6;
/// Keeps a length finite where the moves hardly branch.
const LEAST_BITS_PER_MOVE: f64 = 0.1;
/// After each so many tries the last stage may be a move longer, so that the search ends.
const TRIES_PER_MOVE: usize = 1000;
/// The bits of a count that its logarithm is taken from: more than an `f64` keeps, and within a
/// `u64`.
const LEADING_BITS: u64 = 60;
/// Each bit that a mask does not show doubles the starts to try. So there may be only so many, and
/// each counts for this many bits of an uneven split.
const MOST_UNSEEN_BITS: f64 = 7.0;
const UNSEEN_WEIGHT: f64 = 2.0;

/// Finds short solutions, which need not be the shortest, far sooner than a [`Solver`] would. They
/// are the same whatever the threads and memory.
#[derive(Debug)]
pub struct StagedSolver {
    effects: Vec<Transformation>,
    reach: Reach,
    good_length: usize,
    stages: Stages,
}

#[derive(Debug)]
enum Stages {
    One(Box<Solver>),
    /// The first stage with its mask, and the rest with the indices of its moves.
    Several(Box<Solver>, Mask, Box<StagedSolver>, Vec<usize>),
}

impl StagedSolver {
    /// Finds the stages. There are none if the space has rules or several goals, or if no chain of
    /// subsets of its moves makes every stage small enough.
    pub fn new(space: &Space, job: &Job) -> Result<Option<Self>, TableError> {
        let ([goal], true) = (space.goals(), space.rules().is_empty()) else { return Ok(None) };
        let effects = space.effects();
        let Some(reach) = Reach::new(goal, &effects)? else { return Ok(None) };
        let bits = bits_of(&reach);
        let least =
            (bits / MoveAutomaton::new(space).branching().log2().max(LEAST_BITS_PER_MOVE)).ceil();
        let good_length = (least * GOOD_ENOUGH).ceil() as usize;
        let staged = |stages: Stages| {
            Some(Self { effects: effects.clone(), reach: reach.clone(), good_length, stages })
        };
        if bits > MOST_STAGES * STAGE_BITS {
            return Ok(None);
        } else if bits <= STAGE_BITS {
            return Ok(staged(Stages::One(Box::new(Solver::new(space, job)?))));
        }
        for (mask, indices) in splits(goal, &effects, bits, job)? {
            let moves: Vec<Move> =
                indices.iter().map(|&index| space.moves()[index].clone()).collect();
            if let Some(rest) =
                Self::new(&Space::new(vec![goal.clone()], moves, Rules::default())?, job)?
            {
                let goals = mask.apply(goal).into_iter().collect();
                let first = Solver::searching(&Space::new(
                    goals,
                    space.moves().to_vec(),
                    Rules::default(),
                )?)?;
                return Ok(staged(Stages::Several(Box::new(first), mask, Box::new(rest), indices)));
            }
        }
        Ok(None)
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
        if self.can_solve(position) {
            self.search(position, max_length.unwrap_or(usize::MAX), FEWEST_TRIES, job)
        } else {
            Ok(None)
        }
    }

    fn search(
        &mut self,
        position: &Position,
        most: usize,
        fewest_tries: usize,
        job: &Job,
    ) -> Result<Option<Vec<usize>>, TableError> {
        let (first, mask, rest, indices) = match &mut self.stages {
            Stages::One(solver) => return solver.solve(position, Some(most), job),
            Stages::Several(first, mask, rest, indices) => (first, mask, rest, indices),
        };
        let masked =
            mask.apply(position).filter(|masked| first.distance(masked) != Distance::Unreachable);
        let Some(masked) = masked else { return Ok(None) };
        let is_two_stages = rest.is_optimal();
        let mut best = None;
        let mut most = most;
        let mut tries = 0;
        let mut failure = None;
        let mut length = 0;
        while length <= most && tries < MOST_TRIES {
            let try_rest = |start: &[usize]| {
                let inside = start
                    .iter()
                    .fold(position.clone(), |at, &index| at.after(&self.effects[index]));
                tries += 1;
                // A long last stage is slow to find, and another start is likely to need a short one.
                let patience =
                    (self.good_length as f64 * LAST_STAGE_SHARE) as usize + tries / TRIES_PER_MOVE;
                let allowed =
                    (most - length).min(if is_two_stages { patience } else { usize::MAX });
                let found = if rest.can_solve(&inside) {
                    rest.search(&inside, allowed, 1, job)
                } else {
                    Ok(None)
                };
                match found {
                    Ok(Some(end)) => {
                        let whole = start
                            .iter()
                            .copied()
                            .chain(end.into_iter().map(|index| indices[index]));
                        most =
                            best.insert(simplified(whole, &self.effects)).len().saturating_sub(1);
                    }
                    Ok(None) => {}
                    Err(error) => failure = Some(error),
                }
                let is_good = best.is_some()
                    && tries >= fewest_tries
                    && (most < self.good_length || !is_two_stages);
                let is_over = is_good || most < length || tries >= MOST_TRIES || failure.is_some();
                if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            if first.solutions(&masked, length, job, try_rest)?.is_break() {
                break;
            }
            length += 1;
        }
        failure.map_or(Ok(best), Err)
    }
}

fn bits_of(reach: &Reach) -> f64 {
    let count = reach.count();
    let shift = count.bits().saturating_sub(LEADING_BITS);
    (u64::try_from(count >> shift).unwrap_or(1) as f64).log2() + shift as f64
}

/// Masks with the moves that keep them, whose first stage is small enough, the best first.
fn splits(
    goal: &Position,
    effects: &[Transformation],
    bits: f64,
    job: &Job,
) -> Result<Vec<(Mask, Vec<usize>)>, TableError> {
    const MOST_FOLLOWED: usize = 2;
    let wanted = (bits / 2.0).min(STAGE_BITS);
    let mut masks: Vec<(Mask, Vec<usize>)> = subgroup_masks(goal, effects)
        .into_iter()
        .map(|mask| {
            let kept =
                (0..effects.len()).filter(|&index| mask.keeps(goal, &effects[index])).collect();
            (mask, kept)
        })
        .collect();
    masks.retain(|(_, kept)| (1..effects.len()).contains(&kept.len()));
    // The more moves a subgroup keeps, the larger it tends to be.
    masks.sort_by_key(|(_, kept)| std::cmp::Reverse(kept.len()));
    let mut measured = Vec::new();
    for (mask, kept) in masks.into_iter().take(MOST_MEASURED) {
        job.check()?;
        let moves: Vec<Transformation> = kept.iter().map(|&index| effects[index].clone()).collect();
        let shown =
            mask.apply(goal).map(|masked| Reach::new(&masked, effects)).transpose()?.flatten();
        let (Some(shown), Some(inside)) = (shown, Reach::new(goal, &moves)?) else { continue };
        // What the mask does not show is found by trying one start after another.
        let index = bits - bits_of(&inside);
        let unseen = bits - bits_of(&inside) - bits_of(&shown);
        if index <= STAGE_BITS && unseen < MOST_UNSEEN_BITS {
            measured.push(((index - wanted).abs() + UNSEEN_WEIGHT * unseen, mask, kept));
        }
    }
    measured.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(measured.into_iter().take(MOST_FOLLOWED).map(|(_, mask, kept)| (mask, kept)).collect())
}
