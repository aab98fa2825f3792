//! Connecting every two processes within a deadline, and making sure that they mean one table.
//!
//! Each process calls those before it in the list, and answers those after it. All the while it
//! watches those that it has met, and if it gives up it tells them who is to blame.

use std::io;
use std::net::TcpListener;
use std::thread::sleep;
use std::time::{Duration, Instant};

use cubarium_job::Job;

use crate::call::{Call, CallProgress, resolve};
use crate::channel::Channel;
use crate::contact::PeerChannel;
use crate::control::ControlMessage;
use crate::greeting::{self, Identity, RunParameters};
use crate::{ClusterError, Disagreement, Disconnection, Hosts, Key, limits};

/// How often a process looks for a caller, a greeting, or a reason to stop.
const POLL: Duration = Duration::from_millis(5);
const REDIAL: Duration = Duration::from_millis(25);
/// Callers that have not shown the key, such as port scanners, are kept up to this number.
const MOST_UNIDENTIFIED: usize = 2 * limits::PROCESSES;

pub(crate) struct Rendezvous<'a> {
    pub(crate) hosts: &'a Hosts,
    pub(crate) key: &'a Key,
    pub(crate) name: Identity,
    pub(crate) parameters: RunParameters,
    pub(crate) job: &'a Job,
}

/// Where things stand with one process.
enum PeerState {
    Own,
    /// It is earlier in the list, and is to be called. The last try was then, and failed so.
    ToCall(Instant, io::Error),
    Called(Call),
    /// It is later in the list, and has not called yet.
    Awaited,
    Met(PeerChannel),
    /// It has left over a disagreement.
    Left,
}

impl PeerState {
    fn is_open(&self) -> bool {
        matches!(self, Self::ToCall(..) | Self::Called(_) | Self::Awaited)
    }
}

/// A rendezvous that is under way.
struct PendingRendezvous<'a> {
    rendezvous: &'a Rendezvous<'a>,
    greeting: Vec<u8>,
    states: Vec<PeerState>,
    unidentified: Vec<Call>,
    has_refused_key: bool,
    /// The first process that disagreed. The rest are still awaited, so that they too meet it.
    first_disagreement: Option<(usize, Disagreement)>,
    /// A process with which another disagreed, and left.
    reported_culprit: Option<usize>,
}

impl Rendezvous<'_> {
    /// A contact for every process but this one, by index.
    pub(crate) fn hold(&self) -> Result<Vec<Option<PeerChannel>>, ClusterError> {
        let own = self.name.index;
        let cannot_listen = |source| ClusterError::Listen { peer: self.hosts.peer(own), source };
        let listener = resolve(self.hosts.address(own))
            .and_then(|own| TcpListener::bind(&own[..]))
            .map_err(cannot_listen)?;
        listener.set_nonblocking(true).map_err(cannot_listen)?;
        let state = |index: usize| match index.cmp(&own) {
            std::cmp::Ordering::Less => PeerState::ToCall(Instant::now(), no_answer()),
            std::cmp::Ordering::Equal => PeerState::Own,
            std::cmp::Ordering::Greater => PeerState::Awaited,
        };
        let mut pending = PendingRendezvous {
            rendezvous: self,
            greeting: postcard::to_stdvec(&(&self.name, &self.parameters))
                .map_err(|error| ClusterError::Exchange(error.to_string()))?,
            states: (0..self.hosts.count()).map(state).collect(),
            unidentified: Vec::new(),
            has_refused_key: false,
            first_disagreement: None,
            reported_culprit: None,
        };
        let gathered = pending.gather(&listener);
        pending.close(gathered)
    }

    fn disagreement(&self, index: usize, cause: Disagreement) -> ClusterError {
        ClusterError::Disagreement { peer: self.hosts.peer(index), cause }
    }

    fn lost(&self, index: usize, cause: Disconnection) -> ClusterError {
        ClusterError::Lost { peer: self.hosts.peer(index), cause }
    }
}

