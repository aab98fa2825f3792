//! `--checkpoint`, for every command that takes it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use cubarium_files::{Checkpoint, FileError};
use cubarium_job::{BadBookmark, Bookmark};

use crate::context::Context;
use crate::failure::Failure;
use crate::output;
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

/// What a checkpoint is of.
pub(crate) struct Subject {
    /// For people.
    pub(crate) label: String,
    /// Differs between runs that may not go on from each other. It is part of the stored format.
    pub(crate) bytes: Vec<u8>,
}

impl CheckpointArgs {
    /// Runs `work` with the checkpoint, if one was asked for.
    pub(crate) fn keep<T>(
        &self,
        subject: impl FnOnce() -> Subject,
        context: &Context,
        work: impl FnOnce(Bookmark) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let Some(path) = &self.checkpoint else { return work(Bookmark::default()) };
        self.keep_at(path, &subject(), context, |bookmark, is_new| {
            if !is_new {
                context.note(format!("going on from {}", path.display()));
            }
            work(bookmark)
        })
    }

    /// Runs `work` with a checkpoint at `path`, and tells it whether that is new.
    pub(crate) fn keep_at<T>(
        &self,
        path: &Path,
        subject: &Subject,
        context: &Context,
        work: impl FnOnce(Bookmark, bool) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let name = path.display().to_string();
        output::check_folder(path)?;
        let blame = |error: FileError| Failure::Bad(Some(name.clone()), error);
        let (warn, file) = (context.alarm(), name.clone());
        let checkpoint = Checkpoint::open(path, &subject.label, &subject.bytes).map_err(blame)?;
        let checkpoint =
            self.checkpoint_every.into_iter().fold(checkpoint, Checkpoint::with_interval);
        let checkpoint = checkpoint.on_failure(move |error| {
            warn(&format!("cannot save `{file}`, which keeps its earlier progress: {error}"));
        });
        let is_new = checkpoint.is_new();
        context.wait_on_interrupt();
        work(Bookmark::new(Arc::new(checkpoint)), is_new).map_err(|failure| match failure {
            Failure::BadCheckpoint => {
                blame(FileError::new(BadBookmark).with_help(
                    "finish the run with the cubarium that began it, or name another file",
                ))
            }
            other => other,
        })
    }
}
