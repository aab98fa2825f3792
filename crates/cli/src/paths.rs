//! The files that a command line names. No output may be an input, or another output.

use std::path::{Path, PathBuf};

use clap::builder::ValueParser;
use clap::{Arg, ArgMatches, Command};
use cubarium_api::files::destination;
use cubarium_api::output;
use same_file::Handle;

use crate::failure::Failure;

/// The arguments that name a file to write. Every other path is read.
const OUTPUTS: [&str; 4] = ["output", "save", "export", "checkpoint"];

/// An argument that may be text or a file's name.
const TEXT_OR_FILE: &str = "stickers";

#[derive(Debug, Default)]
pub(crate) struct Paths {
    inputs: Vec<PathBuf>,
    /// Each with its flag.
    outputs: Vec<(&'static str, PathBuf)>,
}

impl Paths {
    pub(crate) fn of(command: &Command, matches: &ArgMatches) -> Self {
        let inner = matches
            .subcommand()
            .and_then(|(name, own)| Some(Self::of(command.find_subcommand(name)?, own)));
        let mut paths = inner.unwrap_or_default();
        let is_path = |arg: &&Arg| {
            arg.get_value_parser().type_id() == ValueParser::path_buf().type_id()
                || arg.get_id() == TEXT_OR_FILE
        };
        for id in command.get_arguments().filter(is_path).map(|arg| arg.get_id().as_str()) {
            let given = matches.get_raw(id).into_iter().flatten().map(PathBuf::from);
            match OUTPUTS.into_iter().find(|&flag| flag == id) {
                Some(flag) => paths.outputs.extend(given.map(|path| (flag, path))),
                None => paths.inputs.extend(given),
            }
        }
        paths
    }

    /// Whether some result goes to a file, and not to standard output.
    pub(crate) fn has_result(&self) -> bool {
        self.outputs.iter().any(|(flag, path)| *flag != "checkpoint" && path != Path::new("-"))
    }

    /// Refuses what would lose a file, before any work is done.
    pub(crate) fn check(&self) -> Result<(), Failure> {
        for (at, (flag, path)) in self.outputs.iter().enumerate() {
            if *flag != "output" && path == Path::new("-") {
                return Err(Failure::new(format!(
                    "--{flag} needs a file, and not standard output"
                )));
            }
            if *flag == "checkpoint" {
                output::check_folder(path)?;
            }
            if path.is_symlink() {
                let target = destination(path).map_err(|error| output::unwritable(path, error))?;
                output::check_folder(&target)?;
            }
            check_apart(path, self.inputs.iter().map(PathBuf::as_path))?;
            if let Some((other, _)) =
                self.outputs[..at].iter().find(|(_, other)| output::is_same_file(path, other))
            {
                return Err(Failure::new(format!("--{other} and --{flag} name the same file")));
            }
        }
        Ok(())
    }
}

/// Refuses an output that is one of the inputs, under any name.
pub(crate) fn check_apart<'a>(
    path: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<(), Failure> {
    // Opening anything but an ordinary file could wait for ever.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    let open =
        |input: &Path| if input == Path::new("-") { Handle::stdin().ok() } else { handle(input) };
    if handle(path)
        .is_some_and(|target| inputs.into_iter().filter_map(open).any(|input| input == target))
    {
        return Err(Failure::new(format!(
            "`{}` is an input, and will not be written over",
            path.display()
        )));
    }
    Ok(())
}
