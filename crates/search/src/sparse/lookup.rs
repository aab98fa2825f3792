//! A board for items with very many colours, which looks live options up and keeps no list of them.
//!
//! Giving an item one of n colours kills nearly all its options, so on [`DancingCells`](super::cells::DancingCells)
//! trying each colour takes n² steps. But the few options that survive are known beforehand: those
//! with that colour. So each primary item's options are filed by colour, as a database files rows by a
//! key, and only the options under the present colour are tested.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use hashbrown::{HashMap, HashSet};

use super::board::{Board, Change, Decision};
use crate::incidence::Incidence;
use crate::{ItemId, OptionId};

/// An item with this many colours is a key.
const MANY_COLOURS: usize = 256;
/// Every node looks at each primary item, and may test this many of its options that no key files.
const MOST_PRIMARY_ITEMS: usize = 64;
const MOST_UNFILED: usize = 64;

/// The options of one primary item, by the colour that they give to a key.
#[derive(Debug)]
struct ColourIndex {
    key: ItemId,
    /// The colours in order, and beside each its option.
    colours: Vec<NonZeroU32>,
    filed: Vec<OptionId>,
    /// Those that do not use the key.
    unfiled: Vec<OptionId>,
}

#[derive(Debug, Default)]
struct Column {
    options: Vec<OptionId>,
    colour_indices: Vec<ColourIndex>,
}

/// Each primary item with its options.
#[derive(Debug)]
pub(crate) struct Index(BTreeMap<usize, Column>);

impl Index {
    /// The index of a problem in which keys narrow down every primary item that has many options.
    /// No option may use an item more than once, and each needs a primary item: one that must be
    /// used, or may be used several times.
    pub(crate) fn new(problem: &Incidence) -> Option<Self> {
        let mut colours: HashMap<ItemId, HashSet<NonZeroU32>> = HashMap::new();
        for used in problem.all_uses() {
            if let Some(colour) = used.colour {
                let own = colours.entry(used.item).or_default();
                own.extend((own.len() < MANY_COLOURS).then_some(colour));
            }
        }
        colours.retain(|_, own| own.len() >= MANY_COLOURS);
        let bounds = problem.bounds();
        let primary =
            (0..bounds.len()).filter(|&item| bounds[item].least > 0 || bounds[item].most > 1);
        if colours.is_empty()
            || primary.clone().count() > MOST_PRIMARY_ITEMS
            || bounds.iter().any(|own| own.most == 0)
            || problem.all_uses().iter().any(|used| used.times != 1)
        {
            return None;
        }

        let mut columns: BTreeMap<usize, Column> =
            primary.map(|item| (item, Column::default())).collect();
        for option in problem.options() {
            let mut has_primary = false;
            for used in problem.uses(option) {
                if let Some(column) = columns.get_mut(&used.item.index()) {
                    column.options.push(option);
                    has_primary = true;
                }
            }
            has_primary.then_some(())?;
        }
        for column in columns.values_mut().filter(|column| column.options.len() > MOST_UNFILED) {
            let mut users: BTreeMap<ItemId, usize> = BTreeMap::new();
            for used in column.options.iter().flat_map(|&option| problem.uses(option)) {
                *users.entry(used.item).or_default() += 1;
            }
            users.retain(|key, users| {
                colours.contains_key(key) && *users + MOST_UNFILED >= column.options.len()
            });
            column.colour_indices = users
                .into_keys()
                .map(|key| ColourIndex::new(problem, key, &column.options))
                .collect();
            column.colour_indices.first()?;
        }
        Some(Self(columns))
    }
}

impl ColourIndex {
    fn new(problem: &Incidence, key: ItemId, options: &[OptionId]) -> Self {
        let mut coloured = Vec::new();
        let mut unfiled = Vec::new();
        for &option in options {
            match problem.uses(option).iter().find(|used| used.item == key).map(|used| used.colour)
            {
                Some(Some(colour)) => coloured.push((colour, option)),
                // An option that needs the key for itself is dead once that is in use.
                Some(None) => {}
                None => unfiled.push(option),
            }
        }
        coloured.sort_unstable();
        let (colours, filed) = coloured.into_iter().unzip();
        Self { key, colours, filed, unfiled }
    }

    fn with_colour(&self, colour: NonZeroU32) -> &[OptionId] {
        let begin = self.colours.partition_point(|&own| own < colour);
        &self.filed[begin..self.colours.partition_point(|&own| own <= colour)]
    }
}

/// How the chosen options use an item.
#[derive(Clone, Copy, Default)]
struct ItemUse {
    users: u32,
    colour: Option<NonZeroU32>,
}

