//! Connecting every two processes within a deadline, and making sure that they mean one table.
//!
//! Each process calls those before it in the list, and then waits for those after it.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::thread::sleep;
use std::time::{Duration, Instant};

use cubarium_job::Job;
use serde::{Deserialize, Serialize};

use crate::{ClusterError, Disagreement, Hosts, limits};

const MAGIC: &[u8; 16] = b"cubarium cluster";
/// How often a process looks for a caller, a greeting, or a reason to stop.
const POLL: Duration = Duration::from_millis(5);
const REDIAL: Duration = Duration::from_millis(25);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);
/// Callers that have not said who they are, such as port scanners, are kept up to this number.
const MOST_STRANGERS: usize = 2 * limits::PROCESSES;

/// What every release says first, so that any two can tell that they differ.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Name {
    pub(crate) version: String,
    pub(crate) index: usize,
}

/// What the processes of one release must agree on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub(crate) processes: usize,
    pub(crate) label: String,
    pub(crate) fingerprint: u128,
    pub(crate) has_checkpoint: bool,
    /// It need not agree: each process beats at the pace that the other needs.
    pub(crate) patience: Duration,
}

pub(crate) struct Meeting<'a> {
    pub(crate) hosts: &'a Hosts,
    pub(crate) name: Name,
    pub(crate) terms: Terms,
    pub(crate) job: &'a Job,
}

/// A socket to another process, and how long that process will wait for a sign of life.
pub(crate) struct Contact {
    pub(crate) socket: TcpStream,
    pub(crate) patience: Duration,
}

/// A connection on which a greeting has gone out, and the other's is coming in.
struct Call {
    socket: TcpStream,
    heard: Vec<u8>,
}

impl Call {
    /// Sends `magic │ length, u16 │ greeting`.
    fn open(mut socket: TcpStream, greeting: &[u8]) -> io::Result<Self> {
        socket.set_nonblocking(false)?;
        socket.set_nodelay(true)?;
        socket
            .write_all(&[MAGIC, &(greeting.len() as u16).to_le_bytes()[..], greeting].concat())?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, heard: Vec::new() })
    }

    /// The other's greeting, once it is all there. Nothing after it is read.
    fn listen(&mut self) -> io::Result<Option<(Name, Option<Terms>)>> {
        let alien = || io::Error::other("something else than cubarium answers there");
        loop {
            let body = match self.heard.split_at_checked(MAGIC.len()) {
                Some((magic, _)) if magic != MAGIC => return Err(alien()),
                Some((_, &[low, high, ..])) => usize::from(u16::from_le_bytes([low, high])),
                _ => 0,
            };
            let mut missing = vec![0; MAGIC.len() + 2 + body - self.heard.len()];
            if missing.is_empty() {
                let (name, rest) = postcard::take_from_bytes(&self.heard[MAGIC.len() + 2..])
                    .map_err(|_| alien())?;
                return Ok(Some((name, postcard::from_bytes(rest).ok())));
            }
            match self.socket.read(&mut missing) {
                Ok(0) => return Err(io::Error::other("it hung up")),
                Ok(read) => self.heard.extend(&missing[..read]),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(None),
                Err(error) => return Err(error),
            }
        }
    }
}

/// Those who have been met, and the first of them who disagreed.
struct Met {
    contacts: Vec<Option<Contact>>,
    quarrel: Option<ClusterError>,
    /// Whether it makes sense to wait for the rest, so that they too hear of a quarrel.
    is_orderly: bool,
}

