//! A packing puzzle as a web page: the scene as JSON, and the script that draws it.

use cubarium_polycube::Shape;
use serde_json::{Value, json};

use super::part::Look;
use super::scene::Solution;
use super::steps::{Instruction, Motion, Step};
use super::{PackingScene, figures};
use crate::{Sheet, Swatch};

const MARKUP: &str = include_str!("../../assets/viewer.html");
const SCRIPTS: [&str; 2] =
    [include_str!("../../assets/stage.js"), include_str!("../../assets/viewer.js")];

fn look(look: &Look) -> Value {
    json!({"name": look.name, "label": look.swatch.label(), "colour": look.swatch.paint().to_string()})
}

fn shape(shape: &Shape<u8>) -> Value {
    let cells = shape.iter().map(|(cell, colour)| match colour {
        0 => json!(cell.to_array()),
        _ => json!([cell.x, cell.y, cell.z, colour]),
    });
    cells.collect()
}

fn motion(Instruction { motion, forwards, backwards }: &Instruction) -> Value {
    json!({
        "offset": motion.offset().to_array(),
        "arrives": !matches!(motion, Motion::Shift(_)),
        "forwards": forwards,
        "backwards": backwards,
    })
}

fn solution(solution: &Solution) -> String {
    let step = |step: &Step<usize>| match &step.assembly {
        Some(assembly) => json!([step.instruction, step.moved, assembly]),
        None => json!([step.instruction, step.moved]),
    };
    let steps: Value = solution.steps.iter().map(step).collect();
    json!([solution.parts, steps, solution.caption]).to_string()
}

pub(super) fn write(scene: &PackingScene) -> String {
    // Each is turned into text at once, since a tree of values takes many times the room.
    let solutions: Vec<String> = scene.solutions.iter().map(solution).collect();
    let colours = scene.shapes.iter().flat_map(Shape::iter).map(|(_, colour)| colour).max();
    let marks = (0..=colours.unwrap_or(0))
        .map(|colour| Swatch::numbered("", colour.into()).paint().to_string());
    let tables = json!({
        "looks": scene.looks.iter().map(look).collect::<Value>(),
        "shapes": scene.shapes.iter().map(shape).collect::<Value>(),
        "parts": scene.parts.iter().collect::<Vec<_>>(),
        "motions": scene.instructions.iter().map(motion).collect::<Value>(),
        "marks": marks.collect::<Value>(),
        "target": scene.target,
        "pieces": scene.pieces.iter().map(|(piece, _)| *piece).collect::<Value>(),
    });
    // Without a `<`, nothing in the data can end its element.
    let data = format!("{{\"solutions\":[{}],{}", solutions.join(",\n"), &tables.to_string()[1..])
        .replace('<', "\\u003c");
    let markup =
        format!("{MARKUP}<script type=\"application/json\" id=\"scene\">{data}</script>\n");
    let sheet = Sheet::new(&scene.title, figures::summary(scene)).with(figures::pieces(scene));
    crate::sheet::page(&sheet, &markup, &SCRIPTS)
}

impl PackingScene {
    /// A web page on which to turn the solutions, pull them apart and build them step by step.
    pub fn to_html(&self) -> String {
        write(self)
    }
}
