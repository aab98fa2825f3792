//! Placed pieces, pools, groups and disassembly together, against testing every packing as it lies.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use cubarium_apart::{Kit, Placed, Separator};
use cubarium_polycube::{Face, Isometry, Symmetry};

use super::naive::{Naive, Packing};
use super::{boxed_cases, cases, numbers};
use crate::{
    Cell, Colour, Group, Job, Packer, Puzzle, Sets, Shape, Site, Survey, SurveyOptions, Verdict,
};

/// Every way to name the copies of pieces that differ in their groups is tried, so they must be few.
const MOST_MIXED_COPIES: usize = 6;

/// The kinds of a packing's pieces, in order.
type Set = Vec<usize>;
/// The first number of the level of each assembly, or 0 if it does not come apart, in order.
type Levels = Vec<u32>;
/// All that a person sees of an assembly: the room, and each piece with its standing and its groups.
type Sight = (Shape<Site>, BTreeSet<(Shape<Colour>, bool, Terms)>);
/// The groups of each piece that a copy may be, with its count where the pieces differ in them.
type Terms = Vec<(Option<(u32, u32)>, Vec<Group>)>;

fn groups(puzzle: &Puzzle, naive: &Naive, kind: usize) -> Terms {
    let own = puzzle.pieces.iter().zip(&naive.kinds).filter(|(_, own)| **own == kind);
    let mut terms: Terms = own
        .map(|(piece, _)| (Some(piece.count.clone().into_inner()), piece.groups.clone()))
        .collect();
    terms.sort_unstable();
    let is_rationed = terms.iter().any(|(count, groups)| {
        groups.iter().any(|group| count.is_some_and(|(_, most)| group.copies < most))
    });
    if terms.len() > 1 && (is_rationed || terms.iter().any(|term| term.1 != terms[0].1)) {
        return terms;
    }
    vec![(None, Group::summed(terms.into_iter().flat_map(|(_, groups)| groups)))]
}

fn sight(puzzle: &Puzzle, naive: &Naive, packing: &Packing) -> Sight {
    let placed = puzzle.placed.iter().map(|placed| {
        let groups = placed.group.map(|number| Group { number, copies: 1 });
        (placed.cells.clone(), true, vec![(None, groups.into_iter().collect())])
    });
    let loose =
        packing.iter().map(|(kind, cells)| (cells.clone(), false, groups(puzzle, naive, *kind)));
    (puzzle.room(), placed.chain(loose).collect())
}

/// The least that turning or reflecting the whole makes of a sight.
fn least(puzzle: &Puzzle, (room, pieces): &Sight) -> Sight {
    let allowed =
        Symmetry::all().filter(|symmetry| puzzle.flip || symmetry.face(Face::Up) == Face::Up);
    let image = |symmetry| {
        let turned = room.moved(Isometry { symmetry, shift: Cell::default() });
        let map = Isometry { symmetry, shift: Cell::default() - turned.origin() };
        let pieces = pieces
            .iter()
            .map(|(cells, is_placed, groups)| (cells.moved(map), *is_placed, groups.clone()));
        (room.moved(map), pieces.collect())
    };
    allowed.map(image).min().unwrap()
}

fn first_level(verdict: &Verdict) -> u32 {
    assert!(!matches!(verdict, Verdict::Undecided(_)));
    verdict.disassembly().map_or(0, |moves| moves.level().first())
}

/// The level with the best of all ways to give the packing's pieces their names.
fn level(puzzle: &Puzzle, naive: &Naive, packing: &Packing) -> u32 {
    let is_mixed = |kind: usize| groups(puzzle, naive, kind).len() > 1;
    let copies =
        |naming: &[usize], piece| naming.iter().filter(|&&own| own == piece).count() as u32;
    let mut namings: Vec<Vec<usize>> = vec![Vec::new()];
    for (kind, _) in packing.iter() {
        let mut own: Vec<usize> =
            (0..puzzle.pieces.len()).filter(|&piece| naive.kinds[piece] == *kind).collect();
        // Where the groups agree, one name is as good as another.
        own.truncate(if is_mixed(*kind) { own.len() } else { 1 });
        let longer = namings.iter().flat_map(|naming| {
            let is_left = |piece: &&usize| {
                own.len() == 1 || copies(naming, **piece) < *puzzle.pieces[**piece].count.end()
            };
            own.iter().filter(is_left).map(|&piece| [&naming[..], &[piece]].concat())
        });
        namings = longer.collect();
    }
    for (at, piece) in puzzle.pieces.iter().enumerate() {
        if is_mixed(naive.kinds[at]) {
            namings.retain(|naming| piece.count.contains(&copies(naming, at)));
        }
    }
    assert!(!namings.is_empty());
    let level = |naming: &Vec<usize>| {
        let cells = packing.iter().map(|(_, cells)| cells);
        level_as_named(puzzle, naive, naming.iter().copied().zip(cells))
    };
    namings.iter().map(level).find(|&level| level > 0).unwrap_or(0)
}

