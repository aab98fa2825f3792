//! Steps against every short sequence, with goals that are told from the stickers.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use cubarium_methods::twist::{
    Bounds, Cuboid, Ignore, Job, ListedPosition, Metric, Options, Position, Puzzle, Solution, Step,
    Study, Transformation,
};
use cubarium_methods::{
    Drill, Method, MethodFile, Niss, STEPS, StepOptions, StepSolution, StepSolver,
};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const SCRAMBLE: &str = "R' U' F D2 L2 F R2 U2 R2 B D2 L B2 D' B2 L' R' B D2 B U2 L U2 R' U' F";

fn cuboid(size: &str) -> Puzzle {
    Puzzle::new(size.parse::<Cuboid>().unwrap().definition()).unwrap()
}

fn built_in(name: &str) -> MethodFile {
    MethodFile::read(STEPS.iter().find(|step| step.name == name).unwrap().text).unwrap()
}

fn solver(file: &MethodFile, puzzle: &Puzzle, sides: Option<&str>) -> StepSolver {
    let mut options = StepOptions::default();
    options.sides = sides.map(str::to_owned);
    StepSolver::new(file, puzzle, &options, &Job::new()).unwrap()
}

fn listed(solver: &mut StepSolver, at: &Position, niss: Niss, bounds: Bounds) -> Vec<StepSolution> {
    let mut all = Vec::new();
    let mut keep = |found| {
        all.push(found);
        ControlFlow::Continue(())
    };
    solver.solutions(at, niss, bounds, &Job::new(), &mut keep).unwrap();
    all
}

fn effect(puzzle: &Puzzle, moves: &[Step]) -> Transformation {
    moves.iter().fold(puzzle.identity().clone(), |all, step| all.then(step.action().effect()))
}

fn opposite(face: char) -> char {
    "DULRBF".chars().nth("UDRLFB".find(face).unwrap()).unwrap()
}

/// By place of a 3×3×3: each face that it is on, with the face whose centre has its colour there.
type Stickers = BTreeMap<usize, Vec<(char, char)>>;

fn stickers(cube: &Puzzle, position: &Position) -> Stickers {
    let colours = cube.colours(position);
    let letter = |name: &str| name.chars().next().unwrap();
    let mut places = Stickers::new();
    for panel in &cube.faces {
        for &slot in panel.rows.iter().flatten() {
            let colour = colours[slot][cube.sticker_on(panel, slot).unwrap()];
            let home = cube.faces.iter().find(|other| colours[other.rows[1][1]][0] == colour);
            places
                .entry(slot)
                .or_default()
                .push((letter(&panel.name), letter(&home.unwrap().name)));
        }
    }
    places
}

/// Whether a step is done on a side, as a cuber would see it.
fn is_done(step: &str, side: &str, places: &Stickers) -> bool {
    let (first, second) = side.split_once('-').unwrap_or((side, ""));
    let are_solved = |is_meant: &dyn Fn(&str) -> bool| {
        let meant =
            places.values().filter(|own| is_meant(&own.iter().map(|s| s.0).collect::<String>()));
        meant.flatten().all(|(face, home)| face == home)
    };
    let is_within = |place: &str, faces: &str| place.chars().all(|face| faces.contains(face));
    let avoids =
        |place: &str, faces: &str| faces.chars().all(|face| !place.contains(opposite(face)));
    // An edge is oriented if its leading colour is on its leading face: one axis leads, and then `axis`.
    let are_oriented = |axis: &str| {
        let lead = if axis == "UD" { "RL" } else { "UD" };
        let rank = |face: char| (lead.contains(face), axis.contains(face));
        let mut edges = places.values().filter(|own| own.len() == 2);
        edges.all(|own| (rank(own[0].0) > rank(own[1].0)) == (rank(own[0].1) > rank(own[1].1)))
    };
    let has_cross = || are_solved(&|place| place.len() == 2 && place.contains(first));
    match step {
        "cross" => has_cross(),
        "xcross" => has_cross() && are_solved(&|place| is_within(place, side)),
        "2x2x2" | "2x2x3" => are_solved(&|place| avoids(place, side)),
        "first-block" => are_solved(&|place| place.contains(first) && avoids(place, second)),
        "eo" => are_oriented(side),
        "eoline" => are_oriented(second) && are_solved(&|place| is_within(place, side)),
        _ => {
            let mut all = places.values().flatten();
            all.all(|&(face, home)| side.contains(face) == side.contains(home))
                && ["UD", "RL", "FB"].iter().all(|&axis| axis == side || are_oriented(axis))
        }
    }
}

