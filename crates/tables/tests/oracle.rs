//! Every engine, vector path and number of threads against a plain breadth-first search, on random
//! puzzles with twists, identical pieces, hidden twists, one-way moves, several goals and rules.

mod common;
mod pancakes;
mod rings;

use std::collections::BTreeSet;
use std::io::Write;
use std::ops::ControlFlow;
use std::sync::Arc;

use common::{cases, depths};
use cubarium_job::{Bytes, Job, VectorPath};
use cubarium_state::{
    Group, Move, Numbering, Piece, Position, Reach, Rules, Space, Transformation,
};
use cubarium_tables::{Engine, ReadError, Request, Table, TableError, for_each_position};
use hashbrown::{HashMap, HashSet};
use pancakes::pancakes;

fn jobs() -> impl Iterator<Item = Job> {
    let paths = VectorPath::ALL.iter().filter(|path| path.is_available());
    paths
        .zip([1, 3, 2])
        .map(|(&path, threads)| Job::new().with_vector_path(path).with_threads(threads))
}

#[test]
fn the_portable_path_always_runs_and_skipped_ones_are_named() {
    assert!(VectorPath::Portable.is_available());
    for path in VectorPath::ALL.iter().filter(|path| !path.is_available()) {
        // Written past the test harness, which hides what passing tests print.
        writeln!(std::io::stderr(), "tables: this processor cannot test the {path} path").unwrap();
    }
}

const PLAIN: [Engine; 2] = [Engine::Rows, Engine::Hashed];
const SYMMETRIC: [Engine; 2] = [Engine::SymmetricRows, Engine::SymmetricHashed];

