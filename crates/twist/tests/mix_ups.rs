//! Values that are handed to a study or a puzzle that they were not made for.

use cubarium_twist::{
    Cuboid, Diagnosis, Distance, Job, Options, Puzzle, PuzzleError, Study, StudyError,
};

fn cuboid(size: &str) -> Puzzle {
    Puzzle::new(size.parse::<Cuboid>().unwrap().definition()).unwrap()
}

#[test]
fn solvers_leave_out_what_the_goal_ignores() {
    let (tower, job, mut options) = (cuboid("2x2x3"), Job::new(), Options::default());
    options.ignore.places = vec![vec!["edges".to_owned()]];
    let study = Study::new(&tower, &options, &job).unwrap();
    let whole = tower.parse("R2 U F2").unwrap().position().unwrap();
    let masked = study.masked(&whole).unwrap();
    assert_ne!(whole, masked);

    let mut solver = study.solver(&job).unwrap();
    assert_eq!(solver.distance(&whole), Distance::Exactly(3));
    assert_eq!(solver.solve(&whole, None, &job), solver.solve(&masked, None, &job));
    let mut fast = study.fast_solver(&job).unwrap().unwrap();
    assert!(fast.can_solve(&whole));
    assert_eq!(fast.solve(&whole, None, &job).unwrap().unwrap().len(), 3);

    options.moves = Some("U".to_owned());
    let narrow = Study::new(&tower, &options, &job).unwrap();
    assert_eq!(narrow.diagnose(&whole), Diagnosis::OtherMoves);
}

#[test]
fn a_sequence_keeps_its_own_puzzles_meaning() {
    let (floppy, tower) = (cuboid("1x3x3"), cuboid("2x2x3"));
    let study = Study::new(&tower, &Options::default(), &Job::new()).unwrap();
    assert_eq!(study.scrambled(&floppy.parse("R2").unwrap()), Err(StudyError::ForeignPosition));
}

#[test]
fn a_rule_names_only_the_puzzles_pieces() {
    let mut glued = cuboid("1x3x3").into_definition();
    let mut barred = glued.clone();
    glued.rules.blocks.push(vec![0, 99]);
    barred.rules.forbidden.push((0, 99));
    for definition in [glued, barred] {
        assert_eq!(Puzzle::new(definition).unwrap_err(), PuzzleError::Misfit);
    }
}
