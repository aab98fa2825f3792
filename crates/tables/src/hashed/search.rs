//! The keys that have been found, and the step from one level to the next.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use cubarium_job::{Cancelled, Job, Progress};
use cubarium_state::{Numbering, Position, Space};

use super::children::Expander;
use crate::packed::{BUCKETS, Bucket, CodeMap, Codec, Folding, Least, bucket_of, bytes_per_key};
use crate::stored::{Planes, write_sorted};
use crate::table::Distances;

/// The words of children that one chunk makes at most, and the chunks in a round.
const CHUNK_WORDS: usize = 1 << 16;
const ROUND_CHUNKS: usize = 32;
/// The keys whose children are looked at together, to tell whether there is another level.
const PROBED_KEYS: usize = 64;
/// A round with fewer words of children than this is not worth starting threads for.
const PARALLEL_WORDS: usize = 1 << 14;
/// The job's bytes for each word of a round's children, which so take a sixty-fourth of them.
const MEMORY_PER_ROUND_WORD: u64 = 512;
/// If one rank in this many was reached, a few bits for every rank take no more room than the keys.
const SPARSEST_DENSE: u64 = 16;

pub(crate) fn bytes_per_position(space: &Space) -> u64 {
    bytes_per_key(Codec::of(space).words)
}

/// The sizes of as many levels as fit in the job's memory, and whether that is all of them.
pub(crate) fn first_levels(space: &Space, job: &Job) -> Result<(Vec<u64>, bool), Cancelled> {
    let mut search = Search::new(space, Codec::of(space), None);
    let mut depths = Vec::new();
    loop {
        let count = search.newest().count() as u64;
        if count == 0 {
            return Ok((depths, true));
        }
        depths.push(count);
        if !search.next_level(0, job)? {
            return Ok((depths, false));
        }
    }
}

/// Some keys of one bucket, and their children by bucket.
#[derive(Default)]
struct Chunk {
    bucket: usize,
    places: Range<usize>,
    children: Vec<Vec<u64>>,
    lookups: u64,
}

pub(super) struct Search {
    pub(super) expander: Expander,
    pub(super) buckets: Vec<Bucket>,
    /// By bucket: for the keys of the latest level, and of the one under way, the moves that they need
    /// not try. A level that was read from a checkpoint has none.
    known: Vec<[Vec<u64>; 2]>,
    chunks: Vec<Chunk>,
    /// The latest finished level.
    pub(super) depth: usize,
    pub(super) lookups: u64,
}

impl Search {
    pub(super) fn new(space: &Space, codec: Codec, symmetries: Option<Vec<CodeMap>>) -> Self {
        let expander = Expander::new(space, codec, symmetries);
        let Expander { codec, folding, .. } = &expander;
        let mut buckets: Vec<Bucket> = (0..BUCKETS).map(|_| Bucket::new(codec.words)).collect();
        for key in
            space.goals().iter().filter_map(|goal| Folding::key_of(folding.as_ref(), codec, goal))
        {
            buckets[bucket_of(&key)].insert(&key);
        }
        buckets.iter_mut().for_each(Bucket::close_level);
        Self {
            expander,
            buckets,
            known: vec![Default::default(); BUCKETS],
            chunks: Vec::new(),
            depth: 0,
            lookups: 0,
        }
    }

    pub(super) fn len(&self) -> u64 {
        self.buckets.iter().map(|bucket| bucket.len() as u64).sum()
    }

    pub(super) fn bytes(&self) -> u64 {
        let known: usize = self.known.iter().flatten().map(|known| size_of_val(&known[..])).sum();
        self.len() * bytes_per_key(self.expander.codec.words) + known as u64
    }

    pub(super) fn level(&self, depth: usize) -> impl Iterator<Item = &[u64]> {
        self.buckets.iter().flat_map(move |bucket| bucket.keys_at(bucket.level(depth)))
    }

