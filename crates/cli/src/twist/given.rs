//! The ways to say which position is meant.

use std::path::Path;

use clap::Args;
use cubarium_export::Columns;
use cubarium_twist::{Job, Position, Puzzle, Reading, Solution, StickerError, Study};
use cubarium_twist_formats::{explain_notation, read_cycles};

use super::input::explain;
use crate::failure::Failure;
use cubarium_api::Source;

#[derive(Debug, Args)]
#[group(id = "given", multiple = false)]
pub(super) struct GivenArgs {
    /// The moves that scrambled it, such as "R U2 F'"
    #[arg(help_heading = None)]
    scramble: Vec<String>,
    /// Where the pieces have gone, as cycles such as "(UF UR UB) (URF+) (UFL-)", or as `query` prints them
    #[arg(long, value_name = "PIECES", help_heading = None)]
    position: Option<String>,
    /// The colours, face by face and row by row, such as "U: wwgg R: rrrr …"; or a file of them, or -
    #[arg(long, value_name = "COLOURS", help_heading = None)]
    stickers: Option<String>,
}

/// A position of the whole puzzle, before any goal hides some of it.
pub(super) enum Given {
    Position(Position),
    Stickers(Reading),
}

impl Given {
    /// The position that it means.
    pub(super) fn position(&self, puzzle: &Puzzle, job: &Job) -> Result<&Position, Failure> {
        match self {
            Self::Position(position) => Ok(position),
            Self::Stickers(reading) => {
                puzzle.position_of(reading, job).map_err(|error| explain(error, puzzle))
            }
        }
    }

    /// Some moves as the puzzle's owner would say them.
    pub(super) fn owners(&self, solution: Solution) -> Solution {
        match self {
            Self::Stickers(reading) => reading.in_owners_frame(solution),
            Self::Position(_) => solution,
        }
    }
}

impl GivenArgs {
    pub(super) fn read(&self, puzzle: &Puzzle) -> Result<Option<Given>, Failure> {
        let position = match (&self.position, &self.stickers) {
            (_, Some(typed)) => {
                return read_stickers(typed, puzzle).map(|reading| Some(Given::Stickers(reading)));
            }
            (Some(typed), _) if typed.trim_start().starts_with(['p', 'P']) => {
                let misread = |error| {
                    Failure::new(format!("in --position: {error}"))
                        .with_help("`cubarium twist query` prints such strings")
                };
                Columns::new(puzzle).read(typed).map_err(misread)?
            }
            (Some(typed), _) => puzzle.solved().after(&read_cycles(typed, puzzle)?),
            _ if self.scramble.is_empty() => return Ok(None),
            _ if Path::new(&self.scramble[0]).is_file() => {
                scrambled(puzzle, &self.scramble.join(" ")).map_err(|failure| {
                    failure.with_help("to read that file, give it to --stickers or --scrambles")
                })?
            }
            _ => scrambled(puzzle, &self.scramble.join(" "))?,
        };
        Ok(Some(Given::Position(position)))
    }
}

/// The position that some typed moves make.
pub(super) fn scrambled(puzzle: &Puzzle, typed: &str) -> Result<Position, Failure> {
    let sequence = puzzle.parse(typed).map_err(|error| explain_notation(&error, typed, puzzle))?;
    sequence.position().map_err(Failure::new)
}

fn read_stickers(typed: &str, puzzle: &Puzzle) -> Result<Reading, Failure> {
    // Colours have no dots, so this is a file's name even if there is no such file.
    let is_name = typed.contains('.') && !typed.contains([' ', ':']);
    let file = (typed == "-" || is_name || Path::new(typed).is_file())
        .then(|| crate::disk::read(Path::new(typed)))
        .transpose()?;
    puzzle.read_stickers(file.as_ref().map_or(typed, |file| &file.text)).map_err(|error| {
        let faces = puzzle.faces.iter().map(|panel| {
            format!(
                "{}: {}",
                panel.name,
                panel.colour.chars().take(1).collect::<String>().repeat(panel.rows.concat().len())
            )
        });
        let help = match error {
            StickerError::NoFaces => {
                "give its file `stickers` and [[face]] tables, or use --position".to_owned()
            }
            StickerError::ColourCounts(_)
            | StickerError::NoSuchPiece { .. }
            | StickerError::RepeatedPiece { .. } => {
                "check those stickers; `cubarium show PUZZLE` draws the way to read each face"
                    .to_owned()
            }
            _ => format!(
                "solved, it reads \"{}\"; `cubarium show PUZZLE` draws the faces",
                faces.collect::<Vec<String>>().join(" ")
            ),
        };
        Failure::new(error).with_help(help)
    })
}

/// What a study's goal shows of a position.
pub(super) fn masked(study: &Study, position: &Position) -> Result<Position, Failure> {
    study.masked(position).map_err(Failure::new)
}
