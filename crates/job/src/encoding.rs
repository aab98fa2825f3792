//! The encoding of what a search keeps at its bookmark.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{BadBookmark, Bookmark, Stored, tail};

impl Bookmark {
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
            let mut out = WatchedWriter { out: BufWriter::new(out), error: None };
            let encoded = postcard::to_io(value, &mut out).map(drop);
            encoded.map_err(|error| out.error.take().unwrap_or_else(|| io::Error::other(error)))?;
            bulk(&mut out.out)?;
            out.out.flush()
        };
        self.journal.as_ref().is_some_and(|journal| journal.save(&self.key, &write))
    }
}

/// A writer that remembers its error.
struct WatchedWriter<W> {
    out: W,
    error: Option<io::Error>,
}

impl<W: Write> Write for WatchedWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).map_err(|error| self.error.insert(error).kind().into())
    }

    /// The owner flushes once all is written.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
