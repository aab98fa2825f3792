//! `pack count --by-pieces`: a line, and perhaps a file, for each set of pieces.

use std::fs;
use std::path::Path;

use cubarium_pack::{PieceSet, Puzzle};
use cubarium_pack_formats::{Document, Format};
use cubarium_render::{Align, Table};
use serde::{Deserialize, Serialize};

use super::cases::Case;
use super::count::{json, numbers, with_limit};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;
use crate::output;
use crate::report::counted;

/// Which sets of pieces are shown, and how far each is counted.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct SetsReport {
    pub(super) at_most: Option<u64>,
    pub(super) unique: bool,
}

impl SetsReport {
    pub(super) fn words(self) -> String {
        with_limit(
            if self.unique { "pack count --unique" } else { "pack count --by-pieces" },
            self.at_most,
        )
    }

    pub(super) fn most(self) -> u64 {
        if self.unique { 2 } else { self.at_most.unwrap_or(u64::MAX) }
    }

    pub(super) fn print(
        self,
        case: &Case,
        mut sets: Vec<PieceSet>,
        writer: &mut SetWriter<'_>,
        context: &Context,
    ) -> Result<Outcome, Failure> {
        sets.retain(|set| !self.unique || set.count.solutions == 1u32.into());
        writer.write(case, &sets, context)?;
        report_sets(case, &sets, context)
    }
}

/// Where sets of pieces are written, if anywhere, and the last number that was tried.
pub(super) struct SetWriter<'a> {
    folder: Option<&'a Path>,
    number: u64,
}

impl<'a> SetWriter<'a> {
    pub(super) fn new(folder: Option<&'a Path>) -> Self {
        Self { folder, number: 0 }
    }

    /// Writes each set as `set-N.toml`. A number is passed over if its file holds something else.
    fn write(&mut self, case: &Case, sets: &[PieceSet], context: &Context) -> Result<(), Failure> {
        let Some(folder) = self.folder.filter(|_| !sets.is_empty()) else { return Ok(()) };
        output::make_folder(folder)?;
        for set in sets {
            let mut definition = set.puzzle(&case.puzzle).map_err(Failure::new)?.into_definition();
            definition.name = format!("{}: {}", case.title, pieces_text(case, &set.pieces));
            let puzzle = Puzzle::new(definition).map_err(Failure::new)?;
            let text = Document::new([puzzle]).write(Format::Native)?.text;
            let is_same = |path: &Path| {
                path.is_file() && fs::read(path).is_ok_and(|old| old == text.as_bytes())
            };
            loop {
                self.number += 1;
                let path = folder.join(format!("set-{}.toml", self.number));
                if !path.exists() || is_same(&path) {
                    break output::save(&path, |file| file.write_all(text.as_bytes()))?;
                }
            }
        }
        context.note(format!("wrote {} into {}", counted(sets.len(), "puzzle"), folder.display()));
        Ok(())
    }
}

/// Pieces and their copies, as a line of names.
pub(super) fn pieces_text(case: &Case, pieces: &[(usize, u32)]) -> String {
    let name = |&(piece, copies): &(usize, u32)| {
        format!(
            "{}{}",
            case.puzzle.pieces[piece].name,
            if copies > 1 { format!("×{copies}") } else { String::new() }
        )
    };
    pieces.iter().map(name).collect::<Vec<String>>().join(" ")
}

pub(super) fn pieces_json(case: &Case, pieces: &[(usize, u32)]) -> Json {
    let piece = |&(piece, copies): &(usize, u32)| {
        Json::new().with("name", &case.puzzle.pieces[piece].name).with("count", copies)
    };
    Json::new().list("pieces", pieces.iter().map(piece))
}

fn report_sets(case: &Case, sets: &[PieceSet], context: &Context) -> Result<Outcome, Failure> {
    if context.is_json {
        case.tell_obstacle(context);
    }
    for set in sets.iter().filter(|_| context.is_json) {
        context.emit(
            || pieces_json(case, &set.pieces).and(json(&set.count)).and(case.json()),
            String::new,
        )?;
    }
    context.say(|| {
        let mut table = Table::new(&[
            ("solutions", Align::Right),
            ("up to rotation", Align::Right),
            ("raw", Align::Right),
            ("pieces", Align::Left),
        ]);
        for set in sets {
            table.row(numbers(&set.count)).texts([pieces_text(case, &set.pieces)]);
        }
        format!(
            "{}{}{} of pieces\n",
            case.heading(),
            if sets.is_empty() { String::new() } else { table.to_string() },
            counted(sets.len(), "set")
        )
    })?;
    Ok(Outcome::Done)
}
