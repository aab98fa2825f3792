//! Choosing rows.

use std::io;
use std::ops::{ControlFlow, RangeInclusive};

use cubarium_twist::state::StateError;
use cubarium_twist::{
    Job, ListedPosition, Position, Rotation, Shapes, Study, StudyError, TableError,
};
use regex::Regex;

use crate::{Columns, ExportError};

/// Some of a study's positions. Every filter must pass; without any, it is the whole table.
///
/// On a puzzle without fixed centres that is solved any way up, the filters on pieces and shape pass
/// if they do in some way up, and the row shows the position that way up.
#[derive(Clone, Debug)]
pub struct Query<'a> {
    pub(crate) study: &'a Study,
    pub(crate) columns: Columns,
    depths: RangeInclusive<usize>,
    placed: Vec<usize>,
    oriented: Vec<usize>,
    changed: RangeInclusive<usize>,
    shape: Option<(Shapes, String)>,
    patterns: Vec<(usize, Regex)>,
    limit: u64,
}

/// One position of a [`Query`].
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    listed: &'a ListedPosition<'a>,
    columns: &'a Columns,
}

impl Row<'_> {
    /// The number of moves that it needs.
    pub fn depth(&self) -> usize {
        self.listed.depth()
    }

    /// The position.
    pub fn position(&self) -> &Position {
        self.listed.position()
    }

    /// Its text in each of the [`Columns`], written into strings that can be used again.
    pub fn texts<'t>(&self, texts: &'t mut Vec<String>) -> &'t [String] {
        texts.resize(self.columns.names().len(), String::new());
        for (column, text) in texts.iter_mut().enumerate() {
            text.clear();
            self.columns.write(column, self.listed, text);
        }
        texts
    }
}

impl<'a> Query<'a> {
    /// All positions of a study.
    pub fn new(study: &'a Study) -> Self {
        Self {
            study,
            columns: Columns::new(study.puzzle()),
            depths: 0..=usize::MAX,
            placed: Vec::new(),
            oriented: Vec::new(),
            changed: 0..=usize::MAX,
            shape: None,
            patterns: Vec::new(),
            limit: u64::MAX,
        }
    }

    /// The columns of its rows.
    pub fn columns(&self) -> &Columns {
        &self.columns
    }

    /// Only positions at these depths. No deeper ones are searched for.
    #[must_use]
    pub fn with_depths(self, depths: RangeInclusive<usize>) -> Self {
        Self { depths: overlap(&self.depths, &depths), ..self }
    }

    /// Only positions that have their own pieces in these slots, however twisted.
    #[must_use]
    pub fn with_placed(mut self, slots: &[usize]) -> Self {
        self.placed.extend(slots);
        self
    }

    /// Only positions with no twist in these slots, whichever pieces are there.
    #[must_use]
    pub fn with_oriented(mut self, slots: &[usize]) -> Self {
        self.oriented.extend(slots);
        self
    }

    /// Only positions that are as solved in these slots.
    #[must_use]
    pub fn with_solved(self, slots: &[usize]) -> Self {
        self.with_placed(slots).with_oriented(slots)
    }

    /// Only positions in which so many slots are not as solved, in the way up that has the fewest.
    #[must_use]
    pub fn with_changed(self, changed: RangeInclusive<usize>) -> Self {
        Self { changed: overlap(&self.changed, &changed), ..self }
    }

    /// Only positions of a bandaged puzzle that have this [shape](Shapes::parse).
    pub fn with_shape(self, typed: &str) -> Result<Self, StudyError> {
        let shapes = self.study.puzzle().shapes().ok_or(StudyError::NoShapes)?;
        let shape = shapes.parse(typed)?;
        Ok(Self { shape: Some((shapes, shape)), ..self })
    }

    /// Only rows in whose `column` a regular expression is found.
    pub fn matching(mut self, column: &str, pattern: &str) -> Result<Self, ExportError> {
        let at = self.columns.names().iter().position(|name| name.eq_ignore_ascii_case(column));
        let at = at.ok_or_else(|| ExportError::UnknownColumn(column.to_owned()))?;
        let regex = Regex::new(pattern).map_err(|error| {
            let cause = error
                .to_string()
                .lines()
                .last()
                .unwrap_or_default()
                .trim_start_matches("error: ")
                .to_owned();
            ExportError::Pattern { pattern: pattern.to_owned(), cause }
        })?;
        self.patterns.push((at, regex));
        Ok(self)
    }

