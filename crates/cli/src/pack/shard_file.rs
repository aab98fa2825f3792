//! What a shard prints: a JSON object for each puzzle, which holds all that a merge needs.

use cubarium_files::FileError;
use cubarium_job::Shard;
use cubarium_pack::{Cell, CountShare, Puzzle, SetsShare, SurveyShare};
use cubarium_pack_formats::{Document, Format};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::apart::ApartReport;
use super::cases::Case;
use super::count::CountReport;
use super::envelope::{self, Object};
use super::sets::SetsReport;
use crate::failure::Failure;
use crate::json::Json;

/// One shard's finding on one puzzle.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Line {
    pub(super) shard: Shard,
    /// The digest of the command and of all its puzzles.
    pub(super) run: String,
    pub(super) command: String,
    /// The puzzle's place among the command's, from 1, and their number.
    pub(super) case: [usize; 2],
    pub(super) finding: Finding,
    #[serde(flatten)]
    pub(super) posed: Posed,
}

/// What a shard found, and how the sum is to be reported.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Finding {
    Count { report: CountReport, share: CountShare },
    Sets { report: SetsReport, share: SetsShare },
    Apart { report: ApartReport, share: SurveyShare },
}

/// A [`Case`] as text.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Posed {
    pub(super) title: String,
    problem: Option<usize>,
    /// In the native format, which moves the target from this origin to zero.
    puzzle: String,
    origin: [i32; 3],
}

impl Posed {
    pub(super) fn of(case: &Case) -> Result<Self, Failure> {
        Ok(Self {
            title: case.title.clone(),
            problem: case.number,
            puzzle: Document::new([case.puzzle.clone()]).write(Format::Native)?.text,
            origin: case.puzzle.target.origin().to_array(),
        })
    }

    pub(super) fn case(&self) -> Result<Case, FileError> {
        let problem = Document::read(&self.puzzle)?.problems.swap_remove(0)?;
        let mut definition = problem.puzzle.into_definition();
        let limit = cubarium_pack::limits::COORDINATE;
        let shift = Cell::from(self.origin.map(|at| at.clamp(-limit, limit)));
        definition.target = definition.target.shifted(shift);
        definition.placed.iter_mut().for_each(|placed| placed.cells = placed.cells.shifted(shift));
        let puzzle = Puzzle::new(definition).map_err(FileError::new)?;
        Ok(Case::new(puzzle, self.title.clone(), self.problem))
    }
}

impl Line {
    pub(super) fn to_json(&self) -> Result<Json, Failure> {
        let Value::Object(object) = serde_json::to_value(self).map_err(Failure::new)? else {
            unreachable!("a struct is an object")
        };
        Ok(envelope::sealed(object)
            .iter()
            .fold(Json::new(), |json, (key, value)| json.with(key, value)))
    }

    /// Every shard's line in a text, with its first character.
    pub(super) fn read_all(text: &str) -> Result<Vec<(Self, &str)>, FileError> {
        let read = |(object, brace): (Object, _)| {
            let damaged = |cause: String| {
                FileError::at(text, brace, format!("this output is damaged: {cause}"))
            };
            let line: Self = serde_json::from_value(object.into())
                .map_err(|error| damaged(error.to_string()))?;
            let is_sound = (1..=line.case[1]).contains(&line.case[0]);
            if is_sound { Ok((line, brace)) } else { Err(damaged("it is of no puzzle".to_owned())) }
        };
        envelope::open_all(text)?.into_iter().map(read).collect()
    }
}
