//! The figures of a packing puzzle: its pieces, the steps of a solution, and plans of its layers.

use std::collections::{BTreeMap, BTreeSet};

use cubarium_polycube::{Cell, Face, Shape};

use super::PackingScene;
use super::scene::Solution;
use super::steps::{Motion, Step};
use crate::figure::{FAINT_INK, Figure, Font, INK, PAPER, Pen, Point, RULE};
use crate::isometric::{Body, project};
use crate::{Card, Section, Sheet, isometric, with_commas};

/// The side of a cell in a plan.
const SQUARE: f64 = 22.0;
/// A plan of more layers than this has them in several rows.
const LAYERS_IN_A_ROW: usize = 5;

fn body(scene: &PackingScene, part: usize) -> Body<'_> {
    let (look, cells) = scene.part(part);
    Body { cells: cells.clone(), swatch: &look.swatch, is_pale: false }
}

fn drawn(scene: &PackingScene, parts: &[usize]) -> Figure {
    let mut figure = Figure::default();
    isometric::draw(&mut figure, &parts.iter().map(|&part| body(scene, part)).collect::<Vec<_>>());
    figure
}

pub(super) fn summary(scene: &PackingScene) -> String {
    let shape = format!("shape of {} cells", with_commas(scene.room.len()));
    match scene.solutions.len() {
        0 => format!("A {shape}"),
        1 => format!("A solution for a {shape}"),
        count => format!("{} solutions for a {shape}", with_commas(count)),
    }
}

pub(super) fn pieces(scene: &PackingScene) -> Option<Section> {
    let card = |(piece, caption): &(usize, String)| {
        Card::new(drawn(scene, &[*piece]), &scene.part(*piece).0.name, caption)
    };
    (!scene.pieces.is_empty()).then(|| Section::new("The pieces", scene.pieces.iter().map(card)))
}

/// The squares under the target, so that a part can be placed against them.
fn floor(room: &Shape) -> Figure {
    let mut figure = Figure::default();
    let z = room.origin().z + room.extent()[2];
    for cell in room.cells().map(|cell| Cell { z, ..cell }).collect::<BTreeSet<Cell>>() {
        let corners =
            [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]].map(|by| project(cell + by.into()));
        figure.polygon(&corners, RULE.towards(PAPER, 0.75), Pen::new(RULE, 0.8));
    }
    let [wide, deep, _] = room.extent();
    let edge = [0, wide].map(|x| project(Cell { z, ..room.origin() + [x, deep, 0].into() }));
    let [x, y] = isometric::middle(&edge);
    figure.text([x - 16.0, y + 11.0], "front", Font::new(FAINT_INK, 10.0));
    figure
}

/// An arrow the way that parts go, which is against the motion's offset.
fn arrow(motion: Motion) -> Figure {
    let mut figure = Figure::default();
    let [x, y] = project(motion.offset());
    if motion.offset() != Cell::default() {
        let along = |length: f64| [x, y].map(|side| side * length / x.hypot(y).max(1.0));
        figure.lines([[along(30.0), along(8.0)]], Pen::new(INK, 3.0));
        figure.arrowhead(along(30.0), [0.0; 2], 11.0, INK);
    }
    figure
}

