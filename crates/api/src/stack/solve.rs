//! Counting and listing a tower's solutions.

use std::ops::ControlFlow;

use cubarium_job::Job;
use cubarium_render::{Sheet, counted};
use cubarium_stack::{Stacking, Stats, Tower};
use serde::Serialize;

use super::memory::Need;
use super::pictures;
use super::puzzle::Puzzle;
use crate::error::Error;
use crate::json::BigCount;
use crate::limits;
use crate::sink::{Limited, Sink};

/// The result of [`count`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// The solutions, up to turning the tower and standing it on its head.
    pub solutions: BigCount,
    /// All the ways to pick a ring for each cube.
    pub raw: BigCount,
    /// The number of colours, in which a mistyped one shows.
    pub colours: usize,
    /// Why there is no solution, if that is plain without a search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The work done, if that was asked for.
    #[serde(flatten)]
    pub work: Option<Work>,
}

/// The work that a search did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Work {
    stats: Nodes,
    /// The towers that brute force would build.
    pub brute_force_towers: BigCount,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Nodes {
    nodes: u64,
}

impl Work {
    fn new(stats: Stats, tower: &Tower) -> Self {
        Self {
            stats: Nodes { nodes: stats.nodes },
            brute_force_towers: tower.brute_force_towers().into(),
        }
    }

    /// The choices that were tried.
    pub fn nodes(&self) -> u64 {
        self.stats.nodes
    }
}

/// Counts the ways to stack the cubes so that no side repeats a colour.
pub fn count(puzzle: &Puzzle, with_work: bool, job: &Job) -> Result<Count, Error> {
    let tower = &puzzle.tower;
    let count = tower.count(job)?;
    Ok(Count {
        solutions: count.solutions.into(),
        raw: count.raw.into(),
        colours: tower.colours().len(),
        reason: shortage(tower),
        work: with_work.then(|| Work::new(count.stats, tower)),
    })
}

fn shortage(tower: &Tower) -> Option<String> {
    (tower.colours().len() < tower.cubes().len()).then(|| {
        let cubes = counted(tower.cubes().len(), "cube");
        format!(
            "{cubes} cannot all differ on a side with only {}",
            counted(tower.colours().len(), "colour")
        )
    })
}

/// What to [`solve`] for. The default is one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolveRequest {
    /// The most solutions.
    pub limit: u64,
    /// Whether to picture them.
    pub with_sheet: bool,
    /// Whether to tell the work done.
    pub with_work: bool,
}

impl Default for SolveRequest {
    fn default() -> Self {
        Self { limit: 1, with_sheet: false, with_work: false }
    }
}

/// One way to stack the cubes.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solution<'a> {
    /// For each cube, the colours that it shows, going round the tower.
    pub rings: Vec<[&'a str; 4]>,
    /// The number of colours, in which a mistyped one shows.
    pub colours: usize,
    /// Each cube as it is held.
    #[serde(skip)]
    pub stacking: Stacking,
}

/// How [`solve`] ended.
#[derive(Debug)]
#[non_exhaustive]
pub struct Solved {
    /// The number of solutions that were listed.
    pub listed: u64,
    /// Why there is none, if that is plain without a search.
    pub reason: Option<String>,
    /// The work done, if that was asked for.
    pub work: Option<Work>,
    /// The solutions as pictures, if that was asked for and there are any.
    pub sheet: Option<Sheet>,
}

/// Lists solutions, one of each class.
pub fn solve<'a>(
    puzzle: &'a Puzzle,
    request: &SolveRequest,
    job: &Job,
    sink: Sink<'_, Solution<'a>>,
) -> Result<Solved, Error> {
    let tower = &puzzle.tower;
    request.with_sheet.then(|| pictures::check_size(tower)).transpose()?;
    let need = Need::to_solve_and_draw(tower);
    need.check(job)?;
    let solution = |stacking: Stacking| Solution {
        rings: rings(tower, &stacking),
        colours: tower.colours().len(),
        stacking,
    };
    let mut sink = Limited::new(sink, request.limit);
    let most = limits::SOLUTION_CUBES / tower.cubes().len();
    let mut pictured: Vec<Stacking> = Vec::new();
    let mut fitting = Ok(());
    let stats = tower.solve(job, |stacking| {
        if !request.with_sheet {
            return sink.add(&solution(stacking));
        }
        pictured.push(stacking);
        fitting = match pictured.len() > most {
            true => Err(Error::too_many_pictures(most, "solutions of this tower")),
            false => need.with_pictures(pictured.len(), tower).check(job),
        };
        let goes_on = fitting.is_ok() && (pictured.len() as u64) < request.limit;
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    fitting?;
    let sheet = (!pictured.is_empty()).then(|| pictures::solutions(puzzle, &pictured));
    let _ = pictured.into_iter().try_for_each(|stacking| sink.add(&solution(stacking)));
    let work = request.with_work.then(|| Work::new(stats, tower));
    Ok(Solved { listed: sink.listed, reason: shortage(tower), work, sheet })
}

pub(super) fn rings<'a>(tower: &'a Tower, stacking: &Stacking) -> Vec<[&'a str; 4]> {
    stacking.cubes().iter().map(|cube| cube.ring().0.map(|colour| tower.name(colour))).collect()
}
