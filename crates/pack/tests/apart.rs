//! Taking a puzzle's packings apart.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use cubarium_pack::{
    Cell, Definition, Job, Packer, Piece, Placement, Puzzle, Sets, Shape, Survey, SurveyOptions,
    Verdict,
};
use cubarium_polycube::Between;

/// Any six of the notchable sticks, in the solid six-piece burr.
fn notchable_burrs() -> Puzzle {
    let stick = Shape::cuboid([6, 2, 2]);
    let may_go =
        |Cell { x, z, .. }: Cell| if z == 0 { (1..5).contains(&x) } else { (2..4).contains(&x) };
    let between = Between::new(&stick.filtered(|cell, ()| !may_go(cell)), &stick);
    let sticks =
        between.shapes(&Job::new(), |shape| shape.is_connected() && shape.is_notchable()).unwrap();
    let pieces = sticks
        .iter()
        .enumerate()
        .map(|(number, shape)| Piece::new(number.to_string(), shape).with_count(0..=6));
    let target = Shape::cuboid([6; 3]).filtered(|cell, ()| {
        let at = cell.to_array();
        (0..3).any(|axis| (2..4).contains(&at[axis]) && (1..5).contains(&at[(axis + 1) % 3]))
    });
    Puzzle::new(Definition::new(&target, pieces.collect())).unwrap()
}

fn surveys(
    puzzle: &Puzzle,
    threads: usize,
    change: impl Fn(&mut SurveyOptions),
) -> (Vec<Survey>, Vec<(Vec<Placement>, u32)>) {
    let (mut options, mut heard) = (SurveyOptions::default(), Vec::new());
    change(&mut options);
    let packer = Packer::new(puzzle, &Job::new().with_threads(threads)).unwrap();
    let surveys = packer.apart(
        &options,
        Some(&mut |packing, moves| {
            heard.push((packing.placements().to_vec(), moves.level().first()));
            ControlFlow::Continue(())
        }),
    );
    (surveys.unwrap(), heard)
}

#[test]
fn notchable_sticks_make_314_solid_burrs() {
    // Bill Cutler's count, in which a burr and its mirror image are two.
    let puzzle = notchable_burrs();
    let (whole, heard) = surveys(&puzzle, 1, |_| ());
    assert_eq!((whole.clone(), heard.clone()), surveys(&puzzle, 3, |_| ()));
    let is_chiral = |placements: &[Placement]| {
        let whole = cubarium_polycube::Assembly::new(
            placements.iter().map(|placement| placement.cells.clone()),
        );
        let rotations = || cubarium_polycube::Symmetry::rotations();
        let mirrored =
            whole.turned(cubarium_polycube::Symmetry::mirror(cubarium_polycube::Axis::X));
        whole.canonical(rotations()) != mirrored.canonical(rotations())
    };
    assert_eq!(heard.len() as u64, whole[0].separable());
    assert_eq!(
        heard.iter().map(|(placements, _)| 1 + usize::from(is_chiral(placements))).sum::<usize>(),
        314
    );
}

#[test]
fn each_set_of_pieces_gets_the_survey_of_its_own_puzzle() {
    let pool = notchable_burrs();
    let (sets, _) = surveys(&pool, 2, |options| options.sets = Sets::Each);
    let counted = Packer::new(&pool, &Job::new()).unwrap().by_pieces(u64::MAX).unwrap();
    assert_eq!(sets.len(), counted.len());
    for (survey, set) in sets.iter().zip(&counted).step_by(11) {
        let alone = surveys(&set.puzzle(&pool).unwrap(), 1, |_| ()).0.remove(0);
        assert_eq!(survey.pieces.as_ref(), Some(&set.pieces));
        assert_eq!((survey.assemblies, survey.separable()), (alone.assemblies, alone.separable()));
    }

    let (unique, heard) = surveys(&pool, 2, |options| options.sets = Sets::Unique);
    assert!(unique.len() > 100 && unique.iter().eq(sets.iter().filter(|set| set.separable() == 1)));
    for (survey, (placements, _)) in unique.iter().zip(&heard) {
        let mut copies: BTreeMap<usize, u32> = BTreeMap::new();
        placements
            .iter()
            .for_each(|placement| *copies.entry(placement.name.parse().unwrap()).or_default() += 1);
        assert_eq!(survey.pieces, Some(copies.into_iter().collect()));
    }
    assert_eq!(heard.len(), unique.len());
}