/// Every sequence of up to `most` steps that no shorter one equals.
fn sequences(study: &Study, most: usize) -> Vec<Vec<Step>> {
    let mut lengths = BTreeMap::from([(study.puzzle().identity().clone(), 0)]);
    let mut all: Vec<Vec<Step>> = vec![Vec::new()];
    let mut next = 0;
    while let Some(moves) = all.get(next).filter(|moves| moves.len() < most).cloned() {
        for step in study.steps() {
            let longer = [&moves[..], std::slice::from_ref(step)].concat();
            let least = *lengths.entry(effect(study.puzzle(), &longer)).or_insert(longer.len());
            all.extend((least == longer.len()).then_some(longer));
        }
        next += 1;
    }
    all
}

#[test]
fn steps_list_just_what_trying_every_sequence_finds() {
    let (cube, job) = (cuboid("3x3x3"), Job::new());
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let typed = ["U", "D'", "R", "L2", "F", "B'", "F2", "R'", "x", "y'", "Rw", "M"];
    let steps = [("cross", 6), ("xcross", 24), ("2x2x2", 8), ("2x2x3", 12), ("first-block", 24)];
    let steps = steps.into_iter().chain([("eo", 3), ("eoline", 12), ("dr", 3)]);
    let mut compared = 0;
    for ((name, count), round) in steps.cycle().zip(0..32) {
        let file = built_in(name);
        let done =
            listed(&mut solver(&file, &cube, None), cube.solved(), Niss::Both, Bounds::default());
        let mut sides: Vec<String> = done.into_iter().filter_map(|own| own.side).collect();
        assert_eq!(sides.len(), count, "{name}");

        let mut options = StepOptions::default();
        let metric =
            *[Metric::HalfTurn, Metric::HalfTurn, Metric::QuarterTurn].choose(rng).unwrap();
        options.metric = Some(metric);
        options.moves = (round % 5 == 0).then(|| "U,R,F,L,D".to_owned());
        if round >= 8 || options.moves.is_some() {
            sides = sides.sample(rng, 2).cloned().collect();
            options.sides = Some(sides.join(","));
        }
        let mut solver = StepSolver::new(&file, &cube, &options, &job).unwrap();
        let mut plain = Options::default().with_metric(metric);
        plain.moves.clone_from(&options.moves);
        let most = if round % 7 == 3 { 3 } else { 2 };
        let all = sequences(&Study::new(&cube, &plain, &job).unwrap(), most);
        for _ in 0..if most == 3 { 1 } else { 3 } {
            let niss =
                *[Niss::Normal, Niss::Inverse, Niss::Either, Niss::Both].choose(rng).unwrap();
            let may_turn = options.moves.is_none() || niss == Niss::Normal;
            let typed = if may_turn { &typed[..] } else { &typed[..8] };
            let scramble =
                Vec::from_iter((0..most + 1).map(|_| *typed.choose(rng).unwrap())).join(" ");
            let about = format!("{name} of {scramble}, {niss:?}, {options:?}");
            let scramble = cube.parse(&scramble).unwrap().effect();
            let slack = if metric == Metric::HalfTurn { rng.random_range(0..3) } else { 0 };
            let seen = |normal: &[Step], inverse: &[Step]| {
                let before = effect(&cube, inverse).inverse();
                stickers(
                    &cube,
                    &cube.solved().after(&before).after(&scramble).after(&effect(&cube, normal)),
                )
            };
            // By side and effects: the length, and whether some order of the moves is done sooner.
            let mut found = BTreeMap::new();
            for normal in &all {
                for inverse in all.iter().take_while(|own| own.len() + normal.len() <= most) {
                    let is_allowed = match niss {
                        Niss::Normal => inverse.is_empty(),
                        Niss::Inverse => normal.is_empty(),
                        Niss::Either => normal.is_empty() || inverse.is_empty(),
                        Niss::Both => true,
                    };
                    let Some(end) = is_allowed.then(|| seen(normal, inverse)) else { continue };
                    for side in sides.iter().filter(|side| is_done(name, side, &end)) {
                        let sooner = (0..normal.len()).map(|cut| seen(&normal[..cut], inverse));
                        let mut sooner = sooner
                            .chain((0..inverse.len()).map(|cut| seen(normal, &inverse[..cut])));
                        let key = (side.clone(), effect(&cube, normal), effect(&cube, inverse));
                        let entry =
                            found.entry(key).or_insert((normal.len() + inverse.len(), false));
                        entry.1 |= is_done(name, side, &seen(&[], &[])) && entry.0 > 0
                            || sooner.any(|early| is_done(name, side, &early));
                    }
                }
            }
            let least = found.values().map(|&(length, _)| length).min().unwrap_or(0);
            found.retain(|_, &mut (length, is_padded)| length <= least + slack && !is_padded);
            let bounds = Bounds::default().with_max_length(most).with_slack(slack);
            let ours = listed(&mut solver, &cube.solved().after(&scramble), niss, bounds);
            let key = |own: &StepSolution| {
                let [normal, inverse] =
                    [&own.moves.normal, &own.moves.inverse].map(Solution::steps);
                (own.side.clone().unwrap(), effect(&cube, normal), effect(&cube, inverse))
            };
            let texts = Vec::from_iter(ours.iter().map(|own| (own.moves.to_string(), &own.side)));
            assert_eq!(ours.len(), found.len(), "{about}: {texts:?}");
            assert!(ours.iter().all(|own| found.contains_key(&key(own))), "{about}: {texts:?}");
            assert!(ours.is_sorted_by_key(|own| own.moves.normal.len() + own.moves.inverse.len()));
            compared += ours.len();
        }
    }
    assert!(compared > 300, "{compared}");
}

