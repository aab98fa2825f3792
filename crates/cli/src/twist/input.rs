//! From flags and files to a study of a puzzle.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use cubarium_api::twist::{self, Metric, Options, Puzzle, Role, Study};
use cubarium_api::{Error, ErrorKind, Family, Job};

use crate::context::Context;
use crate::disk;
use crate::failure::Failure;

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

impl Input {
    pub(super) fn puzzle(&self, context: &Context) -> Result<Puzzle, Error> {
        let source = disk::find(&self.puzzle, Some(Family::Twist))?;
        let load =
            if self.distinct_centres { twist::load_with_distinct_centres } else { twist::load };
        let puzzle = load(&source)?;
        warn_of_note(&puzzle, context);
        match &self.pattern {
            Some(path) => twist::with_pattern(&puzzle, &disk::read(path)?),
            None => Ok(puzzle),
        }
    }

    pub(super) fn options(&self) -> Options {
        let mut options = Options::default()
            .with_metric(self.metric.unwrap_or_default())
            .with_up_to_rotation(self.up_to_rotation)
            .with_ignore(twist::parse_pieces(&self.ignore, &self.ignore_place, &self.ignore_twist))
            .with_goals(&self.goal);
        options.moves.clone_from(&self.moves);
        options.shape.clone_from(&self.goal_shape);
        options
    }

    pub(super) fn study(&self, puzzle: &Puzzle, job: &Job) -> Result<Study, Error> {
        Study::new(puzzle, self.options(), job)
    }
}

/// The error of a table, with the depth that would fit as the command's `flag` takes it.
pub(super) fn too_large(error: Error, flag: &str) -> Failure {
    let ErrorKind::TableTooLarge { depth_that_fits } = *error.kind() else { return error.into() };
    Failure::from(error).with_help(format!(
        "stop early with {flag}{depth_that_fits}, use fewer --moves, or allow more with --memory"
    ))
}

/// Passes on what the puzzle's definition says of every result.
pub(super) fn warn_of_note(puzzle: &Puzzle, context: &Context) {
    if !puzzle.note.is_empty() {
        context.warn(&puzzle.note);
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
