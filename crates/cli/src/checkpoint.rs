//! `--checkpoint`, for every command that takes it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use cubarium_api::files::Checkpoint;
use cubarium_api::job::Bookmark;
use cubarium_api::{Checkpoints, Error, ErrorKind, Subject};

use crate::context::Context;
use crate::values::parse_seconds;

#[derive(Debug, Args)]
pub(crate) struct CheckpointArgs {
    /// Keep the progress in this file; the same command, run again, goes on from it
    #[arg(long, value_name = "FILE", help_heading = "Long runs")]
    pub(crate) checkpoint: Option<PathBuf>,
    /// Save it this often [default: every 2, or as seldom as keeps the cost under 5%]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, requires = "checkpoint", help_heading = "Long runs")]
    checkpoint_every: Option<Duration>,
}

/// The file of a run's checkpoint.
struct CheckpointFile<'a> {
    path: &'a Path,
    interval: Option<Duration>,
    context: &'a Context,
}

impl CheckpointFile<'_> {
    /// The bookmark in a file, and whether that is new.
    fn open_at(&self, path: &Path, subject: &Subject) -> Result<(Bookmark, bool), Error> {
        let name = path.display().to_string();
        let checkpoint = Checkpoint::open(path, &subject.label, &subject.bytes);
        let checkpoint = checkpoint.map_err(|error| Error::from(error).within(&name))?;
        let checkpoint = self.interval.into_iter().fold(checkpoint, Checkpoint::with_interval);
        let warn = self.context.alarm();
        let checkpoint = checkpoint.on_failure(move |error| {
            warn(&format!("cannot save `{name}`, which keeps its earlier progress: {error}"));
        });
        let is_new = checkpoint.is_new();
        self.context.wait_on_interrupt();
        Ok((Bookmark::new(Arc::new(checkpoint)), is_new))
    }
}

impl Checkpoints for CheckpointFile<'_> {
    fn open(&self, subject: &Subject) -> Result<Bookmark, Error> {
        let (bookmark, is_new) = self.open_at(self.path, subject)?;
        if !is_new {
            self.context.note(format!("going on from {}", self.path.display()));
        }
        Ok(bookmark)
    }

    fn open_pair(&self, subject: &Subject) -> Result<[Bookmark; 2], Error> {
        let twin = self.path.with_added_extension("twin");
        Ok([self.open_at(self.path, subject)?.0, self.open_at(&twin, subject)?.0])
    }
}

impl CheckpointArgs {
    /// Runs `work` with the checkpoint, if one was asked for, and blames that for what is its fault.
    pub(crate) fn with<T>(
        &self,
        context: &Context,
        work: impl FnOnce(Option<&dyn Checkpoints>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Some(path) = &self.checkpoint else { return work(None) };
        work(Some(&CheckpointFile { path, interval: self.checkpoint_every, context })).map_err(
            |error| match error.kind() {
                ErrorKind::BadCheckpoint => error.within(path.display().to_string()),
                _ => error,
            },
        )
    }
}
