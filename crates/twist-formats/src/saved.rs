//! Saved tables.

use std::io;
use std::path::Path;
use std::sync::Arc;

use cubarium_files::{FileError, Seal};
use cubarium_job::Stored;
use cubarium_twist::{ReadError, Solver, Study};

const SEAL: Seal = Seal::new("table", 1);

/// Writes the table of a [solver](Study::table_solver), whole or not at all. The file names the
/// puzzle, the metric and the moves, and has a format version and a checksum.
pub fn save_table(path: &Path, solver: &Solver) -> io::Result<()> {
    let searches = || io::Error::new(io::ErrorKind::InvalidInput, "the solver has no table");
    let table = solver.table().ok_or_else(searches)?;
    SEAL.write(path, &solver.study().to_string(), |file| table.write(file))
}

/// Whether a file begins as a saved table does. It may still be damaged.
pub fn is_table(path: &Path) -> bool {
    SEAL.label(path).is_ok()
}

/// Opens a saved table, and checks that it is whole and of this very study.
pub fn open_table(path: &Path, study: &Study) -> Result<Solver, FileError> {
    let file = SEAL.open(path)?;
    let label = file.label().to_owned();
    study.stored_solver(&(Arc::new(file) as Stored)).map_err(|error| match error {
        ReadError::Foreign if label == study.to_string() => FileError::new(format!(
            "this table is of {label}, but with other pieces or another goal"
        )),
        ReadError::Foreign => {
            FileError::new(format!("this table is of {label}, and not of {study}"))
                .with_cause(crate::causes::TABLE_OF_OTHER_STUDY)
                .with_help("give the puzzle, the metric and the moves that it was saved with")
        }
        _ => FileError::new(error),
    })
}
