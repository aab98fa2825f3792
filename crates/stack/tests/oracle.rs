//! Random towers against trying every ring of every cube.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use cubarium_stack::faces::Symmetry;
use cubarium_stack::{Colour, Cube, DesignError, Face, Job, Obstacle, Ring, Stacking, Tower};
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const COLOURS: [&str; 7] = ["R", "G", "B", "W", "Y", "O", "P"];

/// A tower as a set: each cube's kind, which is the first cube with its rings, and the ring shown.
type Built = BTreeSet<(usize, Ring<Colour>)>;

fn kinds(tower: &Tower) -> Vec<usize> {
    let rings: Vec<_> = tower.cubes().iter().map(Cube::rings).collect();
    rings.iter().map(|own| rings.iter().position(|other| other == own).unwrap()).collect()
}

fn naive(tower: &Tower) -> BTreeSet<Built> {
    let mut towers = BTreeSet::from([Built::new()]);
    for (rings, kind) in tower.cubes().iter().map(Cube::rings).zip(kinds(tower)) {
        let fits = |built: &Built, ring: &Ring<Colour>| {
            built.iter().all(|(_, other)| (0..4).all(|side| other.0[side] != ring.0[side]))
        };
        towers = (towers.iter().flat_map(|built| rings.iter().map(move |ring| (built, ring))))
            .filter(|(built, ring)| fits(built, ring))
            .map(|(built, &ring)| built.iter().copied().chain([(kind, ring)]).collect())
            .collect();
    }
    towers
}

fn class(built: &Built) -> Built {
    let stance =
        |stance: usize| built.iter().map(|(kind, ring)| (*kind, ring.stances()[stance])).collect();
    (0..8).map(stance).min().unwrap()
}

fn solutions(tower: &Tower) -> Vec<Stacking> {
    let mut all = Vec::new();
    let keep = |stacking| {
        all.push(stacking);
        ControlFlow::Continue(())
    };
    tower.solve(&Job::new(), keep).unwrap();
    all
}

/// Small towers, rich in what is hard to count: twins, repeated pairs, and colours to spare.
fn random(seed: u64) -> Tower {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let size: usize = rng.random_range(1..=5);
    let colours =
        size + rng.random_range(0..=if size < 4 { 2 } else { usize::from(seed.is_multiple_of(4)) });
    let mut cubes: Vec<Cube<&str>> = Vec::new();
    for _ in 0..size {
        let mut faces = [(); 6].map(|()| COLOURS[rng.random_range(0..colours)]);
        if rng.random_ratio(1, 5) {
            faces.copy_within(0..2, 2);
        }
        let twin = cubes.last().copied().filter(|_| rng.random_ratio(1, 4));
        cubes.push(twin.unwrap_or(Cube::new(faces)));
    }
    cubes.shuffle(rng);
    Tower::new(cubes).unwrap()
}

#[test]
fn counts_and_lists_agree_with_trying_every_ring() {
    let (mut solvable, mut symmetric) = (0, 0);
    for seed in 0..300 {
        let tower = random(seed);
        let towers = naive(&tower);
        let classes: BTreeSet<Built> = towers.iter().map(class).collect();
        let count = tower.count(&Job::new()).unwrap();
        assert_eq!(
            (count.solutions, count.raw),
            (classes.len().into(), towers.len().into()),
            "seed {seed}"
        );

        let built = |stacking: &Stacking| {
            kinds(&tower).into_iter().zip(stacking.cubes().iter().map(Cube::ring)).collect()
        };
        let mut listed: Vec<Built> =
            solutions(&tower).iter().map(|one| class(&built(one))).collect();
        listed.sort_unstable();
        assert_eq!(listed, Vec::from_iter(classes), "seed {seed}");
        solvable += usize::from(!listed.is_empty());
        symmetric += usize::from(8 * listed.len() != towers.len());
    }
    assert!(solvable > 120 && symmetric > 30, "{solvable} and {symmetric}");
}