/// Returns the lengths of the rows that the first engine used.
fn check_engines(
    cases: impl Iterator<Item = (u64, Space, HashMap<Position, usize>)>,
    engines: [Engine; 2],
) -> BTreeSet<usize> {
    let mut row_lengths = BTreeSet::new();
    for (seed, space, distances) in cases {
        let depths = depths(distances.values());
        let mut samples: Vec<&Position> = distances.keys().collect();
        samples.sort();
        for (engine, job) in
            engines.into_iter().flat_map(|engine| jobs().map(move |job| (engine, job)))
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
                table.farthest().len() as u64 == depths[depths.len() - 1].min(3)
                    && table
                        .farthest()
                        .iter()
                        .all(|position| distances[position] == depths.len() - 1)
            );
            row_lengths.extend(
                (table.stats().engine == engines[0]).then_some(table.stats().positions_per_lookup),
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
                let part =
                    Table::build(&space, &request.clone().with_max_depth(depth), &job).unwrap();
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
    let row_lengths = check_engines(cases(0..500, false), PLAIN);
    for kernel in [1..=32, 33..=64, 65..=96, 97..=128, 129..=usize::MAX] {
        assert!(
            row_lengths.range(kernel.clone()).next().is_some(),
            "no puzzle had rows of {kernel:?} bits"
        );
    }
}

#[test]
fn engines_agree_with_the_plain_search_under_rules() {
    assert!(!check_engines(cases(1000..1250, true), PLAIN).is_empty());
}

#[test]
fn symmetric_engines_agree_with_the_plain_search() {
    let all = rings::cases(0..350).chain(cases(0..60, false)).chain(cases(1000..1040, true));
    let row_lengths = check_engines(all, SYMMETRIC);
    for lengths in [1..=1, 2..=64, 65..=usize::MAX] {
        assert!(
            row_lengths.range(lengths.clone()).next().is_some(),
            "no puzzle had rows of {lengths:?}"
        );
    }
}

/// The position that each makes, if the moves are renamed so, from goals that are renamed so.
fn renamed(space: &Space, moves: &[usize], goals: Vec<Position>) -> HashMap<Position, Position> {
    let mut images: HashMap<Position, Position> =
        space.goals().iter().cloned().zip(goals).collect();
    let mut open = space.goals().to_vec();
    while let Some(position) = open.pop() {
        for (step, &other) in space.moves().iter().zip(moves) {
            let Some(before) = space.rules().apply(&position, &step.inverse()) else { continue };
            let image = images[&position].after(&space.moves()[other].effect().inverse());
            match images.insert(before.clone(), image.clone()) {
                Some(known) => assert_eq!(known, image, "the renaming is no symmetry"),
                None => open.push(before),
            }
        }
    }
    images
}

#[test]
fn classes_are_those_of_the_positions_that_renamed_moves_make() {
    let mut features: HashMap<(Engine, &str), usize> = HashMap::new();
    for (seed, space, distances) in rings::cases(400..900).filter(|(.., all)| all.len() < 6000) {
        let group = space.symmetries(120);
        let request = Request::new().counting_classes();
        if !group.is_whole {
            assert_eq!(
                Table::build(&space, &request, &Job::new()).unwrap_err(),
                TableError::NoClasses(120)
            );
            continue;
        }
        let maps = Vec::from_iter(group.members.iter().map(|symmetry| {
            let goals = space.goals().iter().map(|goal| symmetry.apply(goal).unwrap());
            renamed(&space, symmetry.moves(), goals.collect())
        }));
        let least = |position: &Position| maps.iter().map(|map| &map[position]).min().unwrap();
        let firsts: HashSet<&Position> = distances.keys().map(least).collect();
        let expected = depths(firsts.into_iter().map(|first| &distances[first]));
        for request in SYMMETRIC
            .map(|engine| request.clone().with_engine(engine))
            .into_iter()
            .chain([request.clone()])
        {
            let table = Table::build(&space, &request, &Job::new()).unwrap();
            let classes = table.classes().unwrap();
            assert_eq!(
                (&classes.depths, classes.symmetries),
                (&expected, maps.len()),
                "seed {seed}"
            );
            assert_eq!(table.depths(), depths(distances.values()), "seed {seed}");
            let pieces = || space.goals()[0].pieces().iter();
            let slots = space.moves()[0].effect().arrivals();
            for (name, is_there) in [
                (
                    "identical pieces",
                    pieces().map(|piece| piece.id).collect::<HashSet<_>>().len() < slots.len(),
                ),
                (
                    "hidden twists",
                    pieces().zip(slots).any(|(piece, slot)| piece.twists < slot.twists),
                ),
                ("goals", space.goals().len() > 1),
                ("one way", !space.is_reversible()),
                ("blocks", !space.rules().blocks.is_empty()),
                ("forbidden", !space.rules().forbidden.is_empty()),
            ] {
                *features.entry((table.stats().engine, name)).or_default() +=
                    usize::from(is_there && distances.len() > 20);
            }
        }
    }
    for ((engine, name), count) in
        features.into_iter().filter(|((engine, _), _)| SYMMETRIC.contains(engine))
    {
        let has_rules = ["blocks", "forbidden"].contains(&name);
        assert!(
            count >= 3 || (has_rules && engine == Engine::SymmetricRows),
            "{engine} met {name} {count} times"
        );
    }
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
        let compiled = numbering.compile_within(&effects, usize::MAX, || false).unwrap();
        assert_eq!(numbering.size(), distances.len() as u64, "seed {seed}");
        let reach = Reach::new(goal, &effects).unwrap().unwrap();
        assert_eq!(reach.count(), distances.len().into(), "seed {seed}");
        let again = Numbering::with_layout(goal, &effects, &numbering.layout()).unwrap();
        let stabiliser = Group::new(&effects).unwrap().stabiliser(goal).unwrap();
        assert_eq!(
            stabiliser.order() * distances.len(),
            Group::new(&effects).unwrap().order(),
            "seed {seed}"
        );
        assert_eq!(Group::new(&effects).unwrap().order() % numbering.size(), 0u32.into());
        for rank in (0..numbering.size()).step_by(distances.len().div_ceil(200)) {
            let position = numbering.unrank(rank).unwrap();
            assert!(
                distances.contains_key(&position) && numbering.rank(&position) == Some(rank),
                "seed {seed}"
            );
            assert_eq!(again.rank(&position), Some(rank));
            assert!(
                compiled
                    .neighbours(rank)
                    .map(Some)
                    .eq(effects.iter().map(|effect| numbering.rank(&position.after(effect))))
            );
            let mut pieces = position.pieces().to_vec();
            let last = pieces.len() - 1;
            match rank % 2 {
                0 => pieces[0] = pieces[0].twisted(1),
                _ => pieces.swap(last.saturating_sub(1), last),
            }
            let tampered = Position::new(pieces).unwrap();
            let is_reached = distances.contains_key(&tampered);
            assert_eq!(
                (numbering.rank(&tampered).is_some(), reach.contains(&tampered)),
                (is_reached, is_reached),
                "seed {seed}"
            );
            assert!(reach.contains(&position), "seed {seed}");
        }
    }
}

