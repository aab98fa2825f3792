//! Methods and sheets, against doing them position by position.

use std::collections::{BTreeSet, HashSet};
use std::ops::ControlFlow;

use cubarium_methods::{Finder, Method, MethodFile, Shortfall, Wanted, discover};
use cubarium_twist::{Job, Options, Position, Puzzle, Study, StudyError};

fn puzzle(text: &str) -> Puzzle {
    let built_in = cubarium_twist_formats::BUILT_INS.iter().find(|known| known.name == text);
    cubarium_twist_formats::read(built_in.map_or(text, |known| known.text)).unwrap()
}

fn positions(puzzle: &Puzzle) -> Vec<Position> {
    let mut all = Vec::new();
    let study = Study::new(puzzle, &Options::default(), &Job::new()).unwrap();
    study
        .for_each_position(None, &Job::new(), |listed| {
            all.push(listed.position().clone());
            ControlFlow::Continue(())
        })
        .unwrap();
    all
}

const BANDAGED: &str = "cuboid = '2x2x3'\nblocks = [['UFL', 'URF'], ['DRB', 'BR']]";

#[test]
fn a_verdict_is_what_solving_every_position_gives() {
    let job = Job::new();
    for (name, stages) in [
        ("floppy", "{name='a', solve='edges'}, {name='b', solve='corners'}"),
        (
            "floppy",
            "{name='a', place='corners'}, {name='b', orient='*', algorithms=['(R F)3', '(R B)3', '(L F)3']}",
        ),
        ("floppy", "{name='a', subgroup='R,F'}, {name='b', solve='*', moves='R,F'}"),
        (BANDAGED, "{name='a', shape='home'}, {name='b', solve='D*'}, {name='c', solve='*'}"),
    ] {
        let (puzzle, file) =
            (puzzle(name), MethodFile::read(&format!("puzzle = ''\nstage = [{stages}]")).unwrap());
        let method = Method::new(&file, &puzzle, &job).unwrap();
        let (verdict, mut solver) = (method.judge(0, &job).unwrap(), method.solver(&job).unwrap());
        let (all, mut lengths) = (positions(&puzzle), vec![Vec::new(); verdict.stages.len()]);
        for position in &all {
            let legs = solver.solve(position, &job).unwrap().legs;
            let end =
                legs.iter().try_fold(position.clone(), |at, leg| puzzle.apply(&at, &leg.moves));
            assert_eq!(end.as_ref(), Some(puzzle.solved()), "{stages}");
            lengths.iter_mut().zip(&legs).for_each(|(lengths, leg)| lengths.push(leg.length));
        }
        assert!(method.finishes() && all.len() > 100);
        for (stage, lengths) in verdict.stages.iter().zip(lengths) {
            assert_eq!(
                (Some(&stage.worst()), stage.missed()),
                (lengths.iter().max(), 0),
                "{stages}"
            );
            let mean = lengths.iter().sum::<usize>() as f64 / all.len() as f64;
            assert!(name == BANDAGED || (stage.mean() - mean).abs() < 1e-9, "{stages}");
        }
    }
}

#[test]
fn faults_in_a_file_have_their_lines() {
    let message = |stages: &str| {
        let file = MethodFile::read(&format!("puzzle = ''\n[[stage]]\nname = 'a'\n{stages}"))
            .map_err(|error| error.to_string())?;
        Method::new(&file, &puzzle("floppy"), &Job::new())
            .map(drop)
            .map_err(|error| error.to_string())
    };
    for (stages, expected) in [
        ("solve = ['egdes']", "line 4: there is no place or set `egdes` (did you mean `edges`?)"),
        ("slove = ['edges']", "line 4: unknown key `slove` (did you mean `solve`?)"),
        ("solve = 'edges'\nalgorithms = [\n'R Q']", "line 6: `Q` is not a move of this puzzle"),
        (
            "solve = 'edges'\n[[stage]]\nname = 'b'\nsubgroup = 'R'",
            "line 6: this stage's subgroup has moves that undo the stages before it",
        ),
        ("shape = 'home'", "line 4: the puzzle has no blocks, so it has only one shape"),
    ] {
        assert_eq!(message(stages), Err(expected.to_owned()));
    }
}

