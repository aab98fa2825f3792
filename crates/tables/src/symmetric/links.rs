//! Listing one row of each class, and where each move leads from it.
//!
//! Rows are numbered as a plain search from the goal would meet them, which depends on the design
//! alone. Saved levels rely on that.

use std::ops::Range;

use cubarium_job::{Bytes, Job, Progress, Shard};
use cubarium_state::Space;

use super::design::Layout;
use crate::TableError;
use crate::packed::{Bucket, Least, PackedMoves, bytes_per_key};

/// The rows that a thread takes at a time, and such spans in a batch for each thread.
const SPAN_ROWS: usize = 256;
const SPANS_PER_THREAD: usize = 8;

/// After a move and a symmetry, a row's first position is another row's, recoloured.
#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub(super) row: u32,
    pub(super) recolouring: u16,
    pub(super) symmetry: u8,
}

pub(super) struct Rows {
    /// By row: the key of its look, and that of its first position.
    pub(super) looks: Bucket,
    firsts: Vec<u64>,
}

/// What one shard keeps. It has every so manyth row, since a row's neighbours lie anywhere.
#[derive(Default)]
pub(super) struct Links {
    /// By its own row, then by move.
    pub(super) links: Vec<Link>,
    /// By its own row: the rows in its class.
    pub(super) weights: Vec<u8>,
    /// The rows in all classes of all shards.
    pub(super) total_weight: u64,
}

/// What a thread found for some rows.
#[derive(Default)]
struct Span {
    links: Vec<Link>,
    weights: Vec<u8>,
    /// The links to rows that were not known: their places, and the codes that they lead to.
    open: Vec<usize>,
    codes: Vec<u32>,
}

#[derive(Default)]
struct Scratch {
    least: Least,
    own: Vec<u32>,
    first: Vec<u32>,
    /// By move: the codes after it and its symmetry, and the key of their look.
    images: Vec<u32>,
    keys: Vec<u64>,
}

impl Rows {
    /// Lists them. There are none if the design does not describe the space.
    pub(super) fn list(
        (space, positions): (&Space, u64),
        layout: &Layout,
        shard: Shard,
        job: &Job,
    ) -> Result<Option<(Self, Links)>, TableError> {
        let codec = &layout.codec;
        let turns = PackedMoves::new(codec, &space.effects());
        let mut rows = Self { looks: Bucket::new(codec.words), firsts: Vec::new() };
        let mut own = Links::default();
        let mut scratch = Scratch::default();
        let Some(goal) = codec.codes(&space.goals()[0]) else { return Ok(None) };
        rows.add(layout, &goal, &mut scratch);
        let mut spans: Vec<Span> = Vec::new();
        let mut next = 0;
        while next < rows.len() {
            let reached = own.total_weight.saturating_mul(layout.columns.len() as u64);
            job.report(Progress::new("listing rows", Some(reached as f64 / positions as f64), 0))?;
            let keys = rows.len() as u64 * (bytes_per_key(codec.words) + 8 * codec.words as u64);
            job.afford(Bytes(keys + size_of_val(&own.links[..]) as u64))?;
            if reached > positions || rows.len() >= Bucket::CAPACITY {
                return Ok(None);
            }
            let end = rows.len().min(next + SPAN_ROWS * SPANS_PER_THREAD * job.threads());
            spans.resize_with((end - next).div_ceil(SPAN_ROWS), Span::default);
            let tasks = spans.iter_mut().zip((next..end).step_by(SPAN_ROWS));
            job.for_each(tasks, Scratch::default, |scratch, (span, first)| {
                rows.link(layout, &turns, first..end.min(first + SPAN_ROWS), scratch, span);
                Ok(())
            })?;
            for span in &mut spans {
                for (&place, codes) in span.open.iter().zip(span.codes.chunks(goal.len())) {
                    let Some(target) = rows.add(layout, codes, &mut scratch) else {
                        return Ok(None);
                    };
                    span.links[place] = Link { symmetry: span.links[place].symmetry, ..target };
                }
                for (index, &weight) in span.weights.iter().enumerate() {
                    own.total_weight += u64::from(weight);
                    if next % shard.count() == shard.index() {
                        own.links.extend(&span.links[index * turns.len()..][..turns.len()]);
                        own.weights.push(weight);
                    }
                    next += 1;
                }
            }
        }
        let is_whole = own.total_weight.checked_mul(layout.columns.len() as u64) == Some(positions);
        Ok(is_whole.then_some((rows, own)))
    }

