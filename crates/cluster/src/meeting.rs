//! Connecting every two processes within a deadline, and making sure that they mean one table.
//!
//! Each process calls those before it in the list, and answers those after it. All the while it
//! watches those that it has met, and if it gives up it tells them who is to blame.

use std::io;
use std::net::TcpListener;
use std::thread::sleep;
use std::time::{Duration, Instant};

use cubarium_job::Job;

use crate::call::{Call, Heard, resolve};
use crate::channel::Channel;
use crate::contact::Contact;
use crate::greeting::{self, Name, Terms};
use crate::signs::Sign;
use crate::{ClusterError, Disagreement, Disconnection, Hosts, Key, limits};

/// How often a process looks for a caller, a greeting, or a reason to stop.
const POLL: Duration = Duration::from_millis(5);
const REDIAL: Duration = Duration::from_millis(25);
/// Callers that have not shown the key, such as port scanners, are kept up to this number.
const MOST_STRANGERS: usize = 2 * limits::PROCESSES;

pub(crate) struct Meeting<'a> {
    pub(crate) hosts: &'a Hosts,
    pub(crate) key: &'a Key,
    pub(crate) name: Name,
    pub(crate) terms: Terms,
    pub(crate) job: &'a Job,
}

/// Where things stand with one process.
enum Seat {
    Own,
    /// It is earlier in the list, and is to be called. The last try was then, and failed so.
    ToCall(Instant, io::Error),
    Called(Call),
    /// It is later in the list, and has not called yet.
    Awaited,
    Met(Contact),
    /// It has left over a disagreement.
    Left,
}

impl Seat {
    fn is_open(&self) -> bool {
        matches!(self, Self::ToCall(..) | Self::Called(_) | Self::Awaited)
    }
}

/// A meeting that is under way.
struct Room<'a> {
    meeting: &'a Meeting<'a>,
    greeting: Vec<u8>,
    seats: Vec<Seat>,
    strangers: Vec<Call>,
    has_refused_key: bool,
    /// The first process that disagreed. The rest are still awaited, so that they too meet it.
    quarrel: Option<(usize, Disagreement)>,
    /// A process with which another disagreed, and left.
    hearsay: Option<usize>,
}

impl Meeting<'_> {
    /// A contact for every process but this one, by index.
    pub(crate) fn hold(&self) -> Result<Vec<Option<Contact>>, ClusterError> {
        let own = self.name.index;
        let deaf = |source| ClusterError::Listen { peer: self.hosts.peer(own), source };
        let listener = resolve(self.hosts.address(own))
            .and_then(|own| TcpListener::bind(&own[..]))
            .map_err(deaf)?;
        listener.set_nonblocking(true).map_err(deaf)?;
        let seat = |index: usize| match index.cmp(&own) {
            std::cmp::Ordering::Less => Seat::ToCall(Instant::now(), no_answer()),
            std::cmp::Ordering::Equal => Seat::Own,
            std::cmp::Ordering::Greater => Seat::Awaited,
        };
        let mut room = Room {
            meeting: self,
            greeting: postcard::to_stdvec(&(&self.name, &self.terms))
                .map_err(|error| ClusterError::Exchange(error.to_string()))?,
            seats: (0..self.hosts.count()).map(seat).collect(),
            strangers: Vec::new(),
            has_refused_key: false,
            quarrel: None,
            hearsay: None,
        };
        let gathered = room.gather(&listener);
        room.close(gathered)
    }

    fn disagreement(&self, index: usize, cause: Disagreement) -> ClusterError {
        ClusterError::Disagreement { peer: self.hosts.peer(index), cause }
    }

    fn lost(&self, index: usize, cause: Disconnection) -> ClusterError {
        ClusterError::Lost { peer: self.hosts.peer(index), cause }
    }
}

