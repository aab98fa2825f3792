//! Every engine, vector path and number of threads against a plain breadth-first search, on random
//! puzzles with twists, identical pieces, hidden twists, one-way moves, several goals and rules.

use std::collections::{BTreeSet, HashMap};
use std::io::Write;

use cubarium_job::{Bytes, Job, VectorPath};
use cubarium_state::{
    Arrival, Group, Move, Numbering, Piece, Position, Rules, Space, Transformation, count_positions,
};
use cubarium_tables::{Engine, Request, Table, TableError};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const MOST_POSITIONS: usize = 30_000;

fn jobs() -> impl Iterator<Item = Job> {
    let paths = VectorPath::ALL.iter().filter(|path| path.is_available());
    paths.zip([1, 3, 2]).map(|(&path, threads)| Job::new().with_path(path).with_threads(threads))
}

#[test]
fn the_portable_path_always_runs_and_skipped_ones_are_named() {
    assert!(VectorPath::Portable.is_available());
    for path in VectorPath::ALL.iter().filter(|path| !path.is_available()) {
        // Written past the test harness, which hides what passing tests print.
        writeln!(std::io::stderr(), "tables: this processor cannot test the {path} path").unwrap();
    }
}

fn random_space(rng: &mut ChaCha8Rng, with_rules: bool) -> Space {
    let sets: Vec<(u16, u8)> = (0..rng.random_range(1..=3))
        .map(|_| (rng.random_range(1..=11), [1, 1, 1, 2, 3, 4][rng.random_range(0..6)]))
        .collect();
    let mut pieces: Vec<Piece> = Vec::new();
    for &(size, twists) in &sets {
        let (first, kinds) = (
            pieces.len() as u16,
            if size < 8 && rng.random_bool(0.6) { size } else { rng.random_range(1..=3) },
        );
        let shown: Vec<u8> = (0..kinds)
            .map(|_| {
                [twists, twists, 1, if twists == 4 { 2 } else { twists }][rng.random_range(0..4)]
            })
            .collect();
        pieces.extend((0..size).map(|at| at % kinds).map(|kind| Piece {
            id: first + kind,
            twist: rng.random_range(0..shown[usize::from(kind)]),
            twists: shown[usize::from(kind)],
        }));
    }
    let mut moves = Vec::new();
    let is_reversible = rng.random_bool(0.7);
    for _ in 0..rng.random_range(1..=4) {
        let mut arrivals: Vec<Arrival> = Vec::new();
        for &(size, twists) in &sets {
            let mut slots: Vec<u16> = (0..size).map(|at| arrivals.len() as u16 + at).collect();
            arrivals.extend(slots.iter().map(|&from| Arrival { from, twist: 0, twists }));
            slots.shuffle(rng);
            slots.truncate(rng.random_range(0..=usize::from(size)));
            for (&from, &to) in slots.iter().zip(slots.iter().cycle().skip(1)) {
                arrivals[usize::from(to)] = Arrival {
                    from,
                    twist: if rng.random_bool(0.3) { rng.random_range(0..twists) } else { 0 },
                    twists,
                };
            }
        }
        let step = Move::new(Transformation::new(arrivals).unwrap());
        moves.extend(is_reversible.then(|| step.inverse()).into_iter().chain([step]));
    }
    let mut goals = vec![Position::new(pieces.clone()).unwrap()];
    if rng.random_bool(0.2) {
        goals.push(goals[0].after(moves[0].effect()).after(moves[moves.len() - 1].effect()));
    }
    if rng.random_bool(0.1) {
        pieces[..usize::from(sets[0].0)].reverse();
        goals.push(Position::new(pieces.clone()).unwrap());
    }
    let mut rules = Rules::default();
    let mut slot = || rng.random_range(0..pieces.len());
    if with_rules {
        rules.blocks =
            (0..slot() % 3).map(|_| vec![pieces[slot()].id, pieces[slot()].id]).collect();
        rules.forbidden = (0..slot() % 3).map(|_| (slot(), pieces[slot()].id)).collect();
        rules.forbidden.retain(|&(slot, id)| goals.iter().all(|goal| goal.pieces()[slot].id != id));
    }
    Space::new(goals, moves, rules).unwrap()
}

/// Each position's distance to a goal, unless there are too many.
fn naive(space: &Space) -> Option<HashMap<Position, usize>> {
    let mut distances: HashMap<Position, usize> =
        space.goals().iter().map(|goal| (goal.clone(), 0)).collect();
    let inverses: Vec<Move> = space.moves().iter().map(Move::inverse).collect();
    let mut queue = space.goals().to_vec();
    let mut next = 0;
    while let Some(position) = queue.get(next).cloned() {
        for before in inverses.iter().filter_map(|step| space.rules().apply(&position, step)) {
            if !distances.contains_key(&before) {
                distances.insert(before.clone(), distances[&position] + 1);
                queue.push(before);
            }
        }
        next += 1;
        if queue.len() > MOST_POSITIONS {
            return None;
        }
    }
    Some(distances)
}

fn cases(
    seeds: std::ops::Range<u64>,
    with_rules: bool,
) -> impl Iterator<Item = (u64, Space, HashMap<Position, usize>)> {
    seeds.filter_map(move |seed| {
        let space = random_space(&mut ChaCha8Rng::seed_from_u64(seed), with_rules);
        naive(&space).map(|distances| (seed, space, distances))
    })
}

