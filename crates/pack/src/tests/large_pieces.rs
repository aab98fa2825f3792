//! Puzzles whose pieces are so large that the look-ahead engine is chosen unasked.

use std::sync::Arc;

use cubarium_job::MemoryJournal;

use super::long_runs::Fuse;
use super::naive::Naive;
use super::{listed, numbers, random};
use crate::{Bookmark, Cell, Engine, Job, Packer, Puzzle, Shape};

/// A random puzzle with each cell made a block of 2 × 2 × 2.
fn doubled(seed: u64) -> Puzzle {
    fn double<L: Copy + Ord>(shape: &Shape<L>) -> Shape<L> {
        let block = Shape::cuboid([2; 3]);
        let parts =
            |(cell, label): (Cell, L)| block.cells().map(move |by| (cell + cell + by, label));
        Shape::labelled(shape.iter().flat_map(parts))
    }
    let mut definition = random::puzzle(seed).into_definition();
    definition.flip = true;
    definition.target = double(&definition.target);
    definition.max_holes = definition.max_holes.map(|holes| 8 * holes);
    definition.pieces.iter_mut().for_each(|piece| piece.shape = double(&piece.shape));
    definition.placed.iter_mut().for_each(|placed| placed.cells = double(&placed.cells));
    Puzzle::new(definition).unwrap()
}

#[test]
fn counts_and_lists_agree_with_brute_force() {
    let (mut looked_ahead, mut with_holes) = (0, 0);
    for seed in 0..150 {
        let puzzle = doubled(seed);
        let Some(naive) = Naive::of(&puzzle) else { continue };
        let packer = Packer::new(&puzzle, &Job::new()).unwrap();
        let count = packer.count().unwrap();
        assert_eq!(numbers(&count), naive.counts(&naive.packings), "seed {seed}");
        assert_eq!(listed(&packer, &naive), naive.classes(), "seed {seed}");
        if count.stats.is_some_and(|stats| stats.engine == Engine::LookAhead) {
            looked_ahead += 1;
            with_holes += usize::from(packer.board.required() < packer.board.cells.len());
        }
    }
    assert!(looked_ahead >= 30 && with_holes >= 5, "{looked_ahead} {with_holes}");
}

/// Release 0.1.0 had no look-ahead, and saved what a packer on the bit-sliced engine saves.
#[test]
fn a_count_that_began_without_looking_ahead_goes_on_without() {
    let mut kept = 0;
    for seed in 0..60 {
        let puzzle = doubled(seed);
        let packer = |job: &Job| Packer::new(&puzzle, job).unwrap();
        let job = Job::new().with_threads(1);
        let whole = packer(&job).count().unwrap();
        let bookmark = Bookmark::new(Arc::new(MemoryJournal::default()));
        let mut early = packer(&job).with_engine(Engine::BitSliced).with_bookmark(bookmark.clone());
        early.job = job.clone().with_observer(Arc::new(Fuse((3 + seed as i64 % 12).into())));
        let is_stopped = early.count().is_err();
        let resumed = packer(&job).with_bookmark(bookmark).count().unwrap();
        assert_eq!(numbers(&resumed), numbers(&whole), "seed {seed}");
        let [own, best] = [resumed, whole].map(|count| count.stats.map(|stats| stats.engine));
        kept += usize::from(is_stopped && own != best);
    }
    assert!(kept >= 5, "{kept}");
}
