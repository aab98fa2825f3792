//! Random puzzles of overlapping rings, against a plain breadth-first search.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use cubarium_beam::{BeamError, BeamSolver, Stage, nearby};
use cubarium_job::{Bytes, Job, Store, Stored};
use cubarium_state::{Arrival, Mask, Move, Piece, Position, Rules, Space, Transformation};
use rand::seq::{IndexedRandom, index};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Rings that each turn both ways. Some of the first ones turn two layers of beads together, so that
/// they tie pieces. Beads may be identical, and have twists that show or do not.
fn rings(rng: &mut ChaCha8Rng, beads: usize, count: usize) -> Space {
    let (layers, twists) = (rng.random_range(1..=2), *[1, 1, 2, 3].choose(rng).unwrap());
    let mut moves = Vec::new();
    for ring in 0..count {
        let length = rng.random_range(2..=beads.min(5));
        let slots = index::sample(rng, beads, length).into_vec();
        let gain = rng.random_range(0..twists);
        let turned = if ring + 1 < count { layers } else { 1 };
        let arrival = |slot: usize| {
            let (layer, at) = (slot / beads, slots.iter().position(|&own| own == slot % beads));
            let (from, twist) = match at.filter(|_| layer < turned) {
                Some(at) => {
                    (layer * beads + slots[(at + 1) % length], if at == 0 { gain } else { 0 })
                }
                None => (slot, 0),
            };
            Arrival { from: from as u16, twist, twists }
        };
        let effect = Transformation::new((0..layers * beads).map(arrival)).unwrap();
        moves.extend([effect.inverse(), effect].map(Move::new));
    }
    let colours = if rng.random_bool(0.6) { beads } else { rng.random_range(2..=3) };
    let shown = [0; 2].map(|_| if rng.random_bool(0.6) { twists } else { 1 });
    let piece = |slot: usize| {
        let id = (slot / beads * beads + slot % beads % colours) as u16;
        Piece { id, twist: 0, twists: shown[slot / beads] }
    };
    let goal = Position::new((0..layers * beads).map(piece)).unwrap();
    Space::new(vec![goal], moves, Rules::default()).unwrap()
}

fn distances(space: &Space, most: usize) -> Option<Vec<(Position, usize)>> {
    let mut all = vec![(space.goals()[0].clone(), 0)];
    let mut known = HashMap::from([all[0].clone()]);
    for next in 0..most {
        let Some((position, depth)) = all.get(next).cloned() else { return Some(all) };
        let after = space.moves().iter().map(|own| (position.after(own.effect()), depth + 1));
        all.extend(after.filter(|(own, depth)| known.insert(own.clone(), *depth).is_none()));
    }
    None
}

fn walked(space: &Space, length: usize, rng: &mut ChaCha8Rng) -> Position {
    (0..length).fold(space.goals()[0].clone(), |at, _| {
        at.after(space.moves().choose(rng).unwrap().effect())
    })
}

