//! Keeping a search's progress, so that a later run can go on from it.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, BufWriter, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Cancelled, Stored, tail};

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
pub struct Notebook(Mutex<BTreeMap<String, Arc<Vec<u8>>>>);

impl Notebook {
    fn pages(&self) -> MutexGuard<'_, BTreeMap<String, Arc<Vec<u8>>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Journal for Notebook {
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

/// One search's place in a [`Journal`]. The default has no journal, and keeps nothing.
///
/// Values are kept in postcard's encoding, which has no names: the order of a kept type's fields
/// and variants is part of a stored format.
#[derive(Clone, Default)]
pub struct Bookmark {
    journal: Option<Arc<dyn Journal>>,
    key: String,
}

impl Bookmark {
    /// The top of a journal.
    pub fn new(journal: Arc<dyn Journal>) -> Self {
        Self { journal: Some(journal), key: String::new() }
    }

    /// The place of one of this search's parts.
    #[must_use]
    pub fn part(&self, name: impl fmt::Display) -> Self {
        Self { journal: self.journal.clone(), key: format!("{}{name}/", self.key) }
    }

    /// Whether there is a journal.
    pub fn is_kept(&self) -> bool {
        self.journal.is_some()
    }

    /// Whether it is time to save a state of about this size.
    pub fn is_due(&self, bytes: u64) -> bool {
        self.journal.as_ref().is_some_and(|journal| journal.is_due(bytes))
    }

    /// The value that was noted or saved here.
    pub fn recall<T: DeserializeOwned>(&self) -> Result<Option<T>, BadBookmark> {
        Ok(self.recall_with_bulk()?.map(|(value, _)| value))
    }

    /// The value and the bytes that [`Self::save_with_bulk`] saved here.
    pub fn recall_with_bulk<T: DeserializeOwned>(
        &self,
    ) -> Result<Option<(T, Stored)>, BadBookmark> {
        let Some(bytes) = self.journal.as_ref().and_then(|journal| journal.recall(&self.key))
        else {
            return Ok(None);
        };
        let (value, bulk) = postcard::take_from_bytes((*bytes).as_ref()).or(Err(BadBookmark))?;
        let length = bulk.len();
        Ok(Some((value, tail(bytes, length))))
    }

    /// Keeps a small value that will not change, such as a result.
    pub fn note(&self, value: &impl Serialize) {
        if let Some(journal) = &self.journal
            && let Ok(bytes) = postcard::to_stdvec(value)
        {
            journal.note(&self.key, bytes);
        }
    }

    /// Saves the state of the search that is under way.
    pub fn save(&self, value: &impl Serialize) {
        self.save_with_bulk(value, &|_| Ok(()));
    }

    /// Saves a state that ends in many plain bytes, and says whether it was kept.
    pub fn save_with_bulk(
        &self,
        value: &impl Serialize,
        bulk: &dyn Fn(&mut dyn Write) -> io::Result<()>,
    ) -> bool {
        let write = |out: &mut dyn Write| {
            // Postcard drops the cause of a failed write, so it is caught on the way.
            let mut out = Watched { out: BufWriter::new(out), error: None };
            let encoded = postcard::to_io(value, &mut out).map(drop);
            encoded.map_err(|error| out.error.take().unwrap_or_else(|| io::Error::other(error)))?;
            bulk(&mut out.out)?;
            out.out.flush()
        };
        self.journal.as_ref().is_some_and(|journal| journal.save(&self.key, &write))
    }
}

impl fmt::Debug for Bookmark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Bookmark").field(&self.journal.as_ref().map(|_| &self.key)).finish()
    }
}

/// A writer that remembers its error.
struct Watched<W> {
    out: W,
    error: Option<io::Error>,
}

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).map_err(|error| self.error.insert(error).kind().into())
    }

    /// The owner flushes once all is written.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What a journal holds is not the progress of this search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the saved progress does not fit this search")]
pub struct BadBookmark;

/// Why a search with a [`Bookmark`] did not finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stopped {
    /// The job's observer stopped it. Its progress has been saved.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// It could not go on from the bookmark, and has changed nothing.
    #[error(transparent)]
    BadBookmark(#[from] BadBookmark),
}
