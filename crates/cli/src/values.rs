//! The kinds of value that flags of several commands take.

use std::hash::{BuildHasher, RandomState};
use std::num::{IntErrorKind, NonZeroU64, ParseIntError};
use std::str::FromStr;

use clap::Args;

/// How many solutions to list.
#[derive(Clone, Copy, Debug, Args)]
pub(crate) struct HowMany {
    /// List every solution
    #[arg(long, conflicts_with = "limit")]
    pub(crate) all: bool,
    /// List up to this many solutions
    #[arg(long, value_name = "N", value_parser = parse_positive::<NonZeroU64>)]
    pub(crate) limit: Option<NonZeroU64>,
}

impl HowMany {
    /// The most to list, if either flag was given.
    pub(crate) fn asked(self) -> Option<u64> {
        if self.all { Some(u64::MAX) } else { self.limit.map(NonZeroU64::get) }
    }
}

/// A new seed that is short enough to type again.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}

/// Reads a number from 1, as one of the `NonZero` types.
pub(crate) fn parse_positive<T: FromStr<Err = ParseIntError>>(
    text: &str,
) -> Result<T, &'static str> {
    text.trim().parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => "the number is too large",
        _ => "expected a whole number from 1",
    })
}