    pub(super) fn len(&self) -> usize {
        self.looks.len()
    }

    /// The key of a row's first position.
    pub(super) fn first(&self, layout: &Layout, row: usize) -> &[u64] {
        &self.firsts[row * layout.codec.words..][..layout.codec.words]
    }

    /// The row and the column of a position whose look has this key.
    #[inline]
    pub(super) fn find(
        &self,
        layout: &Layout,
        (key, codes): (&[u64], &[u32]),
        first: &mut Vec<u32>,
    ) -> Option<Link> {
        let row = self.looks.number(key)?;
        layout.codec.unpack(self.first(layout, row), first);
        Some(Link {
            row: row as u32,
            recolouring: layout.columns.between(first, codes)?,
            symmetry: 0,
        })
    }

    /// Finds a position whose look stands for its class. It is the first of a row if that is new.
    fn add(&mut self, layout: &Layout, codes: &[u32], scratch: &mut Scratch) -> Option<Link> {
        layout.folding.fold(codes, &mut scratch.least);
        if self.looks.insert(&scratch.least.key) {
            layout.codec.pack(codes, &mut self.firsts);
        }
        self.find(layout, (&scratch.least.key, codes), &mut scratch.first)
    }

    /// Works out the links of some rows, as far as they lead to known ones.
    fn link(
        &self,
        layout: &Layout,
        turns: &PackedMoves,
        rows: Range<usize>,
        scratch: &mut Scratch,
        span: &mut Span,
    ) {
        let Layout { codec, folding, .. } = layout;
        let Scratch { least, own, first, images, keys } = scratch;
        span.links.clear();
        span.weights.clear();
        span.open.clear();
        span.codes.clear();
        let mut child = vec![0; codec.fields.len()];
        for row in rows {
            codec.unpack(self.first(layout, row), own);
            folding.fold(own, least);
            span.weights.push(folding.class_size(least) as u8);
            images.clear();
            keys.clear();
            for index in 0..turns.len() {
                turns.apply_to_codes(index, own, &mut child);
                folding.fold(&child, least);
                self.looks.prefetch(&least.key);
                keys.extend(&least.key);
                images.extend(folding.maps[least.symmetries[0]].apply(&child));
                span.links.push(Link { symmetry: least.symmetries[0] as u8, ..Link::default() });
            }
            let targets = keys.chunks(codec.words).zip(images.chunks(child.len()));
            for (place, target) in (span.links.len() - turns.len()..).zip(targets) {
                let link = &mut span.links[place];
                match self.find(layout, target, first) {
                    Some(found) => *link = Link { symmetry: link.symmetry, ..found },
                    None => {
                        span.open.push(place);
                        span.codes.extend(target.1);
                    }
                }
            }
        }
    }

    /// For a row that is its own image, each symmetry that keeps it as a link to itself.
    pub(super) fn own_links(&self, layout: &Layout, row: usize) -> Vec<Link> {
        let (mut codes, mut least) = (Vec::new(), Least::default());
        layout.codec.unpack(self.first(layout, row), &mut codes);
        layout.folding.fold(&codes, &mut least);
        let link = |&symmetry: &usize| {
            let image: Vec<u32> = layout.folding.maps[symmetry].apply(&codes).collect();
            let recolouring = layout.columns.between(&codes, &image)?;
            Some(Link { row: row as u32, recolouring, symmetry: symmetry as u8 })
        };
        least.symmetries.iter().filter_map(link).collect()
    }
}
