//! `--export`, for the commands that take it.

use std::path::Path;

use cubarium_export::{ExportError, Format, Query};
use cubarium_render::with_commas;
use cubarium_twist::Job;

use crate::context::Context;
use crate::failure::Failure;
use crate::output;

/// A file that rows are to be written to.
pub(super) struct Target<'a> {
    pub(super) path: &'a Path,
    format: Format,
}

impl<'a> Target<'a> {
    pub(super) fn new(path: &'a Path) -> Result<Self, Failure> {
        output::check_folder(path)?;
        let unknown = || {
            Failure::new(format!("cannot export to `{}`", path.display()))
                .with_help("its name must end in .sqlite or .csv")
        };
        Ok(Self { path, format: Format::from_ending(&output::ending(path)).ok_or_else(unknown)? })
    }

    pub(super) fn export(
        &self,
        query: &Query<'_>,
        job: &Job,
        context: &Context,
    ) -> Result<u64, Failure> {
        let rows = query.export(self.path, self.format, job).map_err(|error| match error {
            ExportError::Table(error) => error.into(),
            _ => output::unwritable(self.path, error),
        })?;
        context.note(format!("wrote {} rows to {}", with_commas(rows), self.path.display()));
        Ok(rows)
    }
}
