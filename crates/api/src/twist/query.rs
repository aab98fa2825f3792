//! The positions that pass some filters.

use std::ops::{ControlFlow, RangeInclusive};

use cubarium_export::ExportError;
use cubarium_job::Job;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::errors::explain;
use super::study::{Study, note};
use crate::error::Error;
use crate::sink::Sink;

/// The filters of a [`Query`]. The default lets every position pass. Pieces are named as in
/// [`Ignore`](super::Ignore).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct QueryRequest {
    /// The numbers of moves that a position may need.
    pub depths: Option<RangeInclusive<usize>>,
    /// Each is `COLUMN=REGEX`, and the regular expression must be found in that column.
    pub patterns: Vec<String>,
    /// The pieces that are solved.
    pub solved: Vec<String>,
    /// The pieces that are in their places, however twisted.
    pub placed: Vec<String>,
    /// The places whose pieces are not twisted.
    pub oriented: Vec<String>,
    /// If there are any: all pieces but these are solved.
    pub only: Vec<String>,
    /// How many pieces may be moved or twisted.
    pub changed: Option<RangeInclusive<usize>>,
    /// The shape of a bandaged puzzle: `home`, or one from the `shape` column.
    pub shape: Option<String>,
    /// The most positions to visit.
    pub limit: Option<u64>,
}

/// A study's positions that pass some filters, the nearest first.
#[derive(Debug)]
pub struct Query<'a> {
    pub(super) rows: cubarium_export::Query<'a>,
    pub(super) note: Option<String>,
}

/// One position of a query. It is serialised with a key for each column.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The moves that it needs.
    pub depth: usize,
    /// The columns' names: `solution`, `scramble`, and then those of a fixed width.
    pub columns: Vec<String>,
    /// Its text in each.
    pub texts: Vec<String>,
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(1 + self.texts.len()))?;
        map.serialize_entry("depth", &self.depth)?;
        let mut cells = self.columns.iter().zip(&self.texts);
        cells.try_for_each(|(column, text)| map.serialize_entry(column, text))?;
        map.end()
    }
}

/// The result of [`Query::count`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// The number that pass at each depth, from 0.
    pub depths: Vec<u64>,
    /// Their sum.
    pub total: u64,
    /// What the puzzle's definition says of every result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl<'a> Query<'a> {
    /// Checks the filters against the study.
    pub fn new(study: &'a Study, request: &QueryRequest) -> Result<Self, Error> {
        use cubarium_export::Query as Rows;
        let puzzle = study.puzzle();
        let slots = |names: &[String]| puzzle.slots(names).map_err(|error| explain(error, puzzle));
        let free = slots(&request.only)?;
        let is_still = |slot: &usize| !request.only.is_empty() && !free.contains(slot);
        let still: Vec<usize> = (0..puzzle.solved.len()).filter(is_still).collect();
        let mut rows = Rows::new(&study.compiled)
            .with_solved(&still)
            .with_solved(&slots(&request.solved)?)
            .with_placed(&slots(&request.placed)?)
            .with_oriented(&slots(&request.oriented)?)
            .with_limit(request.limit.unwrap_or(u64::MAX));
        rows = request.depths.clone().into_iter().fold(rows, Rows::with_depths);
        rows = request.changed.clone().into_iter().fold(rows, Rows::with_changed);
        if let Some(typed) = &request.shape {
            rows = rows.with_shape(typed).map_err(|error| explain(error, puzzle))?;
        }
        let columns = format!("the columns are {}", rows.columns().names().join(", "));
        for typed in &request.patterns {
            let misspelt = || Error::new(format!("`{typed}` is not COLUMN=REGEX"));
            let (column, pattern) =
                typed.split_once('=').ok_or_else(|| misspelt().with_help(&columns))?;
            rows = rows.matching(column.trim(), pattern).map_err(|error| match error {
                ExportError::UnknownColumn(_) => Error::new(error).with_help(&columns),
                _ => Error::new(error),
            })?;
        }
        Ok(Self { rows, note: note(puzzle) })
    }

    /// Counts them, by depth.
    pub fn count(&self, job: &Job) -> Result<Count, Error> {
        let mut depths: Vec<u64> = Vec::new();
        let total = self.rows.for_each(job, |row| {
            depths.resize(row.depth() + 1, 0);
            depths[row.depth()] += 1;
            ControlFlow::Continue(())
        })?;
        Ok(Count { depths, total, note: self.note.clone() })
    }

    /// Lists them, and tells how many there were.
    pub fn list(&self, job: &Job, sink: Sink<'_, Row>) -> Result<u64, Error> {
        let columns = self.rows.columns().names().to_vec();
        let mut row = Row { depth: 0, columns, texts: Vec::new() };
        Ok(self.rows.for_each(job, |found| {
            row.depth = found.depth();
            found.texts(&mut row.texts);
            sink(&row)
        })?)
    }
}
