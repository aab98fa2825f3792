//! Random puzzles, against every position that their moves reach and against random walks.

use std::collections::HashSet;

use cubarium_job::Job;
use cubarium_state::{Arrival, Move, Piece, Position, Reach, Rules, Space, Transformation};
use cubarium_words::WordSolver;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Orbits that may copy the one before, with twists that may go in steps and have zeros of their own,
/// pieces that may be identical or show part of their twist, and moves that may lack their inverses.
fn space(rng: &mut ChaCha8Rng, orbits: usize, most_slots: usize) -> Space {
    let mut moves: Vec<Vec<Arrival>> = vec![Vec::new(); rng.random_range(2..5)];
    let mut goal: Vec<Piece> = Vec::new();
    let mut size = 0;
    for orbit in 0..orbits {
        let is_copy = orbit > 0 && rng.random_bool(0.2);
        size = if is_copy { size } else { rng.random_range(1..=most_slots) };
        let first = goal.len();
        let (twists, step) =
            *[(1, 1), (1, 1), (2, 1), (2, 2), (3, 1), (4, 2), (6, 1)].choose(rng).unwrap();
        let zeros = Vec::from_iter((0..size).map(|_| rng.random_range(0..twists)));
        let keeps_sum = rng.random_bool(0.5);
        for arrivals in &mut moves {
            let mut sources = Vec::from_iter(0..size);
            let mut turned = sources.clone();
            turned.shuffle(rng);
            turned.truncate(rng.random_range(0..=size.min(6)));
            for (at, &slot) in turned.iter().enumerate() {
                sources[slot] = turned[(at + 1) % turned.len()];
            }
            if is_copy {
                let before = &arrivals[first - size..];
                sources = before.iter().map(|own| usize::from(own.from) + size - first).collect();
            }
            let mut gains = vec![0; size];
            if let [a, b, ..] = turned[..] {
                gains[a] = step * rng.random_range(0..twists) % twists;
                gains[b] = if keeps_sum { twists - gains[a] } else { 0 };
            }
            arrivals.extend(sources.iter().enumerate().map(|(slot, &from)| Arrival {
                from: (first + from) as u16,
                twist: (gains[slot] + zeros[slot] + twists - zeros[from]) % twists,
                twists,
            }));
        }
        let kinds = if rng.random_bool(0.5) { size } else { rng.random_range(1..=size) };
        let divisors = Vec::from_iter((1..=twists).filter(|own| twists % own == 0));
        let hides = rng.random_bool(0.4);
        let shown = |_| if hides { *divisors.choose(rng).unwrap() } else { twists };
        let shown = Vec::from_iter((0..kinds).map(shown));
        goal.extend((0..size).map(|slot| {
            let twists = shown[slot % kinds];
            Piece { id: (first + slot % kinds) as u16, twist: rng.random_range(0..twists), twists }
        }));
    }
    let mut effects =
        Vec::from_iter(moves.into_iter().map(|own| Transformation::new(own).unwrap()));
    if rng.random_bool(0.7) {
        effects.extend(effects.clone().iter().map(Transformation::inverse));
    }
    let moves = effects.into_iter().map(Move::new).collect();
    Space::new(vec![Position::new(goal).unwrap()], moves, Rules::default()).unwrap()
}

fn walked(space: &Space, rng: &mut ChaCha8Rng) -> Position {
    let step = |at: Position, _| at.after(space.moves().choose(rng).unwrap().effect());
    (0..300).fold(space.goals()[0].clone(), step)
}

/// Twists one piece, swaps two that lie near, or both.
fn tampered(position: &Position, space: &Space, rng: &mut ChaCha8Rng) -> Position {
    let mut pieces = position.pieces().to_vec();
    let slot = rng.random_range(0..pieces.len());
    let other = usize::from(space.moves().choose(rng).unwrap().effect().arrivals()[slot].from);
    pieces.swap(slot, other);
    pieces[slot] = pieces[slot].twisted(rng.random_range(0..3));
    Position::new(pieces).unwrap()
}

fn is_solved(solver: &WordSolver, space: &Space, position: &Position, seed: u64) -> bool {
    let solution = solver.solve(position, &Job::new()).unwrap();
    assert!(solution.iter().all(|moves| space.is_solution(position, moves)), "seed {seed}");
    assert_eq!(solver.can_solve(position), solution.is_some(), "seed {seed}");
    solution.is_some()
}

#[test]
fn just_the_positions_that_moves_reach_are_solved() {
    let mut met = [0; 2];
    for seed in 0..120 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let space = space(rng, 1 + seed as usize % 2, 7);
        let mut all = HashSet::from([space.goals()[0].clone()]);
        let mut waiting = space.goals().to_vec();
        while let Some(position) = waiting.pop().filter(|_| all.len() < 20_000) {
            let next = space.moves().iter().map(|own| position.after(own.effect()));
            waiting.extend(next.filter(|next| all.insert(next.clone())));
        }
        if all.len() < 20_000 {
            let solver = WordSolver::new(&space, &Job::new()).unwrap().unwrap();
            for _ in 0..20 {
                let position = tampered(&walked(&space, rng), &space, rng);
                let is_reached = all.contains(&position);
                assert_eq!(is_solved(&solver, &space, &position, seed), is_reached, "seed {seed}");
                met[usize::from(is_reached)] += 1;
            }
        }
    }
    assert!(met.iter().all(|&count| count > 150), "{met:?}");
}

#[test]
fn large_puzzles_are_solved_alike_on_any_threads() {
    let mut refused = 0;
    for seed in 0..16 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let space = space(rng, 4, 10);
        let job = Job::new().with_threads(2);
        let solver = WordSolver::new(&space, &job).unwrap().unwrap();
        let reach = Reach::new(&space.goals()[0], &space.effects()).unwrap();
        for _ in 0..10 {
            let position = walked(&space, rng);
            assert!(is_solved(&solver, &space, &position, seed), "seed {seed}");
            let position = tampered(&position, &space, rng);
            let is_solved = is_solved(&solver, &space, &position, seed);
            assert!(reach.iter().all(|all| all.contains(&position) == is_solved), "seed {seed}");
            refused += usize::from(!is_solved);
        }
        if seed < 2 {
            let alone = WordSolver::new(&space, &Job::new().with_threads(1)).unwrap().unwrap();
            let position = walked(&space, rng);
            assert_eq!(alone.solve(&position, &job), solver.solve(&position, &job));
        }
    }
    assert!(refused > 10, "{refused}");
}
