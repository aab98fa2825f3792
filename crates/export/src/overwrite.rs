//! Whether the file that an export would replace holds anything but an earlier export.
//!
//! A database is judged by its header, and is not opened: SQLite would replay its journal, or make
//! files beside it. The header counts the transactions that have changed the file, so it shows a
//! changed row as surely as a new table, view, index, trigger or column.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::Format;

const CSV_BEGINNING: &[u8] = b"depth,solution,scramble,";
/// How much of a file is judged: the first page of an exported database.
const JUDGED_BYTES: u64 = 16384;

/// What would be lost if an export replaced a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum OverwriteLoss {
    #[error("is not an export of positions")]
    OtherFile,
    #[error("is a database that holds other things than an export")]
    OtherDatabase,
    #[error("is an export that has since been changed or added to")]
    ChangedExport,
}

impl Format {
    /// What an export to `path` would destroy: nothing if there is no file, an empty one, or an export
    /// that is as it was written.
    pub fn occupant(self, path: &Path) -> io::Result<Option<OverwriteLoss>> {
        if !path.try_exists()? {
            return Ok(None);
        } else if !path.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let mut first_page = Vec::new();
        File::open(path)?.take(JUDGED_BYTES).read_to_end(&mut first_page)?;
        Ok(match self {
            _ if first_page.is_empty() => None,
            Self::Csv if first_page.starts_with(CSV_BEGINNING) => None,
            #[cfg(feature = "sqlite")]
            Self::Sqlite if first_page.starts_with(database::MAGIC) => database::loss(&first_page),
            _ => Some(OverwriteLoss::OtherFile),
        })
    }
}

#[cfg(feature = "sqlite")]
mod database {
    use super::{JUDGED_BYTES, OverwriteLoss};
    use crate::sqlite::{ABOUT_TABLE, PAGE_BYTES, VERSION};

    const _: () = assert!(JUDGED_BYTES == PAGE_BYTES);

    pub(super) const MAGIC: &[u8] = b"SQLite format 3\0";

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

    pub(super) fn loss(first_page: &[u8]) -> Option<OverwriteLoss> {
        let field =
            |at: usize| first_page.get(at..)?.first_chunk().copied().map(u32::from_be_bytes);
        let is_whole = first_page.get(JOURNAL_KIND) != Some(&WRITE_AHEAD);
        let has_about =
            first_page.windows(ABOUT_TABLE.len()).any(|run| run == ABOUT_TABLE.as_bytes());
        let is_export = has_about && field(USER_VERSION) == Some(VERSION);
        match (field(SCHEMA_COOKIE), field(CHANGE_COUNTER)) {
            (Some(0), _) if is_whole => None,
            (Some(OWN_SCHEMA_CHANGES), Some(OWN_TRANSACTIONS)) if is_whole && is_export => None,
            _ if is_export => Some(OverwriteLoss::ChangedExport),
            _ => Some(OverwriteLoss::OtherDatabase),
        }
    }
}
