//! Keeping a search's progress, so that a later run can go on from it.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Stored;

/// Keeps the progress of some searches that run one after another: any number of small *notes*, and
/// the *state* of the search that is under way, which may be large.
///
/// It must be used only for the searches that it was made for. Keys are paths, such as `1/raw`.
pub trait Journal: Send + Sync {
    /// The note or the state under `key`. A run asks for each at most once.
    fn recall(&self, key: &str) -> Option<Stored>;

    /// Keeps a note, at least from the next save on. It replaces a state at or below its key.
    fn note(&self, key: &str, bytes: Vec<u8>);

    /// Whether it is time to save a state of about this size. It should be quick.
    fn is_due(&self, bytes: u64) -> bool;

    /// Keeps what `write` writes as the state, and says whether it could. If not, the old one stays.
    fn save(&self, key: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> bool;
}

/// A [`Journal`] in memory, which is always due. With it a search can be stopped and taken up again
/// within one process.
#[derive(Debug, Default)]
pub struct MemoryJournal(Mutex<BTreeMap<String, Arc<Vec<u8>>>>);

impl MemoryJournal {
    fn pages(&self) -> MutexGuard<'_, BTreeMap<String, Arc<Vec<u8>>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Journal for MemoryJournal {
    fn recall(&self, key: &str) -> Option<Stored> {
        Some(self.pages().get(key)?.clone())
    }

    fn note(&self, key: &str, bytes: Vec<u8>) {
        self.pages().insert(key.to_owned(), Arc::new(bytes));
    }

    fn is_due(&self, _: u64) -> bool {
        true
    }

    fn save(&self, key: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> bool {
        let mut bytes = Vec::new();
        write(&mut bytes).map(|()| self.note(key, bytes)).is_ok()
    }
}
