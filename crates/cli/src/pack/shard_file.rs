//! What a shard prints: a JSON object for each puzzle, which holds all that a merge needs.

use cubarium_files::FileError;
use cubarium_job::Shard;
use cubarium_pack::{Cell, CountShare, Puzzle, SetsShare, SurveyShare};
use cubarium_pack_formats::{Document, Format};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use xxhash_rust::xxh3::xxh3_64;

use super::apart::ApartReport;
use super::count::{CountReport, SetsReport};
use super::input::Case;
use crate::failure::Failure;
use crate::json::Json;

const VERSION: u64 = 1;

/// One shard's finding on one puzzle.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Line {
    #[serde(with = "as_text")]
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
        Ok(Case { puzzle, title: self.title.clone(), number: self.problem })
    }
}

pub(super) fn digest(bytes: &[u8]) -> String {
    format!("{:016x}", xxh3_64(bytes))
}

/// The checksum of an object, however its keys are ordered and spaced.
fn checksum(object: &Map<String, Value>) -> String {
    let mut sorted = Value::Object(object.clone());
    sorted.sort_all_objects();
    digest(sorted.to_string().as_bytes())
}

impl Line {
    pub(super) fn to_json(&self) -> Result<Json, Failure> {
        let Value::Object(mut object) = serde_json::to_value(self).map_err(Failure::new)? else {
            unreachable!("a struct is an object")
        };
        object.insert("version".to_owned(), VERSION.into());
        let json = object.iter().fold(Json::new(), |json, (key, value)| json.with(key, value));
        Ok(json.with("checksum", checksum(&object)))
    }

    /// Every shard's object in a text, with its first character. What lies between them is passed
    /// over, since batch systems put notes and banners into the same file.
    pub(super) fn read_all(text: &str) -> Result<Vec<(Self, &str)>, FileError> {
        let (mut lines, mut at) = (Vec::new(), 0);
        while let Some(begin) = text[at..].find('{').map(|offset| at + offset) {
            let (brace, rest) = text[begin..].split_at(1);
            at = begin + 1;
            if !rest.trim_start().starts_with('"') {
                continue;
            }
            let blame = |message: &str| FileError::at(text, brace, message);
            let mut objects = serde_json::Deserializer::from_str(&text[begin..]).into_iter();
            let Some(Ok(object)) = objects.next() else {
                return Err(blame("this output is damaged or cut short").with_help(RUN_AGAIN));
            };
            at = begin + objects.byte_offset();
            lines.push((Self::from_json(object, blame)?, brace));
        }
        if lines.is_empty() {
            return Err(FileError::new("there is no output of a shard in it")
                .with_help("a shard prints its output when it has finished"));
        }
        Ok(lines)
    }

    fn from_json(
        mut object: Map<String, Value>,
        blame: impl Fn(&str) -> FileError,
    ) -> Result<Self, FileError> {
        if !object.contains_key("shard") {
            return Err(blame("this is not the output of a command with --shard"));
        }
        if let Some(version) =
            object.get("version").and_then(Value::as_u64).filter(|&own| own != VERSION)
        {
            let message =
                format!("this shard is of format version {version}, and only {VERSION} is known");
            return Err(blame(&message).with_help("a newer cubarium may read it"));
        }
        if object.remove("checksum").is_none_or(|claimed| claimed != checksum(&object)) {
            return Err(
                blame("this output has been changed: its checksum is wrong").with_help(RUN_AGAIN)
            );
        }
        let line: Self = serde_json::from_value(object.into())
            .map_err(|error| blame(&format!("this output is damaged: {error}")))?;
        let is_sound = (1..=line.case[1]).contains(&line.case[0]);
        if is_sound { Ok(line) } else { Err(blame("this output is damaged: it is of no puzzle")) }
    }
}

const RUN_AGAIN: &str = "run the shard again";

mod as_text {
    use cubarium_job::Shard;
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub(super) fn serialize<S: Serializer>(shard: &Shard, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(shard)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Shard, D::Error> {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}
