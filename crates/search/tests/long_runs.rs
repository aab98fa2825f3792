//! Searches that are stopped again and again, or cut into shards, against ones that are left alone.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use cubarium_job::{BadBookmark, Bytes, MemoryJournal, Observer, VectorPath};
use cubarium_search::{
    Bookmark, CountShare, Engine, Job, Ordinal, Problem, Search, Shard, Solution, Start, Stopped,
    WorkShare,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Dominoes on 6 × 8 (OEIS A028468).
const TILINGS: u32 = 167_089;

fn dominoes(height: usize) -> Problem {
    let mut problem = Problem::new();
    let cells: Vec<_> = (0..6 * height).map(|_| problem.add_item(1..=1).unwrap()).collect();
    for (at, &cell) in cells.iter().enumerate() {
        for &other in cells.get(at + 1).filter(|_| at % 6 < 5).into_iter().chain(cells.get(at + 6))
        {
            problem.add_option([cell, other]).unwrap();
        }
    }
    problem
}

/// The whole problem in two parts that ban different options.
fn in_two(problem: &Problem) -> Search<'_> {
    let first = problem.options().next().unwrap();
    Search::new(problem).with_starts([Start::new([first]), Start::new([]).without([first])])
}

/// Cancels once it has been asked so many times.
struct Fuse(AtomicI64);

impl Observer for Fuse {
    fn is_cancelled(&self) -> bool {
        self.0.fetch_sub(1, Ordering::Relaxed) <= 0
    }
}

/// Runs until it is done, each time on other threads and vectors, and counts the stops.
fn with_stops<T>(seed: u64, run: impl Fn(&Bookmark, &Job) -> Result<T, Stopped>) -> (T, i64) {
    let (bookmark, mut rng) =
        (Bookmark::new(Arc::new(MemoryJournal::default())), ChaCha8Rng::seed_from_u64(seed));
    for stops in 0.. {
        let job = Job::new()
            .with_threads(rng.random_range(1..4))
            .with_vector_path(VectorPath::ALL[rng.random_range(0..3)])
            .with_observer(Arc::new(Fuse(rng.random_range(0..20 + 20 * stops).into())));
        match run(&bookmark, &job) {
            Ok(result) => return (result, stops),
            Err(error) => assert!(matches!(error, Stopped::Cancelled(_)), "{error}"),
        }
    }
    unreachable!()
}

fn shards(count: usize) -> impl Iterator<Item = Shard> {
    (1..=count).map(move |number| Shard::new(number, count).unwrap())
}

#[test]
fn stopped_and_sharded_counts_have_the_same_solutions_and_nodes() {
    let problem = dominoes(8);
    for engine in [Engine::BitSliced, Engine::Sparse, Engine::Sweep] {
        let search = in_two(&problem).with_engine(engine);
        let whole = search.count(&Job::new()).unwrap();
        assert_eq!(whole.solutions, TILINGS.into());
        for count in [1, 5] {
            let tally =
                |shard| with_stops(count as u64, |at, job| search.count_shard(shard, at, job));
            let (tallies, stops): (Vec<CountShare>, Vec<i64>) = shards(count).map(tally).unzip();
            assert_eq!(CountShare::sum(&tallies).as_ref(), Some(&whole), "{engine} in {count}");
            assert!(stops[0] > 1, "{engine} in {count}");
        }
    }
}

