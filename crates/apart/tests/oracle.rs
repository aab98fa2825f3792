//! Random assemblies against a search that tries every subset of pieces, a cell at a time.

use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;

use cubarium_apart::job::VectorPath;
use cubarium_apart::{
    ApartError, Cell, Face, Group, Job, Kit, Limit, Placed, Separator, Shape, Verdict, limits,
    take_apart,
};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Further than any two pieces of a test can be apart and still hold each other.
const FAR: i32 = 24;

/// The moves to the nearest separation, and its two parts.
fn naive_separation(pieces: &[Shape]) -> Option<(u32, [Vec<Shape>; 2])> {
    let fixed = |position: Vec<Shape>| -> Vec<Shape> {
        position.iter().map(|piece| piece.shifted(Cell::default() - position[0].origin())).collect()
    };
    let mut level = vec![fixed(pieces.to_vec())];
    let mut seen: HashSet<Vec<Shape>> = level.iter().cloned().collect();
    for moves in 1.. {
        for position in std::mem::take(&mut level) {
            for subset in 1..1 << (pieces.len() - 1) {
                let moves_too = |piece: usize| subset >> piece & 1 == 1;
                let side = |is_moving| -> Vec<Shape> {
                    (0..pieces.len())
                        .filter(|&piece| moves_too(piece) == is_moving)
                        .map(|piece| position[piece].clone())
                        .collect()
                };
                let (moving, still) = (side(true), side(false));
                for face in Face::ALL {
                    for distance in 1..=FAR {
                        let shift = Cell::from(face.normal().map(|step| step * distance));
                        if moving
                            .iter()
                            .flat_map(Shape::cells)
                            .any(|cell| still.iter().any(|piece| piece.contains(cell + shift)))
                        {
                            break;
                        } else if distance == FAR {
                            return Some((moves, [moving, still]));
                        }
                        let moved = |(piece, shape): (usize, &Shape)| {
                            shape.shifted(if moves_too(piece) { shift } else { Cell::default() })
                        };
                        let next = fixed(position.iter().enumerate().map(moved).collect());
                        if seen.insert(next.clone()) {
                            level.push(next);
                        }
                    }
                }
            }
        }
        if level.is_empty() {
            break;
        }
    }
    None
}

/// The first number of the level, if it all comes apart.
fn naive_level(pieces: &[Shape]) -> Option<u32> {
    if pieces.len() == 1 {
        return Some(0);
    }
    let (moves, parts) = naive_separation(pieces)?;
    parts.iter().all(|part| naive_level(part).is_some()).then_some(moves)
}

/// Cubes in a block, in a tunnel that winds at random until it breaks out.
fn maze(rng: &mut ChaCha8Rng) -> Vec<Shape> {
    let (block, mut tunnel) = (Shape::cuboid([5, 5, 5]), vec![Cell::from([2, 2, 2])]);
    while block.contains(tunnel[tunnel.len() - 1]) && tunnel.len() < 14 {
        let next = tunnel[tunnel.len() - 1].beyond(*Face::ALL.choose(rng).unwrap());
        tunnel.retain(|&cell| cell != next);
        tunnel.push(next);
    }
    let cubes = tunnel.iter().take(rng.random_range(1..=2)).map(|&cell| Shape::new([cell]));
    cubes.chain([block.filtered(|cell, ()| !tunnel.contains(&cell))]).collect()
}

/// A maze, or a box cut at random into tangled pieces and holes. In some, one piece is a cage.
fn assembly(seed: u64) -> Vec<Shape> {
    tangle(seed, 3..=5, 2..=4)
}

/// The same with a box's `sides`, and the number of `loose` pieces, from these ranges.
fn tangle(seed: u64, sides: RangeInclusive<i32>, loose: RangeInclusive<usize>) -> Vec<Shape> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    if seed % 3 == 2 {
        return maze(rng);
    }
    let has_cage = seed.is_multiple_of(3);
    let extent = [(); 3].map(|()| rng.random_range(sides.clone()));
    let mut free: Vec<Cell> = Shape::cuboid(extent).cells().collect();
    free.shuffle(rng);
    let mut pieces: Vec<BTreeSet<Cell>> = Vec::new();
    if has_cage {
        let is_outside = |cell: &mut Cell| {
            cell.to_array().iter().zip(extent).any(|(&at, side)| at == 0 || at == side - 1)
        };
        pieces.push(free.extract_if(.., is_outside).skip(rng.random_range(2..16)).collect());
    }
    let loose = rng.random_range(loose).min(free.len());
    let first = pieces.len();
    pieces.extend(free.drain(..loose).map(|cell| BTreeSet::from([cell])));
    for _ in 0..free.len() * rng.random_range(if has_cage { 1..5 } else { 5..10 }) / 10 {
        let piece = rng.random_range(first..pieces.len());
        let touches =
            |cell: &Cell| Face::ALL.iter().any(|&face| pieces[piece].contains(&cell.beyond(face)));
        let near: Vec<usize> = (0..free.len()).filter(|&at| touches(&free[at])).collect();
        if let Some(&at) = near.choose(rng) {
            pieces[piece].insert(free.remove(at));
        }
    }
    pieces.into_iter().map(Shape::new).collect()
}

