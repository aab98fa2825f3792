//! Goals, ignored pieces, blocks and lists of moves on cuboids, drawn together, against a model that
//! knows only stickers in space, and holds no piece.

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;

use cubarium_twist::faces::{Face, Symmetry};
use cubarium_twist::{Bounds, Cuboid, Job, Metric, Options, Puzzle, Request, Role, Study};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const DEPTH: usize = 3;

type Point = [i32; 3];
/// By sticker: its colour, and whether its piece is glued.
type Look = Vec<(u8, bool)>;

struct Model {
    sides: Point,
    stickers: Vec<(Point, Face)>,
}

impl Model {
    fn new(sides: Point) -> Self {
        let along = |axis: usize| (1 - sides[axis]..sides[axis]).step_by(2);
        let cells =
            along(0).flat_map(|x| along(1).flat_map(move |y| along(2).map(move |z| [x, y, z])));
        let mut model = Self { sides, stickers: Vec::new() };
        let all = cells.flat_map(|cell| Face::ALL.map(|face| (cell, face)));
        model.stickers = all.filter(|&(cell, face)| model.layer(cell, face) == 1).collect();
        model
    }

    fn layer(&self, cell: Point, face: Face) -> i32 {
        let axis = face.axis() as usize;
        (self.sides[axis] + 1 - cell[axis] * face.normal()[axis]) / 2
    }

    fn faces(&self, cell: Point) -> Vec<Face> {
        Face::ALL.into_iter().filter(|&face| self.layer(cell, face) == 1).collect()
    }

    fn name(&self, cell: Point) -> String {
        self.faces(cell).into_iter().map(Face::letter).collect()
    }

    fn turned(&self, look: &Look, turn: Symmetry, moves: impl Fn(Point) -> bool) -> Option<Look> {
        let glued = self.stickers.iter().zip(look).filter(|(_, (_, is_glued))| *is_glued);
        (glued.map(|((cell, _), _)| moves(*cell)).collect::<BTreeSet<_>>().len() < 2)
            .then_some(())?;
        let mut after = look.clone();
        for (&(cell, face), &own) in
            self.stickers.iter().zip(look).filter(|((cell, _), _)| moves(*cell))
        {
            let to = (turn.vector(cell), turn.face(face));
            after[self.stickers.iter().position(|&sticker| sticker == to)?] = own;
        }
        Some(after)
    }

    fn after(&self, look: &Look, sequence: &str) -> Option<Look> {
        sequence.split_whitespace().try_fold(look.clone(), |look, word| {
            let (letter, layers) = match word.chars().next()? {
                'x' => ('R', 9),
                'y' => ('U', 9),
                'z' => ('F', 9),
                letter => (letter, if word.contains('w') { 2 } else { 1 }),
            };
            let face = Face::ALL.into_iter().find(|face| face.letter() == letter).unwrap();
            let quarters = if word.contains('2') {
                2
            } else if word.ends_with('\'') {
                3
            } else {
                1
            };
            let turn = (0..quarters)
                .fold(Symmetry::IDENTITY, |all, _| all.then(Symmetry::quarter_turn(face)));
            self.turned(&look, turn, |cell| self.layer(cell, face) <= layers)
        })
    }

    fn ways_up(&self, look: &Look) -> BTreeSet<Look> {
        Symmetry::rotations().filter_map(|turn| self.turned(look, turn, |_| true)).collect()
    }

    /// The distance of all that lies within `DEPTH` of some goals.
    fn distances(&self, goals: BTreeSet<Look>, steps: &[&str]) -> HashMap<Look, usize> {
        let mut distances: HashMap<Look, usize> =
            goals.iter().map(|goal| (goal.clone(), 0)).collect();
        let mut level: Vec<Look> = goals.into_iter().collect();
        for depth in 1..=DEPTH {
            let near = level
                .iter()
                .flat_map(|look| steps.iter().filter_map(|step| self.after(look, step)));
            level = near
                .filter(|look| *distances.entry(look.clone()).or_insert(usize::MAX) == usize::MAX)
                .collect();
            level.sort();
            level.dedup();
            distances.extend(level.iter().map(|look| (look.clone(), depth)));
        }
        distances
    }
}