fn level_as_named<'a>(
    puzzle: &'a Puzzle,
    naive: &Naive,
    found: impl Iterator<Item = (usize, &'a Shape<Colour>)>,
) -> u32 {
    let mut kit = Kit::new();
    let add = |(piece, &kind): (&crate::Piece, &usize)| match &groups(puzzle, naive, kind)[..] {
        [(_, shared)] => kit.add_kind(shared.clone()),
        _ => kit.add_mixed_kind(piece.groups.clone()),
    };
    let kinds: Vec<_> = puzzle.pieces.iter().zip(&naive.kinds).map(add).collect();
    let placed = puzzle.placed.iter().map(|placed| {
        (kit.add_kind(placed.group.map(|number| Group { number, copies: 1 })), &placed.cells)
    });
    let all: Vec<_> = placed.chain(found.map(|(piece, cells)| (kinds[piece], cells))).collect();
    let place = |(kind, cells): (_, &Shape<Colour>)| Placed {
        pose: kit.add_pose(kind, &cells.unlabelled()).unwrap(),
        origin: cells.origin(),
    };
    let pieces: Vec<Placed> = all.into_iter().map(place).collect();
    first_level(&Separator::new(&kit, &Job::new()).take_apart(&pieces).unwrap())
}

fn levels(survey: &Survey) -> Levels {
    let apart =
        survey.levels.iter().flat_map(|(level, &count)| vec![level.first(); count as usize]);
    let mut levels: Levels = apart.collect();
    levels.resize(survey.assemblies as usize, 0);
    levels.sort_unstable();
    levels
}

fn by_set(surveys: &[Survey], kinds: &[usize]) -> BTreeMap<Set, Levels> {
    let set = |survey: &Survey| {
        let pieces = survey.pieces.iter().flatten();
        let mut set: Set =
            pieces.flat_map(|&(piece, copies)| vec![kinds[piece]; copies as usize]).collect();
        set.sort_unstable();
        set
    };
    surveys.iter().map(|survey| (set(survey), levels(survey))).collect()
}

fn as_naive(packing: &crate::Packing, naive: &Naive) -> Packing {
    packing
        .found()
        .map(|(piece, placement)| (naive.kinds[piece], placement.cells.clone()))
        .collect()
}

fn set_of(packing: &Packing) -> Set {
    packing.iter().map(|(kind, _)| *kind).collect()
}

/// Puzzles whose packings are few enough to be tested one by one.
fn small_cases(seeds: std::ops::Range<u64>) -> impl Iterator<Item = (u64, Puzzle, Naive)> {
    boxed_cases(seeds).filter(|(.., naive)| naive.packings.len() <= 100)
}

