//! What a database holds, by its first page.
//!
//! A database is judged by its header, and is not opened: SQLite would replay its journal, or make
//! files beside it. The header counts the transactions that have changed the file, so it shows a
//! changed row as surely as a new table, view, index, trigger or column.

use crate::sqlite::{ABOUT_TABLE, VERSION};

pub(crate) const MAGIC: &[u8] = b"SQLite format 3\0";

/// The places of some fields in a database's header.
const JOURNAL_KIND: usize = 18;
const CHANGE_COUNTER: usize = 24;
const SCHEMA_COOKIE: usize = 40;
const USER_VERSION: usize = 60;

/// The journal of a database whose latest changes may be in another file.
const WRITE_AHEAD: u8 = 2;
/// An export sets the version in one transaction, and makes its three tables in another.
const OWN_TRANSACTIONS: u32 = 2;
const OWN_SCHEMA_CHANGES: u32 = 3;

pub(crate) enum Contents {
    Nothing,
    Export,
    ChangedExport,
    Other,
}

pub(crate) fn contents(first_page: &[u8]) -> Contents {
    let field = |at: usize| first_page.get(at..)?.first_chunk().copied().map(u32::from_be_bytes);
    let is_whole = first_page.get(JOURNAL_KIND) != Some(&WRITE_AHEAD);
    let has_about = first_page.windows(ABOUT_TABLE.len()).any(|run| run == ABOUT_TABLE.as_bytes());
    let is_export = has_about && field(USER_VERSION) == Some(VERSION);
    match (field(SCHEMA_COOKIE), field(CHANGE_COUNTER)) {
        (Some(0), _) if is_whole => Contents::Nothing,
        (Some(OWN_SCHEMA_CHANGES), Some(OWN_TRANSACTIONS)) if is_whole && is_export => {
            Contents::Export
        }
        _ if is_export => Contents::ChangedExport,
        _ => Contents::Other,
    }
}