impl Room<'_> {
    fn gather(&mut self, listener: &TcpListener) -> Result<(), ClusterError> {
        let began = Instant::now();
        while self.seats.iter().any(Seat::is_open) {
            self.meeting.job.check()?;
            // This comes first, so that a process that has started again is known to have died.
            self.watch()?;
            if began.elapsed() > self.meeting.terms.patience {
                return Err(self.overdue());
            }
            self.dial();
            self.hear_those_called()?;
            match listener.accept() {
                Ok((socket, _)) => self.strangers.extend(Call::answer(socket, self.meeting.key)),
                Err(_) => sleep(POLL),
            }
            self.hear_strangers()?;
        }
        Ok(())
    }

    fn watch(&mut self) -> Result<(), ClusterError> {
        for (index, seat) in self.seats.iter_mut().enumerate() {
            let Seat::Met(contact) = seat else { continue };
            match contact.watch([self.meeting.name.index, index]) {
                Ok(()) => {}
                Err((culprit, Disconnection::Refused)) => {
                    self.hearsay.get_or_insert(culprit);
                    *seat = Seat::Left;
                }
                Err((culprit, cause)) => return Err(self.meeting.lost(culprit, cause)),
            }
        }
        Ok(())
    }

    /// Calls the process that has waited longest for it. Only one, since that may take seconds.
    fn dial(&mut self) {
        let due = self.seats.iter().enumerate().filter_map(|(index, seat)| match seat {
            Seat::ToCall(tried, _) if tried.elapsed() >= REDIAL => Some((*tried, index)),
            _ => None,
        });
        let Some((_, index)) = due.min() else { return };
        self.seats[index] = match Call::dial(self.meeting.hosts.address(index), self.meeting.key) {
            Ok(call) => Seat::Called(call),
            Err(error) => Seat::ToCall(Instant::now(), error),
        };
    }

    fn hear_those_called(&mut self) -> Result<(), ClusterError> {
        for index in 0..self.meeting.name.index {
            let unanswered = Seat::ToCall(Instant::now(), no_answer());
            match std::mem::replace(&mut self.seats[index], unanswered) {
                Seat::Called(call) => match call.listen(&self.greeting) {
                    Heard::Nothing(call) => self.seats[index] = Seat::Called(call),
                    Heard::Greeting(channel, theirs) => {
                        self.admit(Some(index), channel, &theirs)?
                    }
                    Heard::OtherKey => {
                        return Err(self.meeting.disagreement(index, Disagreement::Key));
                    }
                    Heard::Failure(error) => {
                        self.seats[index] = Seat::ToCall(Instant::now(), error)
                    }
                },
                other => self.seats[index] = other,
            }
        }
        Ok(())
    }

    /// A caller without the key can neither join the run nor end it.
    fn hear_strangers(&mut self) -> Result<(), ClusterError> {
        let excess = self.strangers.len().saturating_sub(MOST_STRANGERS);
        for call in std::mem::take(&mut self.strangers).into_iter().skip(excess) {
            match call.listen(&self.greeting) {
                Heard::Nothing(call) => self.strangers.push(call),
                Heard::Greeting(channel, theirs) => self.admit(None, channel, &theirs)?,
                Heard::OtherKey => self.has_refused_key = true,
                Heard::Failure(_) => {}
            }
        }
        Ok(())
    }

    /// Seats a process that has the key, and that was `called` by its index or else has called.
    fn admit(
        &mut self,
        called: Option<usize>,
        channel: Channel,
        greeting: &[u8],
    ) -> Result<(), ClusterError> {
        let Some((name, terms)) = greeting::read(greeting) else { return Ok(()) };
        let ours = self.meeting;
        let index = called.unwrap_or(name.index);
        let has_its_number = match called {
            Some(_) => name.index == index,
            None => matches!(self.seats.get(index), Some(Seat::Awaited)),
        };
        let cause = match terms.as_ref().filter(|_| name.version == ours.name.version) {
            Some(theirs) => ours.terms.compare(theirs),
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
        self.quarrel = self.quarrel.take().or(cause.map(|cause| (index, cause)));
        let patience = terms.map_or(ours.terms.patience, |theirs| theirs.patience);
        self.seats[index] = Seat::Met(Contact::new(channel, patience));
        Ok(())
    }

    /// The error that names all who have not come.
    fn overdue(&mut self) -> ClusterError {
        let Meeting { hosts, name, terms: Terms { patience, .. }, .. } = self.meeting;
        let mut open = (0..hosts.count()).filter(|&index| self.seats[index].is_open());
        let first = open.next().unwrap_or(name.index);
        let others = open.map(|index| hosts.peer(index)).collect();
        let peer = hosts.peer(first);
        let patience = *patience;
        match std::mem::replace(&mut self.seats[first], Seat::Left) {
            Seat::ToCall(_, source) => ClusterError::Unreachable { peer, others, patience, source },
            Seat::Called(_) => {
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
    ) -> Result<Vec<Option<Contact>>, ClusterError> {
        let meeting = self.meeting;
        let contacts = self.seats.into_iter().map(|seat| match seat {
            Seat::Met(contact) => Some(contact),
            _ => None,
        });
        let error = match (self.quarrel, gathered, self.hearsay) {
            (Some((index, cause)), ..) => meeting.disagreement(index, cause),
            (_, Err(error @ (ClusterError::Disagreement { .. } | ClusterError::Table(_))), _) => {
                error
            }
            (.., Some(index)) => meeting.lost(index, Disconnection::Refused),
            (_, Err(error), _) => error,
            (_, Ok(()), _) => return Ok(contacts.collect()),
        };
        let culprit = error.culprit().map_or(meeting.name.index, |peer| peer.number - 1);
        // Only a quarrel that has let everybody come is worth their waiting on.
        let sign = match &error {
            ClusterError::Disagreement { cause, .. } if cause.is_of_the_table() => {
                Sign::Refusal(culprit)
            }
            _ => Sign::Farewell(culprit),
        };
        contacts.flatten().for_each(|mut contact| contact.send(sign));
        Err(error)
    }
}

fn no_answer() -> io::Error {
    io::Error::other("it does not answer")
}

#[cfg(test)]
mod tests;
