//! What the commands that do not go through `cubarium-api` yet still need. TO GO.

use std::io::{self, Write};

use cubarium_files::Loss;
use cubarium_render::Sheet;

use crate::context::Context;
use crate::failure::Failure;
use crate::json::Json;
use crate::output::{Output, save};

impl Output<'_> {
    pub(crate) fn save_sheet(&self, sheet: &Sheet, context: &Context) -> Result<(), Failure> {
        context
            .save_sheet(Some(Output { path: self.path, ending: self.ending.clone() }), Some(sheet))
    }

    pub(crate) fn save_puzzle(
        &self,
        bytes: &[u8],
        is_forced: bool,
        context: &Context,
    ) -> Result<(), Failure> {
        context.save_puzzle(self, bytes, is_forced)
    }

    pub(crate) fn save(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
        context: &Context,
    ) -> Result<(), Failure> {
        save(self.path, fill).map(|()| context.note(format!("wrote {}", self.path.display())))
    }
}

pub(crate) fn losses_json(losses: &[Loss]) -> Json {
    let lost: Vec<&str> = losses.iter().map(|loss| loss.what.as_str()).collect();
    let is_another = losses.iter().any(|loss| loss.changes_puzzle);
    Json::new().with("left_out", lost).with_flag("another_puzzle", is_another)
}

/// Says what a format cannot hold, and unless `force`d refuses what would make another puzzle.
pub(crate) fn report_losses(
    losses: &[Loss],
    format: impl std::fmt::Display,
    force: bool,
    context: &Context,
) -> Result<(), Failure> {
    let listed = |changes: bool| {
        losses
            .iter()
            .filter(|loss| loss.changes_puzzle == changes)
            .map(|loss| loss.what.as_str())
            .collect::<Vec<&str>>()
            .join("; ")
    };
    let (meaning, detail) = (listed(true), listed(false));
    if !meaning.is_empty() {
        let message =
            format!("{format} cannot hold {meaning}, so the file would be another puzzle");
        if !force {
            return Err(Failure::new(message)
                .with_help("nothing was written; `cubarium convert --force` writes it anyway"));
        }
        context.warn(message);
    }
    if !detail.is_empty() {
        context.warn(format!("left out of {format}: {detail}"));
    }
    Ok(())
}
