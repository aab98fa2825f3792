//! The ways to say which position is meant.

use std::path::Path;

use clap::Args;
use cubarium_api::twist::{Puzzle, Start};

use crate::disk;
use crate::failure::Failure;

#[derive(Debug, Args)]
#[group(id = "given", multiple = false)]
pub(super) struct GivenArgs {
    /// The moves that scrambled it, such as "R U2 F'"
    #[arg(help_heading = None)]
    scramble: Vec<String>,
    /// Where the pieces have gone, as cycles such as "(UF UR UB) (URF+) (UFL-)", or as `query` prints them
    #[arg(long, value_name = "PIECES", help_heading = None)]
    position: Option<String>,
    /// The colours, face by face and row by row, such as "U: wwgg R: rrrr …", with ? for any that don't matter; or a file of them, or -
    #[arg(long, value_name = "COLOURS", help_heading = None)]
    stickers: Option<String>,
}

impl GivenArgs {
    pub(super) fn read(&self, puzzle: &Puzzle, is_niss: bool) -> Result<Option<Start>, Failure> {
        let after = if is_niss { Start::after_niss } else { Start::after_moves };
        let start = match (&self.position, &self.stickers, self.scramble.first()) {
            (_, Some(typed), _) if is_file_of_colours(typed) => {
                Start::from_stickers(puzzle, &disk::read(Path::new(typed))?.text)?
            }
            (_, Some(typed), _) => Start::from_stickers(puzzle, typed)?,
            (Some(typed), _, _) => Start::from_pieces(puzzle, typed)?,
            (_, _, Some(first)) => after(puzzle, &self.scramble.join(" ")).map_err(|error| {
                match Path::new(first).is_file() {
                    true => Failure::from(error)
                        .with_help("to read that file, give it to --stickers or --scrambles"),
                    false => error.into(),
                }
            })?,
            _ => return Ok(None),
        };
        Ok(Some(start))
    }
}

fn is_file_of_colours(typed: &str) -> bool {
    // Colours have no dots, so this is a file's name even if there is no such file.
    let is_name = typed.contains('.') && !typed.contains([' ', ':']);
    typed == "-" || is_name || Path::new(typed).is_file()
}
