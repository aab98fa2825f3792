//! Every pattern that a space could have, and the best of them for a cost and a size.

use std::collections::BTreeSet;
use std::sync::Arc;

use cubarium_state::{Mask, MoveAutomaton, Rules, Space, Symmetry};
use hashbrown::HashMap;

use super::columns::ColumnSizes;
use super::coverage::Coverage;
use super::pair::{self, Pair, distinct};
use super::part::{NEGLIGIBLE_BITS, Part};
use super::pattern::PatternSpec;
use super::view::{View, members};
use crate::packed::MOST_SYMMETRIES;

/// The views that are kept, which bounds their pairs. Runs come first, and then the most symmetric.
const MOST_VIEWS: usize = 640;
/// The pairs whose worth is worked out, of those that promise most.
const MOST_WEIGHED: usize = 400;
const SHORT_SEQUENCES: std::ops::Range<usize> = 100..600;
/// Distances fit 4 bits if this many levels would fill the table, since the last ones grow slowly.
const DEEPEST_IN_4_BITS: f64 = 12.0;
/// Three depths hold nearly all entries only if levels grow this fast.
const BRANCHING_FOR_2_BITS: f64 = 4.0;
/// If they grow this fast, and a position is looked up in six ways that differ, hardly any node gets
/// past the last depth. Twice the entries are then worth more than a second bit.
const BRANCHING_FOR_1_BIT: f64 = 8.0;
/// A table of more entries gets few bits even if it has room for more, since it loads sooner.
const MOST_EXACT_ENTRIES: f64 = (1u64 << 28) as f64;
/// The rows of a table are not counted if it could take no more than this share of the room.
const NEGLIGIBLE_SHARE: f64 = 1.0 / 256.0;

/// A pair, with the bits of an entry.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) pair: Pair,
    pub(super) bits: usize,
}

impl Choice {
    pub(super) fn bytes(&self) -> f64 {
        self.pair.bytes(self.bits)
    }
}

/// The bytes that a pattern may keep, and may take while it is filled.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub(super) kept: f64,
    pub(super) peak: f64,
}

impl Room {
    pub(super) fn of(bytes: f64) -> Self {
        Self { kept: bytes, peak: bytes }
    }
}

pub(super) struct Catalogue {
    pub(super) space: Space,
    pub(super) symmetries: Vec<Symmetry>,
    pub(super) parts: Vec<Arc<Part>>,
    views: Vec<Arc<View>>,
    /// By view: what it shows of the whole puzzle.
    sights: Vec<Mask>,
    /// The most promising first.
    pub(super) pairs: Vec<Pair>,
    /// Those that have been worked out.
    worths: HashMap<[usize; 2], f64>,
    branching: f64,
    /// The size of a pattern whose distances need 8 bits.
    deep_size: f64,
    has_inverses: bool,
}

impl Catalogue {
    pub(super) fn new(space: &Space, automaton: &MoveAutomaton, has_inverses: bool) -> Self {
        // Patterns know no rules.
        let free = Space::new(space.goals().to_vec(), space.moves().to_vec(), Rules::default());
        let symmetries = free.map_or(Vec::new(), |free| free.symmetries(MOST_SYMMETRIES).members);
        let words = short_sequences(automaton);
        let parts: Vec<Arc<Part>> = Part::all(space).into_iter().map(Arc::new).collect();
        let of_part = |part: &Arc<Part>| {
            let mut views = View::all(part, &symmetries, &words);
            if views.len() > MOST_VIEWS / parts.len() {
                views.sort_by_key(|view| (view.run.is_none(), view.symmetries.count_zeros()));
                views.truncate(MOST_VIEWS / parts.len());
            }
            views
        };
        let views: Vec<Arc<View>> = parts.iter().flat_map(of_part).map(Arc::new).collect();
        let nothing = Coverage::new(&space.goals()[0], &parts);
        let sights = views.iter().map(|view| nothing.sight(&[view], None)).collect();
        let near: Vec<f64> = views.iter().map(|view| distinct(view.near.iter())).collect();
        let images = |index: usize| {
            let own =
                symmetries.iter().map(|symmetry| symmetry.moves()[index]).filter(|&own| own < 64);
            own.fold(0, |set, own| set | 1 << own)
        };
        let alike =
            Vec::from_iter((0..space.moves().len().min(64)).map(images).collect::<BTreeSet<u64>>());
        let mut pairs = Vec::new();
        for (column, columns) in views.iter().enumerate() {
            let Some(sizes) = ColumnSizes::of(columns) else { continue };
            pairs.extend(views.iter().enumerate().filter_map(|(row, rows)| {
                Pair::new(
                    [row, column],
                    [rows, columns],
                    sizes,
                    (near[row].max(near[column]), &alike),
                )
            }));
        }
        pairs.sort_by(|a, b| b.promise.total_cmp(&a.promise).then(a.cost.total_cmp(&b.cost)));
        let (space, branching) = (space.clone(), automaton.branching());
        Self {
            space,
            symmetries,
            parts,
            views,
            sights,
            pairs,
            worths: HashMap::new(),
            branching,
            deep_size: branching.powf(DEEPEST_IN_4_BITS),
            has_inverses,
        }
    }

    fn views_of(&self, pair: &Pair) -> [&View; 2] {
        pair.views.map(|index| &*self.views[index])
    }

    pub(super) fn worth(&mut self, pair: &Pair) -> f64 {
        let views = pair.views.map(|index| &*self.views[index]);
        *self.worths.entry(pair.views).or_insert_with(|| pair.worth(views))
    }