#[test]
fn the_pocket_cubes_last_layer_has_its_known_cases() {
    let (cube, job) = (puzzle("pocket-cube"), Job::new());
    let ignoring = |places: bool, twists: bool| {
        let mut options = Options::default();
        options.ignore.places.extend(places.then(|| vec!["U*".to_owned()]));
        options.ignore.twists.extend(twists.then(|| "U*".to_owned()));
        Study::new(&cube, &options, &Job::new()).unwrap()
    };
    let layer = cube.parse("U").unwrap().effect();
    // Cubers know them as 7 orientations, 2 permutations, and the 42 cases of CLL.
    for (goal, looser, cases) in [
        ((true, false), (true, true), 7),
        ((false, false), (true, false), 2),
        ((false, false), (true, true), 42),
    ] {
        let (study, looser) = (ignoring(goal.0, goal.1), ignoring(looser.0, looser.1));
        let sheet = Finder::new(&study, Wanted::default())
            .unwrap()
            .sheet(&looser, Some(&layer), &job)
            .unwrap();
        assert_eq!(sheet.len(), cases);
        for entry in sheet {
            assert_eq!(
                cube.apply(&entry.position, &entry.algorithm.unwrap().moves).as_ref(),
                study.goals().next()
            );
        }
    }
}

#[test]
fn algorithms_are_sorted_by_cost_and_are_no_variants_of_each_other() {
    let (tower, job) = (puzzle("slim-tower"), Job::new());
    let study = Study::new(&tower, &Options::default(), &Job::new()).unwrap();
    let case = tower.parse("R2 U D' F2 U2 R2").unwrap().position().unwrap();
    let mut wanted = Wanted::default();
    (wanted.bounds.slack, wanted.costs) = (3, "D = 4, U2=1.5".parse().unwrap());
    let found = Finder::new(&study, wanted).unwrap().for_case(&case, &job).unwrap();
    let texts: HashSet<String> =
        found.iter().map(|algorithm| algorithm.moves.to_string()).collect();
    assert!(
        found.len() > 3
            && texts.len() == found.len()
            && found.is_sorted_by_key(|algorithm| algorithm.cost)
    );
    assert!(
        found
            .iter()
            .all(|algorithm| tower.apply(&case, &algorithm.moves).as_ref() == Some(tower.solved()))
    );
    assert!(texts.iter().all(|text| !text.contains("D U") && !text.contains("R2 R2")));
}

#[test]
fn the_cubes_four_basic_algorithms_are_discovered() {
    let cube = puzzle("rubiks-cube");
    let found = discover(
        &Study::new(&cube, &Options::default(), &Job::new()).unwrap(),
        &Default::default(),
        6,
        &Job::new(),
    )
    .unwrap();
    let changed = |algorithm: &cubarium_methods::Algorithm| {
        let end = cube.apply(cube.solved(), &algorithm.moves).unwrap();
        let count = |slots: std::ops::Range<usize>| {
            slots.filter(|&slot| end.pieces()[slot] != cube.solved[slot]).count()
        };
        (count(0..8), count(8..20))
    };
    assert!(
        found
            .iter()
            .map(changed)
            .collect::<BTreeSet<_>>()
            .is_superset(&[(2, 0), (0, 2), (3, 0), (0, 3)].into())
    );
}