impl Meeting<'_> {
    /// A contact for every process but this one, by index.
    pub(crate) fn hold(&self) -> Result<Vec<Option<Contact>>, ClusterError> {
        let contacts = (0..self.hosts.count()).map(|_| None).collect();
        let mut met = Met { contacts, quarrel: None, is_orderly: true };
        let gathered = self.gather(&mut met, Instant::now());
        met.quarrel.map_or(gathered.map(|()| met.contacts), Err)
    }

    fn gather(&self, met: &mut Met, began: Instant) -> Result<(), ClusterError> {
        let (own, patience) = (self.name.index, self.terms.patience);
        let deaf = |source| ClusterError::Listen { peer: self.hosts.peer(own), source };
        let listener = resolve(self.hosts.address(own))
            .and_then(|own| TcpListener::bind(&own[..]))
            .map_err(deaf)?;
        listener.set_nonblocking(true).map_err(deaf)?;
        let greeting = postcard::to_stdvec(&(&self.name, &self.terms))
            .map_err(|error| ClusterError::Exchange(error.to_string()))?;
        for index in 0..own {
            let (socket, (name, terms)) = self.call(index, &greeting, began)?;
            self.admit(met, (index, name.index == index), socket, (name, terms));
        }
        let mut callers: Vec<Call> = Vec::new();
        while let Some(absent) =
            (own + 1..met.contacts.len()).find(|&at| met.contacts[at].is_none())
            && met.is_orderly
        {
            self.job.check()?;
            if began.elapsed() > patience {
                return Err(ClusterError::Absent { peer: self.hosts.peer(absent), patience });
            }
            match listener.accept() {
                Ok((socket, _)) => callers.extend(Call::open(socket, &greeting)),
                Err(_) => sleep(POLL),
            }
            let excess = callers.len().saturating_sub(MOST_STRANGERS);
            for mut caller in std::mem::take(&mut callers).into_iter().skip(excess) {
                match caller.listen() {
                    Ok(Some((name, terms))) => {
                        let is_due =
                            name.index > own && matches!(met.contacts.get(name.index), Some(None));
                        self.admit(met, (name.index, is_due), caller.socket, (name, terms));
                    }
                    Ok(None) => callers.push(caller),
                    Err(_) => {}
                }
            }
        }
        Ok(())
    }

    /// Calls a process until it answers.
    fn call(
        &self,
        index: usize,
        greeting: &[u8],
        began: Instant,
    ) -> Result<(TcpStream, (Name, Option<Terms>)), ClusterError> {
        let patience = self.terms.patience;
        let mut call: io::Result<Call> = Err(io::ErrorKind::NotConnected.into());
        loop {
            self.job.check()?;
            call = call.or_else(|_| Call::open(dial(self.hosts.address(index))?, greeting));
            call = match call.and_then(|mut call| Ok((call.listen()?, call))) {
                Ok((Some(heard), call)) => return Ok((call.socket, heard)),
                waiting => waiting.map(|(_, call)| call),
            };
            if began.elapsed() > patience {
                let source = call.err().unwrap_or_else(|| io::Error::other("it does not answer"));
                return Err(ClusterError::Unreachable {
                    peer: self.hosts.peer(index),
                    patience,
                    source,
                });
            }
            sleep(if call.is_ok() { POLL } else { REDIAL });
        }
    }

    /// Notes a process that has greeted, under the `index` that it should have.
    fn admit(
        &self,
        met: &mut Met,
        (index, has_its_number): (usize, bool),
        socket: TcpStream,
        (name, terms): (Name, Option<Terms>),
    ) {
        let ours = &self.terms;
        let cause = match terms.as_ref().filter(|_| name.version == self.name.version) {
            None => Some(Disagreement::Version {
                theirs: name.version,
                ours: self.name.version.clone(),
            }),
            Some(theirs) if theirs.processes != ours.processes => {
                met.is_orderly = false;
                Some(Disagreement::Hosts { theirs: theirs.processes, ours: ours.processes })
            }
            Some(_) if !has_its_number => Some(Disagreement::Number),
            Some(theirs) if theirs.fingerprint == ours.fingerprint => {
                (theirs.has_checkpoint != ours.has_checkpoint).then_some(Disagreement::Checkpoint)
            }
            Some(theirs) if theirs.label == ours.label => Some(Disagreement::Details),
            Some(theirs) => {
                Some(Disagreement::Table { theirs: theirs.label.clone(), ours: ours.label.clone() })
            }
        };
        let quarrel =
            cause.map(|cause| ClusterError::Disagreement { peer: self.hosts.peer(index), cause });
        met.quarrel = met.quarrel.take().or(quarrel);
        met.is_orderly &= has_its_number;
        if has_its_number {
            let patience = terms.map_or(ours.patience, |theirs| theirs.patience);
            met.contacts[index] = Some(Contact { socket, patience });
        }
    }
}

/// The addresses of a host. One that stands for every address of a machine is not among them.
fn resolve(host: &str) -> io::Result<Vec<SocketAddr>> {
    let addresses: Vec<_> =
        host.to_socket_addrs()?.filter(|own| !own.ip().is_unspecified()).collect();
    if addresses.is_empty() {
        Err(io::Error::other("the name has no single address"))
    } else {
        Ok(addresses)
    }
}

fn dial(address: &str) -> io::Result<TcpStream> {
    let mut failure = io::ErrorKind::NotFound.into();
    for address in resolve(address)? {
        match TcpStream::connect_timeout(&address, CONNECT_TIMEOUT) {
            // A call to a free port of one's own machine can be given that very port, and meet itself.
            Ok(socket) if socket.local_addr()? == address => {
                failure = io::ErrorKind::ConnectionRefused.into()
            }
            Ok(socket) => return Ok(socket),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_address_of_everything_is_never_used() {
        assert!(["0.0.0.0:7000", "[::]:7000"].into_iter().all(|host| resolve(host).is_err()));
        assert_eq!(resolve("127.0.0.1:7000").unwrap().len(), 1);
    }

    #[test]
    fn processes_of_two_versions_both_refuse() {
        let ports = [0; 2].map(|_| TcpListener::bind("127.0.0.1:0").unwrap());
        let lines = ports.map(|port| port.local_addr().unwrap().to_string());
        let (hosts, job) = (Hosts::read(&lines.join("\n")).unwrap(), Job::new());
        let refusal = |index: usize| {
            let name = Name { version: format!("0.{index}"), index };
            let patience = Duration::from_secs(60);
            let terms = Terms {
                processes: 2,
                label: String::new(),
                fingerprint: 0,
                has_checkpoint: false,
                patience,
            };
            Meeting { hosts: &hosts, name, terms, job: &job }.hold().err().unwrap().to_string()
        };
        std::thread::scope(|scope| {
            let second = scope.spawn(|| refusal(1));
            assert_eq!(
                refusal(0),
                format!("process 2 ({}) runs cubarium 0.1, and this is 0.0", lines[1])
            );
            assert!(second.join().unwrap().ends_with("runs cubarium 0.0, and this is 0.1"));
        });
    }
}
