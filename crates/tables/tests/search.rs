//! Searches, with whatever pruning tables they design, against a plain breadth-first search.

mod common;
mod pancakes;
mod rings;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use common::{cases, depths};
use cubarium_job::{Bytes, Job, Store, Stored};
use cubarium_state::{
    Arrival, Move, MoveAutomaton, Piece, Position, Rules, Space, Symmetry, Transformation,
};
use cubarium_tables::{
    Distance, Engine, Request, Solver, StagedSolver, Table, TableError, for_each_position,
};
use hashbrown::HashMap;
use pancakes::pancakes;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// A search has pruning tables after this many nodes.
const GUIDED: u64 = 100_000;

fn listed(
    solver: &mut Solver,
    position: &Position,
    length: usize,
    most: usize,
    job: &Job,
) -> Vec<Vec<usize>> {
    let mut all = Vec::new();
    let visit = |solution: &[usize]| {
        all.push(solution.to_vec());
        if all.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let _ = solver.solutions(position, length, job, visit).unwrap();
    all
}

/// Returns whether pruning tables were in use.
fn check(seed: u64, space: &Space, distances: &HashMap<Position, usize>) -> bool {
    // Little memory makes tables that see only a part of the puzzle.
    let job = Job::new().with_threads(1 + seed as usize % 3).with_memory(Bytes(2000 << (seed % 9)));
    let mut table = Solver::try_from(
        Table::build(space, &Request::new().keeping_distances(), &Job::new()).unwrap(),
    )
    .unwrap();
    assert_eq!(table.table().unwrap().depths(), depths(distances.values()), "seed {seed}");
    let mut searcher = Solver::searching(space).unwrap();
    let longest = (15.0 / MoveAutomaton::new(space).branching().ln()).min(60.0) as usize;
    for length in 0..=longest {
        if searcher.nodes() < 2 * GUIDED {
            listed(&mut searcher, &space.goals()[0], length, 10_000, &job);
        }
    }
    let is_guided = searcher.nodes() > GUIDED;
    if is_guided && seed.is_multiple_of(2) {
        assert!(searcher.prepare(&job).unwrap() <= job.memory(), "seed {seed}");
    }
    let mut samples: Vec<(&Position, usize)> =
        distances.iter().map(|(position, &distance)| (position, distance)).collect();
    samples.retain(|&(_, distance)| distance < longest);
    samples.sort();
    for &(position, distance) in samples.iter().step_by(samples.len().div_ceil(6)) {
        let first = searcher.solve(position, None, &job).unwrap().unwrap();
        assert!(first.len() == distance && space.is_solution(position, &first), "seed {seed}");
        assert_eq!(Some(first), table.solve(position, None, &job).unwrap(), "seed {seed}");
        for length in distance..distance + 2 {
            let all = listed(&mut searcher, position, length, 40, &job);
            assert_eq!(all, listed(&mut table, position, length, 40, &job), "seed {seed}");
        }
    }
    is_guided
}

#[test]
fn searches_find_just_what_tables_do() {
    let all = cases(0..220, false).chain(cases(1000..1120, true));
    let guided = all.filter(|(seed, space, distances)| check(*seed, space, distances)).count();
    assert!(guided > 40, "only {guided} searches had pruning tables");
}

#[test]
fn symmetries_keep_distances_and_lose_no_solution() {
    let mut guided = 0;
    let mut moved = 0;
    for (seed, space, distances) in rings::cases(0..300) {
        let symmetries = space.symmetries(120).members;
        let mut positions: Vec<(&Position, &usize)> = distances.iter().collect();
        positions.sort_unstable();
        for &(position, distance) in positions.iter().step_by(positions.len().div_ceil(100)) {
            for symmetry in &symmetries {
                let image = symmetry.apply(position).unwrap();
                assert_eq!(distances.get(&image), Some(distance), "seed {seed}");
                moved += usize::from(image != *position);
            }
        }
        guided += usize::from(check(seed, &space, &distances) && symmetries.len() > 1);
    }
    assert!(guided > 40, "only {guided} searches had symmetries and pruning tables");
    assert!(moved > 10_000, "only {moved} positions were moved by a symmetry");
}

#[test]
fn a_symmetric_position_is_searched_once_and_loses_no_solution() {
    let mut spared = 0;
    for seed in 0..60 {
        let space = rings::space(&mut ChaCha8Rng::seed_from_u64(seed), [5, 6], false);
        let job = Job::new().with_threads(1 + seed as usize % 2).with_memory(Bytes(8 << 20));
        let request = Request::new().with_engine(Engine::Rows).keeping_distances();
        let Ok(table) = Table::build(&space, &request, &job) else { continue };
        let symmetries = space.symmetries(120).members;
        let longest = (14.5 / MoveAutomaton::new(&space).branching().ln()) as usize;
        let mut symmetric = None;
        let mut visited = 0;
        let _ = for_each_position(&space, Some(longest), &Job::new(), |visit| {
            let keeps =
                |own: &&Symmetry| own.apply(visit.position).as_ref() == Some(visit.position);
            if symmetries.iter().filter(keeps).count() > 1 {
                symmetric = Some((visit.position.clone(), visit.undone.len()));
            }
            visited += 1;
            if visited < 30_000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let Some((position, distance)) = symmetric.filter(|&(_, distance)| distance > 3) else {
            continue;
        };
        // With next to no memory the tables are weak, and the search is long enough to be cut in tasks.
        let starved = job.clone().with_memory(Bytes(1));
        let expected = listed(&mut table.try_into().unwrap(), &position, distance, 5000, &job);
        let [in_turn, at_once] = [0, distance - 1].map(|first| {
            let mut searcher = Solver::searching(&space).unwrap();
            searcher.prepare(&starved).unwrap();
            (first..distance).for_each(|length| {
                assert!(listed(&mut searcher, &position, length, 1, &starved).is_empty())
            });
            assert_eq!(
                listed(&mut searcher, &position, distance, 5000, &starved),
                expected,
                "seed {seed}"
            );
            searcher.nodes()
        });
        spared += usize::from(in_turn < at_once);
    }
    assert!(spared >= 3, "only {spared} searches were spared any work");
}

/// The words that exchanging neighbours that commute makes of a word.
fn reorderings(word: [usize; 4], commute: impl Fn(usize, usize) -> bool) -> Vec<[usize; 4]> {
    let mut found = vec![word];
    let mut next = 0;
    while let Some(&word) = found.get(next) {
        for at in (0..3).filter(|&at| commute(word[at], word[at + 1])) {
            let mut other = word;
            other.swap(at, at + 1);
            if !found.contains(&other) {
                found.push(other);
            }
        }
        next += 1;
    }
    found
}

#[test]
fn every_solution_is_listed_up_to_the_order_of_commuting_moves() {
    let mut required = 0;
    let mut reordered = 0;
    for (seed, space, distances) in cases(5000..5600, false) {
        let Some(position) = distances
            .iter()
            .filter(|&(_, &distance)| distance == 4)
            .map(|(position, _)| position)
            .min()
        else {
            continue;
        };
        let (effects, moves) = (space.effects(), space.moves().len());
        let commute =
            |a: usize, b: usize| effects[a].then(&effects[b]) == effects[b].then(&effects[a]);
        let all =
            listed(&mut Solver::searching(&space).unwrap(), position, 4, usize::MAX, &Job::new());
        for word in (0..moves.pow(4))
            .map(|number| [3, 2, 1, 0].map(|digit| number / moves.pow(digit) % moves))
        {
            let is_first_of_its_effect =
                word.iter().all(|&index| !effects[..index].contains(&effects[index]));
            let must_be_listed =
                is_first_of_its_effect && word.windows(2).all(|pair| !commute(pair[0], pair[1]));
            let (solves, is_listed) =
                (space.is_solution(position, &word), all.contains(&word.to_vec()));
            assert!(if is_listed { solves } else { !solves || !must_be_listed }, "seed {seed}");
            required += usize::from(solves && must_be_listed);
            if solves && is_first_of_its_effect && !is_listed {
                let orders = reorderings(word, commute);
                reordered += usize::from(orders.iter().any(|order| all.contains(&order.to_vec())));
            }
        }
    }
    assert!(
        required > 50 && reordered > 20,
        "{required} had to be listed, and {reordered} were in another order"
    );
}

#[derive(Default)]
struct Shelf {
    tables: Mutex<HashMap<Vec<u8>, Arc<Vec<u8>>>>,
    hits: AtomicUsize,
}

impl Store for Shelf {
    fn has(&self, key: &[u8]) -> bool {
        self.tables.lock().unwrap().contains_key(key)
    }

    fn get(&self, key: &[u8]) -> Option<Stored> {
        let table = self.tables.lock().unwrap().get(key).cloned()?;
        self.hits.fetch_add(1, Ordering::Relaxed);
        Some(table)
    }

    fn put(&self, key: &[u8], _: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) {
        let mut bytes = Vec::new();
        write(&mut bytes).unwrap();
        let old = self.tables.lock().unwrap().insert(key.to_vec(), Arc::new(bytes));
        assert!(old.is_none(), "a stored table was built again");
    }
}

#[test]
fn a_store_changes_no_solution() {
    let space = pancakes(12, 2..=12);
    let pile = Position::new([1, 3, 5, 7, 9, 11, 0, 2, 4, 6, 8, 10].map(Piece::plain)).unwrap();
    let solve =
        |job: &Job| Solver::new(&space, job).unwrap().solve(&pile, None, job).unwrap().unwrap();
    let shelf = Arc::new(Shelf::default());
    // Only a table that was slow to make is stored, and this clock makes each so.
    static SECONDS: AtomicUsize = AtomicUsize::new(0);
    let clock = || Duration::from_secs(SECONDS.fetch_add(1, Ordering::Relaxed) as u64);
    let job = Job::new().with_clock(Some(clock)).with_store(shelf.clone());
    let first = solve(&job);
    let hits = shelf.hits.load(Ordering::Relaxed);
    let second = solve(&job);
    assert!(shelf.hits.load(Ordering::Relaxed) > hits, "no stored table was used");
    assert_eq!(solve(&Job::new()), first);
    // No two neighbours belong together, and a flip joins at most one pair.
    assert!(first == second && first.len() >= 12 && space.is_solution(&pile, &first));
}

#[test]
fn stages_solve_what_is_too_large_for_one_and_refuse_what_cannot_be_solved() {
    let (space, job) = (pancakes(16, 2..=16), Job::new());
    let mut staged = StagedSolver::new(&space, &job).unwrap().unwrap();
    let mut ids: Vec<u16> = (0..16).collect();
    ids.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
    let pile = Position::new(ids.into_iter().map(Piece::plain)).unwrap();
    assert!(
        !staged.is_optimal()
            && space.is_solution(&pile, &staged.solve(&pile, None, &job).unwrap().unwrap())
    );

    let short = pancakes(16, 2..=15);
    assert_eq!(Solver::new(&short, &job).unwrap().distance(&pile), Distance::Unreachable);
}

#[test]
fn a_solver_needs_distances_and_a_length_that_fits_in_memory() {
    let swap = [1, 0].map(|from| Arrival { from, twist: 0, twists: 1 });
    let goal = Position::new([0, 1].map(Piece::plain)).unwrap();
    let moves = vec![Move::new(Transformation::new(swap).unwrap())];
    let (space, job) =
        (Space::new(vec![goal.clone()], moves, Rules::default()).unwrap(), Job::new());
    let counts = Table::build(&space, &Request::new(), &job).unwrap();
    assert_eq!(Solver::try_from(counts).unwrap_err(), TableError::NoDistances);
    for mut solver in [Solver::new(&space, &job).unwrap(), Solver::searching(&space).unwrap()] {
        let endless = solver.solutions(&goal, usize::MAX, &job, |_| ControlFlow::Continue(()));
        assert!(matches!(endless, Err(TableError::OverBudget(_))));
    }
}
