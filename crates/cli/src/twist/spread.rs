//! `twist table --hosts`: one process of a table that is spread over several.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use cubarium_api::twist::cluster::{Cluster, Hosts, Key};
use cubarium_api::{Error, parse_seconds};

use crate::disk;
use crate::failure::Failure;

/// The key of the lists of hosts in a folder.
const KEY_NAME: &str = "cubarium.key";

#[derive(Debug, Args)]
pub(super) struct SpreadArgs {
    /// Spread the table over the processes in this file, a host:port a line
    #[arg(long, value_name = "FILE", requires = "with_process", conflicts_with_all = ["farthest", "save", "export"], help_heading = "Long runs", group = "with_hosts")]
    hosts: Option<PathBuf>,
    /// Be this one of the hosts, from 1
    #[arg(
        long,
        value_name = "I",
        requires = "with_hosts",
        help_heading = "Long runs",
        group = "with_process"
    )]
    process: Option<usize>,
    /// The key that all the processes share, made if missing [default: cubarium.key beside the hosts]
    #[arg(long, value_name = "FILE", requires = "with_hosts", help_heading = "Long runs")]
    key: Option<PathBuf>,
    /// Wait this long for the other processes to start, or for a sign of life [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_patience, requires = "with_hosts", help_heading = "Long runs")]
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
        let source = disk::read(path)?;
        let hosts = Hosts::read(&source.text).map_err(|error| source.blame(error))?;
        let cluster = Cluster::new(hosts, number).map_err(Error::from)?.with_key(self.key(path)?);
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