fn level(verdict: &Verdict) -> Option<u32> {
    assert!(!matches!(verdict, Verdict::Undecided(_)));
    verdict.disassembly().map(|disassembly| disassembly.level().first())
}

fn placed(kit: &mut Kit, pieces: &[Shape], groups: impl Fn(usize) -> Vec<Group>) -> Vec<Placed> {
    let place = |(piece, shape): (usize, &Shape)| {
        let kind = kit.add_kind(groups(piece));
        Placed { pose: kit.add_pose(kind, shape).unwrap(), origin: shape.origin() }
    };
    pieces.iter().enumerate().map(place).collect()
}

#[test]
fn verdicts_and_levels_agree_with_trying_every_subset() {
    let (job, mut met) = (Job::new(), BTreeSet::new());
    for seed in 0..2000 {
        let pieces = assembly(seed);
        let mut kit = Kit::new();
        let assembly = placed(&mut kit, &pieces, |_| Vec::new());
        // The naive search is too slow for the roomiest cages.
        let mut separator = Separator::new(&kit, &job).with_max_positions(300);
        let verdict = separator.take_apart(&assembly).unwrap();
        assert_eq!(separator.take_apart(&assembly).unwrap(), verdict, "seed {seed}, from memory");
        if verdict == Verdict::Undecided(Limit::Positions) {
            continue;
        }
        assert_eq!(level(&verdict), naive_level(&pieces), "seed {seed}");
        met.insert(level(&verdict));
        if let Some(disassembly) = verdict.disassembly() {
            assert_eq!(disassembly.separations().len(), pieces.len() - 1, "seed {seed}");
        }
    }
    assert!(
        [None, Some(1), Some(2), Some(3), Some(4)].iter().all(|level| met.contains(level)),
        "{met:?}"
    );
}

#[test]
fn small_parts_get_the_very_moves_that_the_general_search_finds() {
    // No part is small in a kit with this many poses.
    let mut kits = [Kit::new(), Kit::new()];
    let (filler, cube) = (kits[1].add_kind([]), Shape::cuboid([1; 3]));
    (0..1 << 17).for_each(|_| _ = kits[1].add_pose(filler, &cube).unwrap());

    // Each is followed by itself with one piece fewer, so that the same parts come up again.
    let assemblies = kits.each_mut().map(|kit| {
        let mut assemblies = Vec::new();
        for seed in 0..240 {
            let pieces = tangle(seed, if seed % 8 == 0 { 4..=10 } else { 4..=5 }, 4..=10);
            let is_grouped = |piece: usize| seed % 5 == 0 && piece.is_multiple_of(2);
            let group = Group { number: 1, copies: 1 };
            let mut whole =
                placed(kit, &pieces, |piece| Vec::from_iter(is_grouped(piece).then_some(group)));
            if seed % 7 == 0 {
                let base = kit.add_base([]);
                whole[1].pose = kit.add_pose(base, &pieces[1]).unwrap();
            }
            assemblies.extend([whole.clone(), whole[..whole.len() - 1].to_vec()]);
        }
        assemblies
    });
    let mut met = BTreeSet::new();
    for (&path, most) in VectorPath::ALL.iter().zip([600, 150, 12]) {
        let job = Job::new().with_vector_path(path);
        let [mut small, mut general] =
            kits.each_ref().map(|kit| Separator::new(kit, &job).with_max_positions(most));
        for (number, (own, other)) in assemblies[0].iter().zip(&assemblies[1]).enumerate() {
            let verdict = small.take_apart(own).unwrap();
            assert_eq!(verdict, general.take_apart(other).unwrap(), "assembly {number}, {path}");
            let moves =
                verdict.disassembly().map(|way| way.level().moves().iter().any(|&own| own > 1));
            met.insert((own.len().clamp(7, 9), moves, verdict == Verdict::Locked));
        }
    }
    for pieces in 7..=9 {
        for (moves, is_locked) in [(Some(true), false), (None, true), (None, false)] {
            assert!(met.contains(&(pieces, moves, is_locked)), "{met:?}");
        }
    }
}

