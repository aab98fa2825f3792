//! Reading colours, diagnosing positions, and drawing them at random.

use std::collections::HashMap;

use cubarium_twist::{
    Cuboid, Diagnosis, Fault, Job, Options, Position, Puzzle, StickerError, Study,
};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

fn cuboid(size: &str) -> Puzzle {
    Puzzle::new(size.parse::<Cuboid>().unwrap().definition()).unwrap()
}

fn after(puzzle: &Puzzle, sequence: &str) -> Position {
    puzzle.parse(sequence).unwrap().position().unwrap()
}

/// Each face's colours, by their first letters.
fn faces(puzzle: &Puzzle, position: &Position) -> Vec<String> {
    let colours = puzzle.colours(position);
    let face = |panel: &cubarium_twist::Panel| {
        panel
            .rows
            .concat()
            .into_iter()
            .map(|slot| &colours[slot][puzzle.sticker_on(panel, slot).unwrap()][..1])
            .collect()
    };
    puzzle.faces.iter().map(face).collect()
}

#[test]
fn faces_are_read_as_in_the_usual_facelet_string() {
    let cube = cuboid("3x3x3");
    assert_eq!(
        faces(&cube, &after(&cube, "R")).join(" "),
        "wwgwwgwwg rrrrrrrrr ggyggyggy yybyybyyb ooooooooo wbbwbbwbb"
    );
    assert_eq!(
        faces(&cube, &after(&cube, "F")).join(" "),
        "wwwwwwooo wrrwrrwrr ggggggggg rrryyyyyy ooyooyooy bbbbbbbbb"
    );
}

#[test]
fn any_colours_and_any_hold_give_a_solution_in_the_owners_frame() {
    let (rng, job) = (&mut ChaCha8Rng::seed_from_u64(0), Job::new());
    for (size, length) in
        [("2x2x2", 20), ("2x2x3", 20), ("1x3x3", 9), ("1x2x3", 9), ("3x3x3", 3), ("4x4x4", 1)]
    {
        let puzzle = cuboid(size);
        let study = Study::new(&puzzle, &Options::default(), &Job::new()).unwrap();
        let mut solver = study.solver(&job).unwrap();
        for _ in 0..8 {
            let scramble = (0..length)
                .map(|_| puzzle.moves.choose(rng).unwrap().name.as_str())
                .collect::<Vec<_>>()
                .join(" ");
            let mut names = ["pink", "teal", "black", "Red", "grey", "white"];
            names.shuffle(rng);
            let scheme: HashMap<char, &str> = "wrgyob".chars().zip(names).collect();
            let words: Vec<&str> = faces(&puzzle, &after(&puzzle, &scramble))
                .concat()
                .chars()
                .map(|colour| scheme[&colour])
                .collect();
            let reading = puzzle.read_stickers(&words.join(", ")).unwrap();
            let solution = solver
                .solve(puzzle.position_of(&reading, &job).unwrap(), None, &job)
                .unwrap()
                .unwrap();
            let end = faces(&puzzle, &after(&puzzle, &format!("{scramble} {solution}")));
            assert!(
                end.iter().all(|face| face.chars().all(|colour| face.starts_with(colour))),
                "{size}: {scramble}"
            );
        }
    }
}

#[test]
fn a_cuboid_may_lie_on_its_side() {
    let (tower, job) = (cuboid("2x2x3"), Job::new());
    // The square faces are right and left, and the right one has been turned clockwise.
    let reading = tower
        .read_stickers("top: wwg wwg; F: ggy ggy; D: yyb yyb; B: wbb wbb; R: rrrr; L: oooo")
        .unwrap();
    let study = Study::new(&tower, &Options::default(), &Job::new()).unwrap();
    let solution = study
        .solver(&job)
        .unwrap()
        .solve(study.puzzle().position_of(&reading, &job).unwrap(), None, &job)
        .unwrap()
        .unwrap();
    assert_eq!(reading.in_owners_frame(solution).to_string(), "R'");
    // The puzzle's U is the owner's R or L, and a rotation goes with its face.
    let renamed = |moves: &str| {
        let steps = tower.parse(moves).unwrap().spell(cubarium_twist::Metric::default()).0;
        reading.in_owners_frame(steps).to_string()
    };
    let both = renamed("U y");
    assert!(["R x", "L x'"].contains(&both.as_str()), "{both}");
}

#[test]
fn slips_are_named() {
    let message = |text: &str| cuboid("2x2x2").read_stickers(text).unwrap_err().to_string();
    assert_eq!(message("wwww rrrr gggg yyyy oooo bbb"), "face B has 4 stickers, and 3 are given");
    assert_eq!(message("U: wwww R: rrrr F: gggg D: yyyy L: oooo"), "face B is missing");
    assert_eq!(
        message("wwwg rrrr gwgg yyyy oooo bbbb"),
        "no piece has the colours at URF: g, r, w"
    );
    assert!(
        message("wwww rrrr gggg yyyy oooo bbbr")
            .starts_with("`r` is used 5 times and `b` is used 3 times")
    );
    assert_eq!(
        cuboid("2x2x2").read_stickers("w"),
        Err(StickerError::Size { expected: 24, given: 1 })
    );
}

#[test]
fn tampering_is_diagnosed_however_the_cube_is_scrambled_and_held() {
    let cube = cuboid("3x3x3");
    let study = Study::new(&cube, &Options::default(), &Job::new()).unwrap();
    let [corner, edge, other] = ["DBL", "FR", "UB"].map(|place| cube.slot(place).unwrap());
    let tampered = |change: &dyn Fn(&mut Vec<cubarium_twist::Piece>)| {
        let mut pieces = after(&cube, "R U2 x F' M D y L").pieces().to_vec();
        change(&mut pieces);
        study.diagnose(&Position::new(pieces).unwrap())
    };
    assert_eq!(
        tampered(&|pieces| pieces[corner] = pieces[corner].twisted(2)),
        Diagnosis::Faults(vec![Fault::Twisted("corners".into())])
    );
    assert_eq!(
        tampered(&|pieces| pieces[edge] = pieces[edge].twisted(1)),
        Diagnosis::Faults(vec![Fault::Flipped("edges".into())])
    );
    assert_eq!(tampered(&|pieces| pieces.swap(edge, other)).to_string(), "two pieces are swapped");
}

#[test]
fn scrambles_are_uniform_among_the_far_positions_and_follow_their_seed() {
    let (floppy, job) = (cuboid("1x3x3"), Job::new());
    let study = Study::new(&floppy, &Options::default(), &Job::new()).unwrap();
    let draw = |seed: u64, count: usize| {
        let mut scrambler = study.scrambler(seed, 6, &job).unwrap();
        (0..count).map(|_| scrambler.draw(&job).unwrap()).collect::<Vec<_>>()
    };
    let mut counts: HashMap<Position, f64> = HashMap::new();
    for scramble in draw(1, 1800) {
        assert_eq!(after(&floppy, &scramble.sequence.unwrap()), scramble.position);
        *counts.entry(scramble.position).or_default() += 1.0;
    }
    // With 35 degrees of freedom, chi-squared is below 67 in all but one of a thousand fair trials.
    assert_eq!(counts.len(), 31 + 4 + 1);
    assert!(counts.values().map(|count| (count - 50.0).powi(2) / 50.0).sum::<f64>() < 67.0);
    assert!(draw(2, 9) == draw(2, 9) && draw(2, 9) != draw(3, 9));
}
