//! Some of the table's rows, level by level. On one machine they are all.

use std::collections::BTreeSet;
use std::ops::Range;

use cubarium_job::{Bytes, Cancelled, Job, Progress, Shard};
use cubarium_state::{Position, Space};
use fearless_simd::dispatch;

use super::columns::ColumnTables;
use super::design::Layout;
use super::gather::{Gatherer, Group, Row, Source, code};
use super::links::{Link, Links, Rows};
use super::stored::SymmetricDistances;
use crate::fields::{GROUP, mark, matching, ones};
use crate::forecast::later_levels;
use crate::packed::{CodeMap, Least};
use crate::pages::{LargeArray, prefetch};
use crate::record::SymmetricDesign;
use crate::table::{Classes, Distances};
use crate::{Engine, Reason, Request, Stats, Table, TableError};

/// The groups that a thread takes at a time.
const SPAN_GROUPS: usize = 1 << 12;
/// A level's share of the work is as if it had at least this share of the positions, and at most this.
const LEAST_LEVEL: f64 = 0.002;
const FULLEST_LEVEL: f64 = 0.12;

pub(crate) struct SymmetricShard {
    pub(super) space: Space,
    pub(crate) request: Request,
    pub(super) reason: Reason,
    pub(super) positions: u64,
    pub(super) layout: Layout,
    pub(super) shard: Shard,
    tables: ColumnTables,
    rows: Rows,
    pub(super) own: Links,
    pub(super) entries: LargeArray,
    /// By row of the whole table: its columns in the latest level.
    pub(super) newest: Vec<u16>,
    /// By its own row: the columns that are in no finished level, and those of the level under way.
    /// A level that was begun before can so be done again, with the same counts.
    pub(super) unseen: Vec<u16>,
    pub(super) gained: Vec<u16>,
    /// If classes are counted: each own row that is its own image, with one column of each class.
    leaders: Vec<(usize, Vec<u64>)>,
    pub(super) depths: Vec<u64>,
    pub(super) classes: Vec<u64>,
    pub(super) lookups: u64,
    /// Some own rows and columns of the level under way, and of the one before.
    pub(super) examples: [Vec<(usize, usize)>; 2],
    /// In the level under way: its rows that are in batches, those that are done, and their look-ups.
    pub(super) batched: usize,
    pub(super) pulled: usize,
    pub(super) level_lookups: u64,
    /// The new columns of a batch's rows.
    sets: Vec<u64>,
}

impl SymmetricShard {
    /// The shard at depth 0, unless the design does not describe the space's `positions`.
    pub(crate) fn new(
        (space, positions): (&Space, u64),
        request: &Request,
        (design, reason): (SymmetricDesign, Reason),
        shard: Shard,
        job: &Job,
    ) -> Result<Option<Self>, TableError> {
        let Some(layout) = Layout::new(space, design) else { return Ok(None) };
        let Some((rows, own)) = Rows::list((space, positions), &layout, shard, job)? else {
            return Ok(None);
        };
        let Some(tables) = layout.columns.tables(&layout.folding.maps) else { return Ok(None) };
        let count = own.weights.len();
        let bytes = count as u64 * (layout.groups() * size_of::<Group>()) as u64;
        job.afford(Bytes(bytes + size_of_val(&own.links[..]) as u64))?;
        let mut this = Self {
            space: space.clone(),
            request: request.clone(),
            reason,
            positions,
            shard,
            // A mapping cannot be empty.
            entries: crate::pages::zeroed(bytes.max(size_of::<Group>() as u64))?,
            newest: vec![0; rows.len()],
            unseen: vec![tables.count as u16; count],
            gained: vec![0; count],
            leaders: Vec::new(),
            depths: vec![space.goals().len() as u64],
            classes: Vec::new(),
            lookups: 0,
            examples: Default::default(),
            batched: 0,
            pulled: 0,
            level_lookups: 0,
            sets: Vec::new(),
            layout,
            tables,
            rows,
            own,
        };
        this.mark_goals();
        if request.counts_classes {
            let is_own_image =
                |&own: &usize| usize::from(this.own.weights[own]) < this.layout.folding.maps.len();
            this.leaders =
                (0..count).filter(is_own_image).map(|own| (own, this.leaders_of(own))).collect();
        }
        Ok(Some(this))
    }

    fn mark_goals(&mut self) {
        let Layout { codec, folding, .. } = &self.layout;
        let (mut least, mut first) = (Least::default(), Vec::new());
        let mut classes = 0.0;
        for codes in self.space.goals().iter().filter_map(|goal| codec.codes(goal)) {
            let is_kept = |map: &&CodeMap| map.apply(&codes).eq(codes.iter().copied());
            classes +=
                folding.maps.iter().filter(is_kept).count() as f64 / folding.maps.len() as f64;
            folding.fold(&codes, &mut least);
            // The other goals are images of those that lie in the rows.
            let found = self.rows.find(&self.layout, (&least.key, &codes), &mut first);
            let Some(Link { row, recolouring, .. }) = found.filter(|_| least.symmetries[0] == 0)
            else {
                continue;
            };
            let (row, column) = (row as usize, usize::from(recolouring));
            self.newest[row] += 1;
            if row % self.shard.count() == self.shard.index() {
                let own = row / self.shard.count();
                let table: &mut [Group] = bytemuck::cast_slice_mut(&mut self.entries);
                mark(
                    &mut table[own * self.layout.groups() + column / GROUP],
                    1 << (column % GROUP),
                    code(0),
                );
                self.unseen[own] -= 1;
                self.examples[1].push((own, column));
            }
        }
        self.classes = vec![classes.round() as u64];
    }

