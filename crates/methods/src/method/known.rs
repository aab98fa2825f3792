//! What someone can solve with the algorithms that they know.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cubarium_twist::{Job, Mask, Position, Puzzle, Solution};
use hashbrown::HashMap;

use super::rotations::{free_rotations, is_rotation, shortened};
use super::stage::{KnownAlgorithm, Stage, Starts};
use crate::{MethodError, limits};

/// What a position takes in the table and in the queue, for each slot and beside them.
const BYTES_PER_SLOT: u64 = 8;
const BYTES_PER_POSITION: u64 = 160;

/// The fewest moves from each position, by any number of algorithms and single moves.
pub(super) struct Repertoire {
    puzzle: Puzzle,
    algorithms: Vec<KnownAlgorithm>,
    /// By position: its moves in all, and unless it is a goal, the algorithm to begin with.
    ways: HashMap<Position, (usize, Option<usize>)>,
}

impl Repertoire {
    /// Dijkstra's search, backwards from the goals.
    pub(super) fn new(
        stage: &Stage,
        known: &[KnownAlgorithm],
        job: &Job,
    ) -> Result<Self, MethodError> {
        let puzzle = stage.study.puzzle();
        let singles = stage.definition.steps.iter().map(|step| KnownAlgorithm {
            moves: [step.clone()].into_iter().collect(),
            length: usize::from(!is_rotation(puzzle, step)),
        });
        let algorithms: Vec<KnownAlgorithm> = singles.chain(known.iter().cloned()).collect();
        let inverses: Vec<Solution> =
            algorithms.iter().map(|known| known.moves.inverse()).collect();
        let most = limits::STAGE_CASES.min(
            job.memory().0 / (BYTES_PER_SLOT * puzzle.solved.len() as u64 + BYTES_PER_POSITION),
        );
        let mut ways: HashMap<Position, (usize, Option<usize>)> =
            goals(stage).into_iter().map(|goal| (goal, (0, None))).collect();
        let mut open: BinaryHeap<_> = ways.keys().map(|goal| Reverse((0, goal.clone()))).collect();
        while let Some(Reverse((length, position))) = open.pop() {
            job.check()?;
            if ways.len() as u64 > most {
                return Err(MethodError::StageTooLarge(stage.definition.name.clone()));
            } else if ways[&position].0 < length {
                continue;
            }
            for (index, (known, inverse)) in algorithms.iter().zip(&inverses).enumerate() {
                let Some(before) = puzzle.apply(&position, inverse) else { continue };
                if ways.get(&before).is_none_or(|&(best, _)| length + known.length < best) {
                    ways.insert(before.clone(), (length + known.length, Some(index)));
                    open.push(Reverse((length + known.length, before)));
                }
            }
        }
        Ok(Self { puzzle: puzzle.clone(), algorithms, ways })
    }

    pub(super) fn solve(&self, start: &Position) -> Option<(Solution, usize)> {
        let mut position = start.clone();
        let mut steps = Vec::new();
        while let Some(index) = self.ways.get(&position)?.1 {
            for step in self.algorithms[index].moves.steps() {
                position = position.after(step.action().effect());
                steps.push(step.clone());
            }
        }
        Some((shortened(&self.puzzle, &steps), self.ways[start].0))
    }
}

/// The stage's goals, in each way up that its moves and algorithms may lead to from a start.
fn goals(stage: &Stage) -> Vec<Position> {
    let study = &stage.study;
    let puzzle = stage.study.puzzle();
    let mut effects = stage.definition.effects(puzzle);
    effects.extend(match &stage.starts {
        Starts::Group { generators, .. } => generators.clone(),
        Starts::Listed(_) => free_rotations(puzzle)
            .iter()
            .map(|way| way.effect().clone())
            .chain(puzzle.own_effects())
            .collect(),
    });
    let invariant = Mask::kept_by(study.solved(), &effects);
    let turned = free_rotations(puzzle).iter().skip(1);
    let turned = turned.flat_map(|way| study.goals().map(|goal| goal.after(way.effect())));
    let within = turned.filter(|goal| invariant.apply(goal) == invariant.apply(study.solved()));
    study.goals().cloned().chain(within).collect()
}
