//! Solving by the stages that a definition lists.

use cubarium_beam::{BeamSolver, Stage};
use cubarium_state::{Mask, simplified};
use hashbrown::HashMap;

use super::effort::Effort;
use super::engine::from_beam;
use crate::rotations::Renaming;
use crate::steps::{Generator, steps};
use crate::{
    Job, Metric, Move, Position, Puzzle, ReductionStage, Rules, Solution, Space, Study, StudyError,
    TableError, Transformation,
};

/// The most ways to hold a position and to name its pieces that a search starts from.
const MOST_STARTS: usize = 4096;

/// The most steps that spell one move of a stage.
const LONGEST_SPELLING: usize = 3;

/// By effect: indices of the fewest steps that do it, of those that a study may spell with.
type Spellings = HashMap<Transformation, Vec<usize>>;

/// A definition's stages, with their tables.
#[derive(Debug)]
pub(super) struct Reduction {
    solver: BeamSolver,
    /// The moves of all stages.
    effects: Vec<Transformation>,
    spellings: Spellings,
}

impl Puzzle {
    /// What the powers of some listed moves do.
    fn powers(&self, listed: &str) -> Result<Vec<Transformation>, StudyError> {
        if listed.is_empty() {
            return Ok(Vec::new());
        }
        let steps =
            steps(self, &Generator::all(self, Some(listed), Metric::HalfTurn)?, Metric::HalfTurn)?;
        Ok(steps.iter().map(|step| step.action.effect().clone()).collect())
    }

    /// Checks that a stage names this puzzle's moves and pieces, and that its subgroup is of its own moves.
    pub fn check_stage(&self, stage: &ReductionStage) -> Result<(), StudyError> {
        self.stage(stage, self.solved(), &mut Vec::new()).map(drop)
    }

    /// A stage for a goal. Its moves are added to `effects`, if they are not there yet.
    fn stage(
        &self,
        stage: &ReductionStage,
        goal: &Position,
        effects: &mut Vec<Transformation>,
    ) -> Result<Stage, StudyError> {
        let mut indices = |listed: &str| {
            let index = |effect: Transformation| {
                effects.iter().position(|known| *known == effect).unwrap_or_else(|| {
                    effects.push(effect);
                    effects.len() - 1
                })
            };
            self.powers(listed).map(|all| Vec::from_iter(all.into_iter().map(index)))
        };
        let (moves, subgroup) = (indices(&stage.moves)?, indices(&stage.subgroup)?);
        if moves.is_empty() {
            return Err(StudyError::NoMoves);
        } else if !subgroup.iter().all(|index| moves.contains(index)) {
            return Err(StudyError::ForeignSubgroup);
        }
        let mut mask = Mask::kept_by(goal, &self.powers(&stage.alike)?);
        let shown = self.slots(&stage.pieces)?;
        for (_, slots) in self.slots_by_set().filter(|_| !shown.is_empty()) {
            let hidden = Vec::from_iter(
                slots.filter(|slot| !shown.contains(slot)).map(|slot| goal.pieces()[slot]),
            );
            for &piece in &hidden {
                mask.merge(piece, hidden[0]);
                mask.hide_twist(piece);
            }
        }
        Ok(Stage::new(moves, subgroup).with_mask(mask))
    }
}

impl Reduction {
    /// There is none if the puzzle lists no stages, or if the study lacks their moves or has other goals.
    pub(super) fn new(study: &Study, job: &Job) -> Result<Option<Self>, TableError> {
        let (puzzle, mut effects) = (&study.puzzle, Vec::new());
        let is_free = study.bans.is_none() && puzzle.rules.is_empty();
        let ([goal], true) = (&study.goals[..], is_free) else { return Ok(None) };
        let stages = puzzle
            .reduction
            .iter()
            .map(|stage| puzzle.stage(stage, &goal.position, &mut effects).ok());
        let Some(stages) = stages.collect::<Option<Vec<Stage>>>().filter(|all| !all.is_empty())
        else {
            return Ok(None);
        };
        // The study's own steps come first, and are enough unless they hold a piece still.
        let mut counts = [study.steps.len(), study.spellings().steps.len()].into_iter();
        let Some(spellings) = counts.find_map(|count| spellings(study, count, &effects)) else {
            return Ok(None);
        };
        let moves = effects.iter().cloned().map(Move::new).collect();
        let space = Space::new(vec![goal.position.clone()], moves, Rules::default())?;
        let solver = BeamSolver::new(&space, &stages, job).map_err(from_beam)?;
        Ok(solver.map(|solver| Self { solver, effects, spellings }))
    }

    /// A solution of a masked position, which has been applied and checked. The search may find none.
    pub(super) fn solve(
        &self,
        study: &Study,
        position: &Position,
        effort: Effort,
        job: &Job,
    ) -> Result<Option<Solution>, TableError> {
        let goal = &study.goals[0].position;
        let renamings =
            Vec::from_iter(study.ways_up.iter().filter_map(|way| Renaming::new(goal, &way.effect)));
        let held = study.free_rotations().iter().flat_map(|way| {
            let turned = position.after(&way.effect);
            renamings
                .iter()
                .filter_map(move |renaming| Some((&way.effect, renaming.apply(&turned)?)))
        });
        let (turns, starts): (Vec<&Transformation>, Vec<Position>) = held.take(MOST_STARTS).unzip();
        let found = self
            .solver
            .solve(&starts, effort.width(goal.pieces().len()), job)
            .map_err(from_beam)?;
        let Some((start, moves)) = found else { return Ok(None) };
        let steps = |index: usize| {
            self.spellings
                .get(&turns[start].then(&self.effects[index]).then(&turns[start].inverse()))
        };
        let spelt: Option<Vec<&Vec<usize>>> = moves.into_iter().map(steps).collect();
        let all = &study.spellings().steps;
        let effects = Vec::from_iter(all.iter().map(|step| step.action.effect().clone()));
        let spelt = spelt.map(|spelt| simplified(spelt.into_iter().flatten().copied(), &effects));
        let solution =
            spelt.map(|spelt| Solution::from_iter(spelt.into_iter().map(|at| all[at].clone())));
        Ok(solution
            .filter(|own| study.puzzle.apply(position, own).is_some_and(|end| study.is_goal(&end))))
    }
}

/// What short runs of the first so many steps do that commute, if each of `wanted` is among that: a half turn as two quarters, or a
/// wide turn as its slices.
fn spellings(study: &Study, count: usize, wanted: &[Transformation]) -> Option<Spellings> {
    let steps =
        Vec::from_iter(study.spellings().steps[..count].iter().map(|step| step.action.effect()));
    let mut known = Spellings::new();
    let mut runs = vec![(study.puzzle.identity().clone(), Vec::new())];
    for _ in 0..LONGEST_SPELLING {
        for (effect, run) in std::mem::take(&mut runs) {
            for (at, step) in steps.iter().enumerate().skip(run.last().copied().unwrap_or(0)) {
                let (both, longer) = (effect.then(step), [&run[..], &[at]].concat());
                if both == step.then(&effect)
                    && known.try_insert(both.clone(), longer.clone()).is_ok()
                {
                    runs.push((both, longer));
                }
            }
        }
        if wanted.iter().all(|effect| known.contains_key(effect)) {
            return Some(known);
        }
    }
    None
}
