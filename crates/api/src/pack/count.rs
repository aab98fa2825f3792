//! Counting a puzzle's packings.

use cubarium_job::Job;
use cubarium_pack::Strategy;
use cubarium_render::with_commas;
use serde::Serialize;

use super::puzzle::{Caveats, Prepared, Puzzle};
use crate::cover::Work;
use crate::error::Error;
use crate::json::BigCount;

/// How to [`count`]. The default is to count them all, in the quickest way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CountRequest {
    /// How to branch.
    pub strategy: Strategy,
    /// The number of solutions to stop at.
    pub at_most: Option<u64>,
    /// Whether to tell the work done.
    pub with_work: bool,
}

/// A number of packings, counted in three ways.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// Up to the target's rotations and reflections.
    pub solutions: BigCount,
    /// Up to its rotations.
    pub up_to_rotation: BigCount,
    /// All of them, with pieces of one kind interchangeable.
    pub raw: BigCount,
    /// False if the count was stopped early, so that each number may be too low.
    #[serde(skip_serializing_if = "Clone::clone")]
    pub complete: bool,
}

impl Totals {
    /// Each number as people read it, with what it counts.
    pub fn in_words(&self) -> [(String, &'static str); 3] {
        let least = if self.complete { "" } else { "at least " };
        let solutions = match self.solutions == 1 {
            true => "solution, up to rotation and reflection",
            false => "solutions, up to rotation and reflection",
        };
        [(&self.solutions, solutions), (&self.up_to_rotation, "up to rotation"), (&self.raw, "raw")]
            .map(|(number, meaning)| (least.to_owned() + &with_commas(number), meaning))
    }
}

impl From<cubarium_pack::Count> for Totals {
    fn from(count: cubarium_pack::Count) -> Self {
        Self {
            solutions: count.solutions.into(),
            up_to_rotation: count.up_to_rotation.into(),
            raw: count.raw.into(),
            complete: !count.is_partial,
        }
    }
}

/// The result of [`count`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Count<'a> {
    /// The numbers.
    #[serde(flatten)]
    pub totals: Totals,
    /// The work done, if that was asked for and there was a search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Work>,
    /// How the search branched.
    #[serde(skip)]
    pub strategy: Strategy,
    /// What qualifies it.
    #[serde(flatten)]
    pub caveats: Caveats<'a>,
}

impl<'a> Count<'a> {
    pub(super) fn new(
        count: cubarium_pack::Count,
        request: &CountRequest,
        caveats: Caveats<'a>,
    ) -> Self {
        let stats = count.stats.filter(|_| request.with_work).map(Work::from);
        Self { totals: count.into(), stats, strategy: request.strategy.clone(), caveats }
    }
}

/// Counts the packings.
pub fn count<'a>(
    puzzle: &'a Puzzle,
    request: &CountRequest,
    job: &Job,
) -> Result<Count<'a>, Error> {
    search(puzzle.prepare(&request.strategy, job)?, request)
}

pub(super) fn search<'a>(
    Prepared { packer, caveats }: Prepared<'a>,
    request: &CountRequest,
) -> Result<Count<'a>, Error> {
    let count =
        request.at_most.map_or_else(|| packer.count(), |most| packer.count_at_most(most))?;
    Ok(Count::new(count, request, caveats))
}
