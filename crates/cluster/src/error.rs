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
    #[error("cannot make a key: {0}")]
    NoKey(io::Error),
    #[error("cannot listen as {peer}: {source}")]
    Listen { peer: Peer, source: io::Error },
    #[error("cannot reach {peer} within {patience:?}: {source}{}", also_missing(others))]
    Unreachable { peer: Peer, others: Vec<Peer>, patience: Duration, source: io::Error },
    #[error("{peer} did not connect within {patience:?}{}", also_missing(others))]
    Absent { peer: Peer, others: Vec<Peer>, patience: Duration },
    #[error(
        "{peer} did not connect within {patience:?}, and a caller with another key was turned away{}",
        also_missing(others)
    )]
    AbsentOrOtherKey { peer: Peer, others: Vec<Peer>, patience: Duration },
    #[error("{peer} {cause}")]
    Disagreement { peer: Peer, cause: Disagreement },
    #[error("lost {peer}: {cause}")]
    Lost { peer: Peer, cause: Disconnection },
    #[error("{peer} has saved none of the levels that the others have")]
    NoCommonLevel { peer: Peer },
    #[error("the exchange of rows failed: {0}")]
    Exchange(String),
}

impl ClusterError {
    /// The other process that is to blame, if one is.
    pub(crate) fn culprit(&self) -> Option<&Peer> {
        match self {
            Self::Unreachable { peer, .. }
            | Self::Absent { peer, .. }
            | Self::AbsentOrOtherKey { peer, .. }
            | Self::Disagreement { peer, .. }
            | Self::Lost { peer, .. } => Some(peer),
            _ => None,
        }
    }
}

fn also_missing(others: &[Peer]) -> String {
    let names: Vec<String> = others.iter().map(Peer::to_string).collect();
    if names.is_empty() { String::new() } else { format!("; also missing: {}", names.join(", ")) }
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
    #[error("has other hosts in its list than this process, or has them in another order")]
    Addresses,
    #[error("has another key than this process")]
    Key,
    #[error("is started twice")]
    Number,
    #[error("is building {theirs}, and this process {ours}")]
    Table { theirs: String, ours: String },
    #[error("has another definition of the puzzle, another goal or another depth")]
    Details,
    #[error("and this process must both have a checkpoint, or neither")]
    Checkpoint,
}

impl Disagreement {
    /// Whether the two are of one cluster, and differ only in what it is to do.
    pub(crate) fn is_of_the_table(&self) -> bool {
        !matches!(self, Self::Hosts { .. } | Self::Addresses | Self::Key | Self::Number)
    }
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
    #[error("another process found that it is not building the same table")]
    Refused,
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