    pub(super) fn newest(&self) -> impl Iterator<Item = &[u64]> {
        self.level(self.depth)
    }

    /// Lists the children of a chunk's keys.
    fn expand(&self, chunk: &mut Chunk) {
        let bucket = &self.buckets[chunk.bucket];
        let known =
            self.known[chunk.bucket][0].get(chunk.places.start - bucket.level(self.depth).start..);
        let known = known.into_iter().flatten().copied().chain(std::iter::repeat(0));
        chunk.children.resize(BUCKETS, Vec::new());
        chunk.children.iter_mut().for_each(Vec::clear);
        chunk.lookups = self
            .expander
            .expand(bucket.keys_at(chunk.places.clone()).zip(known), &mut chunk.children);
    }

    /// The latest level in runs of so many keys: each one's bucket, and its places there.
    fn runs(&self, keys: usize) -> Vec<(usize, Range<usize>)> {
        let runs = self.buckets.iter().enumerate().flat_map(|(index, bucket)| {
            let level = bucket.level(self.depth);
            level
                .clone()
                .step_by(keys)
                .map(move |first| (index, first..level.end.min(first + keys)))
        });
        runs.collect()
    }

    /// The positions that the keys of the latest level stand for.
    pub(super) fn newest_positions(&self, job: &Job) -> Result<u64, Cancelled> {
        let Some(folding) = &self.expander.folding else { return Ok(self.newest().count() as u64) };
        let positions = AtomicU64::new(0);
        job.for_each(&self.buckets, <(Vec<u32>, Least)>::default, |(codes, least), bucket| {
            let size = |key: &[u64]| {
                self.expander.codec.unpack(key, codes);
                folding.fold(codes, least);
                folding.class_size(least)
            };
            positions.fetch_add(bucket.keys_at(bucket.level(self.depth)).map(size).sum(), Relaxed);
            Ok(())
        })?;
        Ok(positions.into_inner())
    }

    /// The keys of up to `limit` positions of a level: the least, or those of the least classes.
    pub(super) fn least_positions(&self, depth: usize, limit: usize) -> Vec<Vec<u64>> {
        let Expander { codec, folding, .. } = &self.expander;
        let mut keys: Vec<&[u64]> = self.level(depth).collect();
        if limit < keys.len() {
            keys.select_nth_unstable(limit);
            keys.truncate(limit);
        }
        keys.sort_unstable();
        let class = |key: &[u64]| {
            let Some(folding) = folding else { return BTreeSet::from([key.to_vec()]) };
            let mut codes = Vec::new();
            codec.unpack(key, &mut codes);
            let image = |map: &CodeMap| {
                let mut image = Vec::new();
                codec.pack(&Vec::from_iter(map.apply(&codes)), &mut image);
                image
            };
            folding.maps.iter().map(image).collect()
        };
        keys.into_iter().flat_map(class).take(limit).collect()
    }

    pub(super) fn has_next_level(&self) -> bool {
        let mut chunk = Chunk::default();
        self.runs(PROBED_KEYS).into_iter().any(|run| {
            (chunk.bucket, chunk.places) = run;
            self.expand(&mut chunk);
            let words = self.expander.codec.words;
            let mut lists = chunk.children.iter().zip(&self.buckets);
            lists.any(|(list, bucket)| {
                list.chunks(words + 1).any(|child| bucket.number(&child[..words]).is_none())
            })
        })
    }

    /// Frees what only the next level would need.
    pub(super) fn shrink(&mut self) {
        self.chunks = Vec::new();
        self.known.fill(Default::default());
    }

