//! Choosing what solves a space at once.

use cubarium_beam::{BeamError, BeamSolver, Stage, nearby};
use cubarium_state::simplified;
use cubarium_tables::{Groupoid, Solver, StagedSolver};
use cubarium_words::WordSolver;
use hashbrown::HashSet;

use super::effort::Effort;
use crate::{Job, Move, Position, Space, TableError};

/// A move is searched with in its powers up to this one, where a metric has only some.
const HIGHEST_POWER: usize = 6;

#[derive(Debug)]
pub(crate) enum Engine {
    /// One or two stages, each searched in full.
    Stages(Box<StagedSolver>),
    /// Words, which on some puzzles are the shortest solutions.
    Words(Box<WordSolver>),
    Large(Box<Large>),
    /// What solves the space with more powers of its moves, and each of those as a move and its repeats.
    Powers(Box<Self>, Space, Vec<(usize, usize)>),
    /// Where moves can be blocked: the shapes, and what solves their loops.
    Shapes(Box<Groupoid>, Box<Self>),
}

/// Words solve every position, and a beam search most of them in far fewer moves.
#[derive(Debug)]
pub(crate) struct Large {
    space: Space,
    words: WordSolver,
    /// Once it has been needed: the beam search if there is one.
    beam: Option<Option<BeamSolver>>,
}

pub(super) fn from_beam(error: BeamError) -> TableError {
    match error {
        BeamError::Cancelled(cancelled) => cancelled.into(),
        BeamError::OverBudget(over) => over.into(),
    }
}

impl Engine {
    pub(super) fn new(space: &Space, job: &Job) -> Result<Option<Self>, TableError> {
        if let Some(shapes) = Groupoid::unless_small(space, job)? {
            let loops = Self::new(shapes.loops(), job)?;
            return Ok(loops.map(|loops| Self::Shapes(shapes.into(), loops.into())));
        } else if let Some(stages) = StagedSolver::new(space, job)? {
            return Ok(Some(Self::Stages(stages.into())));
        } else if !space.rules().is_empty() || Solver::new(space, job)?.table().is_some() {
            return Ok(None);
        }
        let powers = powers(space);
        if powers.len() > space.moves().len() {
            let power = |&(index, times): &(usize, usize)| {
                Move::new(space.moves()[index].effect().power(times as i64))
            };
            let wider = Space::new(
                space.goals().to_vec(),
                powers.iter().map(power).collect(),
                space.rules().clone(),
            )?;
            return Ok(Self::of_group(&wider, job)?
                .map(|own| Self::Powers(own.into(), space.clone(), powers)));
        }
        Self::large(space, job)
    }

    fn of_group(space: &Space, job: &Job) -> Result<Option<Self>, TableError> {
        StagedSolver::new(space, job)?
            .map_or_else(|| Self::large(space, job), |own| Ok(Some(Self::Stages(own.into()))))
    }

    fn large(space: &Space, job: &Job) -> Result<Option<Self>, TableError> {
        let large = |words: WordSolver| {
            Self::Large(Large { space: space.clone(), words, beam: None }.into())
        };
        Ok(WordSolver::new(space, job)?.map(large))
    }

    pub(super) fn can_solve(&self, position: &Position) -> bool {
        match self {
            Self::Stages(stages) => stages.can_solve(position),
            Self::Words(words) => words.can_solve(position),
            Self::Large(large) => large.words.can_solve(position),
            Self::Powers(wider, ..) => wider.can_solve(position),
            Self::Shapes(shapes, loops) => {
                shapes.ways_home(position).iter().any(|(_, end)| loops.can_solve(end))
            }
        }
    }

    /// A solution of a few moves, if the puzzle is so large that the other ways would miss it.
    pub(super) fn glance(
        &self,
        position: &Position,
        job: &Job,
    ) -> Result<Option<Vec<usize>>, TableError> {
        match self {
            Self::Large(large) => Ok(nearby(&large.space, position, job)?),
            Self::Powers(wider, space, powers) => {
                Ok(wider.glance(position, job)?.map(|moves| spelt(&moves, space, powers)))
            }
            _ => Ok(None),
        }
    }

    /// A solution, unless none within `max_length` is found.
    pub(crate) fn solve(
        &mut self,
        position: &Position,
        max_length: Option<usize>,
        effort: Effort,
        job: &Job,
    ) -> Result<Option<Vec<usize>>, TableError> {
        let moves = match self {
            Self::Stages(stages) => {
                stages.set_tries(effort.tries());
                stages.solve(position, max_length, job)?
            }
            Self::Words(words) => words.solve(position, job)?,
            Self::Large(large) => large.solve(position, effort, job)?,
            Self::Powers(wider, space, powers) => wider
                .solve(position, max_length, effort, job)?
                .map(|moves| spelt(&moves, space, powers)),
            Self::Shapes(shapes, loops) => {
                shapes.solve(position, job, |end| loops.solve(end, None, effort, job))?
            }
        };
        Ok(moves.filter(|moves| max_length.is_none_or(|most| moves.len() <= most)))
    }
}

impl Large {
    fn solve(
        &mut self,
        position: &Position,
        effort: Effort,
        job: &Job,
    ) -> Result<Option<Vec<usize>>, TableError> {
        let Some(long) = self.words.solve(position, job)? else { return Ok(None) };
        if self.beam.is_none() {
            let solver =
                |stages: Vec<Stage>| BeamSolver::new(&self.space, &stages, job).map_err(from_beam);
            self.beam = Some(Stage::chain(&self.space, job)?.map_or(Ok(None), solver)?);
        }
        let Some(Some(beam)) = &self.beam else { return Ok(Some(long)) };
        let short = beam
            .solve(std::slice::from_ref(position), effort.width(position.pieces().len()), job)
            .map_err(from_beam)?;
        Ok(short.map(|(_, moves)| moves).into_iter().chain([long]).min_by_key(Vec::len))
    }
}

/// Each move once, and then the repeats of one that do something new.
fn powers(space: &Space) -> Vec<(usize, usize)> {
    let effects = space.effects();
    let is_low = |&index: &usize| effects[index].order() <= HIGHEST_POWER.into();
    let mut known: HashSet<_> =
        effects.iter().cloned().chain(effects.first().map(|own| own.identity())).collect();
    let repeats = (2..HIGHEST_POWER)
        .flat_map(|times| (0..effects.len()).filter(is_low).map(move |index| (index, times)));
    let new = repeats.filter(|&(index, times)| known.insert(effects[index].power(times as i64)));
    (0..effects.len()).map(|index| (index, 1)).chain(new).collect()
}

fn spelt(moves: &[usize], space: &Space, powers: &[(usize, usize)]) -> Vec<usize> {
    let repeats = moves.iter().flat_map(|&at| std::iter::repeat_n(powers[at].0, powers[at].1));
    simplified(repeats, &space.effects())
}
