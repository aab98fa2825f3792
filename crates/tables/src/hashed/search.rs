//! The keys that have been found, and the step from one level to the next.

use std::io::{self, Write};
use std::ops::Range;

use cubarium_job::{Cancelled, Job, Progress};
use cubarium_state::{Move, Numbering, Position, Space, Transformation};

use crate::packed::{BUCKETS, Bucket, Codec, KeyHasher, MoveFilter, PackedMoves};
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
    KeyHasher::new(Codec::of(space).words).bytes_each()
}

/// The sizes of as many levels as fit in the job's memory, and whether that is all of them.
pub(crate) fn first_levels(space: &Space, job: &Job) -> Result<(Vec<u64>, bool), Cancelled> {
    let mut search = Search::new(space, &[]);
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
    pub(super) keys: KeyHasher,
    /// The inverses of the moves, since the search runs away from the goals.
    turns: PackedMoves,
    move_filter: MoveFilter,
    pub(super) buckets: Vec<Bucket>,
    /// The latest finished level.
    pub(super) depth: usize,
    pub(super) lookups: u64,
}

impl Search {
    pub(super) fn new(space: &Space, equivalences: &[Transformation]) -> Self {
        let inverses: Vec<Move> = space.moves().iter().map(Move::inverse).collect();
        let effects: Vec<Transformation> =
            inverses.iter().map(|step| step.effect().clone()).collect();
        let codec = Codec::new(space.goals(), &[&effects, equivalences].concat());
        let keys = KeyHasher::new(codec.words);
        let mut buckets: Vec<Bucket> = (0..BUCKETS).map(|_| Bucket::default()).collect();
        for key in space.goals().iter().filter_map(|goal| codec.encode(goal)) {
            buckets[keys.bucket(&key)].insert(&keys, &key);
        }
        buckets.iter_mut().for_each(Bucket::close_level);
        let move_filter = MoveFilter::new(space.rules(), &inverses, codec.fields.len());
        Self {
            turns: PackedMoves::new(&codec, &effects),
            codec,
            keys,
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
        self.len() * self.keys.bytes_each()
    }

    pub(super) fn level(&self, depth: usize) -> impl Iterator<Item = &[u64]> {
        self.buckets.iter().flat_map(move |bucket| bucket.keys_at(&self.keys, bucket.level(depth)))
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
        keys.all(|key| {
            self.turns.for_each_child(
                &self.codec,
                &self.move_filter,
                key,
                &mut scratch,
                |_, child| visit(child),
            )
        })
    }

    pub(super) fn has_next_level(&self) -> bool {
        !self.for_each_child(self.newest(), |child| {
            self.buckets[self.keys.bucket(child)].level_of(&self.keys, child).is_some()
        })
    }

    /// Finds the next level, unless it does not fit beside `other_bytes`.
    pub(super) fn next_level(&mut self, other_bytes: u64, job: &Job) -> Result<bool, Cancelled> {
        let words_per_parent = self.turns.len().max(1) * self.keys.words;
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
                    self.buckets[chunk.bucket].keys_at(&self.keys, chunk.places.clone()),
                    |child| {
                        chunk.children[self.keys.bucket(child)].extend(child.iter().copied());
                        true
                    },
                );
                Ok(())
            },
        )?;
        let words: usize = chunks.iter().flat_map(|chunk| &chunk.children).map(Vec::len).sum();
        self.lookups += (words / self.keys.words) as u64;
        let keys = &self.keys;
        job.for_each(
            self.buckets.iter_mut().enumerate(),
            || (),
            |(), (index, bucket)| {
                for child in
                    chunks.iter().flat_map(|chunk| chunk.children[index].chunks(keys.words))
                {
                    bucket.insert(keys, child);
                }
                Ok(())
            },
        )
    }
}

impl Distances for Search {
    fn mark(&self, position: &Position) -> Option<usize> {
        let key = self.codec.encode(position)?;
        self.buckets[self.keys.bucket(&key)].level_of(&self.keys, &key)
    }

    fn period(&self) -> Option<usize> {
        None
    }

    fn write(&self, space: &Space, out: &mut dyn Write) -> io::Result<()> {
        let records =
            || (0..=self.depth).flat_map(|depth| self.level(depth).map(move |key| (key, depth)));
        let numbering = space
            .rules()
            .is_empty()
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
            return write_sorted(&codec, records().collect(), out);
        }
        // Equivalences have made the keys longer than the space alone needs.
        let recoded = records()
            .filter_map(|(key, depth)| Some((codec.encode(&self.codec.decode(key)?)?, depth)));
        let recoded: Vec<(Vec<u64>, usize)> = recoded.collect();
        write_sorted(&codec, recoded.iter().map(|(key, depth)| (&key[..], *depth)).collect(), out)
    }
}
