//! A pruning table.

use std::sync::Arc;
use std::time::Duration;

use cubarium_job::Job;
use cubarium_state::{Piece, Symmetry};

use super::columns::{Columns, KeyMaps, entry};
use super::coordinate::{Coordinate, Entry};
use super::fill::Filler;
use super::row_format::{FillState, RowFormat};
use super::view::{CodedView, View};
use crate::TableError;
use crate::fields::{GROUP, first_bit};
use crate::packed::{CodeMap, Codec};
use crate::pages::LargeArray;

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
    /// By symmetry: what undoes it. There is none without symmetries.
    unturn: Option<KeyMaps>,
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
        let [for_rows, for_columns] =
            spec.views.each_ref().map(|view| view.coded(&spec.symmetries));
        let rows = Coordinate::new(&spec.views[0], &for_rows, &for_rows.symmetries, job)?;
        let columns = Columns::new(&spec.views[1], &for_columns, job)?;
        let undoing = |index: usize| &for_columns.symmetries[inverse_of(index, &spec.symmetries)];
        let undoing: Vec<&CodeMap> = (0..spec.symmetries.len()).map(undoing).collect();
        let format = RowFormat::new(columns.count, spec.bits);
        let words = rows.classes as u64 * (format.groups * format.bits) as u64;
        let zeroed = || crate::pages::zeroed(8 * (words + FillState::WORDS as u64));
        let mut pattern = Self {
            unturn: (undoing.len() > 1).then(|| columns.key_maps(&undoing)),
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
            if let Some(store) = job.store().filter(|_| has_gone_on || watch.is_past(WORTH_STORING))
            {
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
        let Self { rows, columns, unturn, format, values, .. } = self;
        let goal = |(row, codes): (&Entry, &Vec<u32>)| {
            let key =
                columns.terms.iter().zip(codes).map(|(terms, &code)| terms[code as usize]).sum();
            let key = unturn.as_ref().map_or(key, |unturn| unturn.applier()(key, row.symmetry()));
            (row.class(), columns.numbers().get(key) as usize)
        };
        let mut goals: Vec<(usize, usize)> =
            rows.goals.iter().zip(&coded.goals).map(goal).collect();
        goals.sort_unstable();
        let mut maps = Vec::new();
        for effect in &spec.views[1].part.effects {
            job.check()?;
            let back = CodeMap::of_move(&coded.codec, &effect.inverse());
            maps.push(coded.symmetries.iter().map(|turn| columns.map(&[turn, &back])).collect());
        }
        let reachable = rows.classes as f64 * spec.views[1].size * spec.density;
        let filler =
            Filler { format: *format, rows, columns, maps: &maps, goals: &goals, reachable };
        let (words, kept) = parts(values);
        let mut state = FillState::from_words(*kept);
        let filled = match format.bits {
            1 => filler.fill_ball(words, &mut state, job),
            2 => filler.fill::<2>(words.as_chunks_mut().0, &mut state, job),
            4 => filler.fill::<4>(words.as_chunks_mut().0, &mut state, job),
            _ => filler.fill::<8>(words.as_chunks_mut().0, &mut state, job),
        };
        *kept = state.words();
        Ok(filled?)
    }

    /// What a masked piece in a slot of a view adds to the view's key.
    pub(super) fn term(&self, view: usize, slot: usize, piece: Piece) -> u32 {
        [&self.rows.terms, &self.columns.terms][view][slot]
            [self.codecs[view].code(slot, piece) as usize]
    }

    /// The bounds that it tells apart. It gives 0 for any that is less.
    pub(super) fn known(&self) -> std::ops::RangeInclusive<usize> {
        self.format.known(self.bounds[0].into())
    }

    /// The lower bound for each key, which is used up. A position that cannot be solved may have any
    /// key, and gets any bound.
    ///
    /// Most steps miss some cache. Each is done for all keys before the next, since only in a short
    /// loop do many reads wait together.
    #[inline(always)]
    pub(super) fn look_up<'a>(&'a self, keys: &'a mut [u64]) -> impl Iterator<Item = u8> {
        let (rows, numbers) = (self.rows.entries(), self.columns.numbers());
        let RowFormat { bits, groups } = self.format;
        let halves = |key: u64| (key as u32, (key >> 32) as u32);
        let whole = |low: u32, high: u32| u64::from(high) << 32 | u64::from(low);
        for key in keys.iter_mut() {
            let (row, column) = halves(*key);
            *key = whole(entry(rows, row as usize), column);
        }
        if let Some(unturn) = self.unturn.as_ref().map(KeyMaps::applier) {
            for key in keys.iter_mut() {
                let (row, column) = halves(*key);
                *key = whole(row, unturn(column, Entry(row).symmetry()));
            }
        }
        for key in keys.iter_mut() {
            let (row, column) = halves(*key);
            let field = Entry(row).class() as u64 * (groups * GROUP) as u64
                + u64::from(numbers.get(column));
            *key = first_bit(field, bits);
        }
        let words: &[u64] = bytemuck::cast_slice(&self.values);
        for bit in keys.iter_mut() {
            *bit = words.get((*bit / 64) as usize).copied().unwrap_or(0) >> (*bit % 64);
        }
        let (bounds, full) = (&self.bounds, (1 << bits) - 1);
        keys.iter().map(move |&word| bounds[usize::from((word & full) as u8)])
    }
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
