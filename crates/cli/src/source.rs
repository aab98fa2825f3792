//! Where a puzzle comes from.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use cubarium_files::{BuiltIn, FileError};
use cubarium_methods::MethodFile;
use cubarium_twist::{Cuboid, CuboidError};

use crate::failure::Failure;

/// One of the three kinds of puzzle, or a method for a twisty one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Stack,
    Pack,
    Twist,
    Method,
}

impl Family {
    pub(crate) const ALL: [Self; 4] = [Self::Stack, Self::Pack, Self::Twist, Self::Method];

    pub(crate) fn command(self) -> &'static str {
        ["stack", "pack", "twist", "twist method"][self as usize]
    }

    pub(crate) fn built_ins(self) -> &'static [BuiltIn] {
        [
            cubarium_stack::BUILT_INS,
            cubarium_pack_formats::BUILT_INS,
            cubarium_twist_formats::BUILT_INS,
            cubarium_methods::BUILT_INS,
        ][self as usize]
    }

    /// The family that a text shows signs of. A tower's file has none, unless it is a table.
    fn of_text(text: &str) -> Option<Self> {
        if cubarium_stack::Tower::is_table(text) {
            return Some(Self::Stack);
        }
        let twist = || cubarium_twist_formats::Format::detect(text).map(|_| Self::Twist);
        MethodFile::detect(text)
            .then_some(Self::Method)
            .or_else(twist)
            .or_else(|| cubarium_pack_formats::Format::detect(text).map(|_| Self::Pack))
    }
}

/// The text of a puzzle or of some other input.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    /// What to call it in messages.
    pub(crate) name: String,
    pub(crate) text: String,
    /// The file, or `-`, unless it is built in.
    pub(crate) path: Option<PathBuf>,
    /// The family, if it is built in.
    family: Option<Family>,
}

impl Source {
    /// Reads a file, or standard input for `-`.
    pub(crate) fn file(path: &Path) -> Result<Self, Failure> {
        let (name, reader) = open(path)?;
        let text = cubarium_files::read(reader)
            .map_err(|error| Failure::Bad(Some(name.clone()), error))?;
        Ok(Self { name, text, path: Some(path.to_owned()), family: None })
    }

    /// What a name in this file stands for: a file in its folder if there is one, or else as it is.
    pub(crate) fn beside(&self, name: &str) -> PathBuf {
        let near = self.path.as_ref().map(|path| path.with_file_name("").join(name));
        near.filter(|near| near.is_file()).unwrap_or_else(|| name.into())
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
                if cubarium_stack::Tower::read(&source.text, None).is_ok() =>
            {
                Ok(source)
            }
            (Some(Family::Twist), Some(Family::Method)) => {
                Err(Failure::new(format!("{} is a puzzle, and a method is wanted", source.name))
                    .with_help(
                        "`cubarium show floppy-two-step` prints a method to edit into your own",
                    ))
            }
            (Some(own), Some(wanted)) if own != wanted => Err(Failure::new(format!(
                "{} is not something for `{}`",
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

/// Opens a file, or standard input for `-`, and tells what to call it.
pub(crate) fn open(path: &Path) -> Result<(String, Box<dyn BufRead>), Failure> {
    if path == Path::new("-") {
        return Ok(("standard input".to_owned(), Box::new(io::stdin().lock())));
    }
    let name = path.display().to_string();
    match File::open(path) {
        Ok(file) => Ok((name, Box::new(BufReader::new(file)))),
        Err(error) => {
            Err(Failure::Bad(Some(name), FileError::new(format!("cannot open the file: {error}"))))
        }
    }
}