#[test]
fn stored_tables_solve_as_they_did_and_are_tied_to_their_space() {
    let mut other = pancakes(3, 2..=3);
    let plain = cases(3000..3120, false).chain(cases(3200..3280, true)).map(|case| (case, PLAIN));
    for ((seed, space, distances), engines) in
        plain.chain(rings::cases(3000..3150).map(|case| (case, SYMMETRIC)))
    {
        for (engine, depth) in
            engines.into_iter().flat_map(|engine| [(engine, usize::MAX), (engine, 3)])
        {
            let request =
                Request::new().with_engine(engine).with_max_depth(depth).keeping_distances();
            let (table, mut bytes) =
                (Table::build(&space, &request, &Job::new()).unwrap(), Vec::new());
            table.write(&mut bytes).unwrap();
            if engines == PLAIN
                && space.is_reversible()
                && space.rules().is_empty()
                && space.goals().len() == 1
                && table.is_complete()
            {
                assert!(
                    bytes.len() <= distances.len() / 4 + 300 + 8 * table.depths().len(),
                    "seed {seed}"
                );
            }
            let stored = Table::read(&space, Arc::new(bytes.clone())).unwrap();
            assert_eq!(
                (stored.depths(), stored.is_complete()),
                (table.depths(), table.is_complete())
            );
            for (position, &distance) in distances.iter().take(6) {
                let solution = stored.solve(position);
                assert_eq!(
                    solution.as_ref().map(Vec::len),
                    Some(distance).filter(|&own| own <= depth),
                    "seed {seed}"
                );
                assert_eq!(solution, table.solve(position));
            }
            assert!(
                other == space
                    || Table::read(&other, Arc::new(bytes)).unwrap_err() == ReadError::Foreign
            );
        }
        other = space;
    }
}

#[test]
fn every_position_is_listed_once_with_a_shortest_solution() {
    for (seed, space, mut distances) in cases(4000..4150, false).chain(cases(4200..4260, true)) {
        let mut depth = 0;
        for_each_position(&space, None, &Job::new(), |visit| {
            assert_eq!(distances.remove(visit.position), Some(visit.undone.len()), "seed {seed}");
            assert!(std::mem::replace(&mut depth, visit.undone.len()) <= depth);
            let solution: Vec<usize> = visit.undone.iter().rev().copied().collect();
            assert!(
                distances.len() % 50 != 0 || space.is_solution(visit.position, &solution),
                "seed {seed}"
            );
            ControlFlow::Continue(())
        })
        .unwrap();
        assert!(distances.is_empty(), "seed {seed}");
    }
}

#[test]
fn a_table_of_many_blocks_is_the_same_on_every_path() {
    // OEIS A092113.
    let depths = [1, 9, 72, 575, 3963, 22825, 106461, 377863, 919365, 1309756, 814678, 73232];
    for job in jobs() {
        assert_eq!(
            Table::build(&pancakes(10, 2..=10), &Request::new(), &job).unwrap().depths(),
            depths
        );
    }
}

#[test]
fn symmetries_whose_maps_would_outweigh_the_table_are_not_used() {
    let turn = |by: u16| {
        Move::new(Transformation::from_sources((0..2000).map(|slot| (slot + by) % 2000)).unwrap())
    };
    let goal = Position::new((0..2000).map(Piece::plain)).unwrap();
    let rules = Rules::default().with_forbidden(1000, 0);
    let space = Space::new(vec![goal], vec![turn(1), turn(1999)], rules).unwrap();
    assert_eq!(space.symmetries(120).members.len(), 2);
    let job = Job::new().with_memory(Bytes(20 << 20));
    let table = Table::build(&space, &Request::new(), &job).unwrap();
    assert_eq!((table.total(), table.stats().engine), (1999, Engine::Hashed));
    let classes = Table::build(&space, &Request::new().counting_classes(), &job);
    assert!(matches!(classes, Err(TableError::OverBudget(_))));
}

#[test]
fn a_table_that_cannot_fit_is_refused_with_a_depth_that_does() {
    let job = Job::new().with_memory(Bytes(4 << 20));
    for count in [12, 25] {
        let Err(TableError::TooLarge { depth_that_fits, .. }) =
            Table::build(&pancakes(count, 2..=count), &Request::new(), &job)
        else {
            panic!("it fits")
        };
        assert!(
            depth_that_fits >= 3
                && !Table::build(
                    &pancakes(count, 2..=count),
                    &Request::new().with_max_depth(depth_that_fits),
                    &job
                )
                .unwrap()
                .is_complete()
        );
    }
}
