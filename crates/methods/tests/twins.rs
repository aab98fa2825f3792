//! A question about a cuboid that is turned another way up, with its pieces and moves renamed to match,
//! has the same answer: whichever piece the puzzle's own moves hold still is no part of it.

use cubarium_methods::twist::faces::{Face, Symmetry};
use cubarium_methods::twist::{Cuboid, Job, Options, Puzzle, Request, Study};
use cubarium_methods::{Finder, Method, MethodFile, Wanted};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn tower() -> Puzzle {
    Puzzle::new("2x2x3".parse::<Cuboid>().unwrap().definition()).unwrap()
}

/// The text with each face's letter as it is after every rotation of the tower.
fn twins(text: &str) -> Vec<String> {
    let upright =
        Symmetry::rotations().filter(|turn| turn.face(Face::Up).axis() == Face::Up.axis());
    let renamed = |turn: Symmetry| {
        let letter = |own: char| {
            Face::ALL
                .into_iter()
                .find(|face| face.letter() == own)
                .map_or(own, |face| turn.face(face).letter())
        };
        text.chars().map(letter).collect()
    };
    upright.map(renamed).collect()
}

fn shuffled_places(puzzle: &Puzzle, rng: &mut ChaCha8Rng) -> Vec<String> {
    let mut places: Vec<String> = puzzle.places().map(str::to_owned).collect();
    places.shuffle(rng);
    places
}

fn assert_alike<T: PartialEq + std::fmt::Debug>(
    question: &str,
    rng: &mut ChaCha8Rng,
    answer: impl Fn(&str) -> T,
) -> T {
    let all = twins(question);
    let first = answer(question);
    for twin in all[1..].sample(rng, 3) {
        assert_eq!(answer(twin), first, "{question} and {twin}");
    }
    first
}

#[test]
fn tables_algorithms_and_sheets_are_alike() {
    let (tower, job) = (tower(), Job::new());
    let mut found = 0;
    for seed in 0..10 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let places = shuffled_places(&tower, rng);
        let (ignored, rest) = places.split_at(rng.random_range(3..7));
        let question = format!("{};{}", ignored.join(" "), rest[..4].join(" "));
        let (_, lengths, _) = assert_alike(&question, rng, |question| {
            let (ignored, changed) = question.split_once(';').unwrap();
            let mut options = Options::default();
            options.ignore.pieces = ignored.split(' ').map(str::to_owned).collect();
            let study = Study::new(&tower, &options, &job).unwrap();
            options.ignore.places = vec![changed.split(' ').map(str::to_owned).collect()];
            let looser = Study::new(&tower, &options, &job).unwrap();
            let mut wanted = Wanted::default();
            (wanted.limit, wanted.bounds.max_length) = (Some(1), Some(14));
            let finder = Finder::new(&study, wanted).unwrap();
            let sheet = finder.sheet(&looser, None, &job).unwrap();
            for entry in &sheet {
                let end = tower.apply(&entry.position, &entry.algorithm.as_ref().unwrap().moves);
                assert!(study.is_goal(&end.unwrap()), "{question}");
            }
            let shortest = finder.changing(&looser, &job).unwrap().pop();
            if let Some(algorithm) = &shortest {
                assert_eq!(
                    looser.masked(&tower.solved().after(&algorithm.change)).as_ref(),
                    Ok(looser.solved()),
                    "{question}"
                );
            }
            let lengths: Vec<usize> = sheet
                .iter()
                .flat_map(|entry| &entry.algorithm)
                .map(|own| own.moves.len())
                .collect();
            (
                study.table(&Request::new(), &job).unwrap().depths().to_vec(),
                lengths,
                shortest.map(|own| own.moves.len()),
            )
        });
        found += lengths.len();
    }
    assert!(found > 20, "{found}");
}

#[test]
fn methods_are_judged_alike_and_solve_as_they_are_judged() {
    let (tower, job) = (tower(), Job::new());
    for seed in 0..8 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let places = shuffled_places(&tower, rng);
        let kinds = [0; 2].map(|_| *["solve", "gather"].choose(rng).unwrap());
        let stage = |kind: &str, places: &[String]| {
            format!("{{name = '', {kind} = ['{}']}}", places.join(" "))
        };
        let stages = [
            stage(kinds[0], &places[..4]),
            stage(kinds[1], &places[4..8]),
            stage("solve", &places),
        ];
        let scramble =
            [0; 12].map(|_| *["U2", "D2", "R2", "L2", "F2", "B2"].choose(rng).unwrap()).join(" ");
        let question = format!("puzzle = ''\nstage = [{}] # {scramble}", stages.join(", "));
        assert_alike(&question, rng, |text| {
            let method = Method::new(&MethodFile::read(text).unwrap(), &tower, &job).unwrap();
            let verdict = method.judge(0, &job).unwrap();
            let position =
                tower.parse(text.split_once('#').unwrap().1).unwrap().position().unwrap();
            let attempt = method.solver(&job).unwrap().solve(&position, &job).unwrap();
            assert!(attempt.shortfall.is_none() && method.finishes(), "{text}");
            assert!(
                attempt
                    .legs
                    .iter()
                    .zip(&verdict.stages)
                    .all(|(leg, stage)| leg.length <= stage.worst()),
                "{text}"
            );
            (verdict, attempt.legs[0].length)
        });
    }
}
