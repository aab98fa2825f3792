//! The keys that have been found, and the step from one level to the next.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use cubarium_job::{Cancelled, Job, Progress};
use cubarium_state::{Move, Numbering, Position, Space, Transformation};

use crate::packed::{
    BUCKETS, Bucket, CodeMap, Codec, Folding, Least, MoveFilter, PackedMoves, bucket_of,
    bytes_per_key,
};
use crate::stored::{Planes, write_sorted};
use crate::table::Distances;

/// The words of children that one chunk makes at most, and the chunks in a round.
const CHUNK_WORDS: usize = 1 << 17;
const ROUND_CHUNKS: usize = 32;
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
struct Chunk {
    bucket: usize,
    places: Range<usize>,
    children: Vec<Vec<u64>>,
}

pub(super) struct Search {
    pub(super) codec: Codec,
    /// With one, a key stands for a class.
    pub(super) folding: Option<Folding>,
    /// The inverses of the moves, since the search runs away from the goals.
    turns: PackedMoves,
    move_filter: MoveFilter,
    pub(super) buckets: Vec<Bucket>,
    /// The latest finished level.
    pub(super) depth: usize,
    pub(super) lookups: u64,
}

impl Search {
    pub(super) fn new(space: &Space, codec: Codec, symmetries: Option<Vec<CodeMap>>) -> Self {
        let inverses: Vec<Move> = space.moves().iter().map(Move::inverse).collect();
        let effects: Vec<Transformation> =
            inverses.iter().map(|step| step.effect().clone()).collect();
        let folding = symmetries.map(|maps| Folding::of_positions(&codec, maps));
        let mut buckets: Vec<Bucket> = (0..BUCKETS).map(|_| Bucket::new(codec.words)).collect();
        for key in
            space.goals().iter().filter_map(|goal| Folding::key_of(folding.as_ref(), &codec, goal))
        {
            buckets[bucket_of(&key)].insert(&key);
        }
        buckets.iter_mut().for_each(Bucket::close_level);
        let move_filter = MoveFilter::new(space.rules(), &inverses, &codec);
        Self {
            turns: PackedMoves::new(&codec, &effects),
            codec,
            folding,
            move_filter,
            buckets,
            depth: 0,
            lookups: 0,
        }
    }

    pub(super) fn len(&self) -> u64 {
        self.buckets.iter().map(|bucket| bucket.len() as u64).sum()
    }

    pub(super) fn bytes(&self) -> u64 {
        self.len() * bytes_per_key(self.codec.words)
    }

    pub(super) fn level(&self, depth: usize) -> impl Iterator<Item = &[u64]> {
        self.buckets.iter().flat_map(move |bucket| bucket.keys_at(bucket.level(depth)))
    }

    pub(super) fn newest(&self) -> impl Iterator<Item = &[u64]> {
        self.level(self.depth)
    }

