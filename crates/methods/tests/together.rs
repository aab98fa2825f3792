//! Questions in which two features meet, each with a figure that can be worked out by hand.

use std::ops::ControlFlow;

use cubarium_methods::twist::{Bounds, Cuboid, Ignore, Job, Options, Puzzle, Request, Study};
use cubarium_methods::{Finder, Method, MethodFile, Wanted};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

fn cuboid(size: &str) -> Puzzle {
    Puzzle::new(size.parse::<Cuboid>().unwrap().definition()).unwrap()
}

fn study(puzzle: &Puzzle, ignore: Ignore) -> Study {
    Study::new(puzzle, &Options::default().with_ignore(ignore), &Job::new()).unwrap()
}

fn ignoring(pieces: &str) -> Ignore {
    Ignore::default().with_pieces(pieces.split(' '))
}

/// The lengths of a sheet's algorithms.
fn sheet(puzzle: &Puzzle, ignore: Ignore, looser: Ignore, layer: Option<&str>) -> Vec<usize> {
    let layer = layer.map(|layer| puzzle.parse(layer).unwrap().effect());
    let own = study(puzzle, ignore);
    let finder = Finder::new(&own, Wanted::default()).unwrap();
    let entries = finder.sheet(&study(puzzle, looser), layer.as_ref(), &Job::new()).unwrap();
    entries.into_iter().map(|entry| entry.algorithm.unwrap().moves.len()).collect()
}

fn method(puzzle: &Puzzle, stages: &str) -> Method {
    let file = MethodFile::read(&format!("puzzle = ''\nstage = [{stages}]")).unwrap();
    Method::new(&file, puzzle, &Job::new()).unwrap()
}

#[test]
fn a_method_that_misses_no_case_solves_every_scramble_however_it_is_held() {
    let (cube, job) = (cuboid("2x2x2"), Job::new());
    let layers = method(
        &cube,
        r#"{name = 'a', solve = 'D*'},
           {name = 'b', orient = 'U*', moves = 'U', algorithms = ["R U R' U R U2 R'"]},
           {name = 'c', solve = 'U*', moves = 'U', algorithms = ["R' F R' B2 R F' R' B2 R2"]}"#,
    );
    assert!(layers.judge(0, &job).unwrap().stages.iter().all(|stage| stage.missed() == 0));
    let mut solver = layers.solver(&job).unwrap();
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let moves = ["U", "D", "R", "L'", "F2", "B", "x", "y", "z'"];
    for length in (1..5).cycle().take(120) {
        let scramble: Vec<&str> = (0..length).map(|_| *moves.choose(rng).unwrap()).collect();
        let position = cube.parse(&scramble.join(" ")).unwrap().position().unwrap();
        assert_eq!(solver.solve(&position, &job).unwrap().shortfall, None, "{scramble:?}");
    }
}

#[test]
fn a_layer_that_holds_changed_and_ignored_pieces_loses_no_case() {
    let cube = cuboid("2x2x2");
    // The corner is in the layer or beside it, with three twists each, and one of those is solved.
    let twins = [("URF", "UFL UBR ULB DFR", "U"), ("DBL", "DLF DRB DFR ULB", "D")];
    let [first, second] = twins.map(|(changed, ignored, layer)| {
        sheet(&cube, ignoring(ignored), ignoring(ignored).with_pieces([changed]), Some(layer))
    });
    assert_eq!((first.len(), &first), (5, &second));
}

#[test]
fn a_face_is_oriented_when_it_shows_one_colour_whichever_face_it_is() {
    let (cube, job) = (cuboid("2x2x2"), Job::new());
    let lengths = [("D", "U"), ("R", "L"), ("B", "F")].map(|(first, last)| {
        let stages =
            format!("{{name = '', solve = '{first}*'}}, {{name = '', orient = '{last}*'}}");
        let places = Ignore::default().with_places([format!("{last}*")]);
        let cases = sheet(&cube, places, ignoring(&format!("{last}*")), Some(last));
        (method(&cube, &stages).judge(0, &job).unwrap().stages[1].lengths.clone(), cases)
    });
    assert_eq!(lengths[0].1.len(), 7);
    assert!(lengths.iter().all(|own| *own == lengths[0]), "{lengths:?}");
}

#[test]
fn ignoring_a_glued_piece_still_merges_the_others() {
    let mut definition = "2x2x2".parse::<Cuboid>().unwrap().definition();
    let glued = cuboid("2x2x2").slots(&["DBL", "DLF"]).unwrap();
    definition.rules.blocks.push(glued.iter().map(|&slot| definition.solved[slot].id).collect());
    let cube = Puzzle::new(definition).unwrap();
    let twists = ignoring("D*").with_twists(["URF", "UFL"]);
    assert_eq!(sheet(&cube, ignoring("D*"), twists, None).len(), 3 * 3 - 1);
    let total = |ignore| study(&cube, ignore).table(&Request::new(), &Job::new()).unwrap().total();
    assert!(total(ignoring("D*")) <= total(ignoring("DFR DRB")));
}

#[test]
fn the_middle_pieces_of_a_flat_cuboid_are_no_fixed_centres() {
    let flat = cuboid("1x2x3");
    let corners = study(&flat, Ignore::default().with_all_but(["corners"]));
    assert!(corners.is_goal(&corners.scrambled(&flat.parse("U2 D2").unwrap()).unwrap()));
}

#[test]
fn no_solution_turns_one_layer_twice_in_a_row() {
    let (tower, job) = (cuboid("2x2x3"), Job::new());
    let corners = study(&tower, ignoring("edges"));
    let position = tower.parse("R2 U2").unwrap().position().unwrap();
    let mut listed = 0;
    let check = |_, solution: cubarium_methods::twist::Solution| {
        listed += 1;
        let mut pairs = solution.steps().windows(2);
        assert!(pairs.all(|pair| pair[0].family() != pair[1].family()), "{solution}");
        ControlFlow::Continue(true)
    };
    let bounds = Bounds::default().with_slack(3);
    corners.solver(&job).unwrap().solutions(&[position], bounds, &job, check).unwrap();
    assert!(listed > 0);
}