pub(super) struct Lookup<'a> {
    problem: &'a Incidence,
    index: &'a Index,
    item_uses: Vec<ItemUse>,
    is_killed: Vec<bool>,
    trail: Vec<Change>,
}

impl<'a> Lookup<'a> {
    pub(super) fn new(problem: &'a Incidence, index: &'a Index) -> Self {
        let item_uses = vec![ItemUse::default(); problem.item_count()];
        let is_killed = vec![false; problem.option_count()];
        Self { problem, index, item_uses, is_killed, trail: Vec::new() }
    }

    /// The two shortest lists that together hold all of a primary item's live options.
    fn candidates(&self, item: usize) -> [&[OptionId]; 2] {
        let column = &self.index.0[&item];
        let narrowed = column.colour_indices.iter().filter_map(|colour_index| {
            let item_use = self.item_uses[colour_index.key.index()];
            let filed = item_use.colour.map_or(&[][..], |colour| colour_index.with_colour(colour));
            (item_use.users > 0).then(|| [filed, &colour_index.unfiled])
        });
        narrowed.min_by_key(length).unwrap_or([&column.options, &[]])
    }

    /// The uses that an item still needs.
    fn needed(&self, item: usize) -> usize {
        self.problem.bounds()[item].least.saturating_sub(self.item_uses[item].users) as usize
    }

    fn has_room(&self, item: usize) -> bool {
        self.item_uses[item].users < self.problem.bounds()[item].most
    }
}

fn length(lists: &[&[OptionId]; 2]) -> usize {
    lists[0].len() + lists[1].len()
}

impl Board for Lookup<'_> {
    fn is_live(&self, option: OptionId) -> bool {
        self.is_killed.get(option.index()) == Some(&false)
            && self.problem.uses(option).iter().all(|used| {
                let item_use = self.item_uses[used.item.index()];
                self.has_room(used.item.index())
                    || (item_use.colour.is_some() && item_use.colour == used.colour)
            })
    }

    fn kill(&mut self, option: OptionId) {
        self.is_killed[option.index()] = true;
        self.trail.push(Change::Killed(option));
    }

    fn choose(&mut self, option: OptionId) {
        for used in self.problem.uses(option) {
            let item_use = &mut self.item_uses[used.item.index()];
            *item_use = ItemUse { users: item_use.users + 1, colour: used.colour };
        }
        self.is_killed[option.index()] = true;
        self.trail.push(Change::Chosen(option));
    }

    fn mark(&self) -> usize {
        self.trail.len()
    }

    fn undo(&mut self, mark: usize) {
        for change in self.trail.drain(mark.min(self.trail.len())..) {
            match change {
                Change::Killed(option) => self.is_killed[option.index()] = false,
                Change::Chosen(option) => {
                    self.is_killed[option.index()] = false;
                    let uses = self.problem.uses(option);
                    uses.iter().for_each(|used| self.item_uses[used.item.index()].users -= 1);
                }
            }
        }
    }

    /// Short lists are counted first, so that a long one is left as soon as it cannot be the hardest.
    fn decide(&mut self, order: &[ItemId]) -> Decision {
        let is_open = |item: &usize| self.index.0.contains_key(item) && self.needed(*item) > 0;
        let mut open: Vec<usize> = match order.iter().map(|item| item.index()).find(is_open) {
            Some(item) => vec![item],
            None => self.index.0.keys().copied().filter(is_open).collect(),
        };
        open.sort_by_cached_key(|&item| length(&self.candidates(item)));
        let mut hardest: Option<(usize, usize)> = None;
        for item in open {
            let enough = hardest.map_or(usize::MAX, |(ways, _)| ways + 1);
            let later = self.needed(item) - 1;
            let own = (self.options_of(item).skip(later).take(enough).count(), item);
            if own.0 == 0 {
                return Decision::Dead;
            }
            hardest = Some(hardest.map_or(own, |known| known.min(own)));
        }
        hardest.map_or(Decision::Solved, |(ways, item)| Decision::Branch { item, ways })
    }

    fn options_of(&self, item: usize) -> impl Iterator<Item = OptionId> {
        self.candidates(item).into_iter().flatten().copied().filter(|&option| self.is_live(option))
    }

    /// Every option has a primary item, so it is among those of one that has room.
    fn extras(&self) -> impl Iterator<Item = OptionId> {
        let open = self.index.0.keys().copied().filter(|&item| self.has_room(item));
        let mut extras: Vec<OptionId> = open.flat_map(|item| self.options_of(item)).collect();
        extras.sort_unstable();
        extras.dedup();
        extras.into_iter()
    }
}
