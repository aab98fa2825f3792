//! From flags and files to a study of a puzzle.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use cubarium_files::FileError;
use cubarium_render::bold;
use cubarium_twist::{Cuboid, Job, Metric, Options, Puzzle, Role, Study, StudyError};
use cubarium_twist_formats::explain_notation;

use crate::context::Context;
use crate::failure::Failure;
use crate::source::{Family, Source};

/// A heading names up to this many moves.
const MOST_MOVES_NAMED: usize = 12;

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("goal_options").multiple(true))]
pub(crate) struct Input {
    /// A built-in name, a cuboid such as 2x2x3, a file (TOML, .tws, ksolve or KPuzzle), or -
    puzzle: PathBuf,
    /// What counts as one move: htm (any power), qtm (a move or its inverse), stm (any slice), clockwise
    #[arg(long, default_value = "htm", help_heading = "Moves")]
    metric: Metric,
    /// Use only these moves, such as U,D,R2
    #[arg(long, value_name = "LIST", help_heading = "Moves")]
    moves: Option<String>,
    /// Count positions that differ by a turn of the whole puzzle as one
    #[arg(long, group = "goal_options", help_heading = "Goal")]
    up_to_rotation: bool,
    /// Ignore these sets or pieces, such as edges or UF,UB; U* is every place that begins with U
    #[arg(long, value_name = "PIECES", group = "goal_options", help_heading = "Goal")]
    ignore: Vec<String>,
    /// Ignore only how these pieces are twisted
    #[arg(long, value_name = "PIECES", group = "goal_options", help_heading = "Goal")]
    ignore_twist: Vec<String>,
    /// Ignore only which of these pieces is where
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
    cubarium_twist_formats::read(&source.text).map_err(|error| source.blame(error))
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
        _ => Failure::new(error),
    }
}

impl Input {
    pub(super) fn puzzle(&self, context: &Context) -> Result<Puzzle, Failure> {
        let source = Source::puzzle(&self.puzzle, Some(Family::Twist))?;
        let mut puzzle = if self.distinct_centres {
            let misplaced = |_| {
                Failure::new("--distinct-centres goes with a cuboid's size, such as 2x3x4")
                    .with_help("in a file, write `distinct_centres = true`")
            };
            let cuboid = source.name.parse::<Cuboid>().map_err(misplaced)?;
            Puzzle::new(cuboid.with_distinct_centres().definition()).map_err(Failure::new)?
        } else {
            read_titled(&source)?
        };
        if !puzzle.note.is_empty() {
            context.note(&puzzle.note);
        }
        if let Some(pattern) = self.pattern.as_deref().map(Source::file).transpose()? {
            puzzle = cubarium_twist_formats::read_pattern(&pattern.text, &puzzle)
                .map_err(|error| pattern.blame(error))?;
        }
        Ok(puzzle)
    }

    pub(super) fn options(&self) -> Options {
        let with_ignored = |own: &[String]| names(&self.ignore).chain(names(own)).collect();
        let mut options = Options::default();
        (options.metric, options.moves, options.goals) =
            (self.metric, self.moves.clone(), self.goal.clone());
        (options.ignore.places, options.ignore.twists) =
            (with_ignored(&self.ignore_place), with_ignored(&self.ignore_twist));
        (options.up_to_rotation, options.shape) = (self.up_to_rotation, self.goal_shape.clone());
        options
    }

    pub(super) fn study<'a>(&self, puzzle: &'a Puzzle, job: &Job) -> Result<Study<'a>, Failure> {
        Study::new(puzzle, &self.options(), job).map_err(|error| explain(error, puzzle))
    }

    /// The puzzle's name, and what is being counted.
    pub(super) fn heading(&self, puzzle: &Puzzle, study: &Study<'_>) -> String {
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
            cubarium_render::printable(&format!("{} metric, {moves}{rotation}", self.metric))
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