/// Returns the lengths of the rows that the row engine used.
fn check_engines(seeds: std::ops::Range<u64>, with_rules: bool) -> BTreeSet<usize> {
    let mut row_lengths = BTreeSet::new();
    for (seed, space, distances) in cases(seeds, with_rules) {
        let mut depths = vec![0; distances.values().max().unwrap() + 1];
        distances.values().for_each(|&depth| depths[depth] += 1);
        let mut samples: Vec<&Position> = distances.keys().collect();
        samples.sort();
        for (engine, job) in [Engine::Rows, Engine::Hashed]
            .into_iter()
            .flat_map(|engine| jobs().map(move |job| (engine, job)))
        {
            let request = Request::new().with_engine(engine);
            let table = Table::build(
                &space,
                &request.clone().keeping_distances().keeping_farthest(3),
                &job,
            )
            .unwrap();
            assert_eq!(
                (table.depths(), table.is_complete()),
                (&depths[..], true),
                "seed {seed}, {engine}, {job:?}"
            );
            assert!(
                !table.farthest().is_empty()
                    && table
                        .farthest()
                        .iter()
                        .all(|position| distances[position] == depths.len() - 1)
            );
            row_lengths.extend(
                (table.stats().engine == Engine::Rows)
                    .then_some(table.stats().positions_per_lookup),
            );
            for &position in samples.iter().step_by(samples.len().div_ceil(8)) {
                let solution = table.solve(position).unwrap();
                let end = solution.iter().fold(position.clone(), |position, &index| {
                    space.rules().apply(&position, &space.moves()[index]).unwrap()
                });
                assert!(
                    solution.len() == distances[position] && space.goals().contains(&end),
                    "seed {seed}, {engine}"
                );
            }
            for depth in [2, depths.len() - 1] {
                let part = Table::build(&space, &request.clone().to_depth(depth), &job).unwrap();
                assert_eq!(
                    (part.depths(), part.is_complete()),
                    (&depths[..depths.len().min(depth + 1)], depths.len() <= depth + 1),
                    "seed {seed}, {engine}"
                );
            }
        }
    }
    row_lengths
}

#[test]
fn engines_agree_with_the_plain_search_on_groups() {
    let row_lengths = check_engines(0..500, false);
    for kernel in [1..=32, 33..=64, 65..=96, 97..=128, 129..=usize::MAX] {
        assert!(
            row_lengths.range(kernel.clone()).next().is_some(),
            "no puzzle had rows of {kernel:?} bits"
        );
    }
}

#[test]
fn engines_agree_with_the_plain_search_under_rules() {
    assert!(!check_engines(1000..1250, true).is_empty());
}

#[test]
fn ranks_number_just_the_reachable_positions_and_follow_the_moves() {
    for (seed, space, distances) in
        cases(2000..2250, false).filter(|(_, space, _)| space.goals().len() == 1)
    {
        let (goal, effects) = (&space.goals()[0], space.effects());
        let numbering = Numbering::cheapest(goal, &effects, 4, |radices| {
            f64::from(radices.last().copied().unwrap_or(0))
        })
        .unwrap();
        let compiled = numbering.compile(&effects, usize::MAX / 4, || true).unwrap();
        assert_eq!(numbering.size(), distances.len() as u64, "seed {seed}");
        assert_eq!(
            count_positions(goal, &effects),
            Ok(Some(distances.len().into())),
            "seed {seed}"
        );
        assert_eq!(Group::new(&effects).unwrap().order() % numbering.size(), 0u32.into());
        for rank in (0..numbering.size()).step_by(distances.len().div_ceil(200)) {
            let position = numbering.unrank(rank).unwrap();
            assert!(
                distances.contains_key(&position) && numbering.rank(&position) == Some(rank),
                "seed {seed}"
            );
            assert!(effects.iter().enumerate().all(|(index, effect)| compiled.apply(rank, index)
                == numbering.rank(&position.after(effect))));
            let mut pieces = position.pieces().to_vec();
            pieces[0] = pieces[0].twisted(1);
            let tampered = Position::new(pieces).unwrap();
            assert_eq!(
                numbering.rank(&tampered).is_some(),
                distances.contains_key(&tampered),
                "seed {seed}"
            );
        }
    }
}

fn pancakes(count: u16) -> Space {
    let flips = (2..=count).map(|top| {
        Move::new(Transformation::from_sources((0..top).rev().chain(top..count)).unwrap())
    });
    Space::new(
        vec![Position::new((0..count).map(Piece::plain)).unwrap()],
        flips.collect(),
        Rules::default(),
    )
    .unwrap()
}

#[test]
fn a_table_of_many_blocks_is_the_same_on_every_path() {
    // OEIS A092113.
    let depths = [1, 9, 72, 575, 3963, 22825, 106461, 377863, 919365, 1309756, 814678, 73232];
    for job in jobs() {
        assert_eq!(Table::build(&pancakes(10), &Request::new(), &job).unwrap().depths(), depths);
    }
}

#[test]
fn a_table_that_cannot_fit_is_refused_with_a_depth_that_does() {
    let job = Job::new().with_memory(Bytes(4 << 20));
    for count in [12, 25] {
        let Err(TableError::TooLarge { depth_that_fits, .. }) =
            Table::build(&pancakes(count), &Request::new(), &job)
        else {
            panic!("it fits")
        };
        assert!(
            depth_that_fits >= 3
                && !Table::build(&pancakes(count), &Request::new().to_depth(depth_that_fits), &job)
                    .unwrap()
                    .is_complete()
        );
    }
}
