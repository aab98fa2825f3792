//! A conversion keeps every answer, or says what it cannot keep.

use std::ops::ControlFlow;

use cubarium_pack::{
    Cell, Colour, Definition, Group, Job, Packer, Piece, Placement, Puzzle, Shape, Site,
    SurveyOptions,
};
use cubarium_pack_formats::{Document, Format, Problem, Solution};
use cubarium_polycube::Symmetry;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A small target with some cells missing, some placed pieces, and loose ones for the rest.
fn puzzle(seed: u64) -> Puzzle {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let whole = Shape::cuboid(*[[3, 3, 1], [1, 4, 2], [2, 2, 3], [3, 1, 3]].choose(rng).unwrap());
    let map = *whole.symmetries(Symmetry::all()).choose(rng).unwrap();
    let cells: Vec<Cell> = whole.cells().collect();
    let missing = cells.choose(rng).filter(|_| rng.random_bool(0.4));
    let marked = *cells.choose(rng).unwrap();
    let mark =
        Site { is_optional: rng.random_bool(0.2), colour: Colour(rng.random_bool(0.2).into()) };
    let target = whole.filtered(|cell, ()| Some(&cell) != missing);
    let target = target.relabelled(|cell, ()| if cell == marked { mark } else { Site::default() });
    let mut definition = Definition::with_sites(target.clone(), Vec::new());

    let mut room = target;
    let size = rng.random_range(0..=4);
    let first = Shape::new((0..size).map(|_| *cells.choose(rng).unwrap()));
    let colour = Colour(rng.random_bool(0.1).into());
    for shape in [first.clone(), first.moved(map)] {
        if !shape.is_empty() && shape.cells().all(|cell| room.contains(cell)) {
            room = room.filtered(|cell, _| !shape.contains(cell));
            let mut placed = Placement::new("outside", shape.relabelled(|_, ()| colour));
            placed.group = rng.random_bool(0.2).then_some(1);
            definition.placed.push(placed);
        }
    }
    let bent = u32::from(room.len() > 4);
    let dominoes = (room.len() as u32 - 3 * bent) / 2;
    let singles = room.len() as u32 - 3 * bent - 2 * dominoes;
    for (cells, count) in [
        (&[[0, 0, 0], [0, 0, 1], [0, 1, 0]][..], bent),
        (&[[0, 0, 0], [0, 0, 1]], dominoes),
        (&[[0, 0, 0]], singles),
    ] {
        let colour = Colour(if rng.random_bool(0.1) { rng.random_range(1..=2) } else { 0 });
        let shape = Shape::new(cells.to_vec()).relabelled(|_, ()| colour);
        let count = if rng.random_bool(0.15) { 0..=count + 1 } else { count..=count };
        let mut piece = Piece::coloured(cells.len().to_string(), shape).with_count(count);
        piece.groups.extend(rng.random_bool(0.1).then_some(Group { number: 1, copies: 1 }));
        definition.pieces.push(piece);
    }
    definition.flip = whole.flat_axis().is_none() || rng.random_bool(0.7);
    definition.merge_equal = rng.random_bool(0.8);
    Puzzle::new(definition).unwrap()
}

/// The raw count, the assemblies and those that come apart; and the two counts up to symmetry.
fn answers(puzzle: &Puzzle) -> ([u64; 3], [u64; 2]) {
    let packer = Packer::new(puzzle, &Job::new().with_threads(1)).unwrap();
    let count = packer.count().unwrap();
    let survey = packer.apart(&SurveyOptions::default(), None).unwrap().remove(0);
    let [raw, solutions, turned] =
        [count.raw, count.solutions, count.up_to_rotation].map(|own| own.try_into().unwrap());
    ([raw, survey.assemblies, survey.separable()], [solutions, turned])
}

fn read(text: &str) -> Problem {
    Document::read(text).unwrap().problems.remove(0).unwrap()
}