#[test]
fn explanations_hold() {
    let mut met = BTreeSet::new();
    for seed in 0..1500 {
        let tower = random(seed);
        let mut subgraphs = BTreeSet::from([Vec::new()]);
        for pairs in tower.opposite_faces() {
            let is_good = |edges: &Vec<[Colour; 2]>| {
                let ends = edges.concat();
                ends.iter().all(|end| ends.iter().filter(|&other| other == end).count() <= 2)
            };
            let longer =
                subgraphs.iter().flat_map(|edges| pairs.map(|pair| [&edges[..], &[pair]].concat()));
            subgraphs = longer.filter(is_good).collect();
        }
        let shown = |colour: Colour| {
            let faces = |ring: Ring<Colour>| ring.0.iter().filter(|&&own| own == colour).count();
            let each = || tower.cubes().iter().map(|cube| cube.rings().into_iter().map(faces));
            [
                each().filter_map(Iterator::min).sum::<usize>(),
                each().filter_map(Iterator::max).sum(),
            ]
        };
        let explanation = tower.explain(&Job::new()).unwrap();
        assert_eq!(
            explanation.outcome.is_ok(),
            tower.count(&Job::new()).unwrap().raw > 0u8.into(),
            "seed {seed}"
        );
        if let Some(all) = &explanation.subgraphs {
            assert!(all.iter().map(|one| one.pairs()).eq(&subgraphs), "seed {seed}");
            let fit = all.iter().any(|a| all.iter().any(|b| a.clash(b, &tower).is_none()));
            assert_eq!(fit, explanation.outcome.is_ok(), "seed {seed}");
        }
        let named = |name: &str| {
            tower
                .cubes()
                .iter()
                .flat_map(|cube| Face::ALL.map(|face| cube[face]))
                .find(|&colour| tower.name(colour) == name)
                .unwrap()
        };
        let (case, holds) = match explanation.outcome {
            Ok(stacking) => {
                (0, stacking.subgraphs().iter().all(|one| subgraphs.contains(one.pairs())))
            }
            Err(Obstacle::TooFewColours { cubes, colours }) => (
                1,
                colours < cubes && [cubes, colours] == [tower.cubes().len(), tower.colours().len()],
            ),
            Err(Obstacle::Scarce { colour, most }) => {
                (2, shown(named(&colour))[1] == most && most < 4)
            }
            Err(Obstacle::Plentiful { colour, least }) => {
                (3, shown(named(&colour))[0] == least && least > 4)
            }
            Err(Obstacle::NoSubgraph) => (4, subgraphs.is_empty()),
            Err(_) => (5, !subgraphs.is_empty()),
        };
        assert!(holds, "seed {seed}");
        met.insert(case);
    }
    assert_eq!(met.len(), 6);
}

#[test]
fn a_designed_set_has_one_solution() {
    for (size, seed) in (3..=5).flat_map(|size| (0..3).map(move |seed| (size, seed))) {
        let design = || Tower::design(&COLOURS[..size], seed, &Job::new()).unwrap();
        assert_eq!(naive(&design()).iter().map(class).collect::<BTreeSet<Built>>().len(), 1);
        assert_eq!(
            (design().cubes().len(), design().colours().len(), design()),
            (size, size, design())
        );
    }
    assert_eq!(Tower::design(&["a", "b"], 0, &Job::new()), Err(DesignError::Size(2)));
    assert_eq!(
        Tower::design(&["a", "b", "A"], 0, &Job::new()),
        Err(DesignError::RepeatedColour("A".into()))
    );
}

#[test]
fn a_planted_tower_of_thirty_is_found_in_few_guesses() {
    let names: Vec<String> = (0..30).map(|colour| format!("c{colour}")).collect();
    for seed in 0..5 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        // Each of the six faces has every colour once, so counting the colours tells nothing.
        let faces = [(); 6].map(|()| {
            let mut colours: Vec<&str> = names.iter().map(String::as_str).collect();
            colours.shuffle(rng);
            colours
        });
        let tower =
            Tower::new((0..30).map(|cube| Cube::new(faces.each_ref().map(|face| face[cube]))))
                .unwrap();
        let all = solutions(&tower);
        for side in 0..4 {
            let shown = |one: &Stacking| {
                one.cubes().iter().map(|cube| cube.ring().0[side]).collect::<BTreeSet<_>>()
            };
            assert!(all.iter().all(|one| shown(one).len() == 30));
        }
        let count = tower.count(&Job::new()).unwrap();
        assert!(count.solutions > 0u8.into() && count.stats.nodes < 100_000, "{count:?}");
    }
}

#[test]
fn turning_reordering_and_recolouring_the_cubes_changes_no_answer() {
    let names = ["ochre", "teal", "7", "c1", "Rosé", "x", "ultramarine"];
    let answers = |tower: &Tower| {
        let count = tower.count(&Job::new()).unwrap();
        let is_solvable = tower.explain(&Job::new()).unwrap().outcome.is_ok();
        (count.solutions, count.raw, solutions(tower).len(), is_solvable)
    };
    let mut solvable = 0;
    for seed in 0..400 {
        let rng = &mut ChaCha8Rng::seed_from_u64(!seed);
        let tower = random(seed);
        let mut names = names;
        names.shuffle(rng);
        let disguise = |cube: &Cube<Colour>| {
            let turn = Symmetry::rotations().choose(rng).unwrap();
            cube.turned(turn).map(|colour| names[colour.index()])
        };
        let mut cubes: Vec<Cube<&str>> = tower.cubes().iter().map(disguise).collect();
        cubes.shuffle(rng);
        let other = Tower::read(&Tower::new(cubes).unwrap().write(), None).unwrap();
        let expected = answers(&tower);
        assert_eq!(answers(&other), expected, "seed {seed}");
        solvable += usize::from(expected.3);
    }
    assert!(solvable > 150, "{solvable}");
}