#[test]
fn many_pieces_get_the_verdicts_of_few() {
    for seed in 0..60 {
        let mut pieces = assembly(seed);
        let alone = take_apart(&pieces, &Job::new()).unwrap();
        pieces.splice(..0, (0..[14, 62][seed as usize % 2]).map(|x| Shape::new([[x + 10, 9, 9]])));
        let among_many = take_apart(&pieces, &Job::new()).unwrap();
        assert_eq!(level(&among_many).is_some(), level(&alone).is_some(), "seed {seed}");
    }
}

#[test]
fn a_search_that_is_cut_short_is_never_called_locked() {
    let mut undecided = 0;
    for seed in 0..300 {
        let mut kit = Kit::new();
        let assembly = placed(&mut kit, &assembly(seed), |_| Vec::new());
        let verdict = |most| {
            Separator::new(&kit, &Job::new())
                .with_max_positions(most)
                .take_apart(&assembly)
                .unwrap()
        };
        match verdict(3) {
            Verdict::Undecided(_) => undecided += 1,
            early => assert_eq!(level(&early), level(&verdict(limits::POSITIONS)), "seed {seed}"),
        }
    }
    assert!(undecided > 10, "{undecided}");
}

/// Closed shells with a core in each, side by side.
fn nuts(count: i32) -> Vec<Shape> {
    let core = Shape::new([[1, 1, 1]]);
    let shell = Shape::cuboid([3, 3, 3]).filtered(|cell, ()| !core.contains(cell));
    (0..count)
        .flat_map(|nut| [&shell, &core].map(|shape| shape.shifted([3 * nut, 0, 0].into())))
        .collect()
}

#[test]
fn locked_parts_may_stay_as_far_as_their_groups_have_room() {
    let comes_apart = |count: i32, shells: &[(u32, u32)], cores: &[(u32, u32)]| {
        let mut kit = Kit::new();
        let kinds = [shells, cores].map(|groups| {
            kit.add_kind(groups.iter().map(|&(number, copies)| Group { number, copies }))
        });
        let place = |(piece, shape): (usize, &Shape)| Placed {
            pose: kit.add_pose(kinds[piece % 2], shape).unwrap(),
            origin: shape.origin(),
        };
        let pieces: Vec<Placed> = nuts(count).iter().enumerate().map(place).collect();
        level(&Separator::new(&kit, &Job::new()).take_apart(&pieces).unwrap()).is_some()
    };
    assert!(comes_apart(2, &[(1, 2)], &[(1, 2)]));
    assert!(comes_apart(3, &[(1, 1), (2, 2)], &[(1, 2), (2, 2)]));
    assert!(!comes_apart(3, &[(1, 1), (2, 2)], &[(1, 2), (2, 1)]));
    assert!(!comes_apart(2, &[(1, 2)], &[(2, 2)]));
    assert!(!comes_apart(2, &[(0, 2)], &[(0, 2)]));
    assert!(!comes_apart(1, &[(1, 1)], &[(1, 1)]), "something must come off");
}

#[test]
fn bad_and_oversized_assemblies_are_named() {
    let (job, cube) = (Job::new(), |x: i32| Shape::new([[x, 0, 0]]));
    assert_eq!(take_apart(&[cube(0), cube(1), cube(0)], &job), Err(ApartError::Overlap(0, 2)));
    assert_eq!(take_apart(&[cube(0), Shape::cuboid([0; 3])], &job), Err(ApartError::EmptyPiece));
    assert_eq!(
        take_apart(&[cube(i32::MIN), cube(i32::MAX)], &job),
        Ok(Verdict::Undecided(Limit::Size))
    );
    let cubes: Vec<Shape> =
        Shape::cuboid([41, 25, 1]).cells().map(|cell| Shape::new([cell])).collect();
    assert_eq!(take_apart(&cubes, &job), Ok(Verdict::Undecided(Limit::Pieces)));
    assert_eq!(level(&take_apart(&cubes[1..], &job).unwrap()), Some(1));
}