/// A cube and a domino for a tunnel of three cells, in a box that has a hole over one end of it.
fn boxed(hole: i32) -> Puzzle {
    let hollow = Shape::new([[1, 1, 1], [2, 1, 1], [3, 1, 1]]);
    let target = Shape::cuboid([5, 3, 3]).filtered(|cell, ()| cell != [hole, 1, 0].into());
    let pieces = vec![
        Piece::new("cube", &Shape::cuboid([1, 1, 1])),
        Piece::new("domino", &Shape::cuboid([2, 1, 1])),
    ];
    let mut definition = Definition::new(&target, pieces);
    let side = Shape::new([[0, 1, 1]]);
    let shell = target.filtered(|cell, ()| !hollow.contains(cell) && !side.contains(cell));
    definition.target = definition.target.filtered(|cell, _| !side.contains(cell));
    definition.placed.push(Placement::new("box", Piece::new("", &shell).shape));
    Puzzle::new(definition).unwrap()
}

#[test]
fn each_way_round_in_a_placed_box_is_an_assembly() {
    // The domino can only leave by the side. Mirrored boxes must agree, whichever way is met first.
    let mirrored = |puzzle: &Puzzle| {
        let flip = cubarium_polycube::Symmetry::mirror(cubarium_polycube::Axis::X);
        let mut definition = puzzle.clone().into_definition();
        definition.target = definition.target.turned(flip);
        definition.placed[0].cells = definition.placed[0].cells.turned(flip);
        Puzzle::new(definition).unwrap()
    };
    let levels = |puzzle: &Puzzle| {
        surveys(puzzle, 1, |_| ()).1.into_iter().map(|(_, level)| level).collect::<Vec<_>>()
    };
    assert_eq!([levels(&boxed(3)), levels(&mirrored(&boxed(3)))], [[1, 1], [1, 1]]);

    // With the side shut, nothing but the cube gets out.
    let mut shut = boxed(3).into_definition();
    let shell = Shape::labelled(
        shut.placed[0].cells.iter().chain([([0, 1, 1].into(), Default::default())]),
    );
    shut.target =
        Shape::labelled(shut.target.iter().chain([([0, 1, 1].into(), Default::default())]));
    shut.placed[0].cells = shell;
    assert_eq!(levels(&Puzzle::new(shut.clone()).unwrap()), [0; 0]);
    // If the domino may stay in the box, it matters at which end the cube lies.
    shut.placed[0].group = Some(1);
    shut.pieces[1].groups.push(cubarium_pack::Group { number: 1, copies: 1 });
    let shut = Puzzle::new(shut).unwrap();
    assert_eq!([levels(&shut), levels(&mirrored(&shut))], [[1], [1]]);
}

#[test]
fn a_building_order_never_covers_a_piece_that_is_still_to_come() {
    let pieces =
        vec![Piece::new("L", &Shape::new([[0, 0, 0], [1, 0, 0], [0, 1, 0]])).with_count(4..=4)];
    let puzzle = Puzzle::new(Definition::new(&Shape::cuboid([2, 2, 3]), pieces)).unwrap();
    let mut built = 0;
    let check = |packing: cubarium_pack::Packing, verdict: Verdict| {
        let (moves, placements) = (verdict.disassembly().unwrap(), packing.placements());
        let order = packing.building_order(Some(moves));
        for (done, &piece) in order.iter().enumerate() {
            let is_clear = |face: cubarium_polycube::Face| {
                let way = |cell: Cell| {
                    std::iter::successors(Some(cell), move |cell| Some(cell.beyond(face))).take(4)
                };
                !placements[piece].cells.cells().flat_map(way).any(|cell| {
                    order[..done].iter().any(|&other| placements[other].cells.contains(cell))
                })
            };
            assert!(cubarium_polycube::Face::ALL.into_iter().any(is_clear));
        }
        built += 1;
        ControlFlow::Continue(())
    };
    Packer::new(&puzzle, &Job::new()).unwrap().solve_and_build(check).unwrap();
    assert!(built > 3);
}
