//! Counts that are cut into shards, and stopped again and again, against brute force.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use cubarium_job::{MemoryJournal, Observer};

use super::{boxed_cases, cases, numbers};
use crate::{
    Bookmark, Count, Disassembly, Engine, Job, Listener, PackError, Packer, Packing, PieceSet,
    Puzzle, Sets, Shard, Survey, SurveyOptions,
};

/// Cancels once it has been asked so many times.
pub(super) struct Fuse(pub(super) AtomicI64);

impl Observer for Fuse {
    fn is_cancelled(&self) -> bool {
        self.0.fetch_sub(1, Ordering::Relaxed) <= 0
    }
}

/// Runs with ever longer fuses until it is done.
fn with_stops<T>(
    puzzle: &Puzzle,
    engine: Engine,
    run: impl Fn(&Packer<'_>) -> Result<T, PackError>,
) -> T {
    let bookmark = Bookmark::new(Arc::new(MemoryJournal::default()));
    let mut packer =
        Packer::new(puzzle, &Job::new()).unwrap().with_engine(engine).with_bookmark(bookmark);
    let mut attempts = (1..).map(|stops: i64| {
        let fuse = Arc::new(Fuse((stops * stops * stops).into()));
        packer.job = Job::new().with_threads(1 + stops as usize % 2).with_observer(fuse);
        run(&packer)
    });
    attempts.find(|result| !matches!(result, Err(PackError::Cancelled(_)))).unwrap().unwrap()
}

fn shards(seed: u64) -> impl Iterator<Item = Shard> {
    let count = 1 + seed as usize % 4;
    (1..=count).map(move |number| Shard::new(number, count).unwrap())
}

#[test]
fn stopped_shards_add_up_to_the_brute_force_counts() {
    for (seed, puzzle, naive) in cases(0..400) {
        let engine = [Engine::BitSliced, Engine::Sparse, Engine::Sweep, Engine::LookAhead]
            [seed as usize / 4 % 4];
        let expected = naive.counts(&naive.packings);
        let parts: Vec<_> = shards(seed)
            .map(|shard| with_stops(&puzzle, engine, |packer| packer.count_shard(shard)))
            .collect();
        assert_eq!(numbers(&Count::of_shares(&parts).unwrap()), expected, "seed {seed}");
        let listed = with_stops(&puzzle, engine, |packer| packer.count_at_most(u64::MAX));
        assert_eq!(numbers(&listed), expected, "seed {seed}");

        let parts: Vec<_> = shards(seed)
            .map(|shard| with_stops(&puzzle, engine, |packer| packer.by_pieces_shard(shard)))
            .collect();
        let packer = Packer::new(&puzzle, &Job::new()).unwrap();
        for most in [2, u64::MAX] {
            assert_eq!(
                PieceSet::of_shares(&puzzle, &parts, most),
                packer.by_pieces(most),
                "seed {seed}"
            );
        }
    }
}

type Heard = (Vec<Survey>, Vec<(Packing, Disassembly)>);

fn heard(
    survey: impl FnOnce(Option<&mut Listener<'_>>) -> Result<Vec<Survey>, PackError>,
) -> Result<Heard, PackError> {
    let mut listed = Vec::new();
    let surveys = survey(Some(&mut |packing, moves| {
        listed.push((packing, moves));
        ControlFlow::Continue(())
    }))?;
    Ok((surveys, listed))
}

#[test]
fn stopped_and_sharded_surveys_list_the_same_assemblies_in_the_same_order() {
    let mut long_lists = 0;
    for (seed, puzzle, _) in cases(500..800).chain(boxed_cases(800..900)) {
        let sets = [Sets::Together, Sets::Each, Sets::Unique][seed as usize % 3];
        let max_listed = if seed % 5 == 0 { 3 } else { u64::MAX };
        let options = SurveyOptions { sets, max_listed, ..SurveyOptions::default() };
        let engine = Engine::BitSliced;
        let packer = Packer::new(&puzzle, &Job::new()).unwrap();
        let whole = heard(|listener| packer.apart(&options, listener)).unwrap();
        long_lists += usize::from(whole.1.len() > 16);

        let stopped = with_stops(&puzzle, engine, |packer| heard(|to| packer.apart(&options, to)));
        assert_eq!(stopped, whole, "seed {seed}");
        let parts = shards(seed)
            .map(|shard| with_stops(&puzzle, engine, |packer| packer.apart_shard(&options, shard)));
        let merged = heard(|listener| packer.apart_of_shares(&options, parts.collect(), listener));
        assert_eq!(merged.unwrap(), whole, "seed {seed}");

        // A listener that stops a run must not make its checkpoint look finished.
        let packer = packer.with_bookmark(Bookmark::new(Arc::new(MemoryJournal::default())));
        packer.apart(&options, Some(&mut |_, _| ControlFlow::Break(()))).unwrap();
        assert_eq!(
            heard(|listener| packer.apart(&options, listener)).unwrap(),
            whole,
            "seed {seed}"
        );
    }
    assert!(long_lists >= 10, "{long_lists}");
}
