//! `twist table --hosts`: one process of a table that is spread over several.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use cubarium_cluster::{Cluster, ClusterError, ClusterTable, Disagreement, Hosts, Key};
use cubarium_twist::{Request, Space};

use crate::checkpoint::{CheckpointArgs, Subject};
use crate::context::Context;
use crate::failure::Failure;
use crate::values::parse_seconds;
use cubarium_api::Source;

/// The key of the lists of hosts in a folder.
const KEY_NAME: &str = "cubarium.key";

#[derive(Debug, Args)]
pub(super) struct SpreadArgs {
    /// Spread the table over the processes in this file, a host:port a line
    #[arg(long, value_name = "FILE", requires = "process", conflicts_with_all = ["farthest", "save", "export"], help_heading = "Long runs")]
    hosts: Option<PathBuf>,
    /// Be this one of the hosts, from 1
    #[arg(long, value_name = "I", requires = "hosts", help_heading = "Long runs")]
    process: Option<usize>,
    /// The key that all the processes share, made if missing [default: cubarium.key beside the hosts]
    #[arg(long, value_name = "FILE", requires = "hosts", help_heading = "Long runs")]
    key: Option<PathBuf>,
    /// Wait this long for the other processes to start, or for a sign of life [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_patience, requires = "hosts", help_heading = "Long runs")]
    patience: Option<Duration>,
}

fn parse_patience(text: &str) -> Result<Duration, String> {
    let least = Cluster::LEAST_PATIENCE;
    let patience = Some(parse_seconds(text)?).filter(|&patience| patience >= least);
    patience.ok_or_else(|| format!("the least is {}", least.as_secs_f64()))
}

impl SpreadArgs {
    /// This process, if the table is to be spread.
    pub(super) fn cluster(&self) -> Result<Option<Cluster>, Failure> {
        let Some((path, number)) = self.hosts.as_deref().zip(self.process) else { return Ok(None) };
        let source = crate::disk::read(path)?;
        let hosts =
            Hosts::read(&source.text).map_err(|error| Failure::from(source.blame(error)))?;
        let cluster = Cluster::new(hosts, number, self.key(path)?)?;
        Ok(Some(self.patience.into_iter().fold(cluster, Cluster::with_patience)))
    }

    fn key(&self, hosts: &Path) -> Result<Key, Failure> {
        let path = match &self.key {
            Some(path) if path != Path::new("-") => path.clone(),
            Some(_) => return Err(Failure::new("--key needs a file, and not standard input")),
            None if hosts != Path::new("-") && hosts.is_file() => hosts.with_file_name(KEY_NAME),
            None => {
                return Err(Failure::new("the hosts come from no file, so no key is beside them")
                    .with_help("name the key's file with --key"));
            }
        };
        Key::open(&path).map_err(|error| {
            let help = error.help().unwrap_or("name another file with --key").to_owned();
            Failure::Bad(Some(path.display().to_string()), error.with_help(help))
        })
    }
}

/// Builds the table with the other processes. `subject` is that of the whole table.
pub(super) fn build(
    cluster: Cluster,
    (space, request): &(Space, Request),
    checkpoint: &CheckpointArgs,
    mut subject: Subject,
    context: &Context,
) -> Result<ClusterTable, Failure> {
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
            ClusterError::AbsentOrOtherKey { .. }
            | ClusterError::Disagreement { cause: Disagreement::Key, .. } => {
                "copy one machine's cubarium.key, which is beside its hosts, to all, or give them one --key"
            }
            ClusterError::NoCommonLevel { .. } => {
                "give it the checkpoint that it had, or remove every process's to start afresh"
            }
            _ => return Self::new(error),
        };
        Self::new(error).with_help(help)
    }
}
