//! Problems with long options and planted solutions, against plain backtracking.

use cubarium_job::VectorPath;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::incidence::{Bounds, Incidence};
use crate::{Engine, ItemId, Job, OptionId, Problem, Search, Start, Use};

const ANCHORS: usize = 24;
const OPTIONAL: usize = 24;

/// Anchors and optional items that are dealt out again and again among five options. The first deals
/// are in runs, so that options of several deals fit together. Some options draw on counters, and a
/// few have no anchor.
fn problem(rng: &mut ChaCha8Rng, deals: usize) -> Problem {
    let mut problem = Problem::new();
    let mut add = |count: usize, least: u32, most: u32| -> Vec<ItemId> {
        (0..count).map(|_| problem.add_item(least..=most).unwrap()).collect()
    };
    let (mut anchors, mut optional) = (add(ANCHORS, 1, 1), add(OPTIONAL, 0, 1));
    let counters = [add(1, 0, 2), add(1, rng.random_range(0..=2), 3)].concat();
    for deal in 0..deals {
        if deal >= 8 {
            anchors.shuffle(rng);
        } else {
            anchors.sort_unstable();
        }
        optional.shuffle(rng);
        for (own, more) in anchors.chunks(5).zip(optional.chunks(5)) {
            let is_adrift = rng.random_range(0..deals) == 0;
            // One optional item of each share is left out, for the options without an anchor.
            let items = if is_adrift { [&more[..1], &[]] } else { [own, &more[1..]] }.concat();
            let drawn = Use::times(*counters.choose(rng).unwrap(), rng.random_range(1..=2));
            let uses =
                items.into_iter().map(Use::from).chain(rng.random_bool(0.4).then_some(drawn));
            problem.add_option(uses.collect::<Vec<Use>>()).unwrap();
        }
    }
    problem
}

/// Covers the first open anchor in every way, and then adds every set of what still fits.
fn naive(
    problem: &Incidence,
    fitting: &[OptionId],
    used: &[u32],
    chosen: &[OptionId],
) -> Vec<Vec<OptionId>> {
    let bounds = problem.bounds();
    let open = (0..used.len()).find(|&item| bounds[item] == Bounds::ONCE && used[item] == 0);
    let is_solved = used.iter().zip(bounds).all(|(&times, bounds)| times >= bounds.least);
    let mut solutions = Vec::from_iter(is_solved.then(|| chosen.to_vec()));
    for (place, &option) in fitting.iter().enumerate() {
        let uses = problem.uses(option);
        if open.is_none_or(|open| uses.iter().any(|own| own.item.index() == open)) {
            let mut used = used.to_vec();
            uses.iter().for_each(|own| used[own.item.index()] += own.times);
            let fits =
                |own: &Use| used[own.item.index()] + own.times <= bounds[own.item.index()].most;
            let mut rest = fitting[if open.is_some() { 0 } else { place + 1 }..].to_vec();
            rest.retain(|&other| problem.uses(other).iter().all(fits));
            solutions.extend(naive(problem, &rest, &used, &[chosen, &[option]].concat()));
        }
    }
    solutions
}

#[test]
fn counts_and_lists_agree_with_plain_backtracking() {
    let (mut narrowed, mut pruned, mut adrift) = (0, 0, 0);
    for seed in 0..18 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let problem = problem(rng, [12, 60, 280][seed as usize % 3]);
        let (banned, allowed): (Vec<OptionId>, Vec<_>) =
            problem.options().partition(|_| rng.random_bool(0.02));
        let used = vec![0; problem.item_count()];
        let mut expected = naive(&problem.incidence, &allowed, &used, &[]);
        expected.iter_mut().for_each(|solution| solution.sort_unstable());
        expected.sort_unstable();

        let start = Start::new([]).without(banned);
        let search = Search::new(&problem).with_starts([start.clone()]);
        let ahead = search.clone().with_engine(Engine::LookAhead);
        let mut listed: Vec<_> = ahead.clone().into_iter().map(|found| found.options).collect();
        listed.sort_unstable();
        assert_eq!(listed, expected, "seed {seed}");

        // A list remembers nothing, so its nodes are those that a count must add up from memory.
        let job = Job::new().with_threads(1);
        let work = ahead.stream(&job, |_| None, |()| std::ops::ControlFlow::Continue(())).unwrap();
        assert_eq!(work.engine, Engine::LookAhead);
        for (&path, threads) in VectorPath::ALL.iter().zip([3, 1, 2]) {
            let count =
                ahead.count(&Job::new().with_vector_path(path).with_threads(threads)).unwrap();
            assert_eq!(
                (count.solutions, count.stats),
                (expected.len().into(), work),
                "seed {seed}"
            );
        }

        // The way from a large table to a solution leads through a narrower one.
        let root = problem.roots().unwrap().of(&start, VectorPath::Portable.level());
        narrowed += usize::from(!expected.is_empty() && root.is_some_and(|root| !root.is_small()));
        let plain = search.with_engine(Engine::Sparse).count(&job).unwrap().stats.nodes;
        pruned += usize::from(work.nodes < plain);
        let is_adrift =
            |&option: &OptionId| problem.incidence.uses(option)[0].item.index() >= ANCHORS;
        adrift += usize::from(expected.iter().flatten().any(is_adrift));
    }
    assert!(narrowed >= 3 && pruned >= 9 && adrift >= 5, "{narrowed} {pruned} {adrift}");
}
