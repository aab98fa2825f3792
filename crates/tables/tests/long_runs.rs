//! Tables that are stopped again and again, or cut into shards, against a plain breadth-first search.

mod common;
mod rings;

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use cubarium_job::{BadBookmark, Bookmark, Bytes, Job, MemoryJournal, Observer, Shard, VectorPath};
use cubarium_state::{Move, Piece, Position, Rules, Space, Transformation};
use cubarium_tables::{Engine, Request, SavedLevel, ShardFindings, Table, TableError, TableShard};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::common::{cases, depths};

/// Cancels once it has been asked so many times.
struct Fuse(AtomicI64);

impl Observer for Fuse {
    fn is_cancelled(&self) -> bool {
        self.0.fetch_sub(1, Ordering::Relaxed) <= 0
    }
}

fn bookmark() -> Bookmark {
    Bookmark::new(Arc::new(MemoryJournal::default()))
}

/// Builds with ever longer fuses, and on changing threads and vectors, until it is done.
fn with_stops(space: &Space, request: &Request) -> Table {
    let request = request.clone().with_bookmark(bookmark());
    let mut attempts = (1..).map(|stops: usize| {
        let fuse = Fuse(AtomicI64::new(1.6f64.powi(stops as i32) as i64));
        let job =
            Job::new().with_threads(1 + stops % 2).with_vector_path(VectorPath::ALL[stops % 3]);
        Table::build(space, &request, &job.with_observer(Arc::new(fuse)))
    });
    let table =
        attempts.find(|table| !matches!(table, Err(TableError::Cancelled(_)))).unwrap().unwrap();
    // That leaves the counts, or else the last level but one.
    let again = Table::build(space, &request, &Job::new()).unwrap();
    assert_eq!(
        (again.depths(), again.stats(), again.farthest()),
        (table.depths(), table.stats(), table.farthest())
    );
    again
}

#[test]
fn a_stopped_table_has_the_same_counts_distances_and_work() {
    let written = |table: &Table| {
        let mut bytes = Vec::new();
        table.write(&mut bytes).ok().map(|()| bytes)
    };
    let plain = cases(0..40, false)
        .chain(cases(60..72, true))
        .map(|case| (case, Engine::Rows, Engine::Hashed));
    let symmetric =
        rings::cases(0..70).map(|case| (case, Engine::SymmetricRows, Engine::SymmetricHashed));
    for ((seed, space, distances), rows, hashed) in plain.chain(symmetric) {
        let counts_classes = rows == Engine::SymmetricRows && space.symmetries(120).is_whole;
        let request =
            if counts_classes { Request::new().counting_classes() } else { Request::new() };
        let step = space.moves()[0].effect();
        let powers = std::iter::successors(Some(step.then(&step.inverse())), |power| {
            Some(power.then(step)).filter(|next| !next.is_identity())
        });
        let [rows, hashed] = [rows, hashed].map(|engine| request.clone().with_engine(engine));
        for (request, is_plain) in [
            (rows.clone(), true),
            (rows.keeping_distances().keeping_farthest(9), true),
            (hashed.keeping_distances().keeping_farthest(9), true),
            (
                Request::new()
                    .with_max_depth(5)
                    .keeping_farthest(1)
                    .counting_up_to(powers.collect()),
                false,
            ),
        ] {
            let whole = Table::build(&space, &request, &Job::new()).unwrap();
            let stopped = with_stops(&space, &request);
            assert!(!is_plain || stopped.depths() == depths(distances.values()), "seed {seed}");
            let facts = |table: &Table| {
                (
                    table.depths().to_vec(),
                    table.classes().cloned(),
                    table.is_complete(),
                    table.stats(),
                    table.farthest().to_vec(),
                )
            };
            assert_eq!(facts(&stopped), facts(&whole), "seed {seed}: {request:?}");
            assert!(written(&stopped) == written(&whole), "seed {seed}: {request:?}");
        }
    }
}

#[test]
fn a_table_that_ran_out_of_memory_goes_on_with_more_but_not_for_another_space() {
    let mut large = cases(60..200, true)
        .filter(|(_, space, all)| all.len() > 5000 && !space.rules().is_empty());
    let ((_, space, distances), (_, other, _)) = (large.next().unwrap(), large.next().unwrap());
    let request = Request::new().with_bookmark(bookmark());
    let starved = Table::build(&space, &request, &Job::new().with_memory(Bytes(40_000)));
    assert!(matches!(starved, Err(TableError::TooLarge { .. })));
    assert_eq!(Table::build(&other, &request, &Job::new()).unwrap_err(), BadBookmark.into());
    assert_eq!(
        Table::build(&space, &request, &Job::new()).unwrap().depths(),
        depths(distances.values())
    );
}