    /// Calls `visit` on each position from which one move leads to one of `keys`, until it says no.
    #[inline]
    fn for_each_child<'a>(
        &self,
        mut keys: impl Iterator<Item = &'a [u64]>,
        mut visit: impl FnMut(&[u64]) -> bool,
    ) -> bool {
        let mut scratch = Default::default();
        let Self { codec, turns, move_filter, .. } = self;
        let Some(folding) = &self.folding else {
            return keys.all(|key| {
                turns.for_each_child(codec, move_filter, key, &mut scratch, |_, child| visit(child))
            });
        };
        let mut least = Least::default();
        let mut fold = |codes: &[u32]| {
            folding.fold(codes, &mut least);
            visit(&least.key)
        };
        keys.all(|key| {
            turns.for_each_child_as_codes(codec, move_filter, key, &mut scratch, &mut fold)
        })
    }

    /// The positions that the keys of the latest level stand for.
    pub(super) fn newest_positions(&self, job: &Job) -> Result<u64, Cancelled> {
        let Some(folding) = &self.folding else { return Ok(self.newest().count() as u64) };
        let positions = AtomicU64::new(0);
        job.for_each(&self.buckets, <(Vec<u32>, Least)>::default, |(codes, least), bucket| {
            let size = |key: &[u64]| {
                self.codec.unpack(key, codes);
                folding.fold(codes, least);
                folding.class_size(least)
            };
            positions.fetch_add(bucket.keys_at(bucket.level(self.depth)).map(size).sum(), Relaxed);
            Ok(())
        })?;
        Ok(positions.into_inner())
    }

    /// The least keys of a level's positions, up to `limit` of them, sorted.
    pub(super) fn least_positions(&self, depth: usize, limit: usize) -> Vec<Vec<u64>> {
        let Some(folding) = &self.folding else {
            let mut keys: Vec<&[u64]> = self.level(depth).collect();
            keys.sort_unstable();
            return keys.into_iter().take(limit).map(<[u64]>::to_vec).collect();
        };
        let mut least = BTreeSet::new();
        let mut codes = Vec::new();
        for key in self.level(depth) {
            self.codec.unpack(key, &mut codes);
            for map in &folding.maps {
                let mut image = Vec::new();
                self.codec.pack(&Vec::from_iter(map.apply(&codes)), &mut image);
                if least.insert(image) && least.len() > limit {
                    least.pop_last();
                }
            }
        }
        least.into_iter().collect()
    }

    pub(super) fn has_next_level(&self) -> bool {
        !self.for_each_child(self.newest(), |child| {
            self.buckets[bucket_of(child)].level_of(child).is_some()
        })
    }

    /// Finds the next level, unless it does not fit beside `other_bytes`.
    pub(super) fn next_level(&mut self, other_bytes: u64, job: &Job) -> Result<bool, Cancelled> {
        let words_per_parent = self.turns.len().max(1) * self.codec.words;
        let chunk_words = (job.memory().0 / MEMORY_PER_ROUND_WORD / ROUND_CHUNKS as u64)
            .min(CHUNK_WORDS as u64) as usize;
        let parents = chunk_words.div_ceil(words_per_parent).max(1);
        let mut runs: Vec<(usize, Range<usize>)> = Vec::new();
        for (index, bucket) in self.buckets.iter().enumerate() {
            let level = bucket.level(self.depth);
            runs.extend(
                level
                    .clone()
                    .step_by(parents)
                    .map(|first| (index, first..level.end.min(first + parents))),
            );
        }
        let activity = format!("depth {}", self.depth + 1);
        let alone = job.clone().with_threads(1);
        let mut chunks: Vec<Chunk> = Vec::new();
        for runs_now in runs.chunks(ROUND_CHUNKS) {
            // Nothing tells how many levels there will be.
            job.report(Progress::new(&activity, None, self.len()))?;
            chunks.resize_with(runs_now.len(), || Chunk {
                bucket: 0,
                places: 0..0,
                children: vec![Vec::new(); BUCKETS],
            });
            for (chunk, (bucket, places)) in chunks.iter_mut().zip(runs_now) {
                chunk.bucket = *bucket;
                chunk.places = places.clone();
            }
            let words =
                runs_now.iter().map(|(_, places)| places.len() * words_per_parent).sum::<usize>();
            self.round(&mut chunks, if words < PARALLEL_WORDS { &alone } else { job })?;
            if self.bytes() + other_bytes > job.memory().0 {
                return Ok(false);
            }
        }
        self.buckets.iter_mut().for_each(Bucket::close_level);
        self.depth += 1;
        Ok(true)
    }

    fn round(&mut self, chunks: &mut [Chunk], job: &Job) -> Result<(), Cancelled> {
        job.for_each(
            chunks.iter_mut(),
            || (),
            |(), chunk| {
                chunk.children.iter_mut().for_each(Vec::clear);
                self.for_each_child(
                    self.buckets[chunk.bucket].keys_at(chunk.places.clone()),
                    |child| {
                        chunk.children[bucket_of(child)].extend(child.iter().copied());
                        true
                    },
                );
                Ok(())
            },
        )?;
        let words: usize = chunks.iter().flat_map(|chunk| &chunk.children).map(Vec::len).sum();
        self.lookups += (words / self.codec.words) as u64;
        job.for_each(
            self.buckets.iter_mut().enumerate(),
            || (),
            |(), (index, bucket)| {
                chunks.iter().for_each(|chunk| bucket.insert_all(&chunk.children[index]));
                Ok(())
            },
        )
    }
}

impl Distances for Search {
    fn mark(&self, position: &Position) -> Option<usize> {
        let key = Folding::key_of(self.folding.as_ref(), &self.codec, position)?;
        self.buckets[bucket_of(&key)].level_of(&key)
    }

    fn period(&self) -> Option<usize> {
        None
    }

    fn write(&self, space: &Space, out: &mut dyn Write) -> io::Result<()> {
        let records =
            || (0..=self.depth).flat_map(|depth| self.level(depth).map(move |key| (key, depth)));
        let numbering = (space.rules().is_empty() && self.folding.is_none())
            .then(|| Numbering::new(&space.goals()[0], &space.effects()).ok());
        if let Some(numbering) =
            numbering.flatten().filter(|all| all.size() / SPARSEST_DENSE <= self.len())
        {
            let mut planes = Planes::new(space, numbering, self.depth);
            if records()
                .all(|(key, depth)| self.codec.decode(key).is_some_and(|at| planes.set(&at, depth)))
            {
                return planes.finish().write(space, out);
            }
        }
        let codec = Codec::of(space);
        if codec == self.codec {
            return write_sorted((&codec, self.folding.as_ref()), records().collect(), out);
        }
        // Equivalences have made the keys longer than the space alone needs.
        let recoded = records()
            .filter_map(|(key, depth)| Some((codec.encode(&self.codec.decode(key)?)?, depth)));
        let recoded: Vec<(Vec<u64>, usize)> = recoded.collect();
        write_sorted(
            (&codec, None),
            recoded.iter().map(|(key, depth)| (&key[..], *depth)).collect(),
            out,
        )
    }
}
