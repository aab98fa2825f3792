//! Blank stickers, against following the other stickers through every short sequence.

use std::collections::BTreeSet;

use cubarium_twist::{Cuboid, Job, Options, Panel, Position, Puzzle, StickerError, Study};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn cuboid(size: &str) -> Puzzle {
    Puzzle::new(size.parse::<Cuboid>().unwrap().definition()).unwrap()
}

/// Face by face: each sticker's piece and colour.
fn stickers<'a>(puzzle: &'a Puzzle, position: &Position) -> Vec<Vec<(u16, &'a str)>> {
    let colours = puzzle.colours(position);
    let face = |panel: &Panel| {
        let sticker = |&slot: &usize| {
            (position.pieces()[slot].id, colours[slot][puzzle.sticker_on(panel, slot).unwrap()])
        };
        panel.rows.iter().flatten().map(sticker).collect()
    };
    puzzle.faces.iter().map(face).collect()
}

#[test]
fn a_solution_is_the_shortest_that_brings_each_given_sticker_to_its_face() {
    let job = Job::new();
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let mut with_several_goals = 0;
    for (size, round) in ["3x3x3", "2x2x2", "2x2x3"].into_iter().cycle().zip(0..45) {
        let puzzle = cuboid(size);
        let whole = Study::new(&puzzle, &Options::default(), &job).unwrap();
        let effects = whole.effects();
        let position =
            (0..3).fold(puzzle.solved().clone(), |at, _| at.after(effects.choose(rng).unwrap()));
        let share = [0.1, 0.8, 0.95][round / 3 % 3];
        let mut given = BTreeSet::from_iter(stickers(&puzzle, &position).concat());
        given.retain(|_| rng.random_bool(share));
        given.pop_first();
        let letter = |own: &(u16, &str)| {
            if given.contains(own) { own.1.chars().next().unwrap() } else { '?' }
        };
        let faces = stickers(&puzzle, &position);
        let typed =
            Vec::from_iter(faces.iter().map(|face| face.iter().map(letter).collect::<String>()));
        let reading = puzzle.read_stickers(&typed.join(" ")).unwrap();

        let ways = puzzle.rotations().unwrap();
        let ways = if puzzle.holds_a_piece() { ways } else { &ways[..1] };
        let is_done = |position: &Position| {
            ways.iter().any(|way| {
                let faces = stickers(&puzzle, &position.after(way.effect()));
                faces.iter().zip(&puzzle.faces).all(|(face, panel)| {
                    face.iter().all(|own| own.1 == panel.colour || !given.contains(own))
                })
            })
        };
        let study = reading.blanks().unwrap().study(&puzzle, &Options::default()).unwrap();
        with_several_goals += usize::from(study.goals().len() > 1);
        let start = puzzle.position_of(&reading, &job).unwrap();
        let solution = study.solver(&job).unwrap().solve(start, Some(3), &job).unwrap().unwrap();
        assert!(is_done(&puzzle.apply(&position, &solution).unwrap()), "{typed:?}: {solution}");
        let mut level = BTreeSet::from([position]);
        for _ in 0..solution.len() {
            assert!(!level.iter().any(is_done), "{typed:?}: {solution}");
            level = level.iter().flat_map(|at| effects.iter().map(|by| at.after(by))).collect();
        }
    }
    assert!(with_several_goals > 5, "{with_several_goals}");
}

#[test]
fn colours_that_fit_no_pieces_are_told() {
    let fault = |size: &str, typed: &str| cuboid(size).read_stickers(typed).unwrap_err();
    let no_piece = fault("2x2x2", "???w y??? ???? ???? ???? ????");
    assert!(matches!(no_piece, StickerError::NoSuchPiece { .. }));
    assert_eq!(fault("2x2x2", "wwww ???? ???? w??? ???? ????"), StickerError::NoSuchPieces);
    let unplaced = StickerError::UnplacedColour("p".to_owned());
    assert_eq!(fault("2x2x2", "pppp ???? ???? ???? ???? ????"), unplaced);
    let one_centre = format!("?????w{}", "?".repeat(90));
    assert!(matches!(fault("4x4x4", &one_centre), StickerError::BlankTwin(_)));
}