    /// The symmetries that reduce a pair's table.
    fn group(&self, pair: &Pair) -> Vec<Symmetry> {
        let [rows, columns] = self.views_of(pair);
        let kept = members(&self.symmetries, rows.symmetries & columns.symmetries);
        if Symmetry::closure(&kept, kept.len()).is_some() { kept } else { Vec::new() }
    }

    /// A pair with its bits, if it fits in `room`. An exact one tells every depth apart.
    fn choice(&self, pair: Pair, room: Room, is_exact: bool) -> Option<Choice> {
        let fits =
            |&bits: &usize| pair.bytes(bits) <= room.kept && pair.peak_bytes(bits) <= room.peak;
        let [rows, columns] = self.views_of(&pair);
        let exact = if rows.size * columns.size > self.deep_size { 8 } else { 4 };
        let is_screened = self.has_inverses && pair.variety > 1.0;
        let bits = match self.branching {
            _ if is_exact || (pair.entries <= MOST_EXACT_ENTRIES && fits(&exact)) => exact,
            BRANCHING_FOR_1_BIT.. if is_screened => 1,
            BRANCHING_FOR_2_BITS.. => 2,
            _ => exact,
        };
        fits(&bits).then_some(Choice { pair, bits })
    }

    /// The pairs that cost less than `cost`, and may fit in `room`.
    fn fitting(&self, cost: f64, room: Room, is_exact: bool) -> impl Iterator<Item = Choice> {
        let cheap = self.pairs.iter().filter(move |pair| pair.cost < cost);
        cheap.filter_map(move |&pair| self.choice(pair, room, is_exact))
    }

    /// The choice once its rows are counted, if it still fits. Symmetric positions make them more.
    fn counted(&self, choice: Choice, room: Room, is_exact: bool) -> Option<Choice> {
        let Choice { pair, bits } = choice;
        let [rows, _] = self.views_of(&pair);
        if rows.size <= pair.rows
            || pair.with_rows(rows.size).peak_bytes(bits) < room.kept * NEGLIGIBLE_SHARE
        {
            return Some(choice);
        }
        self.choice(pair.with_rows(rows.classes(&self.group(&pair))), room, is_exact)
    }

    /// The one of most worth.
    pub(super) fn best(&mut self, cost: f64, room: Room, is_exact: bool) -> Option<Choice> {
        let fitting: Vec<Choice> = self.fitting(cost, room, is_exact).take(MOST_WEIGHED).collect();
        let mut best = None;
        let mut most = 0.0;
        for choice in fitting {
            if choice.pair.promise > most
                && self.worth(&choice.pair) > most
                && let Some(choice) = self.counted(choice, room, is_exact)
            {
                (best, most) = (Some(choice), self.worth(&choice.pair));
            }
        }
        best
    }

    /// The one that best combines worth with telling what is not known yet.
    pub(super) fn most_telling(
        &self,
        cost: f64,
        room: Room,
        known: &Coverage<'_>,
    ) -> Option<Choice> {
        let score = |gain: f64, worth: f64| {
            if gain > NEGLIGIBLE_BITS { gain + worth.log2() / 2.0 } else { f64::MIN }
        };
        let gains: Vec<f64> = self.sights.iter().map(|sight| known.gain(sight)).collect();
        let promise =
            |Pair { views, promise, .. }| score(gains[views[0]] + gains[views[1]], promise);
        let mut choices: Vec<(f64, Choice)> =
            self.fitting(cost, room, true).map(|choice| (promise(choice.pair), choice)).collect();
        choices.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut best = None;
        let mut most = 0.0;
        for (promise, choice) in choices.into_iter().take(MOST_WEIGHED) {
            if promise <= most {
                break;
            }
            let [rows, columns] = choice.pair.views.map(|index| &self.sights[index]);
            let own = score(
                known.gain(&rows.and(columns)),
                choice.pair.worth(self.views_of(&choice.pair)),
            );
            if own > most
                && let Some(choice) = self.counted(choice, room, true)
            {
                (best, most) = (Some(choice), own);
            }
        }
        best
    }

    pub(super) fn spec(&self, &Choice { pair, bits }: &Choice) -> PatternSpec {
        let views = pair.views.map(|index| self.views[index].clone());
        let symmetries = self.group(&pair);
        let density = pair::size(self.views_of(&pair)) / views[0].size / views[1].size;
        let describe = |view: &Arc<View>| format!("{:?} {:?}", view.part.slots, view.mask);
        let moves: Vec<&[usize]> = symmetries.iter().map(Symmetry::moves).collect();
        let version = env!("CARGO_PKG_VERSION");
        let text =
            format!("pattern 2 {version} {:?} {moves:?} {bits}", views.each_ref().map(describe));
        let key = [text.into_bytes(), self.space.fingerprint()].concat();
        PatternSpec { views, symmetries, density, bits, key }
    }
}

/// The plain sequences up to the first length at which they are enough.
fn short_sequences(automaton: &MoveAutomaton) -> Vec<Vec<usize>> {
    let mut words = Vec::new();
    let mut levels = automaton.levels();
    while words.len() < SHORT_SEQUENCES.start
        && let Some(level) = levels.next()
    {
        words.extend(level);
    }
    let stride = words.len().div_ceil(SHORT_SEQUENCES.end);
    words.into_iter().step_by(stride).collect()
}