    /// The set of the least column of each class in an own row.
    fn leaders_of(&self, own: usize) -> Vec<u64> {
        let links =
            self.rows.own_links(&self.layout, own * self.shard.count() + self.shard.index());
        let mut set = vec![0; self.layout.groups()];
        for column in 0..self.tables.count {
            let image = |link: &Link| {
                self.tables.forward(link.symmetry, link.recolouring).apply(column as u32)
            };
            set[column / GROUP] |=
                u64::from(links.iter().all(|link| image(link) >= column)) << (column % GROUP);
        }
        set
    }

    /// The classes that its rows have seen, with the level under way.
    pub(super) fn classes_seen(&self) -> u64 {
        let seen = |own: usize| {
            (self.tables.count as u64).saturating_sub((self.unseen[own] - self.gained[own]).into())
        };
        let repeats = |(own, leaders): &(usize, Vec<u64>)| {
            let count = |(group, leaders): (&Group, &u64)| {
                u64::from((!matching(group, 0) & leaders).count_ones())
            };
            seen(*own).saturating_sub(self.row(*own).iter().zip(leaders).map(count).sum())
        };
        (0..self.unseen.len()).map(seen).sum::<u64>()
            - self.leaders.iter().map(repeats).sum::<u64>()
    }

    pub(crate) fn depth(&self) -> usize {
        self.depths.len() - 1
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.depths.iter().sum::<u64>() == self.positions || !self.request.allows(self.depths.len())
    }

    pub(super) fn span_rows(&self) -> usize {
        SPAN_GROUPS.div_ceil(self.layout.groups())
    }

    #[inline(always)]
    pub(super) fn row(&self, own: usize) -> &[Group] {
        let groups = self.layout.groups();
        &bytemuck::cast_slice(&self.entries)[own * groups..][..groups]
    }

    /// The links of an own row that can bring it something new.
    #[inline(always)]
    pub(super) fn live_links(&self, own: usize) -> impl Iterator<Item = &Link> {
        let moves = self.space.moves().len();
        let links = &self.own.links[own * moves..][..if self.unseen[own] > 0 { moves } else { 0 }];
        links.iter().filter(|link| self.newest[link.row as usize] > 0)
    }

