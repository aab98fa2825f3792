//! Rows as a SQLite database.

use std::path::Path;
use std::{fs, io};

use cubarium_files::destination;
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

/// Removes the journals of the database that is about to be replaced. SQLite would apply them to the
/// new one, and corrupt it.
pub(crate) fn remove_journals(database: &Path) -> io::Result<()> {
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
    pub(crate) fn write_sqlite(&self, path: &Path, job: &Job) -> Result<u64, ExportError> {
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
        let puzzle = self.study.puzzle();
        let moves = self.study.moves().collect::<Vec<&str>>().join(", ");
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
