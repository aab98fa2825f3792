//! From flags and files to a study of a puzzle.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use cubarium_files::FileError;
use cubarium_render::bold;
use cubarium_twist::{Cuboid, Job, Metric, Options, Puzzle, Role, Study, StudyError, TableError};
use cubarium_twist_formats::explain_notation;

use crate::context::Context;
use crate::failure::Failure;
use crate::json::Json;
use cubarium_api::{Family, Source};

/// A heading names up to this many moves.
const MOST_MOVES_NAMED: usize = 12;

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("goal_options").multiple(true))]
pub(crate) struct Input {
    /// A built-in name, a cuboid such as 2x2x3, a file (TOML, .tws, ksolve or KPuzzle), or -
    puzzle: PathBuf,
    /// What counts as one move: htm (any power), qtm (a move or its inverse), stm (any slice), clockwise [default: htm]
    #[arg(long, help_heading = "Moves")]
    pub(super) metric: Option<Metric>,
    /// Use only these moves, such as U,D,R2
    #[arg(long, value_name = "LIST", help_heading = "Moves")]
    moves: Option<String>,
    /// Count positions that differ by a turn of the whole puzzle as one
    #[arg(long, group = "goal_options", help_heading = "Goal")]
    up_to_rotation: bool,
    /// Ignore these sets or pieces, such as edges or UF,UB; U* is every place on that face, or that begins so
    #[arg(long, value_name = "PIECES", group = "goal_options", help_heading = "Goal")]
    ignore: Vec<String>,
    /// Ignore only how these pieces are twisted
    #[arg(long, value_name = "PIECES", group = "goal_options", help_heading = "Goal")]
    ignore_twist: Vec<String>,
    /// Ignore only which of these pieces is where; each use is a group of its own
    #[arg(long, value_name = "PIECES", group = "goal_options", help_heading = "Goal")]
    ignore_place: Vec<String>,
    /// Count the position that this sequence makes as solved too; may be repeated
    #[arg(long, value_name = "SEQUENCE", group = "goal_options", help_heading = "Goal")]
    goal: Vec<String>,
    /// Count every position of a bandaged puzzle that has this shape as solved: home, or one that `query` prints
    #[arg(long, value_name = "SHAPE", conflicts_with_all = ["ignore", "ignore_twist", "ignore_place", "goal"], group = "goal_options", help_heading = "Goal")]
    goal_shape: Option<String>,
    /// Take this KPuzzle pattern as the solved position
    #[arg(long, value_name = "FILE", group = "goal_options", help_heading = "Goal")]
    pattern: Option<PathBuf>,
    /// Tell apart a cuboid's centres that look alike
    #[arg(long, group = "goal_options", help_heading = "Goal")]
    distinct_centres: bool,
}

pub(crate) fn read(source: &Source) -> Result<Puzzle, Failure> {
    cubarium_twist_formats::read(&source.text).map_err(|error| Failure::from(source.blame(error)))
}

/// Reads a puzzle, and calls it after its source if it has no name.
pub(super) fn read_titled(source: &Source) -> Result<Puzzle, Failure> {
    let puzzle = read(source)?;
    let title = source.title(&puzzle.name).to_owned();
    Ok(puzzle.with_name(title))
}

/// The names in some lists, between commas or spaces.
pub(super) fn names(lists: &[String]) -> impl Iterator<Item = String> {
    let words = lists.iter().flat_map(|list| list.split(|c: char| c == ',' || c.is_whitespace()));
    words.filter(|word| !word.is_empty()).map(str::to_owned)
}

/// The names of each list.
pub(super) fn groups(lists: &[String]) -> impl Iterator<Item = Vec<String>> {
    lists.chunks(1).map(|list| names(list).collect())
}

/// What the puzzle's definition says of every result.
pub(super) fn noted(puzzle: &Puzzle) -> Option<Json> {
    (!puzzle.note.is_empty()).then(|| Json::new().with("note", &puzzle.note))
}

/// The slots that some lists name.
pub(super) fn slots(puzzle: &Puzzle, lists: &[String]) -> Result<Vec<usize>, Failure> {
    puzzle.slots(&names(lists).collect::<Vec<String>>()).map_err(|error| explain(error, puzzle))
}