    /// Finds the next level, unless it does not fit beside `other_bytes`.
    pub(super) fn next_level(&mut self, other_bytes: u64, job: &Job) -> Result<bool, Cancelled> {
        let words_per_parent = self.expander.moves().max(1) * (self.expander.codec.words + 1);
        let chunk_words = (job.memory().0 / MEMORY_PER_ROUND_WORD / ROUND_CHUNKS as u64)
            .min(CHUNK_WORDS as u64) as usize;
        let parents = chunk_words.div_ceil(words_per_parent).max(1);
        let runs = self.runs(parents);
        let activity = format!("depth {}", self.depth + 1);
        let alone = job.clone().with_threads(1);
        let mut chunks = std::mem::take(&mut self.chunks);
        for runs_now in runs.chunks(ROUND_CHUNKS) {
            // Nothing tells how many levels there will be.
            job.report(Progress::new(&activity, None, self.len()))?;
            chunks.resize_with(chunks.len().max(runs_now.len()), Chunk::default);
            for (chunk, (bucket, places)) in chunks.iter_mut().zip(runs_now) {
                chunk.bucket = *bucket;
                chunk.places = places.clone();
            }
            let words =
                runs_now.iter().map(|(_, places)| places.len() * words_per_parent).sum::<usize>();
            self.round(
                &mut chunks[..runs_now.len()],
                if words < PARALLEL_WORDS { &alone } else { job },
            )?;
            if self.bytes() + other_bytes > job.memory().0 {
                return Ok(false);
            }
        }
        self.buckets.iter_mut().for_each(Bucket::close_level);
        self.known
            .iter_mut()
            .for_each(|known| *known = [std::mem::take(&mut known[1]), Vec::new()]);
        self.chunks = chunks;
        self.depth += 1;
        Ok(true)
    }

    fn round(&mut self, chunks: &mut [Chunk], job: &Job) -> Result<(), Cancelled> {
        job.for_each(
            chunks.iter_mut(),
            || (),
            |(), chunk| {
                self.expand(chunk);
                Ok(())
            },
        )?;
        self.lookups += chunks.iter().map(|chunk| chunk.lookups).sum::<u64>();
        let is_noted = self.expander.folding.is_none();
        let buckets = self.buckets.iter_mut().zip(&mut self.known).enumerate();
        job.for_each(
            buckets,
            || (),
            |(), (index, (bucket, [_, known]))| {
                for chunk in chunks.iter() {
                    bucket.insert_all(&chunk.children[index], |note| {
                        known.extend(is_noted.then_some(note))
                    });
                }
                Ok(())
            },
        )
    }
}

impl Distances for Search {
    fn mark(&self, position: &Position) -> Option<usize> {
        let key = Folding::key_of(self.expander.folding.as_ref(), &self.expander.codec, position)?;
        self.buckets[bucket_of(&key)].level_of(&key)
    }

    fn period(&self) -> Option<usize> {
        None
    }

    fn write(&self, space: &Space, out: &mut dyn Write) -> io::Result<()> {
        let records =
            || (0..=self.depth).flat_map(|depth| self.level(depth).map(move |key| (key, depth)));
        let numbering = (space.rules().is_empty() && self.expander.folding.is_none())
            .then(|| Numbering::new(&space.goals()[0], &space.effects()).ok());
        if let Some(numbering) =
            numbering.flatten().filter(|all| all.size() / SPARSEST_DENSE <= self.len())
        {
            let mut planes = Planes::new(space, numbering, self.depth);
            if records().all(|(key, depth)| {
                self.expander.codec.decode(key).is_some_and(|at| planes.set(&at, depth))
            }) {
                return planes.finish().write(space, out);
            }
        }
        let codec = Codec::of(space);
        if codec == self.expander.codec {
            return write_sorted(
                (&codec, self.expander.folding.as_ref()),
                records().collect(),
                out,
            );
        }
        // Equivalences have made the keys longer than the space alone needs.
        let recoded = records().filter_map(|(key, depth)| {
            Some((codec.encode(&self.expander.codec.decode(key)?)?, depth))
        });
        let recoded: Vec<(Vec<u64>, usize)> = recoded.collect();
        write_sorted(
            (&codec, None),
            recoded.iter().map(|(key, depth)| (&key[..], *depth)).collect(),
            out,
        )
    }
}
