//! Writing rows to a file.

use std::io;
use std::path::Path;

use cubarium_files::write_whole;
use cubarium_twist::Job;

use crate::{ExportError, Query};

/// A kind of file that rows are written to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A database with the rows in `positions`, the letters' meanings in `places`, and `about`.
    #[cfg(feature = "sqlite")]
    Sqlite,
    /// Comma-separated values, after a line of headings.
    Csv,
}

impl Format {
    /// The format that files with this ending are written in. The ending has no dot.
    pub fn from_ending(ending: &str) -> Option<Self> {
        match ending.to_lowercase().as_str() {
            #[cfg(feature = "sqlite")]
            "sqlite" | "sqlite3" | "db" => Some(Self::Sqlite),
            "csv" => Some(Self::Csv),
            _ => None,
        }
    }
}

impl Query<'_> {
    /// Writes the rows as they are found, whole or not at all, and returns their number. It replaces
    /// any file; [`Format::occupant`] tells what that would lose.
    pub fn export(&self, path: &Path, format: Format, job: &Job) -> Result<u64, ExportError> {
        // The writers see only input and output errors, so any other is kept beside them.
        let mut outcome = Ok(0);
        let mut keep = |result: Result<u64, ExportError>| {
            outcome = result;
            if outcome.is_ok() { Ok(()) } else { Err(io::Error::other("stopped")) }
        };
        let written = match format {
            Format::Csv => write_whole(path, |file| keep(self.write_csv(file, job))),
            #[cfg(feature = "sqlite")]
            Format::Sqlite => cubarium_files::replace_whole(path, |draft, _| {
                keep(self.write_sqlite(draft, job))
                    .and_then(|()| crate::sqlite::remove_journals(path))
            }),
        };
        outcome.and_then(|rows| Ok(written.map(|()| rows)?))
    }
}
