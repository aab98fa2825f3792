//! `--checkpoint`, for every command that takes it.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use cubarium_api::{CheckpointFile, Checkpoints, Error, parse_seconds};

use crate::context::Context;

#[derive(Debug, Args)]
pub(crate) struct CheckpointArgs {
    /// Keep the progress in this file; the same command, run again, goes on from it
    #[arg(long, value_name = "FILE", help_heading = "Long runs", group = "with_checkpoint")]
    pub(crate) checkpoint: Option<PathBuf>,
    /// Save it this often [default: every 2, or as seldom as keeps the cost under 5%]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, requires = "with_checkpoint", help_heading = "Long runs")]
    checkpoint_every: Option<Duration>,
}

impl CheckpointArgs {
    /// Runs `work` with the checkpoint, if one was asked for.
    pub(crate) fn with<T>(
        &self,
        context: &Context,
        work: impl FnOnce(Option<&dyn Checkpoints>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Some(path) = &self.checkpoint else { return work(None) };
        let opened = |goes_on: bool| {
            context.wait_on_interrupt();
            goes_on.then(|| context.note(format!("going on from {}", path.display())));
        };
        let file = CheckpointFile::new(path, context.alarm()).with_interval(self.checkpoint_every);
        let file = file.on_opening(&opened);
        work(Some(&file)).map_err(|error| file.blame(error))
    }
}
