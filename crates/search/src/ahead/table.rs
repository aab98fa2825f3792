//! Some of a problem's options, numbered anew, with a set of them for each item.

use std::ops::Range;

use hashbrown::HashMap;

use super::block::Block;
use crate::OptionId;
use crate::incidence::{Bounds, Incidence};

/// Up to this many blocks, a table is not narrowed again.
const SMALL_BLOCKS: usize = 4;
/// Up to this many, it has each option's clashes ready, in at most 2 MiB.
const CLASH_BLOCKS: usize = 16;
/// A look from an anchor costs its options times the blocks. A burr's anchors strike much out even with
/// many options, and its tables are smaller than a dissection's, whose anchors do not.
const LONG_REACH_BLOCKS: usize = 32;
const LONG_REACH: u32 = 96;
const SHORT_REACH: u32 = 24;
/// The columns of the first table take at most this many bytes.
const MOST_BYTES: usize = 64 << 20;

/// The number of a set of options. First come those of the anchors, which are used exactly once,
/// then those of the items that are used at most once, and then those of the [`Draw`]s.
pub(super) type Column = u16;

/// An item that may be used several times, or not at all.
#[derive(Clone, Debug)]
pub(super) struct Counter {
    /// The most uses that may be left in a solution.
    pub(super) slack: u32,
    /// Its places in [`Table::draws`].
    pub(super) draws: Range<usize>,
}

/// So many uses of a counter, which some options make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Draw {
    pub(super) counter: usize,
    pub(super) times: u32,
}

/// A list of columns for each option.
#[derive(Debug)]
struct Lists {
    columns: Vec<Column>,
    offsets: Vec<u32>,
}

impl Lists {
    fn new(options: usize, columns: usize) -> Self {
        let mut offsets = Vec::with_capacity(options + 1);
        offsets.push(0);
        Self { columns: Vec::with_capacity(columns), offsets }
    }

    fn end_option(&mut self) {
        self.offsets.push(self.columns.len() as u32);
    }

    #[inline(always)]
    fn of(&self, option: usize) -> &[Column] {
        &self.columns[self.offsets[option] as usize..self.offsets[option + 1] as usize]
    }

    /// The lists of `options`, with the columns that have new numbers.
    fn narrowed(&self, options: &[u32], renumbered: &[Option<Column>]) -> Self {
        let most = options.iter().map(|&option| self.of(option as usize).len()).sum();
        let mut lists = Self::new(options.len(), 0);
        lists.columns = vec![0; most];
        let mut end = 0;
        for &option in options {
            for &column in self.of(option as usize) {
                let new = renumbered[usize::from(column)];
                lists.columns[end] = new.unwrap_or(0);
                end += usize::from(new.is_some());
            }
            lists.offsets.push(end as u32);
        }
        lists.columns.truncate(end);
        lists
    }
}

#[derive(Debug)]
pub(super) struct Table {
    /// By option: its number in the problem. They ascend.
    pub(super) ids: Vec<OptionId>,
    pub(super) anchors: usize,
    /// The column of the first draw.
    pub(super) first_draw: usize,
    pub(super) draws: Vec<Draw>,
    pub(super) counters: Vec<Counter>,
    /// By counter: the uses that it has left at the table's root.
    pub(super) stock: Vec<u32>,
    /// By option: the columns that it shares with no other in a solution, and those of its draws.
    claims: Lists,
    drawn: Lists,
    /// By block and column, so that all the work on one block stays in the first cache.
    sets: Vec<Block>,
    /// By option and block, if the table has room for them: the options that share a claim with it.
    clashes: Vec<Block>,
}

