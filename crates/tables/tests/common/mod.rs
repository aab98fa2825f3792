//! Random puzzles, and a plain breadth-first search of them.

use cubarium_state::{Arrival, Move, Piece, Position, Rules, Space, Transformation};
use hashbrown::HashMap;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const MOST_POSITIONS: usize = 30_000;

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
        // Many blocks are judged in another way than few, and these repeats stop no more moves.
        rules.blocks = rules
            .blocks
            .iter()
            .cycle()
            .take(rules.blocks.len() * [1, 70][moves.len() / 2 % 2])
            .cloned()
            .collect();
        rules.forbidden = (0..slot() % 3).map(|_| (slot(), pieces[slot()].id)).collect();
        rules.forbidden.retain(|&(slot, id)| goals.iter().all(|goal| goal.pieces()[slot].id != id));
    }
    Space::new(goals, moves, rules).unwrap()
}

/// Each position's distance to a goal, unless there are too many.
pub(crate) fn naive(space: &Space) -> Option<HashMap<Position, usize>> {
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

/// The number of positions at each distance.
pub(crate) fn depths<'a>(distances: impl IntoIterator<Item = &'a usize>) -> Vec<u64> {
    let mut depths = Vec::new();
    for &depth in distances {
        depths.resize(depths.len().max(depth + 1), 0);
        depths[depth] += 1;
    }
    depths
}

pub(crate) fn cases(
    seeds: std::ops::Range<u64>,
    with_rules: bool,
) -> impl Iterator<Item = (u64, Space, HashMap<Position, usize>)> {
    seeds.filter_map(move |seed| {
        let space = random_space(&mut ChaCha8Rng::seed_from_u64(seed), with_rules);
        naive(&space).map(|distances| (seed, space, distances))
    })
}