/// The error, with whatever helps to mend it.
pub(super) fn explain(error: StudyError, puzzle: &Puzzle) -> Failure {
    match &error {
        StudyError::Table(error) => error.clone().into(),
        StudyError::Notation { text, source } => explain_notation(source, text, puzzle).into(),
        StudyError::UnknownPlace(name) => {
            let error = FileError::new(&error).with_help(puzzle.naming_help());
            error.suggesting(name, puzzle.piece_names()).into()
        }
        StudyError::NoRotations => Failure::new(error)
            .with_help("add [rotations] to the file, or in a .tws moves called x, y and z"),
        StudyError::PartlyIgnored { .. } => Failure::new(error).with_help(
            "name all of them, or tell a cuboid's centres apart with --distinct-centres",
        ),
        StudyError::UnlikeTwists(..) => Failure::new(error)
            .with_help("ignore the twists of both, or put them in separate groups"),
        StudyError::UnclearBlocks => Failure::new(error).with_help(
            "call each colour what `cubarium show PUZZLE` calls the one on the same blocks",
        ),
        _ => Failure::new(error),
    }
}

/// The error of a table, with the depth that would fit if the command has a `flag` for that.
pub(super) fn too_large(error: TableError, flag: &str) -> Failure {
    match error {
        TableError::TooLarge { depth_that_fits, .. } => Failure::new(error).with_help(format!(
            "stop early with {flag}{depth_that_fits}, use fewer --moves, or allow more with --memory"
        )),
        _ => error.into(),
    }
}

impl Input {
    pub(super) fn puzzle(&self, context: &Context) -> Result<Puzzle, Failure> {
        let source = crate::disk::find(&self.puzzle, Some(Family::Twist))?;
        let mut puzzle = if self.distinct_centres {
            let misplaced = |_| {
                Failure::new("--distinct-centres goes with a cuboid's size, such as 2x3x4")
                    .with_help("in a file, write `distinct_centres = true`")
            };
            let cuboid = source.name.parse::<Cuboid>().map_err(misplaced)?;
            let distinct = cuboid.with_distinct_centres().definition();
            if distinct.solved == cuboid.definition().solved {
                return Err(Failure::new(format!("a {cuboid} has no centres that look alike"))
                    .with_help("leave out --distinct-centres"));
            }
            Puzzle::new(distinct).map_err(Failure::new)?
        } else {
            read_titled(&source)?
        };
        if !puzzle.note.is_empty() {
            context.warn(&puzzle.note);
        }
        if let Some(pattern) = self.pattern.as_deref().map(crate::disk::read).transpose()? {
            puzzle = cubarium_twist_formats::read_pattern(&pattern.text, &puzzle)
                .map_err(|error| Failure::from(pattern.blame(error)))?;
        }
        Ok(puzzle)
    }

    pub(super) fn options(&self) -> Options {
        let mut options = Options::default();
        options.metric = self.metric.unwrap_or_default();
        options.moves = self.moves.clone();
        options.goals = self.goal.clone();
        options.ignore.pieces = names(&self.ignore).collect();
        options.ignore.places = groups(&self.ignore_place).collect();
        options.ignore.twists = names(&self.ignore_twist).collect();
        (options.up_to_rotation, options.shape) = (self.up_to_rotation, self.goal_shape.clone());
        options
    }

    pub(super) fn study(&self, puzzle: &Puzzle, job: &Job) -> Result<Study, Failure> {
        Study::new(puzzle, &self.options(), job).map_err(|error| explain(error, puzzle))
    }

    /// The puzzle's name, and what is being counted.
    pub(super) fn heading(&self, puzzle: &Puzzle, study: &Study) -> String {
        let moves: Vec<&str> = study.moves().collect();
        let moves = if moves.len() > MOST_MOVES_NAMED {
            format!("{} moves", moves.len())
        } else {
            format!("moves {}", moves.join(", "))
        };
        let rotation = if self.up_to_rotation { ", up to rotation" } else { "" };
        format!(
            "{}\n{}\n",
            bold(&puzzle.name),
            cubarium_render::printable(&format!("{} metric, {moves}{rotation}", study.metric()))
        )
    }
}

/// Warns that a table counts one position many times, and names the cure.
pub(super) fn warn_of_turning_whole(puzzle: &Puzzle, context: &Context) {
    let has_rotations = puzzle.moves.iter().any(|named| named.role == Role::Rotation);
    let cure = if has_rotations {
        "add --up-to-rotation"
    } else {
        "define the rotations and add --up-to-rotation"
    };
    context.warn(format!(
        "the moves can turn the whole puzzle, so a position is counted once for each way of holding it; \
         hold a piece by leaving out the moves that turn it, or {cure}"
    ));
}
