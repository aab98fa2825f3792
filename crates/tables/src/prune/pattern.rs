//! A pruning table.

use std::sync::Arc;
use std::time::Duration;

use cubarium_job::Job;
use cubarium_state::Symmetry;

use super::columns::Columns;
use super::coordinate::{Coordinate, Entry};
use super::fill::Filler;
use super::row_format::{FillState, RowFormat};
use super::view::{CodedView, View};
use crate::TableError;
use crate::fields::{GROUP, place};
use crate::packed::{CodeMap, Codec, Terms};
use crate::pages::{LargeArray, prefetch};

/// What is built sooner than this is not worth a file.
pub(crate) const WORTH_STORING: Duration = Duration::from_millis(250);

/// Two views, and what else settles their table.
pub(super) struct PatternSpec {
    pub(super) views: [Arc<View>; 2],
    /// A group that leaves both views as they are, or none.
    pub(super) symmetries: Vec<Symmetry>,
    /// The share of the pairs of the views' positions that a position can show.
    pub(super) density: f64,
    /// The bits of an entry.
    pub(super) bits: usize,
    /// What the job's store knows it by.
    pub(super) key: Vec<u8>,
}

pub(crate) struct Pattern {
    rows: Coordinate,
    columns: Columns,
    /// The codecs of the two views.
    codecs: [Codec; 2],
    /// By symmetry: the terms of the column's key once that symmetry is undone.
    pub(super) column_terms: Vec<Terms<u32>>,
    format: RowFormat,
    /// The rows, and then a [`FillState`].
    values: LargeArray,
    /// By an entry's code: its lower bound.
    bounds: [u8; 256],
}

impl Pattern {
    /// Takes the table from the job's store, or fills it.
    pub(super) fn new(spec: &PatternSpec, job: &Job) -> Result<Self, TableError> {
        let watch = job.stopwatch();
        let [for_rows, for_columns] = spec.views.each_ref().map(|view| view.coded(&spec.symmetries));
        let rows = Coordinate::new(&spec.views[0], &for_rows, &for_rows.symmetries, job)?;
        let columns = Columns::new(&spec.views[1], &for_columns, job)?;
        let undone = |index: usize| {
            let inverse = &for_columns.symmetries[inverse_of(index, &spec.symmetries)];
            inverse.terms_before(&columns.terms, u32::wrapping_add)
        };
        let format = RowFormat::new(columns.count, spec.bits);
        let words = rows.classes as u64 * (format.groups * format.bits) as u64;
        let zeroed = || LargeArray::new(8 * (words + FillState::WORDS as u64));
        let mut pattern = Self {
            column_terms: (0..for_columns.symmetries.len()).map(undone).collect(),
            codecs: [for_rows.codec, for_columns.codec.clone()],
            values: zeroed()?,
            bounds: [0; 256],
            rows,
            columns,
            format,
        };
        let unfinished = [&spec.key[..], b"unfinished"].concat();
        let mut load = |key: &[u8]| -> Result<bool, TableError> {
            let Some(store) = job.store().filter(|store| store.has(key)) else { return Ok(false) };
            let is_loaded = store.load(key, &mut pattern.values);
            if !is_loaded {
                pattern.values = zeroed()?;
            }
            Ok(is_loaded)
        };
        if !load(&spec.key)? {
            let has_gone_on = load(&unfinished)?;
            let filled = pattern.fill(spec, &for_columns, job);
            if let Some(store) = job.store().filter(|_| has_gone_on || watch.is_past(WORTH_STORING)) {
                let entries = pattern.rows.classes as u64 * pattern.columns.count as u64;
                let (key, what) = match filled {
                    Ok(()) => (&spec.key, "a"),
                    Err(_) => (&unfinished, "an unfinished"),
                };
                let what = format!("{what} pruning table of {entries} entries");
                store.put(key, &what, &|out| out.write_all(&pattern.values));
                if filled.is_ok() {
                    store.forget(&unfinished);
                }
            }
            filled?;
        }
        let beyond = FillState::from_words(*parts(&mut pattern.values).1).depth;
        pattern.bounds = format.bounds(beyond.min(format.deepest()));
        pattern.rows.shrink();
        pattern.columns.shrink();
        Ok(pattern)
    }

