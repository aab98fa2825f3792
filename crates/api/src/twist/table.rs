//! God's algorithm: the number of positions at each distance from the goal.

use cubarium_job::Job;
use cubarium_render::{Card, Figure, Section, Sheet, counted};
use cubarium_twist::{Request, Solver, Space};
use serde::Serialize;

use super::study::{Study, note};
use crate::checkpoint::{Checkpoints, Subject, bookmark};
use crate::error::Error;
use crate::json::is_false;

/// What [`table`] is to build. The default is the counts of the whole table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TableRequest {
    /// The last depth, if not the deepest.
    pub max_depth: Option<usize>,
    /// How many of the farthest positions to list, if any.
    pub farthest: Option<usize>,
    /// Whether to keep each position's distance, which saving the table needs.
    pub distances: bool,
    /// Whether to count the classes under the puzzle's symmetries too.
    pub classes: bool,
    /// Whether to tell the work done.
    pub stats: bool,
}

impl TableRequest {
    fn keeps_distances(&self) -> bool {
        self.distances || self.farthest.is_some()
    }

    pub(super) fn for_engine(&self) -> Request {
        let request = self.max_depth.into_iter().fold(Request::new(), Request::with_max_depth);
        let request = self.farthest.into_iter().fold(request, Request::keeping_farthest);
        let request = if self.classes { request.counting_classes() } else { request };
        if self.keeps_distances() { request.keeping_distances() } else { request }
    }

    /// What its checkpoint is of.
    pub(super) fn subject(&self, study: &Study, (space, request): &(Space, Request)) -> Subject {
        let depth = self.max_depth.map(|depth| format!(" to depth {depth}")).unwrap_or_default();
        let distances = if self.keeps_distances() { " with distances" } else { "" };
        let classes = if self.classes { ", by classes" } else { "" };
        let label = format!("{}{depth}{distances}{classes}", study.compiled);
        Subject { label, bytes: request.fingerprint(space) }
    }
}

/// The result of [`table`].
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Table {
    /// The number of positions at each depth, from 0.
    pub depths: Vec<u64>,
    /// Their sum.
    pub total: u64,
    /// Whether there are no more beyond.
    pub complete: bool,
    /// The number of classes at each depth, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classes: Option<Vec<u64>>,
    /// The number of symmetries that they are under.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symmetries: Option<usize>,
    /// Whether the moves turn the whole puzzle, so that a position is counted many times.
    #[serde(skip_serializing_if = "is_false")]
    pub turns_whole_puzzle: bool,
    /// What the puzzle's definition says of every result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// Sequences that make some of the farthest positions, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub farthest: Option<Vec<String>>,
    /// The work done, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<TableWork>,
    /// The mean depth.
    #[serde(skip)]
    pub mean: f64,
    #[serde(skip)]
    #[cfg_attr(not(feature = "disk"), expect(dead_code, reason = "only saving reads it"))]
    pub(super) distances: Option<Solver>,
}

/// The work that a table took.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TableWork {
    /// The engine.
    pub engine: String,
    /// Why that one.
    pub reason: String,
    /// The positions that one look-up moves.
    pub positions_per_lookup: usize,
    /// The number of look-ups.
    pub lookups: u64,
    /// What this process sent to the others of its cluster.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes_sent: Option<u64>,
}

/// Counts the positions at each depth.
pub fn table(
    study: &Study,
    request: &TableRequest,
    checkpoints: Option<&dyn Checkpoints>,
    job: &Job,
) -> Result<Table, Error> {
    let asked = request.for_engine();
    let search = study.compiled.table_search(&asked)?;
    let asked = asked.with_bookmark(bookmark(checkpoints, || request.subject(study, &search))?);
    if !request.keeps_distances() {
        return Ok(Table::new(&study.compiled.table(&asked, job)?, study, request));
    }
    let solver = study.compiled.table_solver(&asked, job)?;
    let built = solver.table().ok_or_else(|| Error::new("no table was built"))?;
    let table = Table::new(built, study, request);
    let farthest = request.farthest.map(|_| solver.farthest());
    Ok(Table { farthest, distances: Some(solver), ..table })
}

impl Table {
    pub(super) fn new(
        built: &cubarium_twist::Table,
        study: &Study,
        request: &TableRequest,
    ) -> Self {
        let stats = built.stats();
        Self {
            depths: built.depths().to_vec(),
            total: built.total(),
            complete: built.is_complete(),
            classes: built.classes().map(|classes| classes.depths.clone()),
            symmetries: built.classes().map(|classes| classes.symmetries),
            turns_whole_puzzle: built.is_complete() && study.compiled.turns_whole_puzzle(),
            note: note(study.puzzle()),
            farthest: None,
            stats: request.stats.then(|| TableWork {
                engine: stats.engine.to_string(),
                reason: stats.reason.to_string(),
                positions_per_lookup: stats.positions_per_lookup,
                lookups: stats.lookups,
                bytes_sent: None,
            }),
            mean: built.mean(),
            distances: None,
        }
    }

    /// Its totals, in words.
    pub fn summary(&self) -> String {
        let total = counted(self.total, "position");
        let deepest = self.depths.len().saturating_sub(1);
        if self.complete {
            format!("{total} in all; diameter {deepest}; mean {:.3}", self.mean)
        } else {
            format!("{total} up to depth {deepest}; there are more beyond")
        }
    }

    /// Draws it as a chart, under the name of its study.
    pub fn chart(&self, study: &Study) -> Sheet {
        let chart = Figure::chart(["depth", "positions"], &self.depths);
        let section = Section::new("", [Card::new(chart, self.summary(), "")]);
        Sheet::new(&study.puzzle().name, study.summary()).with([section])
    }
}