#[test]
fn steps_have_the_solutions_that_nissy_finds() {
    // The lengths and counts of nissy 2's `solve STEP -o -a`, and of that with `-L` and `-N`.
    let cube = cuboid("3x3x3");
    let domino = "R U' F2 B L' F2 R B";
    for (name, before, niss, length, count) in [
        ("eo", "", Niss::Normal, 4, 8),
        ("eo", "", Niss::Either, 3, 2),
        ("eo", "", Niss::Both, 3, 6),
        ("dr", "", Niss::Normal, 8, 2),
        ("dr-eo", "D' F B' R", Niss::Normal, 6, 8),
        ("htr", domino, Niss::Normal, 8, 40),
        ("htr", domino, Niss::Both, 6, 16),
        ("dr-finish", domino, Niss::Normal, 13, 1),
    ] {
        let position = cube.parse(&format!("{SCRAMBLE} {before}")).unwrap().position().unwrap();
        let all =
            listed(&mut solver(&built_in(name), &cube, None), &position, niss, Bounds::default());
        let first = &all[0].moves;
        assert_eq!(
            (first.normal.len() + first.inverse.len(), all.len()),
            (length, count),
            "{name}"
        );
        assert!(!all[0].from_scratch);
    }
}

#[test]
fn a_step_that_is_not_ready_does_the_stages_before_it_too() {
    let cube = cuboid("3x3x3");
    let position = cube.parse("U2 R F2 U F").unwrap().position().unwrap();
    let all = listed(
        &mut solver(&built_in("htr"), &cube, None),
        &position,
        Niss::Normal,
        Bounds::default(),
    );
    let texts = Vec::from_iter(all.iter().map(|own| own.moves.to_string()));
    assert_eq!(texts, ["F' U' F2 R", "F' U' F2 R'"]);
    assert!(all.iter().all(|own| own.from_scratch && own.side.is_none()));
}

