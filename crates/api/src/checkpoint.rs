//! Where a long run keeps its progress.

use cubarium_job::Bookmark;

use crate::error::Error;

/// What a checkpoint is of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Subject {
    /// For people.
    pub label: String,
    /// Differs between runs that may not go on from each other. It is the same in every release.
    pub bytes: Vec<u8>,
}

/// The place of one run's checkpoint.
pub trait Checkpoints {
    /// The bookmark of an earlier run with this subject, or a new one. One with another subject is an error.
    fn open(&self, subject: &Subject) -> Result<Bookmark, Error>;

    /// Two bookmarks that are saved in turn, for a process of a cluster.
    fn open_pair(&self, _subject: &Subject) -> Result<[Bookmark; 2], Error> {
        Err(Error::new("a process of a cluster needs two checkpoints"))
    }
}

/// The bookmark of a run, which keeps nothing if the run has no checkpoint.
pub(crate) fn bookmark(
    checkpoints: Option<&dyn Checkpoints>,
    subject: impl FnOnce() -> Subject,
) -> Result<Bookmark, Error> {
    checkpoints.map_or_else(|| Ok(Bookmark::default()), |place| place.open(&subject()))
}
