//! What two processes tell each other first, to make sure that they mean one table.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Disagreement;

/// What every release says first, so that any two can tell that they differ.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub(crate) version: String,
    pub(crate) index: usize,
}

/// What the processes of one release must agree on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RunParameters {
    pub(crate) processes: usize,
    /// A digest of their addresses, in order.
    pub(crate) hosts: u128,
    pub(crate) label: String,
    pub(crate) fingerprint: u128,
    pub(crate) has_checkpoint: bool,
    /// It need not agree: each process beats at the pace that the other needs.
    pub(crate) patience: Duration,
}

impl RunParameters {
    /// How another process's terms differ, if that matters.
    pub(crate) fn compare(&self, theirs: &Self) -> Option<Disagreement> {
        if theirs.processes != self.processes {
            Some(Disagreement::Hosts { theirs: theirs.processes, ours: self.processes })
        } else if theirs.hosts != self.hosts {
            Some(Disagreement::Addresses)
        } else if theirs.fingerprint == self.fingerprint {
            (theirs.has_checkpoint != self.has_checkpoint).then_some(Disagreement::Checkpoint)
        } else if theirs.label == self.label {
            Some(Disagreement::Details)
        } else {
            Some(Disagreement::Table { theirs: theirs.label.clone(), ours: self.label.clone() })
        }
    }
}

/// The name in a greeting, and its terms unless they are of another release's form.
pub(crate) fn read(greeting: &[u8]) -> Option<(Identity, Option<RunParameters>)> {
    let (name, rest) = postcard::take_from_bytes(greeting).ok()?;
    Some((name, postcard::from_bytes(rest).ok()))
}
