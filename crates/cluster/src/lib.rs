//! A table of distances that is spread over several processes, on timely dataflow.
//!
//! Each process holds an equal run of the table's rows, and is one timely worker with the job's
//! threads behind it. Level by level, it asks the others for the rows that its own are a move away
//! from. The processes prove to each other that they share a [`Key`], and all that they send is
//! encrypted and authenticated.
//!
//! ```
//! use std::net::TcpListener;
//!
//! use cubarium_cluster::{Cluster, Hosts, Job, Key, Request};
//! use cubarium_cluster::state::{Move, Piece, Position, Rules, Space, Transformation};
//!
//! // Sorting seven pancakes, on two processes that are here two threads.
//! let flip = |top: u16| Transformation::from_sources((0..top).rev().chain(top..7)).map(Move::new);
//! let sorted = Position::new((0..7).map(Piece::plain))?;
//! let space = Space::new(vec![sorted], (2..=7).map(flip).collect::<Result<_, _>>()?, Rules::default())?;
//! let ports = [TcpListener::bind("127.0.0.1:0")?, TcpListener::bind("127.0.0.1:0")?];
//! let hosts = Hosts::read(&format!("{}\n{}", ports[0].local_addr()?, ports[1].local_addr()?))?;
//! drop(ports);
//!
//! let key = Key::generate()?;
//! let build = |process| {
//!     let cluster = Cluster::new(hosts.clone(), process)?.with_key(key.clone());
//!     cluster.build(&space, &Request::new(), &Job::new())
//! };
//! let built = std::thread::scope(|scope| {
//!     scope.spawn(|| build(2));
//!     build(1)
//! })?;
//! assert_eq!(built.table.depths(), [1, 6, 30, 149, 543, 1357, 1903, 1016, 35]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod call;
mod channel;
mod cluster;
mod contact;
mod control;
mod error;
mod flow;
mod greeting;
mod hosts;
mod key;
mod levels;
pub mod limits;
mod link;
mod network;
mod rendezvous;
mod slots;
mod words;

pub use cluster::{Cluster, ClusterTable};
pub use cubarium_files as files;
pub use cubarium_files::FileError;
pub use cubarium_job as job;
pub use cubarium_job::{Bookmark, Job};
pub use cubarium_state as state;
pub use cubarium_tables as tables;
pub use cubarium_tables::{Request, Table, TableError};
pub use error::{ClusterError, Disagreement, Disconnection};
pub use hosts::{Hosts, Peer};
pub use key::Key;
