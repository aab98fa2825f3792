//! Puzzles that are too large are refused before their placements are made.

use cubarium_pack::job::Bytes;
use cubarium_pack::{Definition, Job, PackError, Packer, Piece, Puzzle, Shape};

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
