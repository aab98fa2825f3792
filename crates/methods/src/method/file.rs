//! A method's file.

use std::collections::BTreeMap;

use cubarium_files::{FileError, check_version, parse_toml};
use cubarium_twist::{Job, Mask, Metric, Options, Puzzle, Step, Study, StudyError};
use serde::Deserialize;
use toml::Spanned;

use super::stage::{KnownAlgorithm, StageDefinition};
use crate::limits;

const VERSION: u32 = 1;

type Text = Spanned<String>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(default)]
    name: String,
    puzzle: String,
    metric: Option<Text>,
    gods_number: Option<usize>,
    side: Option<Text>,
    #[serde(default)]
    stage: Vec<StageTable>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct StageTable {
    name: Text,
    solve: Option<Spanned<Texts>>,
    place: Option<Spanned<Texts>>,
    orient: Option<Spanned<Texts>>,
    #[serde(default)]
    gather: Vec<Spanned<Texts>>,
    subgroup: Option<Spanned<Texts>>,
    shape: Option<Text>,
    moves: Option<Spanned<Texts>>,
    algorithms: Option<Spanned<Algorithms>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected names in quotes, or a list of them")]
enum Texts {
    One(String),
    Several(Vec<String>),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected a list of sequences, or a table of them by name")]
enum Algorithms {
    Listed(Vec<String>),
    Named(BTreeMap<String, String>),
}

impl Texts {
    fn joined(&self) -> String {
        match self {
            Self::One(text) => text.clone(),
            Self::Several(texts) => texts.join(",") + ",",
        }
    }
}

/// A method as its file gives it, before its puzzle is at hand.
#[derive(Clone, Debug)]
pub struct MethodFile {
    text: String,
    file: File,
}

impl MethodFile {
    /// Whether a text looks like a method.
    pub fn detect(text: &str) -> bool {
        let opens = |line: &str| {
            ["[[stage]]", "stage=["]
                .iter()
                .any(|start| line.replace([' ', '\t'], "").starts_with(start))
        };
        text.lines().any(opens)
    }

    /// Reads the TOML.
    pub fn read(text: &str) -> Result<Self, FileError> {
        check_version(text, VERSION)?;
        let file: File = parse_toml(text)?;
        if !(1..=limits::STAGES).contains(&file.stage.len()) {
            return Err(FileError::new(format!("a method has 1 to {} stages", limits::STAGES))
                .with_help(
                    "each is a [[stage]] with a name and a goal, such as `solve = [\"corners\"]`",
                ));
        }
        Ok(Self { text: text.to_owned(), file })
    }

    /// What people call it; may be empty.
    pub fn name(&self) -> &str {
        &self.file.name
    }

    /// Its puzzle: a built-in name, a cuboid's size, or a file's path from the method's folder.
    pub fn puzzle(&self) -> &str {
        &self.file.puzzle
    }

    pub(super) fn gods_number(&self) -> Option<usize> {
        self.file.gods_number
    }

    /// What it calls the side that it is written for, with an error that points there.
    pub(super) fn side(&self) -> Option<(&str, FileError)> {
        self.file.side.as_ref().map(|side| (&side.get_ref()[..], self.error(side, "")))
    }

    fn error<T>(&self, value: &Spanned<T>, message: impl std::fmt::Display) -> FileError {
        FileError::in_span(&self.text, value.span(), message)
    }

    /// The stages, in the file's own metric unless another is `asked` for.
    pub(super) fn definitions(
        &self,
        puzzle: &Puzzle,
        asked: Option<Metric>,
    ) -> Result<(Metric, Vec<StageDefinition>), FileError> {
        let metric = self
            .file
            .metric
            .as_ref()
            .map(|text| text.get_ref().parse().map_err(|error| self.error(text, error)));
        let metric = asked.or(metric.transpose()?).unwrap_or_default();
        let reader = Reader { file: self, puzzle, metric };
        Ok((
            reader.metric,
            self.file
                .stage
                .iter()
                .map(|table| reader.definition(table))
                .collect::<Result<_, _>>()?,
        ))
    }
}

struct Reader<'a> {
    file: &'a MethodFile,
    puzzle: &'a Puzzle,
    metric: Metric,
}

impl Reader<'_> {
    fn definition(&self, table: &StageTable) -> Result<StageDefinition, FileError> {
        let Self { file, puzzle, .. } = *self;
        let has_pieces = table.solve.is_some()
            || table.place.is_some()
            || table.orient.is_some()
            || !table.gather.is_empty();
        if !has_pieces && table.subgroup.is_none() && table.shape.is_none() {
            return Err(file
                .error(&table.name, "this stage has no goal")
                .with_help("give it solve, place, orient, gather, subgroup or shape"));
        } else if let Some(subgroup) = table.subgroup.as_ref().filter(|_| !puzzle.rules.is_empty())
        {
            return Err(file.error(
                subgroup,
                "the moves of this puzzle can be blocked, so they make no subgroups",
            ));
        }
        let shape = |typed: &Text| {
            let shape = puzzle
                .shapes()
                .ok_or(StudyError::NoShapes)
                .and_then(|shapes| shapes.parse(typed.get_ref()));
            shape.map_err(|error| file.error(typed, error))
        };
        let subgroup = table
            .subgroup
            .as_ref()
            .map(|moves| self.steps(Some(moves), &table.name))
            .transpose()?;
        Ok(StageDefinition {
            name: table.name.get_ref().clone(),
            place: file.error(&table.name, ""),
            mask: self.mask(table)?,
            subgroup: subgroup
                .map(|steps| steps.iter().map(|step| step.action().effect().clone()).collect()),
            shape: table.shape.as_ref().map(shape).transpose()?,
            options: self.options(table.moves.as_ref()),
            steps: match (&table.moves, &table.algorithms) {
                (None, Some(_)) => Vec::new(),
                (moves, _) => self.steps(moves.as_ref(), &table.name)?,
            },
            algorithms: table.algorithms.as_ref().map(|all| self.algorithms(all)).transpose()?,
        })
    }

    /// The mask that shows just what the stage puts right.
    fn mask(&self, table: &StageTable) -> Result<Mask, FileError> {
        let all: Vec<usize> = (0..self.puzzle.solved.len()).collect();
        let mut mask =
            self.puzzle.mask(&all, std::slice::from_ref(&all)).map_err(FileError::new)?;
        let goals =
            [(&table.solve, true, true), (&table.place, true, false), (&table.orient, false, true)];
        let goals = goals
            .into_iter()
            .filter_map(|(names, places, twists)| Some((names.as_ref()?, places, twists)));
        for (names, shows_places, shows_twists) in
            goals.chain(table.gather.iter().map(|names| (names, false, false)))
        {
            let listed = names.get_ref().joined();
            let words: Vec<&str> = listed
                .split(|c: char| c == ',' || c.is_whitespace())
                .filter(|word| !word.is_empty())
                .collect();
            let own = self.puzzle.slots(&words).map_err(|error| {
                let word = if let StudyError::UnknownPlace(word) = &error { word } else { "" };
                let error = self.file.error(names, &error).with_help(self.puzzle.naming_help());
                error.suggesting(word, self.puzzle.piece_names())
            })?;
            let others: Vec<usize> =
                all.iter().copied().filter(|slot| own.binary_search(slot).is_err()).collect();
            let groups = [others.clone(), if shows_places { Vec::new() } else { own }];
            let hidden_twists = if shows_twists { &others } else { &all };
            let shown = self.puzzle.mask_with_faces(hidden_twists, &groups, &words);
            mask = mask.and(&shown.map_err(|error| self.file.error(names, error))?);
        }
        Ok(mask)
    }

    fn options(&self, moves: Option<&Spanned<Texts>>) -> Options {
        let mut options = Options::default();
        options.metric = self.metric;
        options.moves = moves.map(|moves| moves.get_ref().joined());
        options
    }

    fn steps(&self, moves: Option<&Spanned<Texts>>, name: &Text) -> Result<Vec<Step>, FileError> {
        let options = self.options(moves);
        let blame = |error: StudyError| {
            moves.map_or(self.file.error(name, &error), |moves| self.file.error(moves, &error))
        };
        Ok(Study::new(self.puzzle, &options, &Job::new()).map_err(blame)?.steps().to_vec())
    }

    fn algorithms(&self, all: &Spanned<Algorithms>) -> Result<Vec<KnownAlgorithm>, FileError> {
        let texts: Vec<&String> = match all.get_ref() {
            Algorithms::Listed(texts) => texts.iter().collect(),
            Algorithms::Named(texts) => texts.values().collect(),
        };
        let read = |text: &String| {
            let at = self.file.text.find(text.as_str()).filter(|&at| at >= all.span().start);
            let sequence = self.puzzle.parse(text).map_err(|error| match at {
                Some(at) => FileError::in_span(
                    &self.file.text,
                    at + error.span.start..at + error.span.end,
                    error,
                ),
                None => self.file.error(all, format!("in `{text}`: {error}")),
            })?;
            let (moves, length) = sequence.spell(self.metric);
            Ok(KnownAlgorithm { moves, length })
        };
        texts.into_iter().map(read).collect()
    }
}
