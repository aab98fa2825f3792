//! Fast solutions, each replayed as its owner would type it.

use cubarium_twist::{
    Cuboid, Diagnosis, Effort, Fault, Ignore, Job, Metric, Options, Position, Puzzle, Solution,
    Study,
};

fn cuboid(size: &str) -> Puzzle {
    Puzzle::new(size.parse::<Cuboid>().unwrap().definition()).unwrap()
}

fn solutions(
    puzzle: &Puzzle,
    options: &Options,
    effort: f64,
    positions: &[Position],
) -> Vec<Solution> {
    let job = Job::new();
    let study = Study::new(puzzle, options, &job).unwrap();
    let mut solver =
        study.fast_solver(&job).unwrap().unwrap().with_effort(effort.try_into().unwrap());
    let solved = |position: &Position| {
        let solution = solver.solve(&study.masked(position).unwrap(), None, &job).unwrap().unwrap();
        let end = position.after(&puzzle.parse(&solution.to_string()).unwrap().effect());
        assert!(study.is_goal(&study.masked(&end).unwrap()), "{solution}");
        solution
    };
    positions.iter().map(solved).collect()
}

/// Random positions, each held another way.
fn random(puzzle: &Puzzle, count: usize) -> Vec<Position> {
    let ways = puzzle.rotations().unwrap().iter().cycle().step_by(5);
    ways.zip(0..count as u64)
        .map(|(way, seed)| puzzle.random_position(seed).unwrap().after(way.effect()))
        .collect()
}

fn total(solutions: &[Solution]) -> usize {
    solutions.iter().map(Solution::len).sum()
}

#[test]
fn more_effort_gives_shorter_solutions_of_the_cube() {
    let cube = cuboid("3x3x3");
    let [light, usual] = [0.01, 1.0]
        .map(|effort| total(&solutions(&cube, &Options::default(), effort, &random(&cube, 20))));
    assert!(usual <= 20 * 20 && usual + 20 < light, "{usual} {light}");
    assert!(["0", "101", "nan", "much"].iter().all(|text| text.parse::<Effort>().is_err()));
}

#[test]
fn every_metric_and_goal_is_solved() {
    let cube = cuboid("3x3x3");
    let ignoring = Options::default().with_ignore(Ignore::default().with_twists(["URF", "DBL"]));
    for (options, most) in [
        (Options::default().with_metric(Metric::QuarterTurn), 36),
        (Options::default().with_metric(Metric::Clockwise), 56),
        (Options::default().with_metric(Metric::SliceTurn), 30),
        (ignoring, 30),
    ] {
        let all = solutions(&cube, &options, 0.02, &random(&cube, 2));
        assert!(all.iter().all(|solution| solution.len() <= most), "{options:?}: {}", all[0]);
    }
}

#[test]
fn a_large_cube_is_reduced_however_it_is_held() {
    let cube = cuboid("4x4x4");
    let all = solutions(
        &cube,
        &Options::default().with_metric(Metric::QuarterTurn),
        0.05,
        &random(&cube, 3),
    );
    assert!(all.iter().all(|solution| solution.len() < 100 && !solution.to_string().contains('2')));
}

#[test]
fn wide_turns_are_spelt_as_slices() {
    let (cube, options) = (cuboid("4x4x4"), Options::default().with_metric(Metric::SliceTurn));
    let all = solutions(&cube, &options, 0.05, &random(&cube, 1));
    assert!(all[0].len() < 90 && !all[0].to_string().contains('w'), "{}", all[0]);
}

#[test]
fn a_short_scramble_of_a_large_puzzle_gets_a_short_solution() {
    for size in ["4x4x4", "7x7x7", "4x4x6", "9x9x9"] {
        let puzzle = cuboid(size);
        let position = puzzle.parse("Rw2 U' F2 Dw").unwrap().position().unwrap();
        assert_eq!(total(&solutions(&puzzle, &Options::default(), 1.0, &[position])), 4, "{size}");
    }
}

#[test]
fn puzzles_without_stages_are_solved_by_cycles() {
    let distinct =
        Puzzle::new("5x5x5".parse::<Cuboid>().unwrap().with_distinct_centres().definition());
    for puzzle in [cuboid("8x8x8"), distinct.unwrap()] {
        assert!(total(&solutions(&puzzle, &Options::default(), 1.0, &random(&puzzle, 1))) < 1500);
    }
}

#[test]
fn an_impossible_large_cube_is_told_why() {
    let (cube, job) = (cuboid("7x7x7"), Job::new());
    let study = Study::new(&cube, &Options::default(), &job).unwrap();
    let mut pieces = cube.random_position(1).unwrap().pieces().to_vec();
    pieces[0] = pieces[0].twisted(1);
    let position = Position::new(pieces).unwrap();
    let mut solver = study.fast_solver(&job).unwrap().unwrap();
    assert!(!solver.can_solve(&position) && solver.solve(&position, None, &job).unwrap().is_none());
    assert_eq!(
        study.diagnose(&position),
        Diagnosis::Faults(vec![Fault::Twisted("corners".into())])
    );
}
