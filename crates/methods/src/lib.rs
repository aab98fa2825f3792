//! What people learn twisty puzzles by: algorithms, and methods that solve in stages.
//!
//! A [`Finder`] lists the shortest algorithms for a case, or makes a sheet of all the cases of a step,
//! and [`discover`] finds useful sequences on a new puzzle. A [`Method`] is read from a small file,
//! judged stage by stage, and used to solve. A [`StepSolver`] lists the ways to do its last stage, on
//! any side and on the inverse too, and a [`Trainer`] draws positions to practise that on.
//!
//! ```
//! use cubarium_methods::{Method, MethodFile};
//! use cubarium_methods::twist::{Cuboid, Job, Puzzle};
//!
//! let file = MethodFile::read(r#"
//!     puzzle = "1x3x3"
//!     stage = [{ name = "edges", solve = ["edges"] }, { name = "corners", solve = ["corners"] }]
//! "#)?;
//! let floppy = Puzzle::new(file.puzzle().parse::<Cuboid>()?.definition())?;
//! let verdict = Method::new(&file, &floppy, &Job::new())?.judge(0, &Job::new())?;
//! assert_eq!((verdict.stages[0].cases, verdict.worst(), verdict.gods_number), (16, 10, Some(8)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The best two algorithms for a case:
//!
//! ```
//! use cubarium_methods::twist::{Bounds, Cuboid, Job, Options, Puzzle, Study};
//! use cubarium_methods::{Finder, Wanted};
//!
//! let floppy = Puzzle::new("1x3x3".parse::<Cuboid>()?.definition())?;
//! let job = Job::new();
//! let study = Study::new(&floppy, &Options::default(), &job)?;
//! let case = study.scrambled(&floppy.parse("(R2 F2)3")?)?;
//! let wanted = Wanted::default().with_bounds(Bounds::default().with_slack(2)).with_limit(2);
//! let found = Finder::new(&study, wanted)?.for_case(&case, &job)?;
//! assert_eq!(found.iter().map(|algorithm| algorithm.moves.len()).collect::<Vec<_>>(), [6, 6]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cases;
mod costs;
mod discover;
mod error;
mod find;
pub mod limits;
mod method;
mod names;
mod sheet;
mod turns;

pub use costs::Costs;
pub use cubarium_files as files;
pub use cubarium_files::{BuiltIn, FileError};
pub use cubarium_twist as twist;
pub use discover::discover;
pub use error::MethodError;
pub use find::{Algorithm, Finder, Wanted};
pub use method::{
    Attempt, BUILT_INS, Case, Drill, Method, MethodFile, MethodSolver, Neutral, Niss, STEPS,
    Shortfall, StageSolution, StageVerdict, StepOptions, StepSolution, StepSolver, Trainer,
    Verdict,
};
pub use names::{CaseNames, NamedCase};
pub use sheet::{Alternative, Layout, SheetEntry, SheetGroup};
