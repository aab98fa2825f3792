//! A run's checkpoint in a file.

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use cubarium_files::Checkpoint;
use cubarium_job::Bookmark;

use crate::checkpoint::{Checkpoints, Subject};
use crate::error::{Error, ErrorKind};

/// The file of a run's checkpoint. A process of a cluster has a second beside it, which ends in `.twin`.
pub struct CheckpointFile<'a> {
    path: &'a Path,
    interval: Option<Duration>,
    warn: Arc<dyn Fn(&str) + Send + Sync>,
    opened: &'a dyn Fn(bool),
}

impl<'a> CheckpointFile<'a> {
    /// A save that fails does not stop the run, and `warn` is told of it from any thread.
    pub fn new(path: &'a Path, warn: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { path, interval: None, warn: Arc::new(warn), opened: &|_| {} }
    }

    /// Saves this often, and not at the usual intervals.
    #[must_use]
    pub fn with_interval(self, interval: impl Into<Option<Duration>>) -> Self {
        Self { interval: interval.into(), ..self }
    }

    /// Calls `opened` when the run has progress to keep, with whether it goes on from an earlier one.
    /// That is never known yet of a process of a cluster.
    #[must_use]
    pub fn on_opening(self, opened: &'a dyn Fn(bool)) -> Self {
        Self { opened, ..self }
    }

    /// Names this file in an error of the run, if that is its fault.
    pub fn blame(&self, error: Error) -> Error {
        match error.kind() {
            ErrorKind::BadCheckpoint => error.within(self.path.display().to_string()),
            _ => error,
        }
    }

    fn open_at(&self, path: &Path, subject: &Subject) -> Result<Checkpoint, Error> {
        let name = path.display().to_string();
        let checkpoint = Checkpoint::open(path, &subject.label, &subject.bytes);
        let checkpoint = checkpoint.map_err(|error| Error::from(error).within(&name))?;
        let checkpoint = self.interval.into_iter().fold(checkpoint, Checkpoint::with_interval);
        let warn = Arc::clone(&self.warn);
        Ok(checkpoint.on_failure(move |error| {
            warn(&format!("cannot save `{name}`, which keeps its earlier progress: {error}"));
        }))
    }
}

impl Checkpoints for CheckpointFile<'_> {
    fn open(&self, subject: &Subject) -> Result<Bookmark, Error> {
        let checkpoint = self.open_at(self.path, subject)?;
        (self.opened)(!checkpoint.is_new());
        Ok(Bookmark::new(Arc::new(checkpoint)))
    }

    fn open_pair(&self, subject: &Subject) -> Result<[Bookmark; 2], Error> {
        let twin = self.path.with_added_extension("twin");
        let pair = [self.open_at(self.path, subject)?, self.open_at(&twin, subject)?];
        (self.opened)(false);
        Ok(pair.map(|checkpoint| Bookmark::new(Arc::new(checkpoint))))
    }
}

impl fmt::Debug for CheckpointFile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CheckpointFile").field("path", &self.path).finish_non_exhaustive()
    }
}