#[test]
fn stopped_and_sharded_folds_meet_each_solution_once_and_in_order() {
    let problem = dominoes(8);
    let select = |solution: Solution| {
        let hash = solution.options.iter().fold(0u64, |hash, option| {
            hash.wrapping_mul(1_000_003).wrapping_add(option.index() as u64)
        });
        hash.is_multiple_of(50).then_some(hash)
    };
    // The sparse engine has enough legs to deal them to two shards; otherwise solutions are dealt.
    for engine in [Engine::BitSliced, Engine::Sparse] {
        let search = in_two(&problem).with_engine(engine);
        let expected: Vec<u64> = search.clone().into_iter().filter_map(select).collect();
        for count in [2, 5] {
            let run = |shard, at: &Bookmark, job: &Job| {
                let mut found: Vec<(Ordinal, u64)> = Vec::new();
                let share = search.fold(&mut found, shard, at, job, select, |found, item, _| {
                    found.push(item);
                    Ok(ControlFlow::Continue(()))
                })?;
                Ok((found, share))
            };
            let fold = |shard| with_stops(count as u64, |at, job| run(shard, at, job)).0;
            let (found, shares): (Vec<_>, Vec<WorkShare>) = shards(count).map(fold).unzip();
            assert!(found.iter().all(|own| own.len() * count * 2 > expected.len()));
            let mut found = found.concat();
            found.sort_unstable();
            assert!(found.iter().map(|(_, hash)| hash).eq(&expected), "{engine} in {count}");
            assert_eq!(WorkShare::sum(&shares), Some(search.count(&Job::new()).unwrap().stats));
        }
    }
}

#[test]
fn shards_add_up_when_only_some_have_the_memory_to_sweep() {
    let problem = dominoes(8);
    let search = Search::new(&problem).with_engine(Engine::Sweep);
    let tally = |shard: Shard, memory: u64| {
        search
            .count_shard(shard, &Bookmark::default(), &Job::new().with_memory(Bytes(memory)))
            .unwrap()
    };
    for (memories, engine) in [([0, 1 << 30], Engine::Sweep), ([0, 0], Engine::BitSliced)] {
        let tallies: Vec<CountShare> =
            shards(2).zip(memories).map(|(own, most)| tally(own, most)).collect();
        let sum = CountShare::sum(&tallies).unwrap();
        assert_eq!((sum.solutions, sum.stats.engine), (TILINGS.into(), engine));
    }
}

#[test]
fn what_is_of_another_search_is_refused() {
    let (small, large, job) = (dominoes(7), dominoes(8), Job::new());
    for engine in [Engine::BitSliced, Engine::Sweep] {
        let tally = |problem, shard, at: &Bookmark, job: &Job| {
            Search::new(problem).with_engine(engine).count_shard(shard, at, job)
        };
        // One run is stopped half way, and one finishes.
        for patience in [30, i64::MAX] {
            let bookmark = Bookmark::new(Arc::new(MemoryJournal::default()));
            let fused = job.clone().with_observer(Arc::new(Fuse(patience.into())));
            assert_eq!(tally(&large, Shard::WHOLE, &bookmark, &fused).is_ok(), patience > 30);
            assert_eq!(tally(&small, Shard::WHOLE, &bookmark, &job), Err(BadBookmark.into()));
        }
    }
    let halves: Vec<CountShare> = (shards(2).zip([&small, &large]))
        .map(|(shard, problem)| {
            Search::new(problem).count_shard(shard, &Bookmark::default(), &job).unwrap()
        })
        .collect();
    assert_eq!(CountShare::sum(&halves), None);
}

#[test]
fn a_sum_needs_each_shard_once() {
    let problem = dominoes(3);
    let share = |shard: &str| {
        let (shard, job) = (shard.parse().unwrap(), Job::new());
        Search::new(&problem).count_shard(shard, &Bookmark::default(), &job).unwrap()
    };
    let sum = |shards: &str| {
        let shares: Vec<CountShare> = shards.split_whitespace().map(share).collect();
        CountShare::sum(&shares).map(|count| count.solutions.to_string())
    };
    assert_eq!(sum("3/3 1/3 2/3").unwrap(), sum("1/1").unwrap());
    for shards in ["", "1/2", "1/2 1/2", "1/2 2/2 2/2", "1/2 2/3", "1/3 3/3"] {
        assert_eq!(sum(shards), None, "{shards}");
    }
}
