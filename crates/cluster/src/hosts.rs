//! The list of a cluster's processes.

use std::fmt;
use std::net::SocketAddr;

use cubarium_files::{FileError, Token, uncommented_lines};

use crate::limits;

const EXAMPLE: &str = "write a host and a port on each line, such as node1:7000 or [fd00::1]:7000";

/// The address of each process, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hosts(Vec<String>);

/// One process, for messages.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Peer {
    /// Its number, from 1.
    pub number: usize,
    /// Its address in the [`Hosts`], if it has one.
    pub address: Option<String>,
}

impl Hosts {
    /// Reads a `host:port` for each process, one a line. `#` starts a comment.
    pub fn read(text: &str) -> Result<Self, FileError> {
        let mut hosts: Vec<String> = Vec::new();
        let lines = uncommented_lines(text, "#")
            .map(|line| line.at(line.as_str().trim_matches(is_padding)));
        for line in lines.filter(|line| !line.is_empty()) {
            let address = address(line)?;
            if let Some(earlier) = hosts.iter().position(|known| *known == address) {
                let error =
                    line.error(format!("this is already the address of process {}", earlier + 1));
                return Err(error.with_help("processes on one machine need a port each"));
            } else if hosts.len() == limits::PROCESSES {
                return Err(line.error(format!("the limit is {} hosts", limits::PROCESSES)));
            }
            hosts.push(address);
        }
        if hosts.is_empty() {
            return Err(FileError::new("the file names no host").with_help(EXAMPLE));
        }
        Ok(Self(hosts))
    }

    /// The number of processes, which is at least 1.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn address(&self, index: usize) -> &str {
        &self.0[index]
    }

    pub(crate) fn peer(&self, index: usize) -> Peer {
        Peer { number: index.saturating_add(1), address: self.0.get(index).cloned() }
    }
}

/// What lists and spreadsheets put round a value.
fn is_padding(c: char) -> bool {
    c.is_whitespace() || "\"',;".contains(c)
}

/// A line as `host:port`. The two may also be columns.
fn address(line: Token<'_>) -> Result<String, FileError> {
    let is_gap = |c: char| c == ':' || is_padding(c);
    let (host, port) = (line.as_str().rsplit_once(is_gap).filter(|_| !line.ends_with(']')))
        .ok_or_else(|| line.error(format!("`{line}` has no port")).with_help(EXAMPLE))?;
    let host = host.trim_end_matches(is_gap);
    let port = line
        .at(port)
        .number::<std::num::NonZeroU16>("a port")
        .map_err(|error| error.with_help(EXAMPLE))?;
    let address = format!("{}:{port}", host.to_ascii_lowercase());
    let is_name =
        !host.is_empty() && host.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
    match address.parse::<SocketAddr>() {
        Ok(numeric) if numeric.ip().is_unspecified() => Err(line
            .error(format!("`{line}` stands for every address of a machine"))
            .with_help("name the one by which the others reach it")),
        Ok(numeric) => Ok(numeric.to_string()),
        Err(_) if is_name => Ok(address),
        Err(_) => Err(line.error(format!("`{line}` is not a host and a port")).with_help(EXAMPLE)),
    }
}

impl fmt::Display for Peer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "process {}", self.number)?;
        self.address.iter().try_for_each(|address| write!(f, " ({address})"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_read_as_people_write_them() {
        let clean = Hosts(["node1:7000", "127.0.0.1:80", "[::1]:7000"].map(str::to_owned).to_vec());
        for text in [
            "node1:7000\n127.0.0.1:80\n[::1]:7000",
            "# rack 4\n\n  Node1:7000  # big\n\t127.0.0.1 80\n[0::1] : 7000\n\n",
            "\"node1:7000\",\n127.0.0.1,80\n\"[::1]\";\"7000\"\n,,\n",
        ] {
            assert_eq!(Hosts::read(text).as_ref(), Ok(&clean), "{text}");
        }
    }

    #[test]
    fn faults_are_named_with_their_lines() {
        let many: String = (1..=257).map(|port| format!("a:{port}\n")).collect();
        for (text, message) in [
            ("# none\n", "the file names no host"),
            ("a:1\nnode2", "line 2: `node2` has no port"),
            ("[::1]", "line 1: `[::1]` has no port"),
            ("a:70000", "line 1: `70000` is not a port"),
            ("a:0", "line 1: `0` is not a port"),
            ("a:1 b:2", "line 1: `a:1 b:2` is not a host and a port"),
            (":7000", "line 1: `:7000` is not a host and a port"),
            ("0.0.0.0:7000", "line 1: `0.0.0.0:7000` stands for every address"),
            ("a:1\nb:1\nA:1", "line 3: this is already the address of process 1"),
            (&many, "line 257: the limit is 256 hosts"),
        ] {
            let error = Hosts::read(text).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
