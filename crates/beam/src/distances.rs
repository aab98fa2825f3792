//! How far each key of some items is from a subgroup's reach, in fractions of a move.
//!
//! A key with many short ways there is a better bet than one with a single way, so it counts as nearer.
//! Its *weight* is the sum over those ways of a small factor to the power of their length.

use cubarium_job::{Job, LargeArray};

use crate::items::{Items, Place};
use crate::keys::{Terms, among, key, keys_after, orbit};
use crate::table::{Table, known_part, within};

/// The steps of a distance in one move.
pub(crate) const STEPS: f32 = 12.0;
/// The factor, times the number of moves.
const DAMPING: f32 = 0.4;
/// The memory that each key takes while they are listed, at most.
pub(crate) const BYTES_PER_KEY: usize = 48;
/// A table is given up if it has so many more keys than were foreseen.
const MOST_UNFORESEEN: usize = 1 << 20;
/// The keys whose neighbours are fetched together.
const BATCH: usize = 32;

/// A key that the search has met.
#[derive(Clone, Copy)]
struct Entry {
    /// As a table knows it, without its lowest byte.
    key: u64,
    /// From 1 within reach, or 0 where there is no entry.
    level: u8,
    /// Its weight by the shortest ways, and by those that are up to two moves longer.
    direct: f32,
    weight: f32,
}

impl Entry {
    #[inline]
    fn read([key, weights]: [u64; 2]) -> Self {
        let [direct, weight] = bytemuck::cast(weights);
        Self { key: known_part(key), level: key as u8, direct, weight }
    }

    #[inline]
    fn packed(self) -> [u64; 2] {
        [self.key | u64::from(self.level), bytemuck::cast([self.direct, self.weight])]
    }
}

/// A hash table whose slots can be touched ahead of their use.
struct Entries {
    bytes: LargeArray,
    count: usize,
}

impl Entries {
    fn for_keys(keys: usize) -> Option<Self> {
        let slots = keys + keys / 2 + 4;
        Some(Self { bytes: LargeArray::new((slots * size_of::<[u64; 2]>()) as u64)?, count: 0 })
    }

    #[inline]
    fn slots(&mut self) -> &mut [[u64; 2]] {
        bytemuck::cast_slice_mut(&mut self.bytes)
    }

    /// The key's entry, or the empty slot for it.
    #[inline]
    fn find(&mut self, key: u64) -> &mut [u64; 2] {
        let slots = self.slots();
        let mut at = within(key, slots.len());
        while slots[at][0] != 0 && known_part(slots[at][0] ^ key) != 0 {
            at = if at + 1 == slots.len() { 0 } else { at + 1 };
        }
        &mut slots[at]
    }

    /// Adds a key, unless the system refuses more memory.
    fn add(&mut self, key: u64, level: u8, weight: f32) -> Option<()> {
        *self.find(key) = Entry { key: known_part(key), level, direct: weight, weight }.packed();
        self.count += 1;
        if self.count * 4 > self.slots().len() * 3 {
            let mut larger = Self { count: self.count, ..Self::for_keys(2 * self.count)? };
            self.slots()
                .iter()
                .filter(|own| own[0] != 0)
                .for_each(|&own| *larger.find(own[0]) = own);
            *self = larger;
        }
        Some(())
    }
}

/// The moves that do something else to these items than all before them do.
fn distinct_moves(items: &Items, terms: &[Terms]) -> Vec<usize> {
    let column = |index: usize| {
        let places = |own: &Terms| {
            (0..items.tracks[own.track].places as Place).zip(std::iter::repeat(own.track))
        };
        terms.iter().flat_map(places).map(move |(place, track)| items.after(track, place, index))
    };
    let mut moves = items.moves();
    moves.retain(|&index| (0..index).all(|other| column(other).ne(column(index))));
    moves
}

/// The distances for some lists of items that have the same terms. `kept` are the subgroup's moves.
/// There are none if the job is cancelled, or if there are far more keys than `foreseen`.
pub(crate) fn distances(
    items: &Items,
    users: &[Vec<Terms>],
    kept: &[usize],
    foreseen: usize,
    job: &Job,
) -> Option<Table> {
    let (terms, home) = (&users[0], items.home());
    let moves = distinct_moves(items, terms);
    let factor = DAMPING / moves.len() as f32;
    let mut entries = Entries::for_keys(foreseen)?;
    let mut frontier: Vec<Place> = Vec::new();
    for user in users {
        if entries.find(key(among(user, &home)))[0] == 0 {
            for (key, places) in orbit(items, user, kept) {
                entries.add(key, 1, 1.0)?;
                frontier.extend(places);
            }
        }
    }
    let width = items.effects.len();
    let (mut keys, mut level) = (vec![0; BATCH * width], 1u8);
    while !frontier.is_empty() {
        for batch in std::mem::take(&mut frontier).chunks(BATCH * terms.len()) {
            (job.check().is_ok() && entries.count <= foreseen + MOST_UNFORESEEN).then_some(())?;
            let parents =
                || batch.chunks(terms.len()).map(|places| terms.iter().zip(places.iter().copied()));
            parents()
                .zip(keys.chunks_mut(width))
                .for_each(|(placed, keys)| keys_after(placed, keys));
            // Touching them all first lets their cache misses overlap.
            let slots = entries.slots();
            std::hint::black_box(
                keys.iter().fold(0, |all, &key| all ^ slots[within(key, slots.len())][0]),
            );
            for (placed, keys) in parents().zip(keys.chunks(width)) {
                let own = key(placed.clone());
                let share = factor * Entry::read(*entries.find(own)).direct;
                for &index in moves.iter().filter(|&&index| keys[index] != own) {
                    let slot = entries.find(keys[index]);
                    let mut entry = Entry::read(*slot);
                    if entry.level == 0 {
                        entries.add(keys[index], level.saturating_add(1), share)?;
                        frontier.extend(
                            placed.clone().map(|(own, place)| items.after(own.track, place, index)),
                        );
                    } else {
                        entry.weight += share;
                        entry.direct += if entry.level > level { share } else { 0.0 };
                        *slot = entry.packed();
                    }
                }
            }
        }
        level = level.saturating_add(1);
    }
    let distance = |entry: Entry| match entry.level {
        0 => None,
        1 => Some((entry.key, 0)),
        _ => Some((entry.key, ((entry.weight.ln() / factor.ln() * STEPS).round() as u8).max(1))),
    };
    let all = entries.slots().iter().copied().map(Entry::read).filter_map(distance).collect();
    drop(entries);
    Some(Table::new(all))
}