    /// Only the first so many rows.
    #[must_use]
    pub fn with_limit(self, limit: u64) -> Self {
        Self { limit: self.limit.min(limit), ..self }
    }

    /// Visits the rows, the nearest first, and returns their number. It is an error if a filter
    /// names a slot that the puzzle lacks.
    pub fn for_each(
        &self,
        job: &Job,
        mut visit: impl FnMut(Row<'_>) -> ControlFlow<()>,
    ) -> Result<u64, TableError> {
        self.visit_rows(job, &mut visit)
    }

    /// Not generic, so that it is compiled and optimised here, and not in the caller's crate.
    fn visit_rows(
        &self,
        job: &Job,
        visit: &mut dyn FnMut(Row<'_>) -> ControlFlow<()>,
    ) -> Result<u64, TableError> {
        let puzzle = self.study.puzzle();
        if self.placed.iter().chain(&self.oriented).any(|&slot| slot >= puzzle.solved.len()) {
            return Err(StateError::Mismatch.into());
        }
        let mut text = String::new();
        let mut count = 0;
        let max_depth = Some(*self.depths.end()).filter(|&depth| depth < usize::MAX);
        self.study.for_each_position(max_depth, job, |listed| {
            let is_wanted = count < self.limit && self.depths.contains(&listed.depth());
            if let Some(listed) = is_wanted.then(|| self.with_pieces(listed)).flatten() {
                let is_match = |(column, regex): &(usize, Regex)| {
                    text.clear();
                    self.columns.write(*column, &listed, &mut text);
                    regex.is_match(&text)
                };
                if self.patterns.iter().all(is_match) {
                    count += 1;
                    visit(Row { listed: &listed, columns: &self.columns })?;
                }
            }
            if count < self.limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(count)
    }

    /// The position, the way up in which its pieces pass the filters, if there is one.
    fn with_pieces<'l>(&self, listed: ListedPosition<'l>) -> Option<ListedPosition<'l>> {
        let counts_changes = self.changed != (0..=usize::MAX);
        if self.placed.is_empty()
            && self.oriented.is_empty()
            && self.shape.is_none()
            && !counts_changes
        {
            return Some(listed);
        }
        let position = listed.position();
        let solved = self.study.solved().pieces();
        let passes = |way: &&Rotation| {
            let is_oriented = |&slot: &usize| {
                let piece = way.piece(position, slot);
                piece.twist == solved[slot].twist % piece.twists
            };
            let has_shape = |(shapes, shape): &(Shapes, String)| {
                shapes.of(&position.after(way.effect())) == *shape
            };
            self.placed.iter().all(|&slot| way.piece(position, slot).id == solved[slot].id)
                && self.oriented.iter().all(is_oriented)
                && self.shape.iter().all(has_shape)
        };
        let changed = |way: &&Rotation| {
            (0..solved.len()).filter(|&slot| way.piece(position, slot) != solved[slot]).count()
        };
        let all = self.study.free_rotations();
        let mut ways = all
            .iter()
            .filter(|way| all.len() == 1 || self.study.is_upright(position, way))
            .filter(passes);
        let way = match counts_changes {
            true => ways.min_by_key(changed).filter(|way| self.changed.contains(&changed(way)))?,
            false => ways.next()?,
        };
        if way.moves().is_empty() { Some(listed) } else { listed.turned(way) }
    }

    /// Gives `write` each row's depth and texts, until it fails.
    pub(crate) fn write_rows(
        &self,
        job: &Job,
        mut write: impl FnMut(usize, &[String]) -> io::Result<()>,
    ) -> Result<u64, ExportError> {
        let mut texts = Vec::new();
        let mut result = Ok(());
        let rows = self.for_each(job, |row| {
            result = write(row.depth(), row.texts(&mut texts));
            if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(result.map(|()| rows)?)
    }
}

fn overlap(a: &RangeInclusive<usize>, b: &RangeInclusive<usize>) -> RangeInclusive<usize> {
    *a.start().max(b.start())..=*a.end().min(b.end())
}
