//! Going through the stages in turn.

use std::sync::atomic::{AtomicUsize, Ordering};

use cubarium_job::{Bytes, Cancelled, Job, OverBudget, Progress};
use cubarium_state::{Mask, Position, Space, simplified};
use hashbrown::HashSet;

use crate::distances::BYTES_PER_KEY;
use crate::limits;
use crate::search::{Way, through};
use crate::stage::{Design, Prepared, Stage};

/// The memory that each position of a beam takes: for each move, for each slot, and over all levels.
const BYTES_PER_MOVE: usize = 32;
const BYTES_PER_SLOT: usize = 16;
const BYTES_OVER_LEVELS: usize = 4000;

/// A stage that finds no end is searched again, so many times as wide.
const SECOND_TRY: usize = 3;
/// If that fails too, all begins again without the starts that led there, up to so many times in all.
const ATTEMPTS: usize = 3;

/// Why a search stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BeamError {
    /// The job was cancelled.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// The job has too little memory.
    #[error(transparent)]
    OverBudget(#[from] OverBudget),
}

/// Finds short solutions through some [stages](Stage). They are the same on any threads.
#[derive(Debug)]
pub struct BeamSolver {
    space: Space,
    /// What the space's moves never change.
    lasting: Mask,
    stages: Vec<Prepared>,
}

impl BeamSolver {
    /// Builds the stages' tables, or takes them from the job's store. There is no solver if the space has
    /// rules or several goals, if a stage is not as it [must be](Stage), or past the [limits].
    pub fn new(space: &Space, stages: &[Stage], job: &Job) -> Result<Option<Self>, BeamError> {
        let ([goal], true) = (space.goals(), space.rules().is_empty()) else { return Ok(None) };
        let is_small =
            goal.pieces().len() <= limits::SLOTS && space.moves().len() <= u16::MAX.into();
        let design = |stage: &Stage| is_small.then(|| Design::new(space, stage))?;
        let Some(designs) = stages.iter().map(design).collect::<Option<Vec<Design>>>() else {
            return Ok(None);
        };
        let tables = designs.iter().zip(stages).flat_map(|(design, stage)| {
            design.tables.iter().map(|(_, keys)| (*keys, stage.moves.len()))
        });
        if tables.clone().map(|(keys, moves)| keys as f64 * moves as f64).sum::<f64>()
            > limits::TABLE_WORK as f64
        {
            return Ok(None);
        }
        let largest =
            Bytes(tables.map(|(keys, _)| (keys * BYTES_PER_KEY) as u64).max().unwrap_or(0));
        job.afford(largest)?;

        let mut prepared = Vec::from_iter(stages.iter().map(|_| None));
        let done = AtomicUsize::new(0);
        let prepare = |(): &mut (), (design, stage): (Design, &mut Option<Prepared>)| {
            *stage = design.prepare(job)?;
            let share = (done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / stages.len() as f64;
            job.report(Progress::new("tables for each stage", Some(share), 0))
        };
        job.with_threads_for(largest).for_each(
            designs.into_iter().zip(&mut prepared),
            || (),
            prepare,
        )?;
        let lasting = Mask::kept_by(goal, &space.effects());
        Ok(prepared.into_iter().collect::<Option<_>>().map(|stages| Self {
            space: space.clone(),
            lasting,
            stages,
        }))
    }

    /// Solves whichever of some positions it finds the shortest solution of: its index, and indices of
    /// the space's moves. Time and memory grow with `width`, the positions that each level keeps.
    ///
    /// Finding none does not show that there is none.
    pub fn solve(
        &self,
        starts: &[Position],
        width: usize,
        job: &Job,
    ) -> Result<Option<(usize, Vec<usize>)>, BeamError> {
        let (goal, effects) = (&self.space.goals()[0], self.space.effects());
        let each = BYTES_PER_MOVE * effects.len()
            + BYTES_PER_SLOT * goal.pieces().len()
            + BYTES_OVER_LEVELS;
        job.afford(Bytes(((each * SECOND_TRY) as u64).saturating_mul(width as u64)))?;
        let may_be_solved = |start: &&Position| {
            start.has_pieces_of(goal) && self.lasting.apply(start) == self.lasting.apply(goal)
        };
        let way = |(start, position): (usize, &Position)| Way {
            start,
            moves: Vec::new(),
            position: position.clone(),
        };
        let mut open = Vec::from_iter(
            starts.iter().enumerate().filter(|(_, start)| may_be_solved(start)).map(way),
        );
        for _ in 0..ATTEMPTS {
            let ways = self.descend(open.clone(), width.max(2), job)?;
            if let Some(way) = ways.iter().find(|way| self.space.is_goal(&way.position)) {
                let moves = way.moves.iter().copied().map(usize::from);
                return Ok(Some((way.start, simplified(moves, &effects))));
            }
            let stuck = HashSet::<usize>::from_iter(ways.iter().map(|way| way.start));
            open.retain(|way| !stuck.contains(&way.start));
        }
        Ok(None)
    }

    /// Ways through as many of the stages as any are found for.
    fn descend(&self, mut ways: Vec<Way>, width: usize, job: &Job) -> Result<Vec<Way>, Cancelled> {
        for (number, stage) in self.stages.iter().enumerate() {
            let share = number as f64 / self.stages.len() as f64;
            job.report(Progress::new("searching stage by stage", Some(share), 0))?;
            let wanted = if number + 1 == self.stages.len() { 1 } else { width };
            let mut ends = through(stage, &ways, width, wanted, job)?;
            if ends.is_empty() {
                ends = through(stage, &ways, SECOND_TRY * width, wanted, job)?;
            }
            if ends.is_empty() {
                break;
            }
            ways = ends;
        }
        Ok(ways)
    }
}
