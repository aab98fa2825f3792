//! One process of a cluster.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use cubarium_job::{Bookmark, Job, Progress, Shard};
use cubarium_state::Space;
use cubarium_tables::{Request, Table, TableError, TableShard};
use xxhash_rust::xxh3::xxh3_128;

use crate::flow::Dataflow;
use crate::greeting::{Identity, RunParameters};
use crate::levels::Levels;
use crate::network::Network;
use crate::rendezvous::Rendezvous;
use crate::slots::SaveSlots;
use crate::words::RowWords;
use crate::{ClusterError, Hosts, Key};

const LABEL_BYTES: usize = 1000;

/// One process of a cluster. The processes may differ in their threads, memory and vector paths.
#[derive(Clone, Debug)]
pub struct Cluster {
    hosts: Hosts,
    shard: Shard,
    key: Key,
    patience: Duration,
    label: String,
    bookmarks: [Bookmark; 2],
}

/// What a process has at the end.
#[derive(Debug)]
#[non_exhaustive]
pub struct ClusterTable {
    /// The counts of the whole table.
    pub table: Table,
    /// The depth that this run went on from, or 0.
    pub first_depth: usize,
    /// What this process sent to the others.
    pub bytes_sent: u64,
}

impl Cluster {
    /// How long a process waits for the others to start, or for a sign of life, unless it is told.
    pub const PATIENCE: Duration = Duration::from_secs(60);
    /// It waits this long, however it is told.
    pub const LEAST_PATIENCE: Duration = Duration::from_millis(10);

    /// The process with this `number` in `hosts`, from 1. Until it is given a [key](Self::with_key), only
    /// other threads of this same program can join it.
    pub fn new(hosts: Hosts, number: usize) -> Result<Self, ClusterError> {
        let shard = Shard::new(number, hosts.count())
            .map_err(|_| ClusterError::NoSuchProcess { number, hosts: hosts.count() })?;
        Ok(Self {
            hosts,
            shard,
            key: Key::of_this_process().map_err(ClusterError::NoKey)?,
            patience: Self::PATIENCE,
            label: Default::default(),
            bookmarks: Default::default(),
        })
    }

    /// Admits the processes that are given this same key.
    #[must_use]
    pub fn with_key(self, key: Key) -> Self {
        Self { key, ..self }
    }

    /// Waits this long for the others to start, and later for a sign of life from each.
    #[must_use]
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience: patience.max(Self::LEAST_PATIENCE), ..self }
    }

    /// Calls the table this, in the messages of processes that build another.
    #[must_use]
    pub fn with_label(self, label: &str) -> Self {
        Self { label: label[..label.floor_char_boundary(LABEL_BYTES)].to_owned(), ..self }
    }

    /// Saves finished levels in turn at two bookmarks, which must be in different journals, and goes
    /// on from the latest level that all processes have.
    #[must_use]
    pub fn with_bookmarks(self, bookmarks: [Bookmark; 2]) -> Self {
        Self { bookmarks, ..self }
    }

    /// Its part of the table.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// Counts the positions at each depth together with the other processes, which must be given the
    /// same space and request. It listens on its own address until they have all come.
    pub fn build(
        &self,
        space: &Space,
        request: &Request,
        job: &Job,
    ) -> Result<ClusterTable, ClusterError> {
        let mut slots = SaveSlots::recall(self.bookmarks.clone(), space)?;
        let table = TableShard::new(space, request, self.shard, slots.sample(), job)?;
        job.report(Progress::new("waiting for the other processes", None, 0))?;
        let hosts = &self.hosts;
        let index = self.shard.index();
        let byte_order = if cfg!(target_endian = "big") { " (big-endian)" } else { "" };
        let name =
            Identity { version: format!("{}{byte_order}", env!("CARGO_PKG_VERSION")), index };
        let addresses: Vec<&str> = (0..hosts.count()).map(|index| hosts.address(index)).collect();
        let parameters = RunParameters {
            processes: hosts.count(),
            hosts: xxh3_128(addresses.join("\n").as_bytes()),
            label: self.label.clone(),
            fingerprint: table.fingerprint(),
            has_checkpoint: self.bookmarks[0].is_kept(),
            patience: self.patience,
        };
        let contacts = Rendezvous { hosts, key: &self.key, name, parameters, job }.hold()?;
        let network = Network::new(hosts, index, contacts, self.patience)
            .map_err(|error| ClusterError::Exchange(error.to_string()))?;

        let table = Rc::new(RefCell::new(table));
        let first_depth = network.run(|worker| {
            let flow = Dataflow::new(worker, &network, Rc::clone(&table), job);
            Levels { flow, table: &table, slots: &mut slots, hosts, job }.run()
        });
        RowWords::release_spares();
        let table = Rc::into_inner(table).map(RefCell::into_inner);
        let first_depth = first_depth.inspect_err(|error| {
            // Any other error casts doubt on the table or on the slots.
            if let ClusterError::Lost { .. } | ClusterError::Table(TableError::Cancelled(_)) = error
            {
                table.iter().for_each(|table| slots.save(table));
            }
        })?;
        let table =
            table.ok_or_else(|| ClusterError::Exchange("the dataflow did not end".to_owned()))?;
        Ok(ClusterTable {
            table: table.into_table(),
            first_depth,
            bytes_sent: network.bytes_sent(),
        })
    }
}
