//! Solving by shapes and loops, against a plain breadth-first search.

#[expect(dead_code, reason = "other tests use the rest")]
mod common;

use cubarium_state::{Position, Space};
use cubarium_tables::{Groupoid, Job, Solver};
use hashbrown::{HashMap, HashSet};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Each random puzzle that has a groupoid, with the distances of all its positions.
fn cases() -> impl Iterator<Item = (u64, Space, Groupoid, HashMap<Position, usize>)> {
    common::cases(0..400, true).filter_map(|(seed, space, distances)| {
        let groupoid = Groupoid::new(&space, &Job::new()).unwrap();
        let is_taken =
            space.goals().len() == 1 && !space.rules().is_empty() && space.is_reversible();
        assert_eq!(groupoid.is_some(), is_taken, "seed {seed}");
        Some((seed, space, groupoid?, distances))
    })
}

/// Some positions that the moves would make if nothing blocked them.
fn unblocked(space: &Space, rng: &mut ChaCha8Rng) -> Vec<Position> {
    let mut position = space.goals()[0].clone();
    let step = |_| {
        position = position.after(space.moves()[rng.random_range(0..space.moves().len())].effect());
        position.clone()
    };
    (0..12).map(step).collect()
}

#[test]
fn just_the_positions_that_have_a_solution_get_one() {
    let (job, mut rng) = (Job::new().with_threads(1), ChaCha8Rng::seed_from_u64(0));
    let (mut solved, mut refused, mut with_cosets) = (0, 0, 0);
    for (seed, space, groupoid, distances) in cases() {
        // A position that breaks a ban is none of the puzzle's, even if a move would mend it.
        let is_banned = |position: &Position| {
            space.rules().forbidden.iter().any(|&(slot, id)| position.pieces()[slot].id == id)
        };
        let count = distances.keys().filter(|position| !is_banned(position)).count();
        assert_eq!(groupoid.positions().unwrap(), Some(count.into()), "seed {seed}");
        assert!(Groupoid::fewest_positions(&space, &job).unwrap() <= count.into(), "seed {seed}");
        let mut loops = Solver::new(groupoid.loops(), &job).unwrap();
        let mut positions = unblocked(&space, &mut rng);
        positions.extend(
            (0..4).filter_map(|_| groupoid.random(&[], |below| rng.random_range(0..below))),
        );
        for position in positions.iter().filter(|position| !is_banned(position)) {
            let distance = distances.get(position).copied();
            let staged = groupoid.by_stages(position, |end| loops.solve(end, None, &job)).unwrap();
            assert_eq!(staged.is_some(), distance.is_some(), "seed {seed}");
            assert!(staged.is_none_or(|moves| space.is_solution(position, &moves)), "seed {seed}");
            let shortest = groupoid.shortest(position, 6, &job).unwrap();
            assert_eq!(
                shortest.as_ref().map(Vec::len),
                distance.filter(|&own| own <= 6),
                "seed {seed}"
            );
            assert!(
                shortest.is_none_or(|moves| space.is_solution(position, &moves)),
                "seed {seed}"
            );
            *if distance.is_some() { &mut solved } else { &mut refused } += 1;
        }
        with_cosets += usize::from(groupoid.ways_home(&space.goals()[0]).len() > 1);
    }
    assert!(solved > 500 && refused > 100 && with_cosets > 10, "{solved} {refused} {with_cosets}");
}

#[test]
fn every_position_is_drawn_as_often_as_any_other() {
    const EACH: usize = 200;
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut tried = 0;
    for (seed, space, groupoid, distances) in cases().filter(|case| (4..40).contains(&case.3.len()))
    {
        let is_free = |position: &&Position| {
            let rules = space.rules();
            rules.forbidden.iter().all(|&(slot, id)| position.pieces()[slot].id != id)
                && rules.apply(position, &space.moves()[0]).is_some()
        };
        let free: HashSet<&Position> = distances.keys().filter(is_free).collect();
        let mut counts: HashMap<Position, usize> = HashMap::new();
        for _ in 0..EACH * free.len() {
            let drawn = groupoid.random(&[0], |below| rng.random_range(0..below)).unwrap();
            *counts.entry(drawn).or_default() += 1;
        }
        assert_eq!(counts.keys().collect::<HashSet<&Position>>(), free, "seed {seed}");
        // This is five standard deviations.
        assert!(counts.values().all(|count| count.abs_diff(EACH) < 71), "seed {seed}");
        tried += usize::from(free.len() > 1);
    }
    assert!(tried > 5, "{tried}");
}