#[test]
fn without_fixed_centres_a_step_is_done_in_any_colour_and_any_way_up() {
    let (cube, job) = (cuboid("2x2x2"), Job::new());
    let file = "puzzle = '2x2x2'\nside = 'D'\nstage = [{ name = 'face', orient = 'D*' }]";
    let mut solver = solver(&MethodFile::read(file).unwrap(), &cube, None);
    let has_face = |position: &Position| {
        let colours = cube.colours(position);
        cube.faces.iter().any(|panel| {
            let colour = |&slot: &usize| colours[slot][cube.sticker_on(panel, slot).unwrap()];
            BTreeSet::from_iter(panel.rows.iter().flatten().map(colour)).len() == 1
        })
    };
    let all = sequences(&Study::new(&cube, &Options::default(), &job).unwrap(), 4);
    for seed in 0..20 {
        let turned = cube.parse(["", "x", "y z", "L"][seed % 4]).unwrap().effect();
        let position = cube.random_position(seed as u64).unwrap().after(&turned);
        let least = all.iter().find(|moves| has_face(&position.after(&effect(&cube, moves))));
        let found =
            listed(&mut solver, &position, Niss::Normal, Bounds::default().with_max_length(4));
        assert_eq!(found.first().map(|own| own.moves.normal.len()), least.map(Vec::len));
        assert!(
            found.iter().all(|own| has_face(&cube.apply(&position, &own.moves.normal).unwrap()))
        );
    }
}

#[test]
fn crosses_take_the_published_numbers_of_moves() {
    // Lars Vandenbergh's cross study: 5.81 moves on one colour, and 4.81 on the best of six.
    let (cube, job) = (cuboid("3x3x3"), Job::new());
    let cross = Method::new(&built_in("cross"), &cube, &job).unwrap();
    let fixed = cross.judge(0, &job).unwrap();
    assert_eq!(fixed.stages[0].lengths, [1, 15, 158, 1394, 9809, 46381, 97254, 34966, 102]);
    let neutral = cross.judge_neutral(2000.try_into().unwrap(), 0, &job).unwrap();
    assert!((neutral.mean() - 4.81).abs() < 0.05, "{}", neutral.mean());
    assert_eq!(neutral.neutral.map(|own| (own.sides, own.is_sample)), Some((6, true)));
}

#[test]
fn a_neutral_solver_takes_the_least_of_the_method_written_for_each_side() {
    let (floppy, job) = (cuboid("1x3x3"), Job::new());
    let method = |pieces: &str| {
        let stages = format!("{{ name = 'a', solve = '{pieces}' }}, {{ name = 'b', solve = '*' }}");
        let file = MethodFile::read(&format!("puzzle = ''\nstage = [{stages}]")).unwrap();
        Method::new(&file, &floppy, &job).unwrap()
    };
    let mut solvers = ["F*", "B*", "R*", "L*"].map(|side| method(side).solver(&job).unwrap());
    let mut lengths = Vec::new();
    let whole = Study::new(&floppy, &Options::default(), &job).unwrap();
    let count = |listed: ListedPosition<'_>| {
        let firsts = solvers
            .iter_mut()
            .map(|own| own.solve(listed.position(), &job).unwrap().legs[0].length);
        let least = firsts.min().unwrap();
        lengths.resize(lengths.len().max(least + 1), 0);
        lengths[least] += 1;
        ControlFlow::Continue(())
    };
    whole.for_each_position(None, &job, count).unwrap();
    let verdict = method("F*").judge_neutral(192.try_into().unwrap(), 0, &job).unwrap();
    assert_eq!(verdict.stages[0].lengths, lengths);
    assert_eq!((verdict.stages[1].cases, verdict.neutral.unwrap().is_sample), (192, false));
}

#[test]
fn a_trainer_draws_every_position_of_a_case_and_no_other() {
    let (cube, job) = (cuboid("3x3x3"), Job::new());
    let effect = |typed: &str| cube.parse(typed).unwrap().effect();
    let mut drill = Drill::default();
    drill.case = Some(effect("R U R' U' R' F R2 U' R' U' R U R' F'"));
    drill.layers = vec![effect("U")];
    let mut trainer = solver(&built_in("pll"), &cube, None).into_trainer(drill.clone(), 1).unwrap();
    let drawn = BTreeSet::from_iter((0..200).map(|_| trainer.draw(&job).unwrap()));
    let turned = |turns: i64| {
        let before = effect("U").power(turns / 4).then(drill.case.as_ref().unwrap());
        cube.solved().after(&before).after(&effect("U").power(turns % 4))
    };
    assert_eq!(drawn, (0..16).map(turned).collect());

    drill.case = Some(effect("R U R' U R U2 R'"));
    assert!(solver(&built_in("pll"), &cube, None).into_trainer(drill, 1).is_err());
}

