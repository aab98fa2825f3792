//! Puzzles that are too large, or that nothing fits, are told by their cause.

use cubarium_pack::job::Bytes;
use cubarium_pack::{Definition, Job, Obstacle, PackError, Packer, Piece, Puzzle, Shape};

#[test]
fn placements_past_the_limit_or_the_memory_are_refused_by_their_cause() {
    let refusal = |side: i32| {
        let square = Piece::new("square", &Shape::cuboid([side, side, 1])).with_count(0..=100);
        let puzzle =
            Puzzle::new(Definition::new(&Shape::cuboid([400, 400, 1]), vec![square])).unwrap();
        Packer::new(&puzzle, &Job::new().with_memory(Bytes(100 << 20))).unwrap_err()
    };
    assert_eq!(refusal(100), PackError::TooManyPlacements(301 * 301 * 100 * 100));
    assert!(matches!(refusal(10), PackError::OverBudget(_)));
}

#[test]
fn a_piece_that_fits_nowhere_adds_nothing_to_the_volume() {
    let domino = Piece::new("domino", &Shape::cuboid([2, 1, 1]));
    let rod = Piece::new("rod", &Shape::cuboid([3, 1, 1])).with_count(0..=1);
    let puzzle =
        Puzzle::new(Definition::new(&Shape::cuboid([2, 2, 1]), vec![domino, rod])).unwrap();
    let packer = Packer::new(&puzzle, &Job::new()).unwrap();
    assert_eq!(packer.obstacle(), Some(&Obstacle::Volume { pieces: (2, 2), target: (4, 4) }));
}
