//! Building pruning tables before any search has earned them.

use cubarium_job::Job;
use serde::Serialize;

use super::study::Study;
use crate::error::Error;

/// The result of [`prepare`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Prepared {
    /// The memory that the pruning tables take. It is 0 if the study is solved from its whole table.
    pub bytes: u64,
}

/// Builds the largest pruning tables that fit the job's memory, and leaves them in its store.
pub fn prepare(study: &Study, job: &Job) -> Result<Prepared, Error> {
    if job.store().is_none() {
        return Err(Error::new("without a cache there is nowhere to keep the tables"));
    }
    Ok(Prepared { bytes: study.compiled.solver(job)?.prepare(job)?.0 })
}
