//! Files and standard input, as sources.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use cubarium_api::{Error, Family, Files, Source};

/// The file system, in which `-` is standard input.
pub(crate) struct Disk;

impl Files for Disk {
    fn read(&self, name: &Path) -> Result<Option<Source>, Error> {
        let is_file = name == Path::new("-") || (name.exists() && !name.is_dir());
        is_file.then(|| read(name)).transpose()
    }

    fn is_folder(&self, name: &Path) -> bool {
        name.is_dir()
    }
}

/// Finds a puzzle, of the `wanted` family if that is given.
pub(crate) fn find(name: &Path, wanted: Option<Family>) -> Result<Source, Error> {
    Source::find(name, wanted, &Disk)
}

pub(crate) fn read(path: &Path) -> Result<Source, Error> {
    let (name, reader) = open(path)?;
    let text =
        cubarium_api::files::read(reader).map_err(|error| Error::from(error).within(&name))?;
    Ok(Source::new(name, text).with_path(path))
}

/// Opens a file, and tells what to call it.
pub(crate) fn open(path: &Path) -> Result<(String, Box<dyn BufRead>), Error> {
    if path == Path::new("-") {
        return Ok(("standard input".to_owned(), Box::new(io::stdin().lock())));
    }
    let name = path.display().to_string();
    match File::open(path) {
        Ok(file) => Ok((name, Box::new(BufReader::new(file)))),
        Err(error) => Err(Error::new(format!("cannot open the file: {error}")).within(name)),
    }
}