#[test]
fn turning_the_puzzle_between_algorithms_costs_nothing() {
    let text = "puzzle = '2x2x3'\n[[stage]]\nname = 'corners'\nsolve = 'corners,BL'\n\
                [[stage]]\nname = 'middle'\nsolve = 'edges'\nalgorithms = ['(R2 U2)3']\nmoves = 'y'";
    let (tower, job) = (puzzle("cuboid = '2x2x3'"), Job::new());
    let method = Method::new(&MethodFile::read(text).unwrap(), &tower, &job).unwrap();
    // The three free edges need up to three swaps of neighbours.
    assert_eq!(method.judge(0, &job).unwrap().stages[1].worst(), 18);
}

#[test]
fn a_solution_has_no_rotation_to_spare() {
    let (tower, job) = (puzzle("cuboid = '2x2x3'"), Job::new());
    let stages = "{name='a', solve='corners,BL'}, \
        {name='b', solve='edges', moves='y', algorithms=['y (R2 U2)3', 'y2 (R2 U2)3 y']}";
    let file = MethodFile::read(&format!("puzzle = ''\nstage = [{stages}]")).unwrap();
    let method = Method::new(&file, &tower, &job).unwrap();
    let (mut solver, mut rotations) = (method.solver(&job).unwrap(), 0);
    for position in positions(&tower).iter().step_by(997) {
        let legs = solver.solve(position, &job).unwrap().legs;
        let end = legs.iter().try_fold(position.clone(), |at, leg| tower.apply(&at, &leg.moves));
        assert_eq!(tower.as_held(&end.unwrap()), *tower.solved());
        let turned: Vec<bool> =
            legs[1].moves.steps().iter().map(|step| step.name().starts_with('y')).collect();
        assert!(turned.last() != Some(&true) && !turned.windows(2).any(|pair| pair == [true; 2]));
        rotations += turned.iter().filter(|&&is_rotation| is_rotation).count();
    }
    assert!(rotations > 50, "{rotations}");
}

#[test]
fn a_method_says_how_far_it_gets() {
    let (cube, job) = (puzzle("cuboid = '2x2x2'"), Job::new());
    let attempt = |stages: &str, scramble: &str| {
        let file = MethodFile::read(&format!("puzzle = ''\nstage = [{stages}]")).unwrap();
        let mut solver = Method::new(&file, &cube, &job).unwrap().solver(&job).unwrap();
        let attempt =
            solver.solve(&cube.parse(scramble).unwrap().position().unwrap(), &job).unwrap();
        (attempt.legs.iter().map(|leg| leg.length).collect::<Vec<usize>>(), attempt.shortfall)
    };
    let layer = "{name='a', solve='D*'}";
    assert_eq!(attempt(layer, "R"), (vec![1], None));
    assert_eq!(attempt(layer, "U R"), (vec![1], Some(Shortfall::Unfinished)));
    let turning = format!("{layer}, {{name='b', solve='U*', moves='U'}}");
    assert_eq!(attempt(&turning, "U x L"), (vec![1, 1], None));
    assert_eq!(
        attempt(&turning, "R U R' U R U2 R'"),
        (vec![0], Some(Shortfall::MissedCase("b".into())))
    );
}

#[test]
fn another_puzzles_layer_or_position_is_refused() {
    let (floppy, tower, job) = (puzzle("floppy"), puzzle("cuboid = '2x2x3'"), Job::new());
    let study = Study::new(&floppy, &Options::default(), &job).unwrap();
    let finder = Finder::new(&study, Wanted::default()).unwrap();
    let foreign = tower.parse("U").unwrap();
    assert!(finder.sheet(&study, Some(&foreign.effect()), &job).is_err());

    let (position, refusal) =
        (foreign.position().unwrap(), Some(StudyError::ForeignPosition.into()));
    assert_eq!(finder.for_case(&position, &job).err(), refusal);
    let file = MethodFile::read("puzzle = 'floppy'\nstage = [{name='a', solve='*'}]").unwrap();
    let method = Method::new(&file, &floppy, &job).unwrap();
    assert_eq!(method.solver(&job).unwrap().solve(&position, &job).err(), refusal);
}
