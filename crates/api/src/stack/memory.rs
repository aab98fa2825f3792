//! The memory that drawing a tower takes, beside its search.

use cubarium_job::{Bytes, Job};
use cubarium_stack::{SearchError, Tower};

use crate::error::Error;

/// What a cube takes as text or JSON, and as a picture.
const TEXT_BYTES: u64 = 2 << 10;
const PICTURE_BYTES: u64 = 24 << 10;
/// The copies of a colour's name that a cube's text or picture has, with the padding of its columns.
const NAMES_PER_CUBE: u64 = 64;

/// The most that an answer will take.
#[derive(Clone, Copy)]
pub(super) struct Need(u64);

impl Need {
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

    pub(super) fn check(self, job: &Job) -> Result<(), Error> {
        Ok(job.afford(Bytes(self.0)).map_err(SearchError::from)?)
    }
}

/// Refuses a number of cubes whose colours would not fit in the job's memory, before they are typed.
pub fn afford_typing(cubes: usize, job: &Job) -> Result<(), Error> {
    Need(cubes as u64 * TEXT_BYTES).check(job)
}

fn drawing(tower: &Tower, bytes_per_cube: u64) -> u64 {
    let longest = tower.colours().iter().map(String::len).max().unwrap_or(0);
    tower.cubes().len() as u64 * (bytes_per_cube + NAMES_PER_CUBE * longest as u64)
}
