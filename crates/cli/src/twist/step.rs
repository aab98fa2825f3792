//! The flags that name a step.

use std::path::PathBuf;

use clap::Args;
use cubarium_api::twist::{Method, Step};
use cubarium_api::{Error, Family};

use crate::disk;

#[derive(Debug, Args)]
pub(super) struct StepArgs {
    /// Just this step, on its best side: cross, xcross, eo, dr, htr, 2x2x2, another that `list` shows, or a file
    #[arg(long, conflicts_with_all = ["up_to_rotation", "ignore", "ignore_twist", "ignore_place", "goal", "goal_shape"], help_heading = "Steps", group = "with_step")]
    step: Option<PathBuf>,
    /// Only on these faces or axes, such as D, U,D or FB
    #[arg(long, value_name = "SIDES", requires = "with_step", help_heading = "Steps")]
    on: Option<String>,
}

impl StepArgs {
    pub(super) fn read(&self) -> Result<Option<Step>, Error> {
        let Some(name) = &self.step else { return Ok(None) };
        let method = Method::load(disk::find(name, Some(Family::Step))?)?;
        Ok(Some(Step { method, sides: self.on.clone() }))
    }
}
