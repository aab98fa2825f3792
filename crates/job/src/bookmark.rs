//! One search's place in a journal.

use std::error::Error;
use std::fmt;
use std::sync::Arc;

use crate::{Cancelled, Journal};

/// One search's place in a [`Journal`]. The default has no journal, and keeps nothing. Each
/// [`Shard`](crate::Shard) of a search needs a bookmark of its own.
///
/// Values are kept in postcard's encoding, which has no names: the order of a kept type's fields
/// and variants is part of a stored format.
#[derive(Clone, Default)]
pub struct Bookmark {
    pub(crate) journal: Option<Arc<dyn Journal>>,
    pub(crate) key: String,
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
}

impl fmt::Debug for Bookmark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Bookmark").field(&self.journal.as_ref().map(|_| &self.key)).finish()
    }
}

/// What a journal holds is not the progress of this search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BadBookmark;

impl fmt::Display for BadBookmark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the saved progress does not fit this search")
    }
}

impl Error for BadBookmark {}

/// Why a search with a [`Bookmark`] did not finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stopped {
    /// The job's observer stopped it. Its progress has been saved.
    Cancelled(Cancelled),
    /// It could not go on from the bookmark, and has changed nothing.
    BadBookmark(BadBookmark),
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cancelled(cause) => cause.fmt(f),
            Self::BadBookmark(cause) => cause.fmt(f),
        }
    }
}

impl Error for Stopped {}

impl From<Cancelled> for Stopped {
    fn from(cause: Cancelled) -> Self {
        Self::Cancelled(cause)
    }
}

impl From<BadBookmark> for Stopped {
    fn from(cause: BadBookmark) -> Self {
        Self::BadBookmark(cause)
    }
}