    fn fill(&mut self, spec: &PatternSpec, coded: &CodedView, job: &Job) -> Result<(), TableError> {
        let Self { rows, columns, column_terms, format, values, .. } = self;
        let goal = |(row, codes): (&Entry, &Vec<u32>)| {
            let terms = column_terms[row.symmetry()].iter().zip(codes);
            (row.class(), columns.number(terms.map(|(terms, &code)| terms[code as usize]).sum()))
        };
        let mut goals: Vec<(usize, usize)> = rows.goals.iter().zip(&coded.goals).map(goal).collect();
        goals.sort_unstable();
        let mut maps = Vec::new();
        for effect in &spec.views[1].part.effects {
            job.check()?;
            let back = CodeMap::of_move(&coded.codec, &effect.inverse());
            maps.push(coded.symmetries.iter().map(|turn| columns.map(turn, &back)).collect());
        }
        let reachable = rows.classes as f64 * spec.views[1].size * spec.density;
        let filler = Filler { format: *format, rows, columns, maps: &maps, goals: &goals, reachable };
        let (words, kept) = parts(values);
        let mut state = FillState::from_words(*kept);
        let filled = filler.fill(words, &mut state, job);
        *kept = state.words();
        Ok(filled?)
    }

    /// The terms of the row's key.
    pub(super) fn row_terms(&self) -> &Terms<u32> {
        &self.rows.terms
    }

    /// The codec of the view of rows, or of columns.
    pub(super) fn codec(&self, view: usize) -> &Codec {
        &self.codecs[view]
    }

    /// The bounds that it tells apart. It gives 0 for any that is less.
    pub(super) fn known(&self) -> std::ops::RangeInclusive<usize> {
        let beyond = usize::from(self.bounds[0]);
        if self.format.forgets() { beyond.saturating_sub(2)..=beyond } else { 0..=beyond }
    }

    /// Replaces each key of a row by its [`Entry`]. A position that cannot be solved may have any key,
    /// and gets any row.
    pub(super) fn find_rows(&self, keys: &mut [u32]) {
        let entries = self.rows.entries();
        keys.iter_mut().for_each(|key| *key = entries.get(*key as usize).copied().unwrap_or(0));
    }

    /// The lower bounds for some rows and keys of columns.
    pub(super) fn read<'a>(&self, LookUps { rows, columns, places, bounds }: &'a mut LookUps) -> &'a [u8] {
        let RowFormat { bits, groups } = self.format;
        let words: &[u64] = bytemuck::cast_slice(&self.values);
        places.clear();
        places.extend(rows.iter().zip(columns).map(|(&row, &mut key)| {
            let (word, shift) = place(self.columns.number(key), bits);
            (Entry(row).class() * groups * bits + word) as u64 * GROUP as u64 + shift as u64
        }));
        // Each read waits for its page's address too. Only in a loop this short do many wait together.
        places.iter().for_each(|&place| prefetch(words.as_ptr().wrapping_add((place / GROUP as u64) as usize)));
        bounds.clear();
        bounds.extend(places.iter().map(|&place| {
            let word = words.get((place / GROUP as u64) as usize).copied().unwrap_or(0);
            self.bounds[(word >> (place % GROUP as u64) & ((1 << bits) - 1)) as u8 as usize]
        }));
        bounds
    }
}

/// One thread's scratch for looking many positions up.
#[derive(Default)]
pub(crate) struct LookUps {
    pub(super) rows: Vec<u32>,
    pub(super) columns: Vec<u32>,
    places: Vec<u64>,
    bounds: Vec<u8>,
}

/// A table's rows, and its state.
fn parts(values: &mut LargeArray) -> (&mut [u64], &mut [u64; FillState::WORDS]) {
    let words: &mut [u64] = bytemuck::cast_slice_mut(values);
    words.split_last_chunk_mut().expect("there is room for the state")
}

/// The index of the symmetry that undoes the one with this index.
fn inverse_of(index: usize, group: &[Symmetry]) -> usize {
    let undoes = |other: &Symmetry| {
        let both = group[index].moves().iter().map(|&to| &other.moves()[to]);
        both.eq(group[0].moves())
    };
    group.iter().position(undoes).unwrap_or(0)
}
