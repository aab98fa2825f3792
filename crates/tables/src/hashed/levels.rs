//! The loop over levels, and a finished level in a checkpoint.
//!
//! A checkpoint holds the keys of each level in turn, and then the least key of each class.

use std::io;
use std::io::Write;

use cubarium_job::{BadBookmark, Bytes, Job, Stored};
use cubarium_state::{Position, Space, StateError};

use super::classes::Classes;
use super::search::Search;
use crate::packed::Bucket;
use crate::record::{HashedHeader, Record};
use crate::table::Distances;
use crate::{Engine, Reason, Request, Stats, Table, TableError};

struct Levels<'a> {
    space: &'a Space,
    request: &'a Request,
    reason: Reason,
    search: Search,
    classes: Classes,
    /// For each level that is finished and counted, its new classes, and the look-ups up to the last.
    depths: Vec<u64>,
    lookups: u64,
}

pub(crate) fn build(
    space: &Space,
    request: &Request,
    reason: Reason,
    job: &Job,
) -> Result<Table, TableError> {
    let mut levels = Levels::new(space, request, reason)?;
    levels.count_newest(job)?;
    levels.finish(job)
}

/// Builds the rest of the table.
pub(crate) fn resume(
    space: &Space,
    (header, keys): (HashedHeader, Stored),
    request: &Request,
    job: &Job,
) -> Result<Table, TableError> {
    let mut levels = Levels::new(space, request, header.reason)?;
    levels.restore(header, (*keys).as_ref(), job)?;
    drop(keys);
    levels.finish(job)
}

impl<'a> Levels<'a> {
    fn new(space: &'a Space, request: &'a Request, reason: Reason) -> Result<Self, StateError> {
        if !request.equivalences.iter().all(|equivalence| space.goals()[0].suits(equivalence)) {
            return Err(StateError::Mismatch);
        }
        let search = Search::new(space, &request.equivalences);
        let classes = Classes::new(&search.codec, &request.equivalences);
        Ok(Self { space, request, reason, search, classes, depths: Vec::new(), lookups: 0 })
    }

    fn count_newest(&mut self, job: &Job) -> Result<(), TableError> {
        self.depths.push(self.classes.count_new(&self.search.codec, self.search.newest(), job)?);
        self.lookups = self.search.lookups;
        Ok(())
    }

    fn next_level(&mut self, job: &Job) -> Result<(), TableError> {
        if !self.search.next_level(self.classes.bytes(), job)? {
            return Err(TableError::TooLarge {
                needed: Bytes(self.search.bytes() + self.classes.bytes()),
                budget: job.memory(),
                depth_that_fits: self.search.depth,
            });
        }
        self.count_newest(job)
    }

    fn finish(mut self, job: &Job) -> Result<Table, TableError> {
        let request = self.request;
        let mut saved = self.depths.len();
        while self.search.newest().next().is_some() && request.allows(self.depths.len()) {
            let bytes = 8 * self.search.codec.words as u64 * self.search.len();
            if saved < self.depths.len() && request.bookmark.is_due(bytes) && self.save() {
                saved = self.depths.len();
            }
            // A run that is out of memory can also go on, with more.
            self.next_level(job).inspect_err(|_| {
                if saved < self.depths.len() {
                    self.save();
                }
            })?;
        }
        let Self { space, search, classes, mut depths, reason, lookups, .. } = self;
        let is_exhausted = search.newest().next().is_none();
        let is_complete = is_exhausted || !search.has_next_level();
        while depths.pop_if(|count| *count == 0).is_some() {}

        let last = search.level(depths.len() - 1).filter(|_| request.farthest > 0);
        let mut keys: Vec<&[u64]> = last.collect();
        keys.sort_unstable();
        let newest = if keys.is_empty() { 0 } else { depths[depths.len() - 1] as usize };
        let keys = classes.one_of_each(&search.codec, keys, newest).take(request.farthest);
        let mut farthest: Vec<Position> = keys.filter_map(|key| search.codec.decode(key)).collect();
        farthest.sort_unstable();
        let stats = Stats { engine: Engine::Hashed, reason, positions_per_lookup: 1, lookups };
        let deepest = search.depth - usize::from(is_exhausted);
        let distances = request.keep_distances.then(|| Box::new(search) as Box<dyn Distances>);
        Ok(Table { space: space.clone(), depths, deepest, is_complete, farthest, distances, stats })
    }

    /// Saves the levels that are finished and counted, whatever has been added since.
    fn save(&self) -> bool {
        let levels = 0..self.depths.len();
        let header = || HashedHeader {
            reason: self.reason,
            key_words: self.search.codec.words,
            sizes: levels.clone().map(|depth| self.search.level(depth).count() as u64).collect(),
            depths: self.depths.clone(),
            lookups: self.lookups,
        };
        let write = |out: &mut dyn Write| -> io::Result<()> {
            let keys = levels.clone().flat_map(|depth| self.search.level(depth));
            let classes = self.classes.first(self.depths.iter().sum::<u64>() as usize);
            keys.chain(classes).flatten().try_for_each(|word| out.write_all(&word.to_le_bytes()))
        };
        let bookmark = &self.request.bookmark;
        bookmark.is_kept() && Record::Hashed(header()).save(bookmark, self.space, &write)
    }

    fn restore(&mut self, header: HashedHeader, bytes: &[u8], job: &Job) -> Result<(), TableError> {
        let Self { search, classes, .. } = self;
        if header.key_words != search.codec.words
            || header.sizes.len() != header.depths.len()
            || header.depths.first().is_none_or(|&goals| goals == 0)
        {
            return Err(BadBookmark.into());
        }
        let mut records = bytes.chunks_exact(8 * header.key_words);
        job.afford(Bytes(records.len() as u64 * search.keys.bytes_each()))?;
        let mut key = vec![0; header.key_words];
        let read = |record: &[u8], key: &mut [u64]| {
            let words = record.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
            key.iter_mut().zip(words).for_each(|(word, value)| *word = value);
        };
        search.buckets.fill_with(Bucket::default);
        for &size in &header.sizes {
            for _ in 0..size {
                job.check()?;
                read(records.next().ok_or(BadBookmark)?, &mut key);
                search.buckets[search.keys.bucket(&key)].insert(&search.keys, &key);
            }
            search.buckets.iter_mut().for_each(Bucket::close_level);
        }
        for record in records {
            read(record, &mut key);
            classes.insert(&key);
        }
        search.depth = header.sizes.len() - 1;
        search.lookups = header.lookups;
        self.depths = header.depths;
        self.lookups = header.lookups;
        Ok(())
    }
}