/// A space too large for the plain search, with the hashed engine's counts. Its moves go one way, and
/// some spaces have so many identical pieces that their rows are long.
fn of_many_blocks(seed: u64) -> (u64, Space, Vec<u64>) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let ids: Vec<u16> = match seed % 3 {
        0 => (0..8).collect(),
        1 => vec![0, 0, 1, 2, 3, 4, 5, 6, 7],
        _ => vec![0, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3],
    };
    let shuffle = |_| {
        let mut sources: Vec<u16> = (0..ids.len() as u16).collect();
        sources.shuffle(&mut rng);
        Move::new(Transformation::from_sources(sources).unwrap())
    };
    let goal = Position::new(ids.iter().copied().map(Piece::plain)).unwrap();
    let space = Space::new(vec![goal], (0..3).map(shuffle).collect(), Rules::default()).unwrap();
    let hashed = Table::build(&space, &Request::new().with_engine(Engine::Hashed), &Job::new());
    (seed, space, hashed.unwrap().depths().to_vec())
}

/// Finds the next level on all shards, and returns the number of words that they lent each other.
fn step(shards: &mut [TableShard], job: &Job) -> usize {
    let mut words = 0;
    for own in 0..shards.len() {
        while let Some(batch) = shards[own].next_batch(job) {
            let mut lent = vec![Vec::new(); shards.len()];
            batch.wanted().for_each(|(owner, blocks)| shards[owner].lend(blocks, &mut lent[owner]));
            words += lent.iter().map(Vec::len).sum::<usize>();
            let lent: Vec<&[u32]> = lent.iter().map(Vec::as_slice).collect();
            shards[own].pull(batch, &lent, job).unwrap();
        }
    }
    let news: Vec<ShardFindings> = shards.iter().map(TableShard::news).collect();
    shards.iter_mut().for_each(|shard| shard.close_level(&news).unwrap());
    words
}

#[test]
fn shards_that_are_saved_and_restored_find_the_same_levels_with_the_same_work() {
    let small =
        cases(100..160, false).map(|(seed, space, all)| (seed, space, depths(all.values())));
    check_shards(small.chain((0..24).map(of_many_blocks)), Engine::Rows);
}

#[test]
fn so_do_shards_of_symmetric_rows_with_their_classes() {
    let symmetric = rings::cases(100..250).filter(|(_, space, _)| {
        let group = space.symmetries(120);
        group.is_whole && group.members.len() > 1
    });
    check_shards(
        symmetric.map(|(seed, space, all)| (seed, space, depths(all.values()))),
        Engine::SymmetricRows,
    );
}

fn check_shards(cases: impl Iterator<Item = (u64, Space, Vec<u64>)>, engine: Engine) {
    let (request, mut with_loans) = (Request::new().with_engine(engine), 0);
    let request = if engine == Engine::Rows { request } else { request.counting_classes() };
    for (seed, space, expected) in cases {
        let (job, count) = (Job::new().with_threads(1 + seed as usize % 2), 2 + seed as usize % 4);
        let new = |index: usize, saved: Option<&SavedLevel>| {
            TableShard::new(&space, &request, Shard::new(index + 1, count).unwrap(), saved, &job)
        };
        let whole = Table::build(&space, &request, &job).unwrap();
        let shards: Result<Vec<TableShard>, _> = (0..count).map(|index| new(index, None)).collect();
        assert_eq!(shards.is_ok(), whole.stats().engine == engine, "seed {seed}");
        let (Ok(mut shards), mut lent) = (shards, 0) else { continue };
        while !shards[0].is_finished() {
            if shards[0].depth() == 3 {
                let (index, bookmark) = (seed as usize % count, bookmark());
                assert!(shards[index].save(&bookmark));
                let saved = SavedLevel::recall(&bookmark, &space).unwrap().unwrap();
                shards[index] = new(index, Some(&saved)).unwrap();
                shards[index].restore(saved).unwrap();
            }
            lent += step(&mut shards, &job);
        }
        with_loans += usize::from(lent > 0);
        for table in shards.into_iter().map(TableShard::into_table) {
            assert_eq!(
                (table.depths(), table.classes()),
                (&expected[..], whole.classes()),
                "seed {seed}"
            );
            assert_eq!(table.stats().lookups, whole.stats().lookups, "seed {seed}");
        }
    }
    assert!(with_loans >= 10, "{with_loans}");
}
