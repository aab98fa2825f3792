//! The positions of a twisty puzzle as rows: to filter, and to export to SQLite or CSV.
//!
//! A [`Query`] visits the rows that pass its filters, the nearest positions first. Each [`Row`] has a
//! depth, a shortest solution, a scramble, and each set's pieces as fixed-width [`Columns`].
//!
//! ```
//! use std::ops::ControlFlow;
//! use cubarium_export::Query;
//! use cubarium_export::twist::{Cuboid, Job, Options, Puzzle, Study};
//!
//! let floppy = Puzzle::new("1x3x3".parse::<Cuboid>()?.definition())?;
//! let job = Job::new();
//! let study = Study::new(&floppy, &Options::default(), &job)?;
//! let mut depths = Vec::new();
//! let flips = Query::new(&study).with_solved(&floppy.slots(&["corners"])?);
//! flips.for_each(&job, |row| {
//!     depths.push(row.depth());
//!     ControlFlow::Continue(())
//! })?;
//! assert_eq!(depths, [0, 6, 6, 6, 6, 6, 6, 8]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod columns;
mod csv_text;
mod error;
#[cfg(feature = "sqlite")]
mod header;
#[cfg(feature = "disk")]
mod overwrite;
mod query;
#[cfg(feature = "sqlite")]
mod sqlite;
#[cfg(feature = "disk")]
mod write;

pub use columns::Columns;
pub use csv_text::write_csv;
pub use cubarium_twist as twist;
pub use error::ExportError;
#[cfg(feature = "disk")]
pub use overwrite::OverwriteLoss;
pub use query::{Query, Row};
#[cfg(feature = "disk")]
pub use write::Format;
