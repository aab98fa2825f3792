//! A file of packing puzzles.

use std::num::NonZeroUsize;

use cubarium_files::FileError;
use cubarium_pack_formats::Document;

use crate::error::Error;
use crate::source::Source;

/// Reads a file, and keeps only one of its problems, from 1, if that is asked for.
pub(crate) fn read_document(
    source: &Source,
    problem: Option<NonZeroUsize>,
) -> Result<Document, Error> {
    let mut document = Document::read(&source.text).map_err(|error| source.blame(error))?;
    if let Some(number) = problem.map(NonZeroUsize::get) {
        let count = document.problems.len();
        if number > count {
            let message = format!("there is no problem {number}; the file has {count}");
            return Err(source.blame(FileError::new(message)));
        }
        document.problems = vec![document.problems.swap_remove(number - 1)];
    }
    Ok(document)
}