/// The assembly after a step, on its floor, and beside it the parts that moved, as they are to be held.
fn step_figure(mut assembly: Figure, bodies: &[Body<'_>], motion: Motion) -> Figure {
    isometric::draw(&mut assembly, bodies);
    let moved = || bodies.iter().enumerate().filter(|(_, body)| !body.is_pale);
    for (_, body) in moved().filter(|&(index, _)| isometric::is_hidden(bodies, index)) {
        isometric::draw_through(&mut assembly, &body.cells);
    }
    let held: Vec<Body<'_>> =
        moved().map(|(_, body)| Body { cells: body.cells.clone(), ..*body }).collect();
    let mut alone = Figure::default();
    let mut inset = Figure::default();
    let arrow = arrow(motion);
    isometric::draw(&mut alone, &held);
    const SCALE: f64 = 0.62;
    let [_, _, wide, high] = alone.frame().map(|side| side * SCALE);
    inset.place(&alone, [-wide / 2.0, -high], SCALE);
    inset.place(&arrow, [-arrow.frame()[2] / 2.0, 2.0], 1.0);
    Figure::row([inset, assembly], 2.0)
}

/// Labels in a list, and a lone one with its name if that says more.
fn names(scene: &PackingScene, solution: &Solution, step: &Step<usize>) -> String {
    let looks: Vec<_> = step.moved.iter().map(|&at| scene.part(solution.parts[at]).0).collect();
    let labels: Vec<&str> = looks.iter().map(|look| look.swatch.label()).collect();
    match labels[..] {
        [] => "nothing".to_owned(),
        [label] if label.starts_with(&looks[0].name) => label.to_owned(),
        [label] => format!("{label} ({})", looks[0].name),
        [ref most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

fn steps(scene: &PackingScene, solution: &Solution) -> Vec<Card> {
    // Parts begin where all the slides that are to be undone have left them.
    let mut shifts = vec![Cell::default(); solution.parts.len()];
    for step in &solution.steps {
        if let Motion::Shift(offset) = scene.instructions[step.instruction].motion {
            step.moved.iter().for_each(|&at| shifts[at] = shifts[at] + offset);
        }
    }
    // A puzzle whose parts slide about is built in the hands, and a floor would only mislead.
    let floor = if solution.has_shifts { Figure::default() } else { floor(&scene.room) };
    let mut shown = BTreeSet::new();
    let mut cards = Vec::new();
    for (step, number) in solution.steps.iter().zip(1u32..) {
        let instruction = &scene.instructions[step.instruction];
        if let Some(assembly) = &step.assembly {
            shown = assembly.iter().copied().collect();
        }
        shown.extend(&step.moved);
        if let Motion::Shift(offset) = instruction.motion {
            step.moved.iter().for_each(|&at| shifts[at] = shifts[at] - offset);
        }
        let placed = |&at: &usize| {
            let body = body(scene, solution.parts[at]);
            Body {
                cells: body.cells.shifted(shifts[at]),
                is_pale: !step.moved.contains(&at),
                ..body
            }
        };
        let bodies: Vec<Body<'_>> = shown.iter().map(placed).collect();
        cards.push(Card::new(
            step_figure(floor.clone(), &bodies, instruction.motion),
            format!("Step {number}"),
            instruction.forwards.join(&names(scene, solution, step)),
        ));
    }
    cards
}

/// Each layer from above, the top one first.
fn plan(scene: &PackingScene, solution: &Solution) -> Figure {
    let owners: BTreeMap<Cell, usize> = (solution.parts.iter().enumerate())
        .flat_map(|(at, &part)| scene.part(part).1.cells().map(move |cell| (cell, at)))
        .collect();
    let origin = scene.room.origin();
    let [wide, deep, high] = scene.room.extent();
    let corner = |cell: Cell| -> Point {
        let [x, y, z] = (cell - origin).to_array().map(f64::from);
        let row = (z / LAYERS_IN_A_ROW as f64).floor();
        let column = z % LAYERS_IN_A_ROW as f64;
        [
            (x + column * (f64::from(wide) + 0.6)) * SQUARE,
            (y + row * (f64::from(deep) + 1.2)) * SQUARE,
        ]
    };
    let mut figure = Figure::default();
    let mut borders = Vec::new();
    for cell in scene.room.cells() {
        let [x, y] = corner(cell);
        let Some(owner) = owners.get(&cell) else {
            figure.rectangle([x, y], [SQUARE; 2], PAPER, Pen::new(RULE, 0.6));
            continue;
        };
        let (look, cells) = scene.part(solution.parts[*owner]);
        let fill = look.swatch.paint();
        let label = &match cells.get(cell) {
            Some(colour @ 1..) => format!("{}({colour})", look.swatch.label()),
            _ => look.swatch.label().to_owned(),
        };
        figure.rectangle([x, y], [SQUARE; 2], fill, Pen::new(fill.towards(INK, 0.15), 0.6));
        let font = Font::new(INK, 11.0).fitting(label, SQUARE - 3.0);
        figure.text([x + SQUARE / 2.0, y + SQUARE / 2.0], label, font);
        let ends = [[x, y + SQUARE], [x + SQUARE, y + SQUARE], [x + SQUARE, y], [x, y]];
        for (side, face) in Face::SIDES.into_iter().enumerate() {
            if owners.get(&cell.beyond(face)) != Some(owner) {
                borders.push([ends[side], ends[(side + 1) % 4]]);
            }
        }
    }
    figure.lines(borders, Pen::new(INK, 1.4));
    let layers: BTreeSet<i32> = scene.room.cells().map(|cell| cell.z - origin.z).collect();
    for z in layers.into_iter().filter(|_| high > 1) {
        let name = crate::text::layer_name(z, high);
        let [x, y] = corner(origin + [0, 0, z].into());
        let room = f64::from(wide) * SQUARE;
        figure.text(
            [x + room / 2.0, y - 9.0],
            &name,
            Font::new(FAINT_INK, 10.0).fitting(&name, room),
        );
    }
    figure
}

pub(super) fn sheet(scene: &PackingScene) -> Sheet {
    let sheet = Sheet::new(&scene.title, summary(scene));
    let heading = |solution: &Solution, number: usize| match &solution.caption[..] {
        "" => format!("Solution {number}"),
        caption => format!("Solution {number}: {caption}"),
    };
    let numbered = scene.solutions.iter().zip(1..);
    if scene.solutions.is_empty() {
        let has_optional = !scene.part(scene.target[1]).1.is_empty();
        let caption = if has_optional { "Cells with + may stay empty." } else { "" };
        let target = Card::new(drawn(scene, &scene.target), "", caption);
        return sheet.with([Section::new("The shape to build", [target])]).with(pieces(scene));
    }
    if scene.solutions.len() > 1 && !scene.solutions.iter().any(|one| one.has_shifts) {
        let cards = numbered.map(|(one, number)| {
            Card::new(plan(scene, one), format!("Solution {number}"), &one.caption)
        });
        return sheet.with([Section::new("", cards)]);
    }
    sheet.with(numbered.flat_map(|(solution, number)| {
        let steps =
            (solution.steps.len() <= PackingScene::MOST_STEPS).then(|| steps(scene, solution));
        let text = match steps {
            Some(_) => {
                "The front faces the lower left. Each step shows what moves, and where it ends up."
            }
            None => "It has too many steps to print. A web page shows them all.",
        };
        let done = [
            Card::new(drawn(scene, &solution.parts), "Done", ""),
            Card::new(plan(scene, solution), "From above", ""),
        ];
        [
            Section::new(heading(solution, number), steps.unwrap_or_default()).with_text(text),
            Section::new("", done),
        ]
    }))
}

impl PackingScene {
    /// A sheet to print. It has the target and the pieces if there is no solution, and the steps
    /// of a single solution. Of several it has just the layers, unless parts must move within one.
    pub fn to_svg(&self) -> String {
        sheet(self).to_svg()
    }
}
