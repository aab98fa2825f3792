//! Cubes and towers as text and JSON.

use cubarium_render::{Align, Swatch, Table, bold, draw_net, side_by_side};
use cubarium_stack::{Colour, Face, Stacking, Tower};

use crate::json::Json;
use crate::report::counted;
use crate::source::Source;

pub(super) fn swatches(tower: &Tower) -> Vec<Swatch> {
    tower.colours().iter().enumerate().map(|(number, name)| Swatch::named(name, number)).collect()
}

pub(super) fn summary(tower: &Tower) -> String {
    format!(
        "{} in {}",
        counted(tower.cubes().len(), "cube"),
        counted(tower.colours().len(), "colour")
    )
}

pub(super) fn heading(source: &Source, tower: &Tower) -> String {
    format!("{}: {}", bold(&source.name), summary(tower))
}

/// What every result ends with, since a mistyped colour shows in it.
pub(super) fn colours_json(tower: &Tower) -> Json {
    Json::new().with("colours", tower.colours().len())
}

pub(super) fn json(tower: &Tower) -> Json {
    let cubes = tower.cubes().iter().map(|cube| {
        let faces = Face::ALL
            .into_iter()
            .fold(Json::new(), |json, face| json.with(&face.to_string(), tower.name(cube[face])));
        faces.with("rings", cube.rings().len())
    });
    Json::new().with("family", "stack").list("cubes", cubes).and(colours_json(tower))
}

pub(super) fn rings_json(tower: &Tower, stacking: &Stacking) -> Json {
    let rings = stacking.cubes().iter().map(|cube| cube.ring().0.map(|colour| tower.name(colour)));
    Json::new().with("rings", rings.collect::<Vec<[&str; 4]>>())
}

pub(super) fn solution_json(tower: &Tower, stacking: &Stacking) -> Json {
    rings_json(tower, stacking).and(colours_json(tower))
}

pub(super) fn nets(tower: &Tower, columns: usize) -> String {
    let swatches = swatches(tower);
    let nets = tower.cubes().iter().zip(1..).map(|(cube, number): (_, u32)| {
        let rings = counted(cube.rings().len(), "ring");
        format!("cube {number}\n{}{rings}\n", draw_net(&cube.map(Colour::index), &swatches))
    });
    let nets = side_by_side(&nets.collect::<Vec<String>>(), columns);
    format!("Each net: top; left, front, right; bottom; back.\n\n{nets}")
}

/// A row for each cube: the four sides, and the two faces that the tower hides.
pub(super) fn table(tower: &Tower, stacking: &Stacking) -> String {
    let swatches = swatches(tower);
    let width = Swatch::common_width(&swatches).max("front".len());
    let hidden = if tower.is_handed() { "hidden: top, bottom" } else { "hidden, either way up" };
    let headings = ["cube", "front", "right", "back", "left", hidden];
    let mut table = Table::new(
        &headings
            .map(|heading| (heading, if heading == "cube" { Align::Right } else { Align::Left })),
    );
    for (cube, number) in stacking.cubes().iter().zip(1..) {
        let sides = Face::SIDES.map(|face| &swatches[cube[face].index()]);
        let hidden = format!("{}, {}", tower.name(cube[Face::Up]), tower.name(cube[Face::Down]));
        table.row([u32::to_string(&number)]).swatches(sides, width).texts([hidden]);
    }
    table.to_string()
}
