//! One process of a table that is spread over several.

pub use cubarium_cluster::{Cluster, Hosts, Key};
use cubarium_cluster::{ClusterError, Disagreement};
use cubarium_job::Job;

use super::study::Study;
use super::table::{Table, TableRequest};
use crate::checkpoint::Checkpoints;
use crate::error::{Error, ErrorKind};

/// The result of [`table`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Spread {
    /// The whole table's counts.
    pub table: Table,
    /// The depth that the checkpoints let it go on from, or 0.
    pub first_depth: usize,
}

/// Counts the positions at each depth, with the other processes. Each must be given the same request.
pub fn table(
    study: &Study,
    request: &TableRequest,
    cluster: Cluster,
    checkpoints: Option<&dyn Checkpoints>,
    job: &Job,
) -> Result<Spread, Error> {
    if request.distances || request.farthest.is_some() {
        return Err(Error::new("a table that is spread over processes has only its counts"));
    }
    let search = study.compiled.table_search(&request.for_engine())?;
    let mut subject = request.subject(study, &search);
    let cluster = cluster.with_label(&subject.label);
    let part = format!(", process {}", cluster.shard());
    subject.label += &part;
    subject.bytes.extend(part.bytes());
    let bookmarks = checkpoints.map(|place| place.open_pair(&subject)).transpose()?;
    let cluster = bookmarks.into_iter().fold(cluster, Cluster::with_bookmarks);
    let built = cluster.build(&search.0, &search.1, job).map_err(|error| match error {
        ClusterError::Lost { .. } if checkpoints.is_some() => Error::new(error)
            .with_help("start every process again, and they go on from their checkpoints"),
        _ => error.into(),
    })?;
    let mut table = Table::new(&built.table, study, request);
    table.stats.iter_mut().for_each(|stats| stats.bytes_sent = Some(built.bytes_sent));
    Ok(Spread { table, first_depth: built.first_depth })
}

impl From<ClusterError> for Error {
    fn from(error: ClusterError) -> Self {
        match error {
            ClusterError::Table(error) => error.into(),
            ClusterError::Listen { .. } => Self::of(ErrorKind::CannotListen, error),
            ClusterError::Unreachable { .. } | ClusterError::Absent { .. } => {
                Self::of(ErrorKind::AbsentProcess, error)
            }
            ClusterError::AbsentOrOtherKey { .. }
            | ClusterError::Disagreement { cause: Disagreement::Key, .. } => {
                Self::of(ErrorKind::OtherKey, error)
            }
            ClusterError::NoCommonLevel { .. } => Self::new(error).with_help(
                "give it the checkpoint that it had, or remove every process's to start afresh",
            ),
            _ => Self::new(error),
        }
    }
}
