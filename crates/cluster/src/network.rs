//! A timely worker on links to the other processes, from its start to its end.

use std::net::Shutdown;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use timely::WorkerConfig;
use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::{Allocator, Hooks};
use timely::worker::Worker;

use crate::contact::PeerChannel;
use crate::control::BEATS;
use crate::link::{FirstLoss, Link, Wire};
use crate::{ClusterError, Hosts};

/// How long a process that leaves waits for its farewells to be heard.
const FAREWELL_TIME: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(2);

/// The wires to all other processes.
pub(crate) struct Network<'a> {
    hosts: &'a Hosts,
    own: usize,
    first_loss: Arc<FirstLoss>,
    /// Each with the way to make its heart say farewell, naming a culprit.
    wires: Vec<(Arc<Wire>, Sender<usize>)>,
}

impl<'a> Network<'a> {
    /// Starts a heart for each contact. They beat whatever the worker is busy with.
    pub(crate) fn new(
        hosts: &'a Hosts,
        own: usize,
        contacts: Vec<Option<PeerChannel>>,
        patience: Duration,
    ) -> io::Result<Self> {
        let mut network = Self { hosts, own, first_loss: Arc::default(), wires: Vec::new() };
        for (peer, contact) in contacts.into_iter().enumerate() {
            let Some(PeerChannel { channel, patience: theirs, .. }) = contact else { continue };
            let wire = Arc::new(Wire::new(
                channel,
                [own, peer],
                patience,
                Arc::clone(&network.first_loss),
            )?);
            let (farewell, orders) = mpsc::channel();
            network.wires.push((Arc::clone(&wire), farewell));
            thread::Builder::new().spawn(move || {
                loop {
                    match orders.recv_timeout((theirs / BEATS).max(POLL)) {
                        Ok(culprit) => break wire.say_farewell(culprit),
                        Err(RecvTimeoutError::Timeout) => wire.beat(),
                        Err(RecvTimeoutError::Disconnected) => break,
                    }
                }
            })?;
        }
        Ok(network)
    }

    /// Fails once a process has been lost.
    pub(crate) fn check(&self) -> Result<(), ClusterError> {
        match self.first_loss.get() {
            Some(&(index, cause)) => {
                Err(ClusterError::Lost { peer: self.hosts.peer(index), cause })
            }
            None => Ok(()),
        }
    }

    pub(crate) fn bytes_sent(&self) -> u64 {
        self.wires.iter().map(|(wire, _)| wire.sent.load(Relaxed)).sum()
    }

    /// Runs `work` on this process's worker. If it fails, or timely panics, the others are told.
    pub(crate) fn run<T>(
        &self,
        work: impl FnOnce(&mut Worker) -> Result<T, ClusterError>,
    ) -> Result<T, ClusterError> {
        let mut links: Vec<Option<Link>> = (0..self.hosts.count()).map(|_| None).collect();
        for (wire, _) in &self.wires {
            links[wire.peer] = Some(Link::new(Arc::clone(wire)));
        }
        let hooks = Hooks::default();
        let local = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), None);
        let (mut builders, threads) =
            initialize_networking_from_sockets(local, links, self.own, 1, hooks)
                .map_err(|error| ClusterError::Exchange(error.to_string()))?;
        let result = contained(|| {
            let allocator = Allocator::Tcp(builders.remove(0).build());
            // A worker without a clock never sleeps.
            let mut worker = Worker::new(WorkerConfig::default(), allocator, Some(Instant::now()));
            let result = work(&mut worker);
            // The others may still need to hear that this one is done.
            while result.is_ok() && worker.has_dataflows() && self.check().is_ok() {
                worker.step_or_park(Some(POLL));
            }
            if worker.has_dataflows() {
                self.leave();
                worker
                    .installed_dataflows()
                    .into_iter()
                    .for_each(|flow| worker.drop_dataflow(flow));
            }
            result
        });
        let result = result.inspect_err(|_| self.leave());
        // This joins timely's threads, and passes on their panics. A result is none the worse for them.
        let _ = contained(move || {
            drop(threads);
            Ok(())
        });
        result
    }

    /// Tells the others why this process stops, and hangs up.
    fn leave(&self) {
        let culprit = self.first_loss.get().map_or(self.own, |&(index, _)| index);
        self.wires.iter().for_each(|(_, farewell)| _ = farewell.send(culprit));
        // Hanging up with bytes unread can destroy those that are still on their way out.
        let began = Instant::now();
        while self.wires.iter().any(|(wire, _)| !wire.is_over.load(Relaxed))
            && began.elapsed() < FAREWELL_TIME
        {
            thread::sleep(POLL);
        }
        self.wires.iter().for_each(|(wire, _)| wire.close(Shutdown::Both));
    }
}

fn contained<T>(work: impl FnOnce() -> Result<T, ClusterError>) -> Result<T, ClusterError> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(ClusterError::Exchange(message.unwrap_or("timely panicked").to_owned()))
    })
}