    /// Brings some of its rows up to the next level. `lent` gives for each span of them the sets that
    /// it needs of each other shard.
    pub(super) fn pull_rows<'a>(
        &mut self,
        rows: Range<usize>,
        lent: impl Fn(usize) -> Vec<&'a [u32]> + Sync,
        job: &Job,
    ) -> Result<(), Cancelled> {
        job.report(Progress::new(
            &format!("depth {}", self.depths.len()),
            Some(self.fraction()),
            self.depths.iter().sum(),
        ))?;
        let (groups, span_rows) = (self.layout.groups(), self.span_rows());
        let mut sets = std::mem::take(&mut self.sets);
        sets.resize(rows.len() * groups, 0);
        let mut sources = vec![0u32; rows.len()];
        let spans = sets.chunks_mut(span_rows * groups).zip(sources.chunks_mut(span_rows));
        job.for_each(
            spans.enumerate(),
            || Gatherer::new(self.tables.count, &self.depths, self.positions),
            |gatherer, (span, (sets, sources))| {
                let (level, first) = (job.vector_path().level(), rows.start + span * span_rows);
                dispatch!(level, _ => self.gather(first, lent(span), gatherer, (sets, sources)));
                Ok(())
            },
        )?;
        let table: &mut [Group] = bytemuck::cast_slice_mut(&mut self.entries);
        let spans = (table[rows.start * groups..]
            .chunks_mut(span_rows * groups)
            .zip(sets.chunks(span_rows * groups)))
        .zip(
            self.gained[rows.clone()]
                .chunks_mut(span_rows)
                .zip(self.unseen[rows.clone()].chunks(span_rows)),
        )
        .zip(sources.chunks(span_rows));
        let (code, padding) = (code(self.depths.len()), groups * GROUP - self.tables.count);
        job.for_each_to_the_end(spans, |(((table, sets), (gained, unseen)), sources)| {
            let both = table.chunks_mut(groups).zip(sets.chunks(groups));
            for (index, (row, set)) in both.enumerate().filter(|&(index, _)| sources[index] > 0) {
                let left = dispatch!(job.vector_path().level(), _ => take_in(row, set, code));
                gained[index] = unseen[index].saturating_sub(left.saturating_sub(padding) as u16);
            }
        });
        let found = rows
            .clone()
            .zip(sets.chunks(groups))
            .zip(&sources)
            .filter(|(_, sources)| **sources > 0);
        let found = found.flat_map(|((own, set), _)| {
            set.iter().enumerate().flat_map(move |(group, &word)| {
                ones(word).map(move |bit| (own, group * GROUP + bit))
            })
        });
        let room = self.request.farthest.saturating_sub(self.examples[0].len());
        self.examples[0].extend(found.take(room));
        self.sets = sets;
        self.pulled += rows.len();
        self.level_lookups += sources.into_iter().map(u64::from).sum::<u64>();
        Ok(())
    }

    /// Writes the new columns of the rows from `first` on, where they have any sources, and the
    /// numbers of those.
    #[inline(always)]
    fn gather<'a>(
        &'a self,
        first: usize,
        mut lent: Vec<&'a [u32]>,
        gatherer: &mut Gatherer,
        (sets, counts): (&mut [u64], &mut [u32]),
    ) {
        let (groups, shards) = (self.layout.groups(), self.shard.count());
        let mut list = |own: usize, sources: &mut Vec<Source<'a>>| {
            for &link in self.live_links(own) {
                let row = link.row as usize;
                let (owner, theirs) =
                    if shards == 1 { (0, row) } else { (row % shards, row / shards) };
                let source = if owner == self.shard.index() {
                    self.row(theirs).iter().step_by(4).for_each(|line| prefetch(line));
                    Row::Own(self.row(theirs))
                } else {
                    let (words, rest) = lent[owner].split_at(2 * groups);
                    lent[owner] = rest;
                    Row::Lent(words.as_chunks().0)
                };
                sources.push(Source { link, newest: self.newest[row], row: source });
            }
        };
        let (mut sources, mut upcoming) = (Vec::new(), Vec::new());
        let end = first + counts.len();
        list(first, &mut upcoming);
        for ((own, set), count) in (first..).zip(sets.chunks_mut(groups)).zip(counts) {
            // The next row's neighbours travel from memory while this one is worked on.
            std::mem::swap(&mut sources, &mut upcoming);
            upcoming.clear();
            if own + 1 < end {
                list(own + 1, &mut upcoming);
            }
            *count = sources.len() as u32;
            if !sources.is_empty() {
                gatherer.gather(&self.tables, (self.row(own), self.unseen[own]), &sources, set);
            }
        }
    }

    /// About the share of the work that is done.
    fn fraction(&self) -> f64 {
        let levels = self
            .depths
            .iter()
            .map(|&count| count as f64)
            .chain(later_levels(&self.depths, self.positions));
        let work = |level: f64| (level / self.positions as f64).clamp(LEAST_LEVEL, FULLEST_LEVEL);
        let mut passes: Vec<f64> = levels.map(work).collect();
        passes.truncate(
            self.request
                .max_depth
                .unwrap_or(usize::MAX)
                .min(passes.len() - 1)
                .max(self.depths.len()),
        );
        let share = self.pulled as f64 / self.unseen.len() as f64;
        (passes[..self.depth()].iter().sum::<f64>() + share * passes[self.depth()])
            / passes.iter().sum::<f64>()
    }

    /// Some positions of the latest level, sorted.
    fn farthest(&self) -> Vec<Position> {
        let Layout { codec, folding, columns, .. } = &self.layout;
        let mut found = BTreeSet::new();
        let mut first = Vec::new();
        for &(own, column) in &self.examples[1] {
            codec.unpack(
                self.rows.first(&self.layout, own * self.shard.count() + self.shard.index()),
                &mut first,
            );
            let codes = columns.apply(column, &first);
            for map in &folding.maps {
                if found.len() < self.request.farthest {
                    found.extend(codec.position(&Vec::from_iter(map.apply(&codes))));
                }
            }
        }
        found.into_iter().collect()
    }

    /// The table of all shards, up to the latest level.
    pub(crate) fn into_table(self) -> Table {
        let (deepest, farthest) = (self.depth(), self.farthest());
        let Self {
            space, request, layout, rows, entries, depths, classes, reason, lookups, ..
        } = self;
        drop(self.own);
        let positions_per_lookup = layout.columns.len();
        let classes = Classes { symmetries: layout.folding.maps.len(), depths: classes };
        Table {
            space,
            is_complete: depths.iter().sum::<u64>() == self.positions,
            depths,
            classes: request.counts_classes.then_some(classes),
            deepest,
            farthest,
            distances: (request.keep_distances).then(|| {
                Box::new(SymmetricDistances::new(layout, &rows, entries)) as Box<dyn Distances>
            }),
            stats: Stats { engine: Engine::SymmetricRows, reason, positions_per_lookup, lookups },
        }
    }
}

/// Gives `code` to a set of a row's columns, and returns the fields that still have none.
#[inline(always)]
fn take_in(row: &mut [Group], set: &[u64], code: u64) -> usize {
    let mut left = 0;
    for (group, &set) in row.iter_mut().zip(set) {
        mark(group, set, code);
        left += matching(group, 0).count_ones() as usize;
    }
    left
}
