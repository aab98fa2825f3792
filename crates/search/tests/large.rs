//! Problems that are large in one way: deep, or with very many colours.

use std::num::NonZeroU32;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use cubarium_job::{Bytes, MemoryJournal};
use cubarium_search::{Bookmark, Cancelled, Engine, Job, Problem, Search, Shard, Use};

/// Dominoes on a strip that is two cells wide.
fn strip(length: usize) -> Problem {
    let mut problem = Problem::new();
    let cells: Vec<_> = (0..2 * length).map(|_| problem.add_item(1..=1).unwrap()).collect();
    let across = cells.chunks(2).map(|pair| [pair[0], pair[1]]);
    for option in across.chain(cells.windows(3).map(|run| [run[0], run[2]])) {
        problem.add_option(option).unwrap();
    }
    problem
}

#[test]
fn a_deep_search_holds_one_node_and_not_a_batch_at_each_depth() {
    let [short, long] = [20, 2000].map(strip);
    assert_eq!(Search::new(&short).backtracker(), Engine::BitSliced);
    assert_eq!(Search::new(&long).backtracker(), Engine::Sparse);
    assert!(Search::new(&long).least_memory() < Bytes(1 << 20));
    assert!(Search::new(&long).with_engine(Engine::BitSliced).least_memory() > Bytes(1 << 30));
}

#[test]
fn a_deep_search_that_began_bit_sliced_goes_on_so() {
    let problem = strip(260);
    let job = Job::new().with_threads(1);
    let listed = |search: &Search<'_>, bookmark: &Bookmark, stop: Option<usize>| {
        let mut found: Vec<Vec<usize>> = Vec::new();
        let select = |solution: cubarium_search::Solution| {
            Some(solution.options.iter().map(|one| one.index()).collect())
        };
        let _ =
            search.fold(&mut found, Shard::WHOLE, bookmark, &job, select, |found, (_, one), _| {
                found.push(one);
                match found.len() {
                    20 => Ok(ControlFlow::Break(())),
                    count if Some(count) == stop => Err(Cancelled),
                    _ => Ok(ControlFlow::Continue(())),
                }
            });
        found
    };
    let (sliced, usual) =
        (Search::new(&problem).with_engine(Engine::BitSliced), Search::new(&problem));
    let bookmark = Bookmark::new(Arc::new(MemoryJournal::default()));
    assert_eq!(
        (listed(&sliced, &bookmark, Some(7)).len(), usual.backtracker()),
        (7, Engine::Sparse)
    );
    assert_eq!(listed(&usual, &bookmark, None), listed(&sliced, &Bookmark::default(), None));
}

#[test]
fn threads_do_not_run_far_ahead_of_their_consumer() {
    let problem = strip(26);
    let job = Job::new().with_threads(2).with_memory(Bytes(16 << 20));
    let selected = AtomicU64::new(0);
    let (mut consumed, mut most_ahead) = (0, 0);
    let select = |_| Some(selected.fetch_add(1, Ordering::Relaxed));
    let consume = |_| {
        consumed += 1;
        most_ahead = most_ahead.max(selected.load(Ordering::Relaxed) - consumed);
        std::thread::yield_now();
        ControlFlow::Continue(())
    };
    Search::new(&problem).with_engine(Engine::Sparse).stream(&job, select, consume).unwrap();
    // The 27th Fibonacci number. A megabyte holds about 2,000 of these solutions.
    assert_eq!(consumed, 196_418);
    assert!(most_ahead < 4000, "{most_ahead}");
}

#[test]
fn forced_items_and_colours_are_counted_by_the_hundred_thousand() {
    const SIZE: u32 = 100_000;
    let mut forced = Problem::new();
    let mut coloured = Problem::new();
    let ends = [(); 2].map(|()| coloured.add_item(1..=1).unwrap());
    let shared = coloured.add_item(0..=1).unwrap();
    for colour in (1..=SIZE).filter_map(NonZeroU32::new) {
        let item = forced.add_item(1..=1).unwrap();
        forced.add_option([item]).unwrap();
        for end in ends {
            coloured.add_option([end.into(), Use::coloured(shared, colour)]).unwrap();
        }
    }
    let count = |problem| Search::new(problem).count(&Job::new()).unwrap().solutions;
    assert_eq!([count(&forced), count(&coloured)], [1u32.into(), SIZE.into()]);
}
