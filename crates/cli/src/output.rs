//! Where a file goes.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::failure::Failure;

/// A file that is to be written, with an ending that the command knows.
pub(crate) struct Output<'a> {
    pub(crate) path: &'a Path,
    pub(crate) ending: String,
}

impl<'a> Output<'a> {
    /// The endings of a sheet of pictures.
    pub(crate) const PICTURES: [&'static str; 2] = ["svg", "html"];

    /// Checks the path for a sheet of pictures, if one was given.
    pub(crate) fn for_pictures(path: Option<&'a Path>) -> Result<Option<Self>, Failure> {
        Self::checked(path, &Self::PICTURES)
    }

    /// Checks a path, if one was given.
    pub(crate) fn checked(
        path: Option<&'a Path>,
        endings: &[&str],
    ) -> Result<Option<Self>, Failure> {
        path.map(|path| Self::new(path, endings)).transpose()
    }

    pub(crate) fn is_picture(&self) -> bool {
        Self::PICTURES.contains(&self.ending.as_str())
    }

    /// Checks the path before any work is done.
    pub(crate) fn new(path: &'a Path, endings: &[&str]) -> Result<Self, Failure> {
        check_folder(path)?;
        let ending = ending(path);
        if !endings.contains(&ending.as_str()) {
            let known: Vec<String> = endings.iter().map(|ending| format!(".{ending}")).collect();
            return Err(Failure::new(format!("cannot write `{}` here", path.display()))
                .with_help(format!("its name must end in {}", known.join(" or "))));
        }
        Ok(Self { path, ending })
    }
}

/// A result with the name of the file that was written, before its own keys or after them.
#[derive(Serialize)]
pub(crate) struct Written<B, A> {
    #[serde(flatten)]
    before: B,
    written: String,
    #[serde(flatten)]
    after: A,
}

impl<T> Written<(), T> {
    pub(crate) fn before(after: T, path: &Path) -> Self {
        Self { before: (), written: path.display().to_string(), after }
    }
}

impl<T> Written<T, ()> {
    pub(crate) fn after(before: T, path: &Path) -> Self {
        Self { before, written: path.display().to_string(), after: () }
    }
}

/// Refuses an output whose folder is missing, before any work is done.
pub(crate) fn check_folder(path: &Path) -> Result<(), Failure> {
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => Err(Failure::new(format!("there is no folder `{}`", folder.display()))),
        None => Ok(()),
    }
}

/// Writes a file whole or not at all.
pub(crate) fn save(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    cubarium_api::files::write_whole(path, fill).map_err(|error| unwritable(path, error))
}

/// Writes a puzzle's file, unless that would destroy another and is not `forced`.
pub(crate) fn save_puzzle(path: &Path, bytes: &[u8], is_forced: bool) -> Result<(), Failure> {
    if !is_forced && has_contents(path) && !holds(path, bytes) {
        return Err(occupied(path));
    }
    save(path, |file| file.write_all(bytes))
}

/// Writes a text under the first number from `least` whose file holds nothing else, and gives that.
pub(crate) fn save_numbered(
    path: impl Fn(u64) -> PathBuf,
    least: u64,
    text: &str,
) -> Result<u64, Failure> {
    let mut number = least;
    while path(number).exists() && !holds(&path(number), text.as_bytes()) {
        number += 1;
    }
    save(&path(number), |file| file.write_all(text.as_bytes())).map(|()| number)
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|old| old == bytes)
}

/// Whether writing here could lose anything.
pub(crate) fn has_contents(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0)
}

pub(crate) fn occupied(path: &Path) -> Failure {
    Failure::new(format!("`{}` is there already, with other contents", path.display()))
        .with_help("nothing was written; name another file, or replace it with --force")
}

pub(crate) fn make_folder(folder: &Path) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(|error| {
        Failure::new(format!("cannot make the folder `{}`: {error}", folder.display()))
    })
}

pub(crate) fn unwritable(path: &Path, error: impl std::fmt::Display) -> Failure {
    Failure::new(format!("cannot write `{}`: {error}", path.display()))
}

/// A path's ending, without the dot.
pub(crate) fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
