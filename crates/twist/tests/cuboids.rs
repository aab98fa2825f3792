//! Generated cuboids, their notation, and studies of them.

use std::collections::{BTreeSet, HashMap};

use cubarium_twist::{
    Cuboid, Engine, Job, Metric, Options, Position, Puzzle, Request, Role, Solution, Solver, Study,
    StudyError,
};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

fn cuboid(size: &str) -> Puzzle {
    Puzzle::new(size.parse::<Cuboid>().unwrap().definition()).unwrap()
}

fn options(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

fn after(puzzle: &Puzzle, sequence: &str) -> Position {
    Study::new(puzzle, &Options::default(), &Job::new())
        .unwrap()
        .scrambled(&puzzle.parse(sequence).unwrap())
        .unwrap()
}

fn solve(solver: &mut Solver, position: &Position) -> Option<Solution> {
    solver.solve(position, None, &Job::new()).unwrap()
}

fn depths(puzzle: &Puzzle, options: &Options, request: &Request) -> Vec<u64> {
    Study::new(puzzle, options, &Job::new())
        .unwrap()
        .table(request, &Job::new())
        .unwrap()
        .depths()
        .to_vec()
}

#[test]
fn the_cube_has_its_known_order_and_symmetries() {
    let info =
        Study::new(&cuboid("3x3x3"), &Options::default(), &Job::new()).unwrap().info().unwrap();
    assert_eq!(info.group_order.to_string(), "43252003274489856000");
    assert_eq!(
        (info.positions, info.symmetries, info.turns_whole_puzzle),
        (Some(info.group_order), Some(48u32.into()), false)
    );
}

#[test]
fn notation_means_what_cubers_mean() {
    let cube = cuboid("3x3x3");
    for (typed, plain) in [
        ("RUR’U′", "R U R' U'"),
        ("[R, U]", "R U R' U'"),
        ("[F: [R, U]] // sexy\n/* move */ # twice", "F R U R' U' F'"),
        ("[F: R, U]", "F R U R' U' F'"),
        ("(R U)105 (R2 U)2' R², U2'.", "U' R2 U' R2 R2 U2"),
        ("r", "R M'"),
        ("Rw 2L", "R"),
        ("x", "R M' L'"),
        ("y", "U E' D'"),
        ("z", "F S B'"),
        ("y F y'", "R"),
        ("[r] [u'] [b2] [d]", "x y' z2 y'"),
        ("[r, U]", "r U r' U'"),
        ("2r 2-3r 3Rw 3u' 3F m e2", "r l' x y' B' M E2"),
        ("Ri Ui RiUi", "R' U' R' U'"),
        ("R U F (3f)", "R U F"),
        ("R U (3f)", "R U z"),
        ("R2 U (21f*, 24q) // a count", "R2 U"),
        ("F U2 R'  (3 moves)", "F U2 R'"),
        // A T-permutation undoes itself.
        ("(R U R' U' R' F R2 U' R' U' R U R' F')2", ""),
    ] {
        assert_eq!(after(&cube, typed), after(&cube, plain), "{typed}");
    }
    let corner =
        |sequence: &str, place: &str| after(&cube, sequence).pieces()[cube.slot(place).unwrap()];
    assert_eq!(
        (usize::from(corner("R", "UFR").id), corner("R", "UFR").twist),
        (cube.slot("DFR").unwrap(), 2)
    );
    assert_eq!((corner("F", "UF").twist, corner("R", "UR").twist), (1, 0));
}

#[test]
fn bad_sequences_name_their_fault() {
    let cube = cuboid("3x3x3");
    for (typed, message, at) in [
        ("R Q U", "`Q` is not a move of this puzzle", "Q"),
        ("R (U F", "this `(` has no `)`", "("),
        ("R U]", "this `]` belongs to no bracket", "]"),
        (
            "(R U)999999999999",
            "written out, this is past the limit of 1000000 moves",
            "(R U)999999999999",
        ),
        (
            "R99999999999999999999",
            "a move is repeated at most 1000000 times",
            "R99999999999999999999",
        ),
        (&"(".repeat(100), "brackets are nested more than 64 deep", "("),
    ] {
        let error = cube.parse(typed).unwrap_err();
        assert_eq!((error.message.as_str(), &typed[error.span]), (message, at));
    }
    assert!(cube.parse("()999999999999999").unwrap().is_empty());
}

#[test]
fn metrics_and_subgroups_have_their_known_counts() {
    let (cube, three) = (cuboid("3x3x3"), Request::new().with_max_depth(3));
    // OEIS A080601 and A080602.
    assert_eq!(depths(&cube, &Options::default(), &three), [1, 18, 243, 3240]);
    assert_eq!(
        depths(&cube, &options(|options| options.metric = Metric::QuarterTurn), &three),
        [1, 12, 114, 1068]
    );
    assert_eq!(
        depths(&cube, &options(|options| options.metric = Metric::SliceTurn), &three),
        [1, 27, 501, 9175]
    );
    assert_eq!(
        depths(&cube, &options(|options| options.metric = Metric::Clockwise), &three)[..3],
        [1, 6, 33]
    );
    for (moves, total) in [("M,U", 184_320), ("<U2 D2 R2 L2 F2 B2>", 663_552), ("[R, U], ", 6)] {
        assert_eq!(
            depths(&cube, &options(|options| options.moves = Some(moves.into())), &Request::new())
                .iter()
                .sum::<u64>(),
            total
        );
    }
}

#[test]
fn goals_may_ignore_pieces() {
    let flips = options(|options| {
        options.ignore.places = vec![vec!["corners".into(), "edges".into()]];
        options.ignore.twists = vec!["corners".into()];
    });
    // The first stage of Thistlethwaite's method.
    assert_eq!(
        depths(&cuboid("3x3x3"), &flips, &Request::new()),
        [1, 2, 25, 202, 620, 900, 285, 13]
    );
    let unknown = options(|options| options.ignore.places = vec![vec!["UUU".into()]]);
    assert_eq!(
        Study::new(&cuboid("3x3x3"), &unknown, &Job::new()).unwrap_err(),
        StudyError::UnknownPlace("UUU".into())
    );
}

#[test]
fn look_alike_centres_are_identical_unless_asked_otherwise() {
    let positions = |cuboid: Cuboid| {
        Study::new(&Puzzle::new(cuboid.definition()).unwrap(), &Options::default(), &Job::new())
            .unwrap()
            .info()
            .unwrap()
            .positions
            .unwrap()
    };
    let plain: Cuboid = "1x4x4".parse().unwrap();
    assert_eq!(
        positions("4x4x4".parse().unwrap()).to_string(),
        "7401196841564901869874093974498574336000000000"
    );
    assert!(positions(plain.with_distinct_centres()) > positions(plain));
    assert_eq!(
        cuboid("4x4x4").solved.iter().map(|piece| piece.id).collect::<BTreeSet<_>>().len(),
        8 + 24 + 6
    );
    assert!(cuboid("2x2x4").note.contains("keep the shape") && cuboid("2x2x3").note.is_empty());
}

#[test]
fn every_small_cuboid_has_a_move_for_each_cut_and_does_not_turn_whole() {
    for [a, b, c] in
        (1..=4).flat_map(|a| (1..=4).flat_map(move |b| (2..=5).map(move |c| [a, b, c])))
    {
        let puzzle = Puzzle::new(Cuboid::new([a, b, c]).unwrap().definition()).unwrap();
        assert_eq!(
            puzzle.moves.iter().filter(|named| named.role == Role::Turn).count() as u32,
            a + b + c - 3
        );
        assert!(
            !Study::new(&puzzle, &Options::default(), &Job::new()).unwrap().turns_whole_puzzle(),
            "{a}x{b}x{c}"
        );
    }
    let all_faces = options(|options| options.moves = Some("U,D,R,L,F,B".into()));
    let mut fixed = cuboid("2x2x2").into_definition();
    fixed.any_way_up = false;
    for (puzzle, positions) in
        [(cuboid("2x2x2"), 3_674_160u32), (Puzzle::new(fixed).unwrap(), 88_179_840)]
    {
        let info = Study::new(&puzzle, &all_faces, &Job::new()).unwrap().info().unwrap();
        assert_eq!(
            (info.positions, info.turns_whole_puzzle),
            (Some(positions.into()), !puzzle.any_way_up)
        );
    }
}

#[test]
fn a_scramble_may_turn_the_held_piece_and_the_whole_puzzle() {
    let puzzle = cuboid("2x2x3");
    let study = Study::new(&puzzle, &Options::default(), &Job::new()).unwrap();
    let mut solver = study.solver(&Job::new()).unwrap();
    let ways_up: BTreeSet<Position> =
        (0..8).map(|way| after(&puzzle, &format!("(y){} (x2){}", way % 4, way / 4))).collect();
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    for _ in 0..50 {
        let scramble = (0..9)
            .map(|_| puzzle.moves.choose(rng).unwrap().name.as_str())
            .collect::<Vec<_>>()
            .join(" ");
        let solution = solve(&mut solver, &after(&puzzle, &scramble)).unwrap();
        assert!(
            ways_up.contains(&after(&puzzle, &format!("{scramble} {solution}"))),
            "{scramble}: {solution}"
        );
    }
    assert_eq!(solve(&mut solver, &after(&puzzle, "y L2 x2")).unwrap().len(), 1);
}

#[test]
fn counting_up_to_rotation_agrees_with_comparing_every_way_up() {
    let puzzle = cuboid("2x2x3");
    let ways_up: Vec<String> =
        (0..8).map(|way| format!("(y){} (x2){}", way % 4, way / 4)).collect();
    // A held piece serves the first, and the others must be compared: the moves are not alike from
    // every side, or no piece tells the way up.
    for (moves, ignored) in [
        ("U2,D2,R2,L2,F2,B2", vec![]),
        ("U2,R2,L2", vec![]),
        ("U,D,R2,L2,F2,B2", vec!["U*", "edges"]),
        ("U,D,R2,L2,F2,B2", vec!["corners"]),
    ] {
        let options = options(|options| {
            (options.moves, options.up_to_rotation, options.metric) =
                (Some(moves.into()), true, Metric::Clockwise);
            options.ignore.places = vec![ignored.iter().map(|&name| name.into()).collect()];
            options.ignore.twists = vec!["corners".into(), "edges".into()];
        });
        let study = Study::new(&puzzle, &options, &Job::new()).unwrap();
        let make = |sequence: &str| study.scrambled(&puzzle.parse(sequence).unwrap()).unwrap();
        // `R2 L2` turns the tower over, which leaves it solved.
        let mut queue = vec![(String::new(), 0), ("R2 L2".to_owned(), 0)];
        let mut seen: BTreeSet<Position> = queue.iter().map(|(goal, _)| make(goal)).collect();
        let mut classes = HashMap::new();
        let mut next = 0;
        while let Some((sequence, depth)) = queue.get(next).cloned() {
            classes
                .entry(ways_up.iter().map(|way| make(&format!("{sequence} {way}"))).min())
                .or_insert(depth);
            let longer = moves.split(',').map(|name| format!("{sequence} {name}'"));
            queue.extend(
                longer
                    .filter(|longer| depth < 5 && seen.insert(make(longer)))
                    .map(|longer| (longer, depth + 1)),
            );
            next += 1;
        }
        let expected: Vec<u64> = (0..=5)
            .map(|depth| classes.values().filter(|&&own| own == depth).count() as u64)
            .filter(|&count| count > 0)
            .collect();
        for engine in [Engine::Rows, Engine::Hashed] {
            assert_eq!(
                depths(&puzzle, &options, &Request::new().with_max_depth(5).with_engine(engine)),
                expected,
                "{moves} {ignored:?}"
            );
        }
    }
}

#[test]
fn the_farthest_positions_come_with_sequences_that_make_them() {
    let puzzle = cuboid("2x2x3");
    for options in [
        Options::default(),
        options(|options| options.metric = Metric::Clockwise),
        options(|options| options.goals = vec!["U".into(), "U2".into()]),
    ] {
        let study = Study::new(&puzzle, &options, &Job::new()).unwrap();
        let whole = study.table_solver(&Request::new().keeping_farthest(4), &Job::new()).unwrap();
        let (table, sequences) = (whole.table().unwrap(), whole.farthest());
        let mut solver = study.solver(&Job::new()).unwrap();
        assert_eq!(
            sequences.iter().map(|sequence| after(&puzzle, sequence)).collect::<Vec<_>>(),
            table.farthest()
        );
        assert!(
            !sequences.is_empty()
                && table
                    .farthest()
                    .iter()
                    .all(|position| solve(&mut solver, position).unwrap().len()
                        == table.depths().len() - 1)
        );
    }
}

#[test]
fn a_subgroups_solver_takes_the_puzzle_any_way_up() {
    let puzzle = cuboid("2x2x2");
    let options = options(|options| options.moves = Some("U,R".into()));
    let study = Study::new(&puzzle, &options, &Job::new()).unwrap();
    let mut solver = study.solver(&Job::new()).unwrap();
    let solutions = ["x", "R x", "y R U", "L", "Rw U", "F"].map(|scramble| {
        solve(&mut solver, &after(&puzzle, scramble)).map(|solution| solution.to_string())
    });
    assert_eq!(
        solutions.each_ref().map(Option::as_deref),
        [Some(""), Some("R'"), Some("U' R'"), Some("R'"), Some("U'"), None]
    );
}

#[test]
fn a_goal_may_ignore_or_move_the_held_piece() {
    let table = |change: fn(&mut Options)| {
        depths(&cuboid("2x2x2"), &options(change), &Request::new().with_max_depth(6))
    };
    assert_eq!(
        table(|options| options.goals = vec!["L".into()]),
        table(|options| options.goals = vec!["R".into()])
    );
    let bottom = table(|options| options.ignore.pieces = vec!["D*".into()]);
    assert_eq!(bottom, table(|options| options.ignore.pieces = vec!["U*".into()]));
}

#[test]
fn a_puzzle_whose_held_piece_was_moved_is_solved_without_wide_turns() {
    let (domino, rng) = (cuboid("2x3x3"), &mut ChaCha8Rng::seed_from_u64(0));
    let study = Study::new(&domino, &Options::default(), &Job::new()).unwrap();
    let mut solver = study.solver(&Job::new()).unwrap();
    assert_eq!(solve(&mut solver, &after(&domino, "B2")).unwrap().to_string(), "B2");
    for _ in 0..20 {
        let turns = [(); 5].map(|()| *["U", "U'", "R2", "L2", "F2"].choose(rng).unwrap());
        let scramble = turns.join(" ") + " B2";
        let solution = solve(&mut solver, &after(&domino, &scramble)).unwrap();
        assert!(solution.len() <= 6 && !solution.to_string().contains('w'), "{solution}");
        let end = after(&domino, &format!("{scramble} {solution}"));
        assert_eq!(domino.as_held(&end), *domino.solved(), "{scramble}: {solution}");
    }
}
