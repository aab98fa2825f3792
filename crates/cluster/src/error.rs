//! Why a cluster did not build its table.

use std::io;
use std::time::Duration;

use cubarium_job::{BadBookmark, Cancelled};
use cubarium_tables::TableError;

use crate::Peer;

/// Why a cluster did not build its table.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum ClusterError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("there is no process {number}: the hosts are numbered from 1 to {hosts}")]
    NoSuchProcess { number: usize, hosts: usize },
    #[error("cannot listen as {peer}: {source}")]
    Listen { peer: Peer, source: io::Error },
    #[error("cannot reach {peer} within {patience:?}: {source}")]
    Unreachable { peer: Peer, patience: Duration, source: io::Error },
    #[error("{peer} did not connect within {patience:?}")]
    Absent { peer: Peer, patience: Duration },
    #[error("{peer} {cause}")]
    Disagreement { peer: Peer, cause: Disagreement },
    #[error("lost {peer}: {cause}")]
    Lost { peer: Peer, cause: Disconnection },
    #[error("{peer} has saved none of the levels that the others have")]
    NoCommonLevel { peer: Peer },
    #[error("the exchange of rows failed: {0}")]
    Exchange(String),
}

/// How another process differs from this one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Disagreement {
    #[error("runs cubarium {theirs}, and this is {ours}")]
    Version { theirs: String, ours: String },
    #[error("has {theirs} hosts in its list, and this process has {ours}")]
    Hosts { theirs: usize, ours: usize },
    #[error("is started twice, or the lists of hosts differ")]
    Number,
    #[error("is building {theirs}, and this process {ours}")]
    Table { theirs: String, ours: String },
    #[error("has another definition of the puzzle, another goal or another depth")]
    Details,
    #[error("and this process must both have a checkpoint, or neither")]
    Checkpoint,
}

/// How a process was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Disconnection {
    #[error("its connection closed")]
    Closed,
    #[error("nothing came from it for {0:?}")]
    Silent(Duration),
    #[error("it was stopped")]
    Stopped,
    #[error("another process lost touch with it")]
    Reported,
    #[error("it sent something that makes no sense")]
    Garbled,
}

impl From<Cancelled> for ClusterError {
    fn from(error: Cancelled) -> Self {
        Self::Table(error.into())
    }
}

impl From<BadBookmark> for ClusterError {
    fn from(error: BadBookmark) -> Self {
        Self::Table(error.into())
    }
}
