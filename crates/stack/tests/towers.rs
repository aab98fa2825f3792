//! Known towers, the file forms, and random towers against trying every ring.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use cubarium_stack::{BUILT_INS, Colour, Cube, Face, Job, Ring, Tower, read_tower, write_tower};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn counts(tower: &Tower) -> (u64, u64) {
    let count = tower.count(&Job::new()).unwrap();
    (count.solutions, count.raw)
}

fn faces(text: &str) -> Vec<String> {
    let tower = read_tower(text, None).unwrap_or_else(|error| panic!("{error} in {text:?}"));
    tower
        .cubes()
        .iter()
        .map(|cube| Face::ALL.map(|face| tower.name(cube[face])).join(" "))
        .collect()
}

#[test]
fn instant_insanity_has_one_solution() {
    let tower = read_tower(BUILT_INS[0].text, None).unwrap();
    assert_eq!(
        tower.cubes().iter().map(|cube| cube.rings().len()).collect::<Vec<_>>(),
        [16, 16, 24, 24]
    );
    assert_eq!((counts(&tower), tower.brute_force_towers()), ((1, 8), 147_456u32.into()));
}

#[test]
fn identical_cubes_are_interchangeable() {
    assert_eq!(counts(&read_tower(&"RG BW RB\n".repeat(4), None).unwrap()), (2, 4));
}

#[test]
fn a_net_reads_alike_however_it_is_typed() {
    for net in [
        "U\nLFR\nD\nB",
        " U\nLFR\n D\n B\n",
        "# c\n\n\n  U  # top\nL F R\n  D\n  B\n\n",
        "\tU\nL\tF\tR\n\tD\n\tB",
        ".U.\nLFR\n.D.\n.B.",
        "U\nL, F, R\nD\nB",
        " U\nLFRB\n D",
    ] {
        assert_eq!(faces(net), ["U D F B R L"], "{net:?}");
    }
    assert_eq!(
        faces("red\nblue Green RED\nwhite\nblue\nred\nred red red\nred\nred"),
        ["red white Green blue red blue", "red red red red red red"]
    );
    assert_eq!(faces("RO, wo, GG\nr/o w-o g|g"), ["R O w O G G"; 2]);
    assert_eq!(
        read_tower("FRBLUD", Some("frblud".parse().unwrap()))
            .map(|tower| write_tower(&tower))
            .unwrap()
            .lines()
            .skip(2)
            .collect::<Vec<_>>(),
        [" U", "LFR", " D", " B"]
    );
}

#[test]
fn written_towers_read_back() {
    for text in [
        BUILT_INS[0].text,
        "RO WO GG\nGR OR WW",
        "red/blue pink/blue red/red",
        "red\nblue green red\nwhite\nblue",
    ] {
        assert_eq!(faces(&write_tower(&read_tower(text, None).unwrap())), faces(text));
    }
}

#[test]
fn faults_get_their_line_and_cause() {
    for (text, error) in [
        (
            "G\nBGB\nR\nW\n\nR\nRW\nB\nG",
            "line 7: expected three faces (left, front, right), and found 2",
        ),
        ("G\nBGB\nR\n", "line 3: the net ends here with a face missing: it has 5 of its 6"),
        ("RO WO GG\nRO WO G", "line 2: expected three pairs"),
        ("ROWOGG\nGRORWW", "line 1: a line of six colours does not say which faces are opposite"),
        ("R O W O G G", "line 1: a line of six colours"),
        ("red blue red green white red", "line 1: a line of six colours"),
        ("RGB\nRGB", "line 1: these six squares do not fold into a cube"),
        ("# nothing", "there are no cubes"),
    ] {
        let found = read_tower(text, None).unwrap_err().to_string();
        assert!(found.starts_with(error), "{found}");
    }
}

/// A tower as a set: each cube's rings, which tell its kind, with the one that it shows.
type Built = BTreeSet<(Vec<Ring<Colour>>, Ring<Colour>)>;

#[test]
fn random_towers_agree_with_trying_every_ring() {
    let mut solvable = 0;
    for seed in 0..150 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (size, colours) = (rng.random_range(1..=4), rng.random_range(2..=5));
        let mut cubes: Vec<Cube<&str>> = (0..size)
            .map(|_| {
                Cube::new([(); 6].map(|()| ["R", "G", "B", "W", "Y"][rng.random_range(0..colours)]))
            })
            .collect();
        cubes[0] = cubes[rng.random_range(0..size)];
        let tower = Tower::new(cubes).unwrap();

        let mut towers = BTreeSet::from([Built::new()]);
        for rings in tower.cubes().iter().map(Cube::rings) {
            let fits = |built: &Built, ring: &Ring<Colour>| {
                built.iter().all(|(_, other)| (0..4).all(|side| other.0[side] != ring.0[side]))
            };
            let pairs = towers
                .iter()
                .flat_map(|built| rings.iter().map(move |ring| (built, ring)))
                .filter(|(built, ring)| fits(built, ring));
            towers = pairs
                .map(|(built, &ring)| {
                    built.iter().cloned().chain([(rings.clone(), ring)]).collect()
                })
                .collect();
        }
        let class = |built: &Built| {
            (0..8)
                .map(|stance| {
                    built
                        .iter()
                        .map(|(kind, ring)| (kind.clone(), ring.stances()[stance]))
                        .collect::<Built>()
                })
                .min()
        };
        let classes: BTreeSet<_> = towers.iter().map(class).collect();
        assert_eq!(counts(&tower), (classes.len() as u64, towers.len() as u64), "seed {seed}");

        let mut listed = BTreeSet::new();
        let keep = |stacking: cubarium_stack::Stacking| {
            assert!(
                listed.insert(class(
                    &tower
                        .cubes()
                        .iter()
                        .zip(stacking.cubes())
                        .map(|(cube, turned)| (cube.rings(), turned.ring()))
                        .collect()
                ))
            );
            ControlFlow::Continue(())
        };
        tower.solve(&Job::new(), keep).unwrap();
        assert_eq!(listed, classes, "seed {seed}");
        solvable += usize::from(!classes.is_empty());
    }
    assert!(solvable > 50);
}
