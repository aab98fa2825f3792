//! What solves the cases of one stage.

use cubarium_twist::{Distance, Job, Position, Solution, Solver};

use super::known::Repertoire;
use super::stage::Stage;
use crate::MethodError;

pub(super) enum StageSolver {
    Free(Solver),
    KnownAlgorithm(Box<Repertoire>),
}

impl StageSolver {
    /// The shortest way that the stage allows from a masked position, and its length.
    pub(super) fn solve(
        &mut self,
        start: &Position,
        job: &Job,
    ) -> Result<Option<(Solution, usize)>, MethodError> {
        Ok(match self {
            Self::KnownAlgorithm(repertoire) => repertoire.solve(start),
            Self::Free(solver) => {
                solver.solve(start, None, job)?.map(|moves| (moves.clone(), moves.len()))
            }
        })
    }

    /// Just that length.
    pub(super) fn length(
        &mut self,
        start: &Position,
        job: &Job,
    ) -> Result<Option<usize>, MethodError> {
        if let Self::Free(solver) = self
            && let Distance::Exactly(length) = solver.distance(start)
        {
            return Ok(Some(length));
        }
        Ok(self.solve(start, job)?.map(|(_, length)| length))
    }
}

impl Stage {
    pub(super) fn solver(&self, job: &Job) -> Result<StageSolver, MethodError> {
        Ok(match &self.definition.algorithms {
            Some(algorithms) => {
                StageSolver::KnownAlgorithm(Box::new(Repertoire::new(self, algorithms, job)?))
            }
            None => StageSolver::Free(self.study.solver(job)?),
        })
    }
}