#[test]
fn random_puzzles_keep_their_answers_in_every_format() {
    for format in [Format::Native, Format::BurrTools, Format::Polycube] {
        let mut kept_with_placed = 0;
        for seed in 0..600 {
            let puzzle = puzzle(seed);
            let written = Document::new([puzzle.clone()]).write(format).unwrap();
            if written.losses.iter().any(|loss| loss.changes_puzzle) {
                continue;
            }
            let [before, after] = [&puzzle, &read(&written.text).puzzle].map(answers);
            let loses_symmetry = written.losses.iter().any(|loss| loss.what.contains("symmetry"));
            assert_eq!(before.0, after.0, "seed {seed}: {}", written.text);
            assert!(before.1 == after.1 || loses_symmetry, "seed {seed}: {}", written.text);
            kept_with_placed += usize::from(!puzzle.placed.is_empty() && before.0[0] > 0);
        }
        assert!(kept_with_placed >= 40, "{format}: {kept_with_placed}");
    }
}

#[test]
fn stored_solutions_keep_their_placed_pieces_and_mark_the_problem_as_partly_solved() {
    let mut stored = 0;
    for puzzle in (0..100).map(puzzle) {
        let mut problem = Problem::from(puzzle.clone());
        let mut sizes = Vec::new();
        let keep = |packing: cubarium_pack::Packing, verdict: cubarium_pack::Verdict| {
            sizes.push(packing.placements().len());
            problem.solutions.push(Solution::new(&packing, verdict.disassembly().cloned()));
            ControlFlow::Continue(())
        };
        Packer::new(&puzzle, &Job::new()).unwrap().solve_and_build(keep).unwrap();
        let text = Document::new([problem]).write(Format::BurrTools).unwrap().text;
        assert_eq!(text.contains("state=\"0\""), sizes.is_empty());
        assert!(read(&text).solutions.iter().map(|one| one.placements.len()).eq(sizes.clone()));
        stored += sizes.len();
    }
    assert!(stored > 100, "{stored}");
}

fn written(text: &str, format: Format) -> Result<String, String> {
    let written = Document::read(text).unwrap().write(format).map_err(|error| error.to_string())?;
    match written.losses.into_iter().find(|loss| loss.changes_puzzle) {
        Some(loss) => Err(loss.what),
        None => Ok(written.text),
    }
}

#[test]
fn what_the_formats_own_programs_would_refuse_is_not_written() {
    let row = |length: u32, more: &str| {
        format!("[target]\nbox = [{length}, 1]\n[[piece]]\nshape = '#'\n{more}")
    };
    assert!(written(&row(255, "count = 255"), Format::Polycube).is_ok());
    assert!(written(&row(70_000, "count = [0, 65535]"), Format::BurrTools).is_ok());
    for (text, format, cause) in [
        (row(256, "count = 256"), Format::Polycube, "256 pieces"),
        (row(3, "count = 2"), Format::Polycube, "equal volumes"),
        (row(2, "count = 2\ngroup = 1"), Format::Polycube, "disassembly groups"),
        (row(70_000, "count = 70000"), Format::BurrTools, "count is 70000"),
        (row(2, "count = 2\ngroup = 65536"), Format::BurrTools, "number is 65536"),
    ] {
        assert!(written(&text, format).unwrap_err().contains(cause), "{cause}");
    }

    let upright = "flip = false\n[target]\nbox = [1, 2, 3]\n[[piece]]\nbox = [1, 2, 3]";
    let text = written(upright, Format::Polycube).unwrap();
    assert!(text.contains("zDim=1:oneSide"), "{text}");
    assert_eq!(read(&text).puzzle.pieces[0].shape.extent()[2], 1);
}

#[test]
fn a_figure_cannot_hold_a_frame() {
    let soma = cubarium_pack_formats::BUILT_INS[0].text.replace("[3, 3, 3]", "[3, 3, 4]");
    let framed = format!("{soma}[[placed]]\nbox = [3, 3, 1]");
    assert_eq!(written(&framed, Format::Figures), Err("placed pieces".to_owned()));
}

#[test]
fn a_conversion_keeps_within_the_memory_or_is_refused() {
    let text = "[target]\nbox = [20, 20, 20]\n[[piece]]\nbox = [1, 1, 10]\ncount = 800\n";
    let document = Document::read(text).unwrap();
    let within = |format, bytes| {
        document.write_within(format, &Job::new().with_memory(cubarium_pack::job::Bytes(bytes)))
    };
    for (format, too_little) in [(Format::Dlx, 2 << 20), (Format::BurrTools, 1 << 18)] {
        let cause = within(format, too_little).unwrap_err().cause();
        assert_eq!(cause, Some(cubarium_pack_formats::causes::OVER_BUDGET));
        assert_eq!(within(format, 16 << 20), document.write(format));
    }
}
