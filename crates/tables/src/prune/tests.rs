//! Every kind of pattern against the least distance of the positions that it cannot tell apart.

#[path = "../../tests/common/mod.rs"]
#[expect(dead_code, reason = "other tests use the rest")]
mod common;
#[path = "../../tests/rings/mod.rs"]
mod rings;

use std::io::{self, Write};
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use cubarium_job::{Job, Observer, Store, Stored};
use cubarium_state::{MoveAutomaton, Position};
use hashbrown::HashMap;

use super::catalogue::{Catalogue, Choice, Room};
use super::columns::ColumnSizes;
use super::coordinate::Coordinate;
use super::pattern::{Pattern, PatternSpec};
use super::probe::Probe;
use crate::TableError;
use crate::packed::Codec;

/// A store, and an observer that cancels once it has been asked so many times.
#[derive(Default)]
struct Shelf {
    tables: Mutex<HashMap<Vec<u8>, Vec<u8>>>,
    fuse: AtomicI64,
}

impl Observer for Shelf {
    fn is_cancelled(&self) -> bool {
        self.fuse.fetch_sub(1, Relaxed) <= 0
    }
}

impl Store for Shelf {
    fn has(&self, key: &[u8]) -> bool {
        self.tables.lock().unwrap().contains_key(key)
    }

    fn get(&self, key: &[u8]) -> Option<Stored> {
        Some(Arc::new(self.tables.lock().unwrap().get(key)?.clone()))
    }

    fn forget(&self, key: &[u8]) {
        self.tables.lock().unwrap().remove(key);
    }

    fn put(&self, key: &[u8], _: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) {
        let mut bytes = Vec::new();
        write(&mut bytes).unwrap();
        self.tables.lock().unwrap().insert(key.to_vec(), bytes);
    }
}

/// Builds with ever longer fuses, and says how often it went on from an unfinished table.
fn with_stops(spec: &PatternSpec) -> (Pattern, usize) {
    static SECONDS: AtomicI64 = AtomicI64::new(0);
    let shelf = Arc::new(Shelf::default());
    let clock = || std::time::Duration::from_secs(SECONDS.fetch_add(1, Relaxed) as u64);
    let job = Job::new()
        .with_threads(1)
        .with_clock(Some(clock))
        .with_store(shelf.clone())
        .with_observer(shelf.clone());
    let mut resumed = 0;
    for stops in 1.. {
        shelf.fuse.store(1.3f64.powi(stops) as i64, Relaxed);
        resumed += shelf.tables.lock().unwrap().len();
        match Pattern::new(spec, &job) {
            Err(TableError::Cancelled(_)) => {}
            _ => break,
        }
    }
    assert!(shelf.has(&spec.key) && shelf.tables.lock().unwrap().len() == 1);
    shelf.fuse.store(i64::MAX, Relaxed);
    (Pattern::new(spec, &job).unwrap(), resumed)
}

#[test]
fn a_pattern_has_the_distances_that_it_claims_however_often_it_is_stopped() {
    let mut met: HashMap<&str, usize> = HashMap::new();
    let cases = rings::cases(0..150).chain(common::cases(0..100, false));
    for (seed, space, distances) in
        cases.filter(|(_, space, all)| space.rules().is_empty() && all.len() < 8000)
    {
        let catalogue = Catalogue::new(&space, &MoveAutomaton::new(&space), false);
        let widths = if space.is_reversible() { [1, 2, 4, 8] } else { [2, 2, 4, 8] };
        let small = Vec::from_iter(catalogue.pairs.iter().filter(|pair| pair.cost < 3e5));
        for (&&pair, bits) in small
            .iter()
            .step_by(small.len().div_ceil(3).max(1))
            .zip(widths.into_iter().cycle().skip(seed as usize % 4))
        {
            let spec = catalogue.spec(&Choice { pair, bits });
            let look = |position: &Position| {
                spec.views.each_ref().map(|view| {
                    Vec::from_iter(
                        view.part.slots.iter().map(|&slot| view.mask.look(position.pieces()[slot])),
                    )
                })
            };
            let mut least = HashMap::new();
            for (position, &distance) in &distances {
                least
                    .entry(look(position))
                    .and_modify(|least: &mut usize| *least = distance.min(*least))
                    .or_insert(distance);
            }
            let (pattern, resumed) = with_stops(&spec);
            let (pattern, codec) = (Arc::new(pattern), Codec::of(&space));
            let probe = Probe::new(&space, &codec, (&spec, &pattern), None, None);
            let known = pattern.known();
            for position in distances.keys() {
                let codes = codec.codes(position).unwrap().into_iter().zip(&probe.terms);
                let mut key = [codes.map(|(code, terms)| terms[code as usize]).sum()];
                let expected = Some(least[&look(position)].min(*known.end()))
                    .filter(|own| known.contains(own));
                assert_eq!(
                    pattern.look_up(&mut key).next(),
                    Some(expected.unwrap_or(0) as u8),
                    "seed {seed}"
                );
            }
            let is_halved = ColumnSizes::of(&spec.views[1]).unwrap().is_halved;
            for (name, is_met) in [
                ("halved columns under symmetries", is_halved && spec.symmetries.len() > 1),
                ("listed columns under symmetries", !is_halved && spec.symmetries.len() > 1),
                ("two bits that forget", bits == 2 && *known.start() > 1),
                ("one bit that tells", bits == 1 && least.values().any(|own| own >= known.end())),
                ("several goals", space.goals().len() > 1),
                ("going on", resumed > 0),
            ] {
                *met.entry(name).or_default() += usize::from(is_met && spec.views[1].size > 1.0);
            }
        }
    }
    assert!(met.values().all(|&count| count >= 3), "{met:?}");
}

#[test]
fn a_chosen_pattern_has_room_for_its_symmetric_rows() {
    let mut crowded = 0;
    for (seed, space, _) in rings::cases(0..150).filter(|(_, space, _)| space.is_reversible()) {
        let mut catalogue = Catalogue::new(&space, &MoveAutomaton::new(&space), false);
        for room in [3e3, 2e4, 1e5] {
            let Some(choice) = catalogue.best(1e6, Room::of(room), false) else { continue };
            let spec = catalogue.spec(&choice);
            let (view, coded) = (&spec.views[0], spec.views[0].coded(&spec.symmetries));
            let rows = Coordinate::new(view, &coded, &coded.symmetries, &Job::new()).unwrap();
            let rows = rows.classes as f64;
            assert!(rows <= 1.05 * choice.pair.rows, "seed {seed}: {rows}, {}", choice.pair.rows);
            crowded += usize::from(rows > 1.1 * (view.size / coded.symmetries.len() as f64 + 1.0));
        }
    }
    assert!(crowded >= 10, "{crowded}");
}