#[test]
fn a_trainer_draws_a_length_on_the_side_that_is_asked_for() {
    let (cube, job) = (cuboid("3x3x3"), Job::new());
    let mut drill = Drill::default();
    drill.length = Some(5);
    let mut trainer =
        solver(&built_in("pair"), &cube, Some("L-UF")).into_trainer(drill, 0).unwrap();
    let ignore = Ignore::default().with_all_but(["edges:L*", "UF", "UFL"]);
    let study = Study::new(&cube, &Options::default().with_ignore(ignore), &job).unwrap();
    let mut plain = study.solver(&job).unwrap();
    for _ in 0..5 {
        let position = trainer.draw(&job).unwrap();
        assert!(is_done("cross", "L", &stickers(&cube, &position)));
        assert_eq!(plain.solve(&position, None, &job).unwrap().unwrap().len(), 5);
    }
}

#[test]
fn a_side_must_tell_the_goal() {
    let cube = cuboid("3x3x3");
    let fault = |side: &str, sides: Option<&str>| {
        let text = format!("puzzle = ''\n{side}\nstage = [{{ name = 'a', solve = 'DF' }}]");
        let mut options = StepOptions::default();
        options.sides = sides.map(str::to_owned);
        let file = MethodFile::read(&text).unwrap();
        StepSolver::new(&file, &cube, &options, &Job::new()).unwrap_err().to_string()
    };
    assert!(fault("side = 'D'", None).contains("does not tell the side"));
    assert!(fault("side = 'Q'", None).contains("named by moves"));
    assert!(fault("side = ' '", None).contains("named by moves"));
    assert!(fault("side = 'DF'", Some("UD")).contains("no side `UD`"));
    assert!(fault("", Some("D")).contains("names no `side`"));
}

#[test]
fn a_bandaged_step_is_as_short_as_a_search_of_whole_positions_finds() {
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    for (name, goal, pieces) in [
        ("bicube", "shape = 'home'", None),
        ("bicube", "solve = 'URF'", Some("URF")),
        ("square-1", "shape = 'home'", None),
    ] {
        let text =
            cubarium_twist_formats::BUILT_INS.iter().find(|own| own.name == name).unwrap().text;
        let puzzle = cubarium_twist_formats::read(text).unwrap();
        let file =
            MethodFile::read(&format!("puzzle = ''\nstage = [{{ name = 'a', {goal} }}]")).unwrap();
        let mut solver = solver(&file, &puzzle, None);
        let shapes = puzzle.shapes().unwrap();
        let is_done = |at: &Position| match pieces.and_then(|name| puzzle.slot(name)) {
            Some(slot) => at.pieces()[slot] == puzzle.solved[slot],
            None => shapes.of(at) == shapes.of(puzzle.solved()),
        };
        let steps = solver.whole().steps().to_vec();
        let next = |at: &Position| {
            Vec::from_iter(steps.iter().filter_map(|step| puzzle.rules.apply(at, step.action())))
        };
        let mut moves = 0;
        for _ in 0..8 {
            let mut position = puzzle.solved().clone();
            for _ in 0..4 {
                // Most of a Square-1's moves keep its shape, so the slice is preferred.
                let all = next(&position);
                let sliced = puzzle
                    .parse("/")
                    .ok()
                    .and_then(|own| puzzle.apply(&position, &own.spell(Metric::HalfTurn).0));
                position = sliced
                    .filter(|_| rng.random_bool(0.6))
                    .unwrap_or_else(|| all.choose(rng).unwrap().clone());
            }
            let found = listed(&mut solver, &position, Niss::Normal, Bounds::default());
            assert!(
                found
                    .iter()
                    .all(|own| is_done(&puzzle.apply(&position, &own.moves.normal).unwrap()))
            );
            let mut level = BTreeSet::from([position]);
            for _ in 0..found[0].moves.normal.len() {
                assert!(!level.iter().any(is_done), "{name} {goal}");
                level = level.iter().flat_map(next).collect();
                moves += 1;
            }
        }
        assert!(moves > 4, "{name} {goal}");
    }
}
