//! `twist table --hosts`: one process of a table that is spread over several.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use cubarium_cluster::{Built, Cluster, ClusterError, Hosts};
use cubarium_twist::{Request, Space};

use crate::checkpoint::{CheckpointArgs, Subject};
use crate::context::Context;
use crate::failure::Failure;
use crate::source::Source;
use crate::values::parse_seconds;

#[derive(Debug, Args)]
pub(super) struct SpreadArgs {
    /// Spread the table over the processes in this file, a host:port a line; for a trusted network
    #[arg(long, value_name = "FILE", requires = "process", conflicts_with_all = ["farthest", "save", "export"], help_heading = "Long runs")]
    hosts: Option<PathBuf>,
    /// Be this one of the hosts, from 1
    #[arg(long, value_name = "I", requires = "hosts", help_heading = "Long runs")]
    process: Option<usize>,
    /// Wait this long for the other processes to start, or for a sign of life [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, requires = "hosts", help_heading = "Long runs")]
    patience: Option<Duration>,
}

impl SpreadArgs {
    /// This process, if the table is to be spread.
    pub(super) fn cluster(&self) -> Result<Option<Cluster>, Failure> {
        let Some((path, number)) = self.hosts.as_deref().zip(self.process) else { return Ok(None) };
        let source = Source::file(path)?;
        let hosts = Hosts::read(&source.text).map_err(|error| source.blame(error))?;
        let cluster = Cluster::new(hosts, number)?;
        Ok(Some(self.patience.into_iter().fold(cluster, Cluster::with_patience)))
    }
}

/// Builds the table with the other processes. `subject` is that of the whole table.
pub(super) fn build(
    cluster: Cluster,
    (space, request): &(Space, Request),
    checkpoint: &CheckpointArgs,
    mut subject: Subject,
    context: &Context,
) -> Result<Built, Failure> {
    let cluster = cluster.with_label(&subject.label);
    let build = |cluster: Cluster| cluster.build(space, request, context.job());
    let Some(path) = &checkpoint.checkpoint else { return Ok(build(cluster)?) };
    let part = format!(", process {}", cluster.shard());
    subject.label += &part;
    subject.bytes.extend(part.bytes());
    let built = checkpoint.keep_at(path, &subject, context, |first, _| {
        checkpoint.keep_at(&twin(path), &subject, context, |second, _| {
            build(cluster.with_bookmarks([first, second])).map_err(|error| match error {
                ClusterError::Lost { .. } => Failure::from(error)
                    .with_help("start every process again, and they go on from their checkpoints"),
                error => error.into(),
            })
        })
    })?;
    if built.first_depth > 0 {
        context.note(format!("went on from depth {} in {}", built.first_depth, path.display()));
    }
    Ok(built)
}

/// The second file of a process's checkpoint.
fn twin(path: &Path) -> PathBuf {
    path.with_added_extension("twin")
}

impl From<ClusterError> for Failure {
    fn from(error: ClusterError) -> Self {
        let help = match error {
            ClusterError::Table(error) => return error.into(),
            ClusterError::Listen { .. } => {
                "--process must be the number of a line with this machine's address and a free port"
            }
            ClusterError::Unreachable { .. } | ClusterError::Absent { .. } => {
                "see what that process says, or wait longer with --patience"
            }
            ClusterError::NoCommonLevel { .. } => {
                "give it the checkpoint that it had, or remove every process's to start afresh"
            }
            _ => return Self::new(error),
        };
        Self::new(error).with_help(help)
    }
}