impl PendingRendezvous<'_> {
    fn gather(&mut self, listener: &TcpListener) -> Result<(), ClusterError> {
        let began = Instant::now();
        while self.states.iter().any(PeerState::is_open) {
            self.rendezvous.job.check()?;
            // This comes first, so that a process that has started again is known to have died.
            self.watch()?;
            if began.elapsed() > self.rendezvous.parameters.patience {
                return Err(self.overdue());
            }
            self.dial();
            self.hear_those_called()?;
            match listener.accept() {
                Ok((socket, _)) => {
                    self.unidentified.extend(Call::answer(socket, self.rendezvous.key))
                }
                Err(_) => sleep(POLL),
            }
            self.hear_unidentified()?;
        }
        Ok(())
    }

    fn watch(&mut self) -> Result<(), ClusterError> {
        for (index, state) in self.states.iter_mut().enumerate() {
            let PeerState::Met(contact) = state else { continue };
            match contact.watch([self.rendezvous.name.index, index]) {
                Ok(()) => {}
                Err((culprit, Disconnection::Refused)) => {
                    self.reported_culprit.get_or_insert(culprit);
                    *state = PeerState::Left;
                }
                Err((culprit, cause)) => return Err(self.rendezvous.lost(culprit, cause)),
            }
        }
        Ok(())
    }

    /// Calls the process that has waited longest for it. Only one, since that may take seconds.
    fn dial(&mut self) {
        let due = self.states.iter().enumerate().filter_map(|(index, state)| match state {
            PeerState::ToCall(tried, _) if tried.elapsed() >= REDIAL => Some((*tried, index)),
            _ => None,
        });
        let Some((_, index)) = due.min() else { return };
        self.states[index] =
            match Call::dial(self.rendezvous.hosts.address(index), self.rendezvous.key) {
                Ok(call) => PeerState::Called(call),
                Err(error) => PeerState::ToCall(Instant::now(), error),
            };
    }

    fn hear_those_called(&mut self) -> Result<(), ClusterError> {
        for index in 0..self.rendezvous.name.index {
            let unanswered = PeerState::ToCall(Instant::now(), no_answer());
            match std::mem::replace(&mut self.states[index], unanswered) {
                PeerState::Called(call) => match call.listen(&self.greeting) {
                    CallProgress::Nothing(call) => self.states[index] = PeerState::Called(call),
                    CallProgress::Greeting(channel, theirs) => {
                        self.admit(Some(index), channel, &theirs)?
                    }
                    CallProgress::OtherKey => {
                        return Err(self.rendezvous.disagreement(index, Disagreement::Key));
                    }
                    CallProgress::Failure(error) => {
                        self.states[index] = PeerState::ToCall(Instant::now(), error)
                    }
                },
                other => self.states[index] = other,
            }
        }
        Ok(())
    }

    /// A caller without the key can neither join the run nor end it.
    fn hear_unidentified(&mut self) -> Result<(), ClusterError> {
        let excess = self.unidentified.len().saturating_sub(MOST_UNIDENTIFIED);
        for call in std::mem::take(&mut self.unidentified).into_iter().skip(excess) {
            match call.listen(&self.greeting) {
                CallProgress::Nothing(call) => self.unidentified.push(call),
                CallProgress::Greeting(channel, theirs) => self.admit(None, channel, &theirs)?,
                CallProgress::OtherKey => self.has_refused_key = true,
                CallProgress::Failure(_) => {}
            }
        }
        Ok(())
    }

    /// Admits a process that has the key, and that was `called` by its index or else has called.
    fn admit(
        &mut self,
        called: Option<usize>,
        channel: Channel,
        greeting: &[u8],
    ) -> Result<(), ClusterError> {
        let Some((name, parameters)) = greeting::read(greeting) else { return Ok(()) };
        let ours = self.rendezvous;
        let index = called.unwrap_or(name.index);
        let has_its_number = match called {
            Some(_) => name.index == index,
            None => matches!(self.states.get(index), Some(PeerState::Awaited)),
        };
        let cause = match parameters.as_ref().filter(|_| name.version == ours.name.version) {
            Some(theirs) => ours.parameters.compare(theirs),
            None => Some(Disagreement::Version {
                theirs: name.version,
                ours: ours.name.version.clone(),
            }),
        };
        // Where the lists differ, there is no telling who else will come.
        if let Some(cause @ (Disagreement::Hosts { .. } | Disagreement::Addresses)) = cause {
            return Err(ours.disagreement(index, cause));
        } else if !has_its_number {
            return Err(ours.disagreement(index, Disagreement::Number));
        }
        self.first_disagreement =
            self.first_disagreement.take().or(cause.map(|cause| (index, cause)));
        let patience = parameters.map_or(ours.parameters.patience, |theirs| theirs.patience);
        self.states[index] = PeerState::Met(PeerChannel::new(channel, patience));
        Ok(())
    }

    /// The error that names all who have not come.
    fn overdue(&mut self) -> ClusterError {
        let Rendezvous { hosts, name, parameters: RunParameters { patience, .. }, .. } =
            self.rendezvous;
        let mut open = (0..hosts.count()).filter(|&index| self.states[index].is_open());
        let first = open.next().unwrap_or(name.index);
        let others = open.map(|index| hosts.peer(index)).collect();
        let peer = hosts.peer(first);
        let patience = *patience;
        match std::mem::replace(&mut self.states[first], PeerState::Left) {
            PeerState::ToCall(_, source) => {
                ClusterError::Unreachable { peer, others, patience, source }
            }
            PeerState::Called(_) => {
                ClusterError::Unreachable { peer, others, patience, source: no_answer() }
            }
            _ if self.has_refused_key => ClusterError::AbsentOrOtherKey { peer, others, patience },
            _ => ClusterError::Absent { peer, others, patience },
        }
    }

    /// Gives the contacts if all went well, and otherwise tells them what did not.
    fn close(
        self,
        gathered: Result<(), ClusterError>,
    ) -> Result<Vec<Option<PeerChannel>>, ClusterError> {
        let rendezvous = self.rendezvous;
        let contacts = self.states.into_iter().map(|state| match state {
            PeerState::Met(contact) => Some(contact),
            _ => None,
        });
        let error = match (self.first_disagreement, gathered, self.reported_culprit) {
            (Some((index, cause)), ..) => rendezvous.disagreement(index, cause),
            (_, Err(error @ (ClusterError::Disagreement { .. } | ClusterError::Table(_))), _) => {
                error
            }
            (.., Some(index)) => rendezvous.lost(index, Disconnection::Refused),
            (_, Err(error), _) => error,
            (_, Ok(()), _) => return Ok(contacts.collect()),
        };
        let culprit = error.culprit().map_or(rendezvous.name.index, |peer| peer.number - 1);
        // Only a disagreement that has let everybody come is worth their waiting on.
        let control = match &error {
            ClusterError::Disagreement { cause, .. } if cause.is_of_the_table() => {
                ControlMessage::Refusal(culprit)
            }
            _ => ControlMessage::Farewell(culprit),
        };
        contacts.flatten().for_each(|mut contact| contact.send(control));
        Err(error)
    }
}

fn no_answer() -> io::Error {
    io::Error::other("it does not answer")
}

#[cfg(test)]
mod tests;
