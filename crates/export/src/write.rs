//! Writing rows to a file.

use std::ops::ControlFlow;
use std::path::Path;
use std::{fs, io};

use cubarium_files::{destination, replace_whole, write_whole};
use cubarium_twist::Job;
use rusqlite::Connection;

use crate::{ExportError, Query};

/// The `user_version` of a database.
pub(crate) const VERSION: u32 = 1;
pub(crate) const PAGE_BYTES: u64 = 16384;
pub(crate) const ABOUT_TABLE: &str =
    "CREATE TABLE about (puzzle TEXT NOT NULL, metric TEXT NOT NULL, moves TEXT NOT NULL)";
/// What SQLite adds to a database's name for the files that it keeps beside it.
const JOURNAL_ENDINGS: [&str; 3] = ["-wal", "-shm", "-journal"];

/// A kind of file that rows are written to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A database with the rows in `positions`, the letters' meanings in `places`, and `about`.
    Sqlite,
    /// Comma-separated values, after a line of headings.
    Csv,
}

impl Format {
    /// The format that files with this ending are written in. The ending has no dot.
    pub fn from_ending(ending: &str) -> Option<Self> {
        match ending.to_lowercase().as_str() {
            "sqlite" | "sqlite3" | "db" => Some(Self::Sqlite),
            "csv" => Some(Self::Csv),
            _ => None,
        }
    }
}

/// Writes rows that are already at hand as CSV. Each entry comes with its column's heading, and
/// every row must have the same headings in the same order.
pub fn write_csv(file: &mut dyn io::Write, rows: &[Vec<(&str, String)>]) -> io::Result<()> {
    let differ = |pair: &[Vec<(&str, String)>]| {
        pair[0].iter().map(|entry| entry.0).ne(pair[1].iter().map(|entry| entry.0))
    };
    if rows.windows(2).any(differ) {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "the rows have different columns"));
    }
    let mut writer = csv::Writer::from_writer(file);
    rows.iter()
        .take(1)
        .try_for_each(|row| writer.write_record(row.iter().map(|&(heading, _)| heading)))?;
    for row in rows {
        row.iter().try_for_each(|(_, text)| write_text(&mut writer, text))?;
        writer.write_record(None::<&[u8]>)?;
    }
    writer.flush()
}

/// Writes a field so that no spreadsheet takes it for a formula.
fn write_text(writer: &mut csv::Writer<&mut dyn io::Write>, text: &str) -> csv::Result<()> {
    match text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        true => writer.write_field(format!("'{text}")),
        false => writer.write_field(text),
    }
}

/// Removes the journals of the database that is about to be replaced. SQLite would apply them to the
/// new one, and corrupt it.
fn remove_journals(database: &Path) -> io::Result<()> {
    let database = destination(database)?;
    for ending in JOURNAL_ENDINGS {
        let mut journal = database.clone().into_os_string();
        journal.push(ending);
        match fs::remove_file(journal) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
    }
    Ok(())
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
            Format::Sqlite => replace_whole(path, |draft, _| {
                keep(self.write_sqlite(draft, job)).and_then(|()| remove_journals(path))
            }),
        };
        outcome.and_then(|rows| Ok(written.map(|()| rows)?))
    }

    /// Gives `write` each row's depth and texts, until it fails.
    fn write_rows(
        &self,
        job: &Job,
        mut write: impl FnMut(usize, &[String]) -> io::Result<()>,
    ) -> Result<u64, ExportError> {
        let (mut texts, mut result) = (Vec::new(), Ok(()));
        let rows = self.for_each(job, |row| {
            result = write(row.depth(), row.texts(&mut texts));
            if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(result.map(|()| rows)?)
    }

    fn write_csv(&self, file: &mut dyn io::Write, job: &Job) -> Result<u64, ExportError> {
        let mut writer = csv::Writer::from_writer(file);
        writer
            .write_field("depth")
            .and_then(|()| writer.write_record(self.columns.names()))
            .map_err(io::Error::from)?;
        let rows = self.write_rows(job, |depth, texts| {
            writer.write_field(depth.to_string())?;
            texts.iter().try_for_each(|text| write_text(&mut writer, text))?;
            Ok(writer.write_record(None::<&[u8]>)?)
        })?;
        Ok(writer.flush().map(|()| rows)?)
    }

    fn write_sqlite(&self, path: &Path, job: &Job) -> Result<u64, ExportError> {
        // SQLite would take a relative path that begins with `file:` for a URI.
        let database = Connection::open(std::path::absolute(path)?).map_err(io::Error::other)?;
        self.create_tables(&database).map_err(io::Error::other)?;
        let marks = ", ?".repeat(self.columns.names().len());
        let mut insert = database
            .prepare(&format!("INSERT INTO positions VALUES (?{marks})"))
            .map_err(io::Error::other)?;
        let rows = self.write_rows(job, |depth, texts| {
            (insert.raw_bind_parameter(1, depth as i64))
                .and_then(|()| {
                    texts
                        .iter()
                        .zip(2..)
                        .try_for_each(|(text, at)| insert.raw_bind_parameter(at, text))
                })
                .and_then(|()| insert.raw_execute().map(drop))
                .map_err(io::Error::other)
        })?;
        database.execute_batch("COMMIT").map_err(io::Error::other)?;
        Ok(rows)
    }

    fn create_tables(&self, database: &Connection) -> rusqlite::Result<()> {
        let columns: String =
            self.columns.names().iter().map(|name| format!(", \"{name}\" TEXT NOT NULL")).collect();
        // The file is new, and takes its place only when it is whole, so it needs no journal.
        database.execute_batch(&format!(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA page_size = {PAGE_BYTES};
             PRAGMA user_version = {VERSION}; BEGIN;
             CREATE TABLE positions (depth INTEGER NOT NULL{columns});
             CREATE TABLE places (set_name TEXT NOT NULL, number INTEGER NOT NULL, name TEXT NOT NULL);
             {ABOUT_TABLE};"
        ))?;
        let (puzzle, moves) =
            (self.study.puzzle(), self.study.moves().collect::<Vec<&str>>().join(", "));
        database.execute(
            "INSERT INTO about VALUES (?, ?, ?)",
            (&puzzle.name, self.study.metric().to_string(), moves),
        )?;
        for set in &puzzle.sets {
            for (place, number) in set.places.iter().zip(1u32..) {
                database
                    .execute("INSERT INTO places VALUES (?, ?, ?)", (&set.name, number, place))?;
            }
        }
        Ok(())
    }
}