/// A question, as the options of a puzzle and as the colours of the model.
fn question(rng: &mut ChaCha8Rng) -> (Puzzle, Options, Model, Look) {
    let (size, sides) =
        *[("2x2x2", [2, 2, 2]), ("2x2x3", [2, 2, 3]), ("3x3x2", [3, 3, 2])].choose(rng).unwrap();
    let model = Model::new(sides);
    let mut definition = size.parse::<Cuboid>().unwrap().definition();
    let mut cells: Vec<Point> = model.stickers.iter().map(|&(cell, _)| cell).collect();
    cells.dedup();
    let is_glued = rng.random_bool(0.25);
    let first = *cells.choose(rng).unwrap();
    let is_beside =
        |cell: &&Point| (0..3).map(|axis| (cell[axis] - first[axis]).abs()).sum::<i32>() == 2;
    let block = [first, *cells.iter().find(is_beside).unwrap()];
    if is_glued {
        let id = |cell: Point| definition.solved[definition.slot(&model.name(cell)).unwrap()].id;
        definition.rules.blocks = vec![block.map(id).into()];
    }

    let mut options = Options::default();
    options.ignore.places = vec![Vec::new(); 2];
    let fates = *[&[0][..], &[0, 1], &[1], &[2], &[2, 3], &[0, 1, 2, 3, 4], &[1, 1, 1, 0, 4]]
        .choose(rng)
        .unwrap();
    let mut colours = HashMap::new();
    let mut look = Vec::new();
    for (number, &cell) in cells.iter().enumerate() {
        let is_glued = is_glued && block.contains(&cell);
        let fate = if is_glued { 0 } else { *fates.choose(rng).unwrap() };
        let faces = model.faces(cell);
        match fate {
            0 => {}
            1 => options.ignore.pieces.push(model.name(cell)),
            2 | 3 => options.ignore.places[fate - 2].push(model.name(cell)),
            _ => options.ignore.twists.push(model.name(cell)),
        }
        for index in 0..faces.len() {
            // A piece's twist is told by its sticker of U or D, or failing that of F or B.
            let key = match fate {
                0 => (fate, number, index),
                1 => (fate, faces.len(), 0),
                2 | 3 => (fate, faces.len(), index.min(1)),
                _ => (fate, number, 0),
            };
            let next = colours.len() as u8;
            look.push((*colours.entry(key).or_insert(next), is_glued));
        }
    }
    let puzzle = Puzzle::new(definition).unwrap();
    let faces = ["U", "D", "R", "L", "F", "B"]
        .map(|face| if puzzle.parse(face).is_ok() { face.to_owned() } else { format!("{face}2") });
    if rng.random_bool(0.5) {
        let count = rng.random_range(1..=6);
        options.moves = Some(faces.sample(rng, count).cloned().collect::<Vec<_>>().join(","));
    }
    let goal = faces.choose(rng).unwrap();
    if rng.random_bool(0.3) && model.after(&look, goal).is_some() {
        options.goals = vec![goal.clone()];
    }
    options.metric = *[Metric::HalfTurn, Metric::QuarterTurn].choose(rng).unwrap();
    (puzzle, options, model, look)
}

