//! Groups whose orders are known, and values that make no puzzle. The property tests of numbering
//! are with `cubarium-tables`, whose oracle they share.

use cubarium_state::{
    Arrival, Group, Numbering, NumberingError, Piece, Position, Reach, StateError, Transformation,
};

fn cycles(size: u16, cycles: &[&[u16]]) -> Transformation {
    let mut sources: Vec<u16> = (0..size).collect();
    for cycle in cycles {
        cycle
            .iter()
            .zip(cycle.iter().cycle().skip(1))
            .for_each(|(&from, &to)| sources[usize::from(to)] = from);
    }
    Transformation::from_sources(sources).unwrap()
}

fn symmetric(size: u16) -> [Transformation; 2] {
    [cycles(size, &[&[0, 1]]), cycles(size, &[&(0..size).collect::<Vec<u16>>()])]
}

#[test]
fn mathieus_group_of_degree_11_has_7920_elements() {
    let generators = [
        cycles(11, &[&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]]),
        cycles(11, &[&[2, 6, 10, 7], &[3, 9, 4, 5]]),
    ];
    let group = Group::new(&generators).unwrap();
    assert_eq!(group.order(), 7920u32.into());
    assert!(
        group.contains(&generators[0].then(&generators[1]).power(-3))
            && !group.contains(&cycles(11, &[&[0, 1, 2]]))
    );
}

#[test]
fn a_group_too_large_to_prove_has_the_right_order() {
    assert_eq!(Group::new(&symmetric(100)).unwrap().order(), (1..=100u32).product());
}

#[test]
fn orders_count_twists() {
    let swap = [(1, 1), (0, 0)].map(|(from, twist)| Arrival { from, twist, twists: 3 });
    assert_eq!(Transformation::new(swap).unwrap().order(), 6u32.into());
    assert_eq!(cycles(7, &[&[0, 1, 2, 3], &[4, 5, 6]]).order(), 12u32.into());
}

#[test]
fn identical_pieces_make_a_multinomial() {
    let goal = Position::new([0, 0, 0, 1, 1, 1, 2, 2, 3].map(Piece::plain)).unwrap();
    assert_eq!(Reach::new(&goal, &symmetric(9)).unwrap().unwrap().count(), 5040u32.into());
}

#[test]
fn too_many_positions_are_refused_with_a_bound() {
    let error = Numbering::new(&Position::new((0..30).map(Piece::plain)).unwrap(), &symmetric(30))
        .unwrap_err();
    assert!(matches!(error, NumberingError::TooLarge { at_least } if at_least.bits() > 63));
}

#[test]
fn bad_values_are_errors() {
    assert_eq!(Transformation::from_sources([0, 0]), Err(StateError::NotAPermutation { slot: 1 }));
    assert_eq!(Transformation::from_sources([2, 0]), Err(StateError::NotAPermutation { slot: 0 }));
    assert_eq!(
        Position::new([Piece { id: 0, twist: 3, twists: 3 }]),
        Err(StateError::TwistOutOfRange { slot: 0 })
    );
    assert_eq!(Group::new(&[cycles(2, &[]), cycles(3, &[])]).unwrap_err(), StateError::Mismatch);
}
