//! `--export`, for the commands that take it.

use std::path::Path;

use cubarium_export::{ExportError, Format, Query};
use cubarium_render::with_commas;
use cubarium_twist::{Job, TableError};

use crate::context::Context;
use crate::failure::Failure;
use crate::output;

/// A file that rows are to be written to.
pub(super) struct Target<'a> {
    pub(super) path: &'a Path,
    format: Format,
    is_forced: bool,
}

impl<'a> Target<'a> {
    /// Checks the path before any work is done.
    pub(super) fn new(path: &'a Path, is_forced: bool) -> Result<Self, Failure> {
        output::check_folder(path)?;
        let unknown = || {
            Failure::new(format!("cannot export to `{}`", path.display()))
                .with_help("its name must end in .sqlite or .csv")
        };
        let format = Format::from_ending(&output::ending(path)).ok_or_else(unknown)?;
        let target = Self { path, format, is_forced };
        target.check_nothing_is_lost().map(|()| target)
    }

    fn check_nothing_is_lost(&self) -> Result<(), Failure> {
        match self.format.occupant(self.path) {
            Ok(Some(occupant)) if !self.is_forced => {
                Err(Failure::new(format!("`{}` {occupant}", self.path.display()))
                    .with_help("name another file, or replace all of this one with --force"))
            }
            Ok(_) => Ok(()),
            Err(error) => Err(output::unwritable(self.path, error)),
        }
    }

    pub(super) fn export(
        &self,
        query: &Query<'_>,
        job: &Job,
        context: &Context,
        explain: fn(TableError) -> Failure,
    ) -> Result<u64, Failure> {
        // Hours may have passed since the first check.
        self.check_nothing_is_lost()?;
        let rows = query.export(self.path, self.format, job).map_err(|error| match error {
            ExportError::Table(error) => explain(error),
            _ => output::unwritable(self.path, error),
        })?;
        context.note(format!("wrote {} rows to {}", with_commas(rows), self.path.display()));
        Ok(rows)
    }
}