impl Table {
    /// The whole problem, unless it has colours or is too large.
    pub(super) fn new(problem: &Incidence) -> Option<Self> {
        let bounds = problem.bounds();
        let mut places = vec![0; bounds.len()];
        let items = |own: Bounds| (0..bounds.len()).filter(move |&item| bounds[item] == own);
        let mut first_draw = 0;
        for item in items(Bounds::ONCE).chain(items(Bounds::OPTIONAL)) {
            places[item] = first_draw;
            first_draw += 1;
        }
        let is_counted = |item: usize| ![Bounds::ONCE, Bounds::OPTIONAL].contains(&bounds[item]);
        let counted: Vec<usize> = (0..bounds.len()).filter(|&item| is_counted(item)).collect();
        counted.iter().enumerate().for_each(|(counter, &item)| places[item] = counter);

        let mut ids = Vec::with_capacity(problem.option_count());
        let mut claims = Lists::new(problem.option_count(), problem.all_uses().len());
        let mut drawn = Lists::new(problem.option_count(), 0);
        let mut made = Vec::new();
        for option in problem.options().filter(|&option| !problem.is_impossible(option)) {
            for used in problem.uses(option) {
                let place = places[used.item.index()];
                if used.colour.is_some() {
                    return None;
                } else if is_counted(used.item.index()) {
                    made.push(Draw { counter: place, times: used.times });
                } else {
                    claims.columns.push(place as Column);
                }
            }
            claims.end_option();
            drawn.offsets.push(made.len() as u32);
            ids.push(option);
        }
        let mut draws = made.clone();
        draws.sort_unstable();
        draws.dedup();
        let width = first_draw + draws.len();
        if width > usize::from(Column::MAX) || width.saturating_mul(ids.len()) / 8 > MOST_BYTES {
            return None;
        }
        let column = |draw: &Draw| (first_draw + draws.partition_point(|own| own < draw)) as Column;
        drawn.columns.extend(made.iter().map(column));
        let counters = counted.iter().enumerate().map(|(counter, &item)| Counter {
            slack: bounds[item].most - bounds[item].least,
            draws: draws.partition_point(|draw| draw.counter < counter)
                ..draws.partition_point(|draw| draw.counter <= counter),
        });
        let table = Self {
            ids,
            anchors: items(Bounds::ONCE).count(),
            first_draw,
            counters: counters.collect(),
            stock: counted.iter().map(|&item| bounds[item].most).collect(),
            draws,
            claims,
            drawn,
            sets: Vec::new(),
            clashes: Vec::new(),
        };
        Some(table.filled())
    }

    /// The table of the `live` options alone, at a node where each open anchor and each counter
    /// that is owed has one. The cells of large pieces come in runs that the same options cover,
    /// and each run becomes one column.
    pub(super) fn narrowed(&self, live: &[Block], stock: &[u32]) -> Self {
        let mut options = Vec::new();
        live.iter().enumerate().for_each(|(block, set)| set.list(block, &mut options));
        let blocks: Vec<usize> = (0..live.len()).filter(|&block| !live[block].is_empty()).collect();
        let set =
            |column: usize| blocks.iter().map(move |&block| self.sets(block)[column] & live[block]);

        let mut renumbered = vec![None; self.width()];
        let mut known: HashMap<u64, usize> = HashMap::with_capacity(self.first_draw);
        let (mut anchors, mut first_draw) = (0, 0);
        for (column, new) in renumbered[..self.first_draw].iter_mut().enumerate() {
            let is_anchor = column < self.anchors;
            let (sum, len) = set(column)
                .fold((0, 0), |(sum, len), block| (mixed(sum, block), len + block.len()));
            if len > u32::from(!is_anchor) {
                let first = *known.entry(sum).or_insert(column);
                if first == column || !set(first).eq(set(column)) {
                    *new = Some(first_draw as Column);
                    first_draw += 1;
                    anchors += usize::from(is_anchor);
                }
            }
        }

        let (mut draws, mut counters, mut left) = (Vec::new(), Vec::new(), Vec::new());
        for (counter, &own) in self.counters.iter().zip(stock) {
            let begin = draws.len();
            for draw in counter.draws.clone() {
                if set(self.first_draw + draw).any(|block| !block.is_empty()) {
                    renumbered[self.first_draw + draw] = Some((first_draw + draws.len()) as Column);
                    draws.push(Draw { counter: counters.len(), ..self.draws[draw] });
                }
            }
            if draws.len() > begin {
                counters.push(Counter { slack: counter.slack, draws: begin..draws.len() });
                left.push(own);
            }
        }
        let table = Self {
            ids: options.iter().map(|&option| self.ids[option as usize]).collect(),
            anchors,
            first_draw,
            draws,
            counters,
            stock: left,
            claims: self.claims.narrowed(&options, &renumbered),
            drawn: self.drawn.narrowed(&options, &renumbered),
            sets: Vec::new(),
            clashes: Vec::new(),
        };
        table.filled()
    }

