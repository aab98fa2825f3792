//! Whether the file that an export would replace holds anything but an earlier export.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::Format;
#[cfg(feature = "sqlite")]
use crate::header::{self, Contents};

const CSV_BEGINNING: &[u8] = b"depth,solution,scramble,";
/// How much of a file is judged: the first page of an exported database.
const JUDGED_BYTES: u64 = 16384;
#[cfg(feature = "sqlite")]
const _: () = assert!(JUDGED_BYTES == crate::sqlite::PAGE_BYTES);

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
            Self::Sqlite if first_page.starts_with(header::MAGIC) => {
                match header::contents(&first_page) {
                    Contents::Nothing | Contents::Export => None,
                    Contents::ChangedExport => Some(OverwriteLoss::ChangedExport),
                    Contents::Other => Some(OverwriteLoss::OtherDatabase),
                }
            }
            _ => Some(OverwriteLoss::OtherFile),
        })
    }
}
