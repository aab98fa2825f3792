//! Rows as a SQLite database.

use std::path::Path;
use std::{fs, io};

use cubarium_files::destination;
use cubarium_twist::Job;
use rusqlite::{Connection, Statement};

use crate::{ExportError, Query};

/// The `user_version` of a database.
pub(crate) const VERSION: u32 = 1;
pub(crate) const PAGE_BYTES: u64 = 16384;
pub(crate) const ABOUT_TABLE: &str =
    "CREATE TABLE about (puzzle TEXT NOT NULL, metric TEXT NOT NULL, moves TEXT NOT NULL)";
/// Enough to spread the cost of starting a statement. With the 2,000 columns that a table may have, it
/// keeps within SQLite's 32,766 parameters.
const ROWS_PER_INSERT: usize = 16;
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

/// Rows that are bound to one statement, to be inserted together.
struct Batch<'d> {
    statement: Statement<'d>,
    columns: usize,
    rows: usize,
}

impl<'d> Batch<'d> {
    fn new(database: &'d Connection, columns: usize) -> rusqlite::Result<Self> {
        let row = format!("({})", vec!["?"; columns].join(", "));
        let values = [row.as_str(); ROWS_PER_INSERT].join(", ");
        let text = format!("INSERT INTO positions SELECT * FROM (VALUES {values}) LIMIT ?");
        Ok(Self { statement: database.prepare(&text)?, columns, rows: 0 })
    }

    fn add(&mut self, depth: usize, texts: &[String]) -> rusqlite::Result<()> {
        let first = 1 + self.rows * self.columns;
        self.statement.raw_bind_parameter(first, depth as i64)?;
        for (text, at) in texts.iter().zip(first + 1..) {
            self.statement.raw_bind_parameter(at, text)?;
        }
        self.rows += 1;
        if self.rows == ROWS_PER_INSERT { self.insert() } else { Ok(()) }
    }

    fn insert(&mut self) -> rusqlite::Result<()> {
        let limit = 1 + ROWS_PER_INSERT * self.columns;
        self.statement.raw_bind_parameter(limit, std::mem::take(&mut self.rows) as i64)?;
        self.statement.raw_execute().map(drop)
    }
}

impl Query<'_> {
    pub(crate) fn write_sqlite(&self, path: &Path, job: &Job) -> Result<u64, ExportError> {
        // SQLite would take a relative path that begins with `file:` for a URI.
        let database = Connection::open(std::path::absolute(path)?).map_err(io::Error::other)?;
        self.create_tables(&database).map_err(io::Error::other)?;
        let columns = 1 + self.columns.names().len();
        let mut batch = Batch::new(&database, columns).map_err(io::Error::other)?;
        let rows =
            self.write_rows(job, |depth, texts| batch.add(depth, texts).map_err(io::Error::other))?;
        batch.insert().map_err(io::Error::other)?;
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
