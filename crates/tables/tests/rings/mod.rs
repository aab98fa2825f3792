//! Random puzzles that have symmetries, with identical pieces, hidden twists, one-way moves, twin
//! moves, several goals and rules, which may keep those symmetries or break them.

use std::ops::Range;

use cubarium_state::{Arrival, Move, Piece, Position, Rules, Space, Transformation};
use hashbrown::{HashMap, HashSet};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::common::naive;

/// Rings of so many slots, and one move as seen from each side and perhaps in a mirror.
pub(crate) fn space(rng: &mut ChaCha8Rng, [fewest, most]: [u16; 2], has_extras: bool) -> Space {
    let (sides, has_mirror) = (rng.random_range(fewest..=most), rng.random_bool(0.5));
    let rings: Vec<u8> = (0..rng.random_range(1..=3)).map(|_| rng.random_range(1..=3)).collect();
    let mut cycles = Vec::new();
    let mut pieces = Vec::new();
    for (&twists, first) in rings.iter().zip((0..).step_by(sides.into())) {
        let mut slots: Vec<u16> = (0..sides).collect();
        slots.shuffle(rng);
        slots.truncate(rng.random_range(1..=usize::from(sides)));
        cycles.push(
            slots.into_iter().map(|slot| (slot, rng.random_range(0..twists))).collect::<Vec<_>>(),
        );
        let kinds = if rng.random_bool(0.8) { sides } else { 2 - sides % 2 };
        let twists = if rng.random_bool(0.85) { twists } else { 1 };
        pieces.extend((0..sides).map(|at| Piece { id: first + at % kinds, twist: 0, twists }));
    }
    let (mut moves, is_reversible) = (Vec::new(), rng.random_bool(0.8));
    for (turn, is_mirrored) in (0..sides).flat_map(|turn| [(turn, false), (turn, has_mirror)]) {
        let mut arrivals: Vec<Arrival> = (0..pieces.len() as u16)
            .map(|from| Arrival { from, twist: 0, twists: rings[usize::from(from / sides)] })
            .collect();
        for ((cycle, &twists), first) in
            cycles.iter().zip(&rings).zip((0u16..).step_by(sides.into()))
        {
            let place =
                |slot: u16| first + (turn + if is_mirrored { sides - slot } else { slot }) % sides;
            for (&(from, _), &(to, twist)) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
                let twist = if is_mirrored { (twists - twist) % twists } else { twist };
                arrivals[usize::from(place(to))] = Arrival { from: place(from), twist, twists };
            }
        }
        let step = Move::new(Transformation::new(arrivals).unwrap());
        moves.extend(is_reversible.then(|| step.inverse()).into_iter().chain([step]));
    }
    let mut seen = HashSet::new();
    let has_twins = rng.random_bool(0.2);
    moves.retain(|step| seen.insert(step.clone()) || has_twins);
    let mut goals = vec![Position::new(pieces.clone()).unwrap()];
    let mut rules = Rules::default();
    if has_extras {
        // Each extra is made on every side, or on every other, or on one.
        let turns = |rng: &mut ChaCha8Rng| (0..sides).step_by([1, 1, 2, 9][rng.random_range(0..4)]);
        let places = pieces.len() as u16;
        let turned =
            |slot: u16, turn: u16| usize::from(slot / sides * sides + (slot + turn) % sides);
        let pair = |rng: &mut ChaCha8Rng| [0; 2].map(|_| rng.random_range(0..places));
        if rng.random_bool(0.3) {
            let firsts = moves.iter().step_by([1, 1, 3][rng.random_range(0..3)]);
            goals.extend(Vec::from_iter(firsts.map(|step| goals[0].after(step.effect()))));
        }
        if rng.random_bool(0.1) {
            for turn in turns(rng) {
                let mut swapped = pieces.clone();
                swapped.swap(turned(0, turn), turned(1, turn));
                goals.push(Position::new(swapped).unwrap());
            }
        }
        if rng.random_bool(0.2) {
            let glued = pair(rng);
            rules.blocks = turns(rng)
                .map(|turn| glued.map(|slot| pieces[turned(slot, turn)].id).to_vec())
                .collect();
        }
        if rng.random_bool(0.15) {
            let [slot, home] = pair(rng);
            rules.forbidden = turns(rng)
                .map(|turn| (turned(slot, turn), pieces[turned(home, turn)].id))
                .collect();
            rules
                .forbidden
                .retain(|&(slot, id)| goals.iter().all(|goal| goal.pieces()[slot].id != id));
        }
    }
    Space::new(goals, moves, rules).unwrap()
}

pub(crate) fn cases(
    seeds: Range<u64>,
) -> impl Iterator<Item = (u64, Space, HashMap<Position, usize>)> {
    seeds.filter_map(|seed| {
        let space = space(&mut ChaCha8Rng::seed_from_u64(seed), [2, 6], true);
        naive(&space).map(|distances| (seed, space, distances))
    })
}
