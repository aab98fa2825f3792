//! What is not of the puzzle is refused, and never given a plausible answer.

use cubarium_state::{
    CompileError, Move, Numbering, NumberingError, Piece, Position, Rules, Space, StateError,
    Transformation,
};

fn sources<const N: usize>(sources: [u16; N]) -> Transformation {
    Transformation::from_sources(sources).unwrap()
}

fn row(ids: impl IntoIterator<Item = u16>) -> Position {
    Position::new(ids.into_iter().map(Piece::plain)).unwrap()
}

#[test]
fn compiling_says_why_it_gave_up() {
    let even = [sources([1, 2, 0, 3]), sources([0, 2, 3, 1])];
    let numbering = Numbering::new(&row(0..4), &even).unwrap();
    let errors = [
        numbering.compile(&[sources([1, 0, 2, 3])]),
        numbering.compile(&[sources([1, 0])]),
        numbering.compile_within(&even, 3, || false),
        numbering.compile_within(&even, usize::MAX, || true),
    ];
    let expected = [
        CompileError::ForeignMove,
        StateError::Mismatch.into(),
        CompileError::TooLarge,
        CompileError::Cancelled,
    ];
    assert_eq!(errors.map(Result::unwrap_err), expected);
    let moves = numbering.compile(&even).unwrap();
    assert_eq!([11, 12, u64::MAX].map(|rank| moves.neighbours(rank).count()), [2, 0, 0]);
}

#[test]
fn each_fault_has_its_own_error() {
    assert_eq!(Space::new(vec![], vec![], Rules::default()), Err(StateError::NoGoal));
    let laid_out = Numbering::with_layout(&row(0..2), &[sources([1, 0])], &[]);
    assert_eq!(laid_out.unwrap_err(), NumberingError::UnknownLayout);
    let alike = NumberingError::TooLarge { at_least: 2_704_156_u32.into() };
    assert!(alike.to_string().contains("identical pieces"));
}

#[test]
fn a_move_of_another_puzzle_is_an_error_to_the_rules() {
    let swap = Move::new(sources([1, 0]));
    assert_eq!(Rules::default().checked_apply(&row(0..2), &swap), Ok(Some(row([1, 0]))));
    assert_eq!(Rules::default().checked_apply(&row(0..3), &swap), Err(StateError::Mismatch));
}

#[test]
#[should_panic(expected = "different slots")]
fn a_shorter_transformation_does_not_cut_a_longer() {
    let _ = sources([2, 1, 0]).then(&sources([1, 0]));
}

#[test]
#[should_panic(expected = "other slots")]
fn a_shorter_transformation_does_not_cut_a_position() {
    let _ = row(0..3).after(&sources([1, 0]));
}
