//! The memory that drawing a tower takes, beside its search.

use cubarium_job::Bytes;
use cubarium_stack::{SearchError, Tower};

use crate::context::Context;
use crate::failure::Failure;

/// What a cube takes as text or JSON, and as a picture.
const TEXT_BYTES: u64 = 2 << 10;
const PICTURE_BYTES: u64 = 24 << 10;
/// The copies of a colour's name that a cube's text or picture has, with the padding of its columns.
const NAMES_PER_CUBE: u64 = 64;

/// The most that a command will take.
#[derive(Clone, Copy)]
pub(super) struct Need(u64);

impl Need {
    pub(super) fn to_type(cubes: usize) -> Self {
        Self(cubes as u64 * TEXT_BYTES)
    }

    pub(super) fn to_draw(tower: &Tower) -> Self {
        Self(drawing(tower, TEXT_BYTES))
    }

    pub(super) fn to_solve_and_draw(tower: &Tower) -> Self {
        Self(tower.search_memory().0 + Self::to_draw(tower).0)
    }

    /// Adds this many pictures of the whole tower.
    pub(super) fn with_pictures(self, count: impl Into<usize>, tower: &Tower) -> Self {
        Self(self.0 + count.into() as u64 * drawing(tower, PICTURE_BYTES))
    }

    pub(super) fn check(self, context: &Context) -> Result<(), Failure> {
        Ok(context.afford(Bytes(self.0)).map_err(SearchError::from)?)
    }
}

fn drawing(tower: &Tower, bytes_per_cube: u64) -> u64 {
    let longest = tower.colours().iter().map(String::len).max().unwrap_or(0);
    tower.cubes().len() as u64 * (bytes_per_cube + NAMES_PER_CUBE * longest as u64)
}
