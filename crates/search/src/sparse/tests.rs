//! The two boards against each other, on problems too large for trying every subset.

use std::num::NonZeroU32;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::walker::{Findings, Route};
use crate::{OptionId, Problem, Start, Use};

/// A chain of three primary items, joined by two keys, with some options that lack or hog a key.
fn chain(seed: u64) -> Problem {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut problem = Problem::new();
    let last = [1..=1, 1..=2, 2..=3, 0..=2][seed as usize % 4].clone();
    let primary = [1..=1, 1..=1, last].map(|bounds| problem.add_item(bounds).unwrap());
    let [left, right, plain] = [(); 3].map(|()| problem.add_item(0..=1).unwrap());
    for (item, keys) in primary.into_iter().zip([&[left][..], &[left, right], &[right]]) {
        for _ in 0..rng.random_range(300..400) {
            let mut uses = vec![Use::from(item)];
            for &key in keys {
                let colour = NonZeroU32::new(rng.random_range(1..400)).unwrap();
                match rng.random_range(0..200) {
                    0 => {}
                    1 => uses.push(key.into()),
                    _ => uses.push(Use::coloured(key, colour)),
                }
            }
            uses.extend(rng.random_bool(0.2).then_some(Use::from(plain)));
            problem.add_option(uses).unwrap();
        }
    }
    problem
}

/// The nodes and the solutions in their order, below routes of some length.
fn walked(walker: &mut dyn Walker, length: usize) -> (u64, Vec<Vec<OptionId>>) {
    let start = Start::new([]).without([OptionId(3)]);
    let mut findings = Findings::keeping_solutions();
    let mut routes = vec![Route::new()];
    for _ in 0..length {
        let (deeper, nodes) = walker.deepen(&start, &routes);
        routes = deeper;
        findings.nodes += nodes;
    }
    walker.begin(&start, &routes);
    while walker.advance(&mut findings) {}
    (findings.nodes, findings.kept.unwrap())
}

#[test]
fn both_boards_walk_the_same_tree_however_it_is_cut() {
    for seed in 0..12 {
        let problem = chain(seed);
        let mut cells = SparseWalker::new(DancingCells::new(&problem.incidence), &[]);
        let mut lookup =
            SparseWalker::new(Lookup::new(&problem.incidence, problem.index().unwrap()), &[]);
        let whole = walked(&mut cells, 0);
        assert!(whole.1.len() > 100, "seed {seed}");
        for length in 0..4 {
            assert_eq!(walked(&mut cells, length), whole, "seed {seed}");
            assert_eq!(walked(&mut lookup, length), whole, "seed {seed}");
        }
    }
}

#[test]
fn an_item_that_needs_nearly_all_its_options_meets_each_set_once_and_in_order() {
    let mut problem = Problem::new();
    let item = problem.add_item(98..=98).unwrap();
    for _ in 0..101 {
        problem.add_option([item]).unwrap();
    }
    let mut cells = SparseWalker::new(DancingCells::new(&problem.incidence), &[]);
    for length in 0..3 {
        // One option is banned, which leaves 100 choose 98.
        let (_, solutions) = walked(&mut cells, length);
        assert_eq!(solutions.len(), 4950);
        assert!(solutions.is_sorted_by(|a, b| a < b));
    }
}

#[test]
fn the_least_number_is_found_across_blocks_and_bands() {
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let mut numbers = vec![u32::MAX; 9000];
    let mut minima = minima::Minima::new(numbers.len());
    assert_eq!(minima.first_least(|places| numbers[places].iter().copied()), None);
    for _ in 0..500 {
        let place = rng.random_range(0..9000u32) as usize;
        numbers[place] = rng.random_range(0..50);
        minima.forget(place);
        let first = (0..numbers.len()).min_by_key(|&place| numbers[place]).unwrap();
        assert_eq!(minima.first_least(|places| numbers[places].iter().copied()), Some(first));
        if rng.random_bool(0.5) {
            numbers[first] += 50;
            minima.forget(first);
        }
    }
}