#[test]
fn surveys_and_solutions_agree_with_testing_every_packing() {
    let mut split = 0;
    let mut lopsided = 0;
    let mut unique_sets = 0;
    for (seed, puzzle, naive) in small_cases(0..500) {
        let is_mixed = |kind: &usize| groups(&puzzle, &naive, *kind).len() > 1;
        let mixed = |packing: &Packing| set_of(packing).into_iter().filter(is_mixed).count();
        if naive.packings.iter().any(|packing| mixed(packing) > MOST_MIXED_COPIES) {
            continue;
        }
        let level_of: BTreeMap<&Packing, u32> = naive
            .packings
            .iter()
            .map(|packing| (packing, level(&puzzle, &naive, packing)))
            .collect();
        let mut all: BTreeMap<Sight, u32> = BTreeMap::new();
        let mut sets: BTreeMap<Set, BTreeMap<Sight, u32>> = BTreeMap::new();
        for (&packing, &level) in &level_of {
            let sight = least(&puzzle, &sight(&puzzle, &naive, packing));
            assert_eq!(*all.entry(sight.clone()).or_insert(level), level, "seed {seed}");
            sets.entry(set_of(packing)).or_default().insert(sight, level);
        }
        let sorted = |assemblies: &BTreeMap<Sight, u32>| {
            let mut levels: Levels = assemblies.values().copied().collect();
            levels.sort_unstable();
            levels
        };
        let mut expected: BTreeMap<Set, Levels> =
            sets.iter().map(|(set, own)| (set.clone(), sorted(own))).collect();

        let packer = Packer::new(&puzzle, &Job::new().with_threads(1 + seed as usize % 2)).unwrap();
        let survey = |sets: Sets| {
            let mut heard = Vec::new();
            let listener = &mut |packing, moves: crate::Disassembly| {
                let packing = as_naive(&packing, &naive);
                assert_eq!(level_of[&packing], moves.level().first(), "seed {seed}");
                heard.push(set_of(&packing));
                ControlFlow::Continue(())
            };
            let surveys = packer
                .apart(&SurveyOptions { sets, ..SurveyOptions::default() }, Some(listener))
                .unwrap();
            heard.sort();
            (surveys, heard)
        };
        let (whole, heard) = survey(Sets::Together);
        assert_eq!(levels(&whole[0]), sorted(&all), "seed {seed}: {puzzle:?}");
        assert_eq!(heard.len() as u64, whole[0].separable(), "seed {seed}");
        assert_eq!(by_set(&survey(Sets::Each).0, &naive.kinds), expected, "seed {seed}");
        expected.retain(|_, levels| levels.iter().filter(|&&level| level > 0).count() == 1);
        let (unique, heard) = survey(Sets::Unique);
        assert_eq!(by_set(&unique, &naive.kinds), expected, "seed {seed}");
        assert!(heard.iter().eq(expected.keys()), "seed {seed}");

        // A solution is of each class the packing that comes apart soonest, with its verdict or not.
        let mut built = Vec::new();
        let mut plain = Vec::new();
        let check = |packing: crate::Packing, verdict: Verdict| {
            let own = as_naive(&packing, &naive);
            let class = naive.class(&own, true);
            let kin = level_of.iter().filter(|(other, _)| naive.class(other, true) == class);
            let kin: BTreeSet<u32> = kin.map(|(_, &level)| level).collect();
            let soonest = kin.iter().copied().find(|&level| level > 0).unwrap_or(0);
            assert_eq!([first_level(&verdict), level_of[&own]], [soonest; 2], "seed {seed}");
            let as_named = packing.found().map(|(piece, placement)| (piece, &placement.cells));
            assert_eq!(level_as_named(&puzzle, &naive, as_named), soonest, "seed {seed}");
            lopsided += usize::from(kin.len() > 1);
            built.push(packing);
            ControlFlow::Continue(())
        };
        packer.solve_and_build(check).unwrap();
        let keep = |packing| {
            plain.push(packing);
            ControlFlow::Continue(())
        };
        packer.solve(keep).unwrap();
        assert_eq!((built.len(), &built), (naive.classes().len(), &plain), "seed {seed}");
        split += usize::from(all.len() > built.len());
        unique_sets += expected.len();
    }
    assert!(split >= 50 && lopsided >= 15 && unique_sets >= 50, "{split} {lopsided} {unique_sets}");
}

#[test]
fn a_puzzle_turned_another_way_up_has_the_same_answers() {
    let mut separable = 0;
    for (seed, puzzle, naive) in cases(6000..6200).chain(small_cases(6200..6500)) {
        let turns =
            Symmetry::rotations().filter(|turn| puzzle.flip || turn.face(Face::Up) == Face::Up);
        let turns: Vec<Symmetry> = turns.collect();
        let turn = |number: usize| turns[(seed as usize + number) % turns.len()];
        let map = Isometry { symmetry: turn(0), shift: [7, -3, 2].into() };
        let mut turned = puzzle.clone().into_definition();
        turned.target = turned.target.moved(map);
        turned.placed.iter_mut().for_each(|placed| placed.cells = placed.cells.moved(map));
        for (number, piece) in turned.pieces.iter_mut().enumerate() {
            piece.shape = piece.shape.turned(turn(5 * number));
            piece.name = format!("turned {number}");
        }
        turned.pieces.reverse();
        turned.placed.reverse();
        let turned_kinds: Vec<usize> = naive.kinds.iter().copied().rev().collect();

        let answers = |puzzle: &Puzzle, kinds: &[usize]| {
            let packer = Packer::new(puzzle, &Job::new().with_threads(1)).unwrap();
            let surveys = [Sets::Together, Sets::Each, Sets::Unique].map(|sets| {
                by_set(
                    &packer
                        .apart(&SurveyOptions { sets, ..SurveyOptions::default() }, None)
                        .unwrap(),
                    kinds,
                )
            });
            (numbers(&packer.count().unwrap()), surveys)
        };
        let expected = answers(&puzzle, &naive.kinds);
        assert_eq!(answers(&Puzzle::new(turned).unwrap(), &turned_kinds), expected, "seed {seed}");
        separable += usize::from(expected.1[0].values().flatten().any(|&level| level > 0));
    }
    assert!(separable >= 200, "{separable}");
}
