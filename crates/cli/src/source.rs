//! Where a puzzle comes from, and where a file goes.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use cubarium_files::{BuiltIn, FileError};
use cubarium_twist::{Cuboid, CuboidError};

use crate::failure::Failure;

/// One of the three kinds of puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Stack,
    Pack,
    Twist,
}

impl Family {
    pub(crate) const ALL: [Self; 3] = [Self::Stack, Self::Pack, Self::Twist];

    pub(crate) fn command(self) -> &'static str {
        ["stack", "pack", "twist"][self as usize]
    }

    pub(crate) fn built_ins(self) -> &'static [BuiltIn] {
        [
            cubarium_stack::BUILT_INS,
            cubarium_pack_formats::BUILT_INS,
            cubarium_twist_formats::BUILT_INS,
        ][self as usize]
    }

    /// The family that a text shows signs of. A tower's file has none of its own.
    fn of_text(text: &str) -> Option<Self> {
        let twist = || cubarium_twist_formats::Format::detect(text).map(|_| Self::Twist);
        twist().or_else(|| cubarium_pack_formats::Format::detect(text).map(|_| Self::Pack))
    }
}

/// The text of a puzzle or of some other input.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    /// What to call it in messages.
    pub(crate) name: String,
    pub(crate) text: String,
    /// The file, if it is one.
    path: Option<PathBuf>,
    /// The family, if it is built in.
    family: Option<Family>,
}

impl Source {
    /// Reads a file, or standard input for `-`.
    pub(crate) fn file(path: &Path) -> Result<Self, Failure> {
        let is_input = path == Path::new("-");
        let name = if is_input { "standard input".to_owned() } else { path.display().to_string() };
        let text = if is_input {
            cubarium_files::read(io::stdin().lock())
        } else {
            File::open(path)
                .map_err(|error| FileError::new(format!("cannot open the file: {error}")))
                .and_then(cubarium_files::read)
        };
        let text = text.map_err(|error| Failure::Bad(Some(name.clone()), error))?;
        Ok(Self { name, text, path: (!is_input).then(|| path.to_owned()), family: None })
    }

    /// Finds a puzzle, of the `wanted` family if that is given. A file wins over a built-in name.
    pub(crate) fn puzzle(argument: &Path, wanted: Option<Family>) -> Result<Self, Failure> {
        let typed = argument.to_string_lossy();
        let built_in = |family: Family, name: &str, text: String| Self {
            name: name.to_owned(),
            text,
            path: None,
            family: Some(family),
        };
        let named = Family::ALL.into_iter().find_map(|family| {
            Some((family, family.built_ins().iter().find(|known| known.is_called(&typed))?))
        });
        let source = match (named, typed.parse::<Cuboid>()) {
            _ if typed == "-" || (argument.exists() && !argument.is_dir()) => Self::file(argument)?,
            (Some((family, known)), _) => built_in(family, known.name, known.text.to_owned()),
            (_, Ok(_)) if wanted == Some(Family::Pack) => {
                return Err(Failure::new(format!("`{typed}` is a size, and no puzzle"))
                    .with_help(format!("give pieces and a box: --pieces soma --box {typed}")));
            }
            (_, Ok(cuboid)) => {
                built_in(Family::Twist, &typed, format!("version = 1\ncuboid = \"{cuboid}\"\n"))
            }
            (_, Err(error)) if error != CuboidError::NotASize => return Err(Failure::new(error)),
            _ if argument.is_dir() => {
                return Err(Failure::new(format!("`{typed}` is a folder, and no puzzle")));
            }
            _ => {
                let families = Family::ALL
                    .into_iter()
                    .filter(|&family| wanted.is_none_or(|wanted| wanted == family));
                let error =
                    FileError::new(format!("there is no file or built-in puzzle `{typed}`"))
                        .with_help("`cubarium list` shows the built-in ones");
                return Err(error
                    .suggesting(
                        &typed,
                        families.flat_map(Family::built_ins).map(|known| known.name),
                    )
                    .into());
            }
        };
        match (source.family.or_else(|| Family::of_text(&source.text)), wanted) {
            // A drawing can be mistaken for something else, so a tower's reader has the first word.
            (Some(Family::Pack), Some(Family::Stack))
                if cubarium_stack::read_tower(&source.text, None).is_ok() =>
            {
                Ok(source)
            }
            (Some(own), Some(wanted)) if own != wanted => Err(Failure::new(format!(
                "{} is not a puzzle for `{}`",
                source.name,
                wanted.command()
            ))
            .with_help(format!("try `cubarium {}`", own.command()))),
            _ => Ok(source),
        }
    }

    pub(crate) fn family(&self) -> Family {
        self.family.or_else(|| Family::of_text(&self.text)).unwrap_or(Family::Stack)
    }

    /// A fault in this text.
    pub(crate) fn blame(&self, error: FileError) -> Failure {
        Failure::Bad(Some(self.name.clone()), error)
    }

    /// `own` if it is not empty, or else what the source is called.
    pub(crate) fn title<'a>(&'a self, own: &'a str) -> &'a str {
        if own.is_empty() { &self.name } else { own }
    }
}

/// Refuses an output that is one of the inputs, or whose folder is missing, before any work is done.
pub(crate) fn check_output<'a>(
    path: &Path,
    inputs: impl IntoIterator<Item = &'a Source>,
) -> Result<(), Failure> {
    let target = fs::canonicalize(path).ok();
    if target.is_some()
        && inputs
            .into_iter()
            .any(|input| input.path.as_ref().and_then(|own| fs::canonicalize(own).ok()) == target)
    {
        return Err(Failure::new(format!(
            "`{}` is an input, and will not be written over",
            path.display()
        )));
    }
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
    cubarium_files::write_whole(path, fill)
        .map_err(|error| Failure::new(format!("cannot write `{}`: {error}", path.display())))
}

/// A path's ending, without the dot.
pub(crate) fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
