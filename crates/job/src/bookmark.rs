//! One search's place in a journal, and the encoding of what it keeps there.

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Cancelled, Journal, Stored, tail};

/// One search's place in a [`Journal`]. The default has no journal, and keeps nothing. Each
/// [`Shard`](crate::Shard) of a search needs a bookmark of its own.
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