#[test]
fn tables_rows_and_solutions_agree_with_the_stickers() {
    let job = Job::new();
    let (mut tables, mut solved, mut turned_rows) = (0, 0, 0);
    for seed in 0..60 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (puzzle, options, model, look) = question(rng);
        let about = format!("seed {seed}: {}, {:?}, {options:?}", puzzle.name, puzzle.rules);
        let study = Study::new(&puzzle, &options, &job).unwrap();
        let steps: Vec<&str> = study.steps().iter().map(|step| step.name()).collect();
        let given = [""].into_iter().chain(options.goals.iter().map(String::as_str));
        let goals: BTreeSet<Look> =
            given.flat_map(|goal| model.ways_up(&model.after(&look, goal).unwrap())).collect();
        let distances = model.distances(goals.clone(), &steps);
        let depth_after = |sequence: &str| distances.get(&model.after(&look, sequence)?).copied();

        // Each row is a class of its own, as far from the goal as it says.
        let mut classes = HashMap::new();
        let mut counts = vec![0; DEPTH + 1];
        let listing = study.for_each_position(Some(DEPTH), &job, |listed| {
            let row = listed.turned(study.free_rotations().choose(rng).unwrap()).unwrap();
            turned_rows += usize::from(row.position() != listed.position());
            let mut scramble = String::new();
            row.write_scramble(&mut scramble);
            assert_eq!(
                study.scrambled(&puzzle.parse(&scramble).unwrap()).as_ref(),
                Ok(row.position()),
                "{about}"
            );
            assert_eq!(depth_after(&scramble), Some(row.depth()), "{about}: {scramble}");
            assert_eq!(
                depth_after(&format!("{scramble} {}", row.solution())),
                Some(0),
                "{about}: {scramble}"
            );
            assert_eq!(row.solution().len(), row.depth(), "{about}");
            let class = model.ways_up(&model.after(&look, &scramble).unwrap()).pop_first();
            assert_eq!(classes.insert(class, row.depth()), None, "{about}: {scramble}");
            counts[row.depth()] += 1;
            ControlFlow::Continue(())
        });
        listing.unwrap();
        counts.retain(|&count| count > 0);
        assert_eq!(
            study.table(&Request::new().with_max_depth(DEPTH), &job).unwrap().depths(),
            counts,
            "{about}"
        );
        if study.free_rotations().len() > 1 {
            tables += 1;
            let all: BTreeSet<_> =
                distances.keys().map(|look| model.ways_up(look).pop_first()).collect();
            assert_eq!(all.len(), classes.len(), "{about}");
        }

        // Searching, since a table of each of these would take long.
        let small = job.clone().with_memory(cubarium_twist::job::Bytes(300_000));
        let mut solver = study.solver(&small).unwrap();
        let rotations = puzzle.moves.iter().filter(|named| named.role == Role::Rotation);
        let rotations: Vec<&str> = rotations.map(|named| &named.name[..]).collect();
        for round in 0..8 {
            let words = [&rotations, &rotations, &steps, &steps, &steps, &rotations];
            let words =
                words[round % 3..5 + round / 7].iter().map(|words| *words.choose(rng).unwrap());
            let scramble = words.collect::<Vec<&str>>().join(" ");
            let position = puzzle.parse(&scramble).unwrap().position();
            assert_eq!(
                position.is_ok(),
                model.after(&look, &scramble).is_some(),
                "{about}: {scramble}"
            );
            let mut bounds = Bounds::default();
            bounds.max_length = Some(DEPTH);
            let mut found = Vec::new();
            let keep = |_, solution: cubarium_twist::Solution| {
                found.push((solution.len(), solution.to_string()));
                ControlFlow::Continue(true)
            };
            solver.solutions(position.ok().as_slice(), bounds, &small, keep).unwrap();
            assert_eq!(
                found.first().map(|(length, _)| *length),
                depth_after(&scramble),
                "{about}: {scramble}"
            );
            assert_eq!(
                found.iter().collect::<BTreeSet<_>>().len(),
                found.len(),
                "{about}: {scramble}"
            );
            for (_, solution) in &found {
                assert_eq!(
                    depth_after(&format!("{scramble} {solution}")),
                    Some(0),
                    "{about}: {scramble}"
                );
            }
            solved += usize::from(!found.is_empty());
        }
    }
    assert!(tables > 25 && solved > 250 && turned_rows > 1000, "{tables} {solved} {turned_rows}");
}
