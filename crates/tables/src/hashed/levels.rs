//! The loop over levels, and a finished level in a checkpoint.
//!
//! A checkpoint holds the keys of each level in turn, and then the least key of each class.

use std::io;
use std::io::Write;

use cubarium_job::{BadBookmark, Bytes, Job, Stored};
use cubarium_state::{Position, Space, StateError, Symmetry};

use super::equivalents::Equivalents;
use super::search::Search;
use crate::packed::{Bucket, CodeMap, Codec, Folding, bucket_of, bytes_per_key};
use crate::record::{HashedHeader, Record};
use crate::table::{Classes, Distances};
use crate::{Engine, Reason, Request, Stats, Table, TableError};

struct Levels<'a> {
    space: &'a Space,
    request: &'a Request,
    reason: Reason,
    search: Search,
    equivalents: Option<Equivalents>,
    /// For each level that is finished and counted, its new positions, and the look-ups up to the last.
    depths: Vec<u64>,
    lookups: u64,
}

/// Builds the table under a group of symmetries, or none. With equivalences there must be none.
pub(crate) fn build(
    space: &Space,
    request: &Request,
    (symmetries, reason): (&[Symmetry], Reason),
    job: &Job,
) -> Result<Table, TableError> {
    let maps = (symmetries.len() > 1).then(|| CodeMap::of_group(&Codec::of(space), symmetries));
    let mut levels = Levels::new(space, request, (maps, reason))?;
    levels.count_newest(job)?;
    levels.finish(job)
}

/// Builds the rest of the table.
pub(crate) fn resume(
    space: &Space,
    (header, maps, keys): (HashedHeader, Option<Vec<CodeMap>>, Stored),
    request: &Request,
    job: &Job,
) -> Result<Table, TableError> {
    let suits = |maps: &Vec<CodeMap>| {
        request.equivalences.is_empty() && Folding::suits(&Codec::of(space), maps)
    };
    maps.iter().all(suits).then_some(()).ok_or(BadBookmark)?;
    let mut levels = Levels::new(space, request, (maps, header.reason))?;
    levels.restore(header, (*keys).as_ref(), job)?;
    drop(keys);
    levels.finish(job)
}

impl<'a> Levels<'a> {
    fn new(
        space: &'a Space,
        request: &'a Request,
        (maps, reason): (Option<Vec<CodeMap>>, Reason),
    ) -> Result<Self, StateError> {
        let equivalences = &request.equivalences;
        if !equivalences.iter().all(|equivalence| space.goals()[0].suits(equivalence)) {
            return Err(StateError::Mismatch);
        }
        let codec = Codec::new(space.goals(), &[&space.effects()[..], equivalences].concat());
        let equivalents =
            (!equivalences.is_empty()).then(|| Equivalents::new(&codec, equivalences));
        let search = Search::new(space, codec, maps);
        Ok(Self { space, request, reason, search, equivalents, depths: Vec::new(), lookups: 0 })
    }

    fn count_newest(&mut self, job: &Job) -> Result<(), TableError> {
        self.depths.push(match &mut self.equivalents {
            Some(equivalents) => {
                equivalents.count_new(&self.search.expander.codec, self.search.newest(), job)?
            }
            None => self.search.newest_positions(job)?,
        });
        self.lookups = self.search.lookups;
        Ok(())
    }

    fn next_level(&mut self, job: &Job) -> Result<(), TableError> {
        let other_bytes = self.equivalents.as_ref().map_or(0, Equivalents::bytes);
        if !self.search.next_level(other_bytes, job)? {
            return Err(TableError::TooLarge {
                needed: Bytes(self.search.bytes() + other_bytes),
                budget: job.memory(),
                depth_that_fits: self.search.depth,
            });
        }
        self.count_newest(job)
    }

    /// The number of keys in each level that is finished and counted.
    fn sizes(&self) -> Vec<u64> {
        (0..self.depths.len()).map(|depth| self.search.level(depth).count() as u64).collect()
    }

    /// The least positions of the last level that is counted, sorted.
    fn farthest(&self) -> Vec<Position> {
        let (Self { search, depths, .. }, limit) = (self, self.request.farthest);
        let last = depths.len() - 1;
        let keys = match &self.equivalents {
            _ if limit == 0 => Vec::new(),
            Some(equivalents) => {
                let all = search.least_positions(last, usize::MAX);
                equivalents
                    .one_of_each(&search.expander.codec, all, depths[last] as usize)
                    .take(limit)
                    .collect()
            }
            None => search.least_positions(last, limit),
        };
        let mut farthest: Vec<Position> =
            keys.iter().filter_map(|key| search.expander.codec.decode(key)).collect();
        farthest.sort_unstable();
        farthest
    }

