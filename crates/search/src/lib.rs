//! Exact cover: choose options so that each item is used the right number of times.
//!
//! [`Cover`] takes your own item and option types. Items may be used once, at most once, or any
//! range of times, and options may share an item when they agree on its colour.
//!
//! ```
//! use cubarium_search::Cover;
//!
//! #[derive(PartialEq, Eq, Hash)]
//! enum Line { Rank(i32), File(i32), Rising(i32), Falling(i32) }
//! use Line::*;
//!
//! let mut queens = Cover::new();
//! queens.require((0..8).flat_map(|n| [Rank(n), File(n)]))?;
//! queens.allow((0..15).flat_map(|n| [Rising(n), Falling(n - 7)]))?;
//! for (x, y) in (0..8).flat_map(|x| (0..8).map(move |y| (x, y))) {
//!     queens.option((x, y), [Rank(y), File(x), Rising(x + y), Falling(x - y)])?;
//! }
//! assert_eq!(queens.solutions().count(), 92);
//! # Ok::<(), cubarium_search::ProblemError>(())
//! ```
//!
//! Below it, a [`Problem`] numbers items and options, and a [`Search`] counts, lists or estimates
//! its solutions on a [`Job`]'s threads. The engine is chosen from the problem's structure: a
//! bit-sliced one that tests 512 nodes at once, a sparse one for colours and huge problems, and
//! for counts a sweep that merges equal subproblems. For long options, ask for
//! [`Engine::LookAhead`]. Results and their order never depend on the number of threads or on the
//! processor. [`Search::count_shard`] and [`Search::fold`] do one [`Shard`] of a long search, and go
//! on from a [`Bookmark`]; they need the default feature `bookmarks`.

mod ahead;
mod count;
mod cover;
mod digest;
mod estimate;
mod fold;
mod incidence;
mod keeping;
mod lanes;
pub mod limits;
mod list;
mod memory;
mod meter;
mod packed;
mod problem;
mod random;
mod search;
mod share;
mod sparse;
mod start;
mod sweep;
mod tasks;
mod walker;

pub use cover::Cover;
pub use cubarium_job as job;
pub use cubarium_job::{Bookmark, Cancelled, Job, Shard, Stopped};
pub use estimate::{Estimate, Interval};
pub use fold::Ordinal;
pub use incidence::{ItemId, OptionId, Use};
pub use list::{Solution, Solutions};
pub use num_bigint::BigUint;
pub use problem::{Problem, ProblemError};
pub use search::{Engine, Search, Stats};
pub use share::{Count, CountShare, WorkShare};
pub use start::Start;
