//! The files that tables and rows are written to. Each is checked before any work is done.

use std::path::Path;

use cubarium_export::{ExportError, Format};
use cubarium_job::Job;
use cubarium_twist_formats::{is_table, save_table};
use serde::Serialize;

use super::query::Query;
use super::table::Table;
use crate::error::{Error, ErrorKind};
use crate::output::{check_folder, ending, unwritable};

/// Where a table is to be saved, for [`Approach::SavedTable`](super::Approach::SavedTable).
#[derive(Clone, Copy, Debug)]
pub struct TableFile<'a>(&'a Path);

impl<'a> TableFile<'a> {
    /// Refuses a file that holds anything but a table.
    pub fn new(path: &'a Path) -> Result<Self, Error> {
        check_folder(path)?;
        if path.metadata().is_ok_and(|old| old.len() > 0) && !is_table(path) {
            let name = path.display();
            return Err(Error::new(format!(
                "`{name}` is no saved table, and will not be written over"
            )));
        }
        Ok(Self(path))
    }

    /// Writes a table that has kept its [distances](super::TableRequest::distances).
    pub fn save(self, table: &Table) -> Result<(), Error> {
        let Self(path) = Self::new(self.0)?;
        let solver = table.distances.as_ref();
        let solver = solver.ok_or_else(|| unwritable(path, "the table has only its counts"))?;
        save_table(path, solver).map_err(|error| unwritable(path, error))
    }
}

/// A SQLite or CSV file that rows are to be written to.
#[derive(Clone, Copy, Debug)]
pub struct ExportFile<'a> {
    path: &'a Path,
    format: Format,
    may_lose: bool,
}

/// The result of [`ExportFile::write`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Exported {
    /// The file's name.
    pub written: String,
    /// The number of rows.
    pub total: u64,
    /// What the puzzle's definition says of every result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl<'a> ExportFile<'a> {
    /// Tells the format by the ending. Unless it `may_lose` that, it refuses a file that holds anything
    /// but an earlier export.
    pub fn new(path: &'a Path, may_lose: bool) -> Result<Self, Error> {
        check_folder(path)?;
        let format = Format::from_ending(&ending(path)).ok_or_else(|| {
            Error::new(format!("cannot export to `{}`", path.display()))
                .with_help("its name must end in .sqlite or .csv")
        })?;
        let file = Self { path, format, may_lose };
        file.check_nothing_is_lost().map(|()| file)
    }

    fn check_nothing_is_lost(self) -> Result<(), Error> {
        match self.format.occupant(self.path).map_err(|error| unwritable(self.path, error))? {
            Some(loss) if !self.may_lose => Err(Error::of(
                ErrorKind::WouldLoseData,
                format!("`{}` {loss}", self.path.display()),
            )),
            _ => Ok(()),
        }
    }

    /// Writes a row for each position of a query.
    pub fn write(self, query: &Query<'_>, job: &Job) -> Result<Exported, Error> {
        // Hours may have passed since the first check.
        self.check_nothing_is_lost()?;
        let total =
            query.rows.export(self.path, self.format, job).map_err(|error| match error {
                ExportError::Table(error) => error.into(),
                _ => unwritable(self.path, error),
            })?;
        Ok(Exported { written: self.path.display().to_string(), total, note: query.note.clone() })
    }
}
