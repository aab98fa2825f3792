//! Published counts, and the counting against listing.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use cubarium_job::Job;
use cubarium_polycube::{Assembly, Axis, Between, Equivalence, Polycubes, Shape, Symmetry};

fn census(polycubes: Polycubes) -> [u64; 3] {
    let census = polycubes.census(&Job::new()).unwrap();
    [census.fixed, census.up_to_rotation, census.free]
}

#[test]
fn polycubes_are_as_many_as_the_oeis_says() {
    // A001931, A000162 and A038119.
    let fixed = [1, 3, 15, 86, 534, 3481, 23502, 162913, 1152870, 8294738, 60494549, 446205905];
    let turned = [1, 1, 2, 8, 29, 166, 1023, 6922, 48311, 346543, 2522522, 18598427];
    let free = [1, 1, 2, 7, 23, 112, 607, 3811, 25413, 178083, 1279537, 9371094];
    for size in 1..=12 {
        assert_eq!(
            census(Polycubes::new(size).unwrap()),
            [fixed[size - 1], turned[size - 1], free[size - 1]]
        );
    }
}

#[test]
fn polyominoes_are_as_many_as_the_oeis_says() {
    // A001168, A000988 and A000105.
    assert_eq!(census(Polycubes::new(12).unwrap().flat()), [505861, 126759, 63600]);
}

#[test]
fn lists_have_one_of_each() {
    for polycubes in (1..=7)
        .flat_map(|size| [Polycubes::new(size).unwrap(), Polycubes::new(size).unwrap().flat()])
    {
        let listed =
            [Equivalence::Fixed, Equivalence::UpToRotation, Equivalence::Free].map(|equivalence| {
                let mut shapes = Vec::new();
                let keep = |shape: Shape| {
                    shapes.push(shape);
                    ControlFlow::Continue(())
                };
                polycubes.for_each(equivalence, &Job::new(), keep).unwrap();
                shapes
            });
        assert_eq!(listed.each_ref().map(|shapes| shapes.len() as u64), census(polycubes));
        let free: BTreeSet<Shape> =
            listed[2].iter().map(|shape| shape.canonical(Symmetry::all())).collect();
        assert!(free.len() == listed[2].len() && free.iter().all(Shape::is_connected));
    }
}

#[test]
fn a_six_piece_burr_has_837_pieces_of_which_59_are_notchable() {
    // Bill Cutler's counts. The sticks are long enough that no turn mixes up their ends and middles.
    let stick = Shape::cuboid([8, 2, 2]);
    let is_cut = |cell: cubarium_polycube::Cell| {
        if cell.z == 0 { (2..6).contains(&cell.x) } else { (3..5).contains(&cell.x) }
    };
    let pieces = Between::new(&stick.filtered(|cell, ()| !is_cut(cell)), &stick)
        .shapes(&Job::new(), Shape::is_connected)
        .unwrap();
    assert_eq!(
        (pieces.len(), pieces.iter().filter(|piece| piece.is_notchable()).count()),
        (837, 59)
    );
}

#[test]
fn reflecting_makes_a_new_value() {
    let screw = Shape::new([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 1, 1]]);
    let assembly = Assembly::new([screw.clone(), Shape::new([[1, 1, 0]])]);
    let (before, mirrored) = (assembly.clone(), assembly.turned(Symmetry::mirror(Axis::X)));
    assert!(screw.is_chiral() && assembly == before && mirrored != before);
    assert_eq!(
        Assembly::distinct([assembly.clone(), mirrored.clone()], Symmetry::rotations()).len(),
        2
    );
    assert_eq!(Assembly::distinct([assembly, mirrored], Symmetry::all()).len(), 1);
}