    /// Works out the sets from the lists.
    fn filled(mut self) -> Self {
        let width = self.width();
        self.sets = vec![Block::default(); self.blocks() * width];
        for option in 0..self.ids.len() {
            let sets = &mut self.sets[option / Block::BITS * width..][..width];
            for lists in [&self.claims, &self.drawn] {
                lists.of(option).iter().for_each(|&own| sets[usize::from(own)].insert(option));
            }
        }
        if self.blocks() <= CLASH_BLOCKS {
            let mut clashes = Vec::with_capacity(self.ids.len() * self.blocks());
            for option in 0..self.ids.len() {
                clashes.extend((0..self.blocks()).map(|block| self.sharing(option, block)));
            }
            self.clashes = clashes;
        }
        self
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> usize {
        self.ids.len().div_ceil(Block::BITS)
    }

    #[inline(always)]
    pub(super) fn is_small(&self) -> bool {
        self.blocks() <= SMALL_BLOCKS
    }

    /// The most options of an anchor that is looked from.
    #[inline(always)]
    pub(super) fn reach(&self) -> u32 {
        if self.blocks() <= LONG_REACH_BLOCKS { LONG_REACH } else { SHORT_REACH }
    }

    #[inline(always)]
    fn width(&self) -> usize {
        self.first_draw + self.draws.len()
    }

    /// The memory that it takes.
    pub(super) fn bytes(&self) -> u64 {
        let lists = size_of_val(&self.claims.columns[..]) + 3 * size_of_val(&self.ids[..]);
        (lists + size_of::<Block>() * (self.sets.len() + self.clashes.len())) as u64
    }

    /// By column: its options in one block.
    #[inline(always)]
    pub(super) fn sets(&self, block: usize) -> &[Block] {
        &self.sets[block * self.width()..][..self.width()]
    }

    /// The options of a block that share a claim with `option`.
    #[inline(always)]
    pub(super) fn clashes(&self, option: usize, block: usize) -> Block {
        if self.clashes.is_empty() {
            self.sharing(option, block)
        } else {
            self.clashes[option * self.blocks() + block]
        }
    }

    #[inline(always)]
    fn sharing(&self, option: usize, block: usize) -> Block {
        let sets = self.sets(block);
        let mut sharing = Block::default();
        for &column in self.claims.of(option) {
            sharing = sharing | sets[usize::from(column)];
        }
        sharing
    }

    /// What an option takes from the counters.
    #[inline(always)]
    pub(super) fn draws_of(&self, option: usize) -> impl Iterator<Item = Draw> {
        let columns = self.drawn.of(option).iter();
        columns.map(|&column| self.draws[usize::from(column) - self.first_draw])
    }
}

/// A hash, with one more block.
#[inline(always)]
pub(super) fn mixed(sum: u64, block: Block) -> u64 {
    let folded = |a: u64, b: u64| {
        let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd6e8_feb8_6659_fd93);
        (product >> 64) as u64 ^ product as u64
    };
    let [a, b, c, d] = block.0;
    folded(sum ^ folded(a, b), folded(c, d))
}