    fn finish(mut self, job: &Job) -> Result<Table, TableError> {
        let request = self.request;
        let mut saved = self.depths.len();
        while self.search.newest().next().is_some() && request.allows(self.depths.len()) {
            let bytes = 8 * self.search.expander.codec.words as u64 * self.search.len();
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
        let is_exhausted = self.search.newest().next().is_none();
        let is_complete = is_exhausted || !self.search.has_next_level();
        while self.depths.pop_if(|count| *count == 0).is_some() {}
        self.search.shrink();
        let farthest = self.farthest();
        let symmetries =
            self.search.expander.folding.as_ref().map_or(1, |folding| folding.maps.len());
        let classes = request.counts_classes.then(|| Classes { symmetries, depths: self.sizes() });
        let Self { space, search, depths, reason, lookups, .. } = self;
        let engine = if symmetries > 1 { Engine::SymmetricHashed } else { Engine::Hashed };
        let stats = Stats { engine, reason, positions_per_lookup: 1, lookups };
        let deepest = search.depth - usize::from(is_exhausted);
        let distances = request.keep_distances.then(|| Box::new(search) as Box<dyn Distances>);
        Ok(Table {
            space: space.clone(),
            depths,
            classes,
            deepest,
            is_complete,
            farthest,
            distances,
            stats,
        })
    }

    /// Saves the levels that are finished and counted, whatever has been added since.
    fn save(&self) -> bool {
        let levels = 0..self.depths.len();
        let header = || HashedHeader {
            reason: self.reason,
            key_words: self.search.expander.codec.words,
            sizes: self.sizes(),
            depths: self.depths.clone(),
            lookups: self.lookups,
        };
        let write = |out: &mut dyn Write| -> io::Result<()> {
            let keys = levels.clone().flat_map(|depth| self.search.level(depth));
            let counted = self.depths.iter().sum::<u64>() as usize;
            let classes =
                self.equivalents.iter().flat_map(|equivalents| equivalents.first(counted));
            keys.chain(classes).flatten().try_for_each(|word| out.write_all(&word.to_le_bytes()))
        };
        let bookmark = &self.request.bookmark;
        let record = || match &self.search.expander.folding {
            Some(folding) => Record::SymmetricHashed(header(), folding.maps.clone()),
            None => Record::Hashed(header()),
        };
        bookmark.is_kept() && record().save(bookmark, self.space, &write)
    }

    fn restore(&mut self, header: HashedHeader, bytes: &[u8], job: &Job) -> Result<(), TableError> {
        let Self { search, equivalents, .. } = self;
        if header.key_words != search.expander.codec.words
            || header.sizes.len() != header.depths.len()
            || header.depths.first().is_none_or(|&goals| goals == 0)
        {
            return Err(BadBookmark.into());
        }
        let mut records = bytes.chunks_exact(8 * header.key_words);
        job.afford(Bytes(records.len() as u64 * bytes_per_key(header.key_words)))?;
        let mut key = vec![0; header.key_words];
        let mut codes = Vec::new();
        let read = |record: &[u8], key: &mut [u64]| {
            let words = record.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
            key.iter_mut().zip(words).for_each(|(word, value)| *word = value);
        };
        search.buckets.fill_with(|| Bucket::new(header.key_words));
        for &size in &header.sizes {
            for _ in 0..size {
                job.check()?;
                read(records.next().ok_or(BadBookmark)?, &mut key);
                search.expander.codec.unpack(&key, &mut codes);
                search.expander.codec.has_codes(&codes).then_some(()).ok_or(BadBookmark)?;
                search.buckets[bucket_of(&key)].insert(&key);
            }
            search.buckets.iter_mut().for_each(Bucket::close_level);
        }
        for record in records {
            read(record, &mut key);
            equivalents.as_mut().ok_or(BadBookmark)?.insert(&key);
        }
        search.depth = header.sizes.len() - 1;
        search.lookups = header.lookups;
        self.depths = header.depths;
        self.lookups = header.lookups;
        Ok(())
    }
}