#[test]
fn a_beam_that_holds_every_position_is_a_breadth_first_search() {
    let (job, mut checked) = (Job::new(), 0);
    for seed in 0..150 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let space = rings(rng, 3 + seed as usize % 4, 3);
        let Some(all) = distances(&space, 4000) else { continue };
        let moves = |count: usize| Vec::from_iter(0..count);
        let mut mask = Mask::showing_all(&space.goals()[0]);
        let pieces = space.goals()[0].pieces();
        mask.merge(*pieces.choose(rng).unwrap(), pieces[0]);
        let last = |count: usize| Stage::new(moves(count), Vec::new());
        let chains = [
            vec![last(6)],
            vec![Stage::new(moves(6), moves(4)), last(4)],
            vec![Stage::new(moves(6), moves(4)), Stage::new(moves(4), moves(2)), last(2)],
            vec![Stage::new(moves(6), moves(2)).with_mask(mask), last(6)],
        ];
        for stages in chains {
            let solver = BeamSolver::new(&space, &stages, &job).unwrap().unwrap();
            for _ in 0..3 {
                let starts = [0; 2].map(|_| all.choose(rng).unwrap().clone());
                let positions = starts.clone().map(|(position, _)| position);
                let (start, found) = solver
                    .solve(&positions, 50_000, &job)
                    .unwrap()
                    .unwrap_or_else(|| panic!("seed {seed}: {stages:?}"));
                assert!(space.is_solution(&positions[start], &found), "seed {seed}");
                assert!(
                    stages.len() > 1 || found.len() == starts[0].1.min(starts[1].1),
                    "seed {seed}"
                );
                checked += 1;
            }
            let mut twisted = pieces.to_vec();
            twisted.swap(0, 1);
            twisted[2] = twisted[2].twisted(1);
            let twisted = Position::new(twisted).unwrap();
            let is_reached = all.iter().any(|(own, _)| *own == twisted);
            assert_eq!(
                solver.solve(&[twisted], 50_000, &job).unwrap().is_some(),
                is_reached,
                "seed {seed}"
            );
        }
    }
    assert!(checked > 600, "{checked}");
}

#[derive(Default)]
struct Shelf(Mutex<HashMap<Vec<u8>, Stored>>);

impl Store for Shelf {
    fn has(&self, key: &[u8]) -> bool {
        self.get(key).is_some()
    }

    fn get(&self, key: &[u8]) -> Option<Stored> {
        self.0.lock().unwrap().get(key).cloned()
    }

    fn put(&self, key: &[u8], _: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) {
        let mut bytes = Vec::new();
        write(&mut bytes).unwrap();
        self.0.lock().unwrap().insert(key.to_vec(), Arc::new(bytes));
    }
}

#[test]
fn a_narrow_beam_solves_large_puzzles_alike_on_any_threads_and_from_stored_tables() {
    let mut solved = 0;
    let shelf = Arc::new(Shelf::default());
    for seed in 0..6 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let space = rings(rng, 10, 6);
        let storing = Job::new().with_threads(2).with_store(shelf.clone());
        let Some(stages) = Stage::chain(&space, &storing).unwrap() else { continue };
        let start = [walked(&space, 200, rng)];
        let [built, stored] = [storing.clone(), storing.with_threads(1)].map(|job| {
            BeamSolver::new(&space, &stages, &job)
                .unwrap()
                .unwrap()
                .solve(&start, 1000, &job)
                .unwrap()
        });
        assert_eq!(built, stored, "seed {seed}");
        assert!(built.iter().all(|(_, moves)| space.is_solution(&start[0], moves)), "seed {seed}");
        solved += built.iter().count();
    }
    assert!(solved >= 4, "{solved}");
}

#[test]
fn short_scrambles_are_undone_at_a_glance() {
    for seed in 0..40 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let space = rings(rng, 20, 8);
        let position = walked(&space, 3, rng);
        let moves = nearby(&space, &position, &Job::new()).unwrap().unwrap();
        assert!(moves.len() <= 3 && space.is_solution(&position, &moves), "seed {seed}");
    }
}

#[test]
fn bad_stages_and_too_little_memory_are_refused() {
    let space = rings(&mut ChaCha8Rng::seed_from_u64(0), 9, 3);
    let new = |moves: &[usize], subgroup: &[usize]| {
        BeamSolver::new(&space, &[Stage::new(moves.to_vec(), subgroup.to_vec())], &Job::new())
            .unwrap()
    };
    assert!(
        new(&[], &[]).is_none() && new(&[0, 1, 6], &[]).is_none() && new(&[0, 1], &[2]).is_none()
    );
    let solver = new(&[0, 1], &[]).unwrap();
    let small = Job::new().with_memory(Bytes(1 << 20));
    assert!(matches!(solver.solve(space.goals(), 1 << 20, &small), Err(BeamError::OverBudget(_))));
}
