//! Cubes and towers as pictures.

use std::path::Path;

use cubarium_polycube::Symmetry;
use cubarium_render::{Card, Cuboid, Figure, Section, Sheet, Swatch};
use cubarium_stack::{Colour, Cube, Face, Stacking, Tower};

use super::draw::{summary, swatches};
use crate::failure::Failure;
use crate::limits;
use crate::output::Output;
use crate::report::counted;

/// The side of a cube in a tower and on its own, in pixels.
const IN_A_TOWER: f64 = 46.0;

const ALONE: f64 = 62.0;

/// Checks the path for pictures of a tower, if one was given.
pub(super) fn output<'a>(
    path: Option<&'a Path>,
    tower: &Tower,
) -> Result<Option<Output<'a>>, Failure> {
    if path.is_some() && tower.cubes().len() > limits::TOWER_CUBES {
        let cubes = counted(tower.cubes().len(), "cube");
        return Err(Failure::new(format!(
            "the tower has {cubes}, and a picture holds at most {}",
            limits::TOWER_CUBES
        )));
    }
    Output::for_pictures(path)
}

/// Each cube's net, to check it against a real one or to make one of paper.
pub(super) fn to_fold(title: &str, tower: &Tower) -> Sheet {
    let swatches = swatches(tower);
    let cards = tower.cubes().iter().zip(1u32..).map(|(cube, number)| {
        let figure = Figure::to_fold(&cube.map(|colour| swatches[colour.index()].clone()));
        Card::new(figure, format!("Cube {number}"), "")
    });
    let how = "\
        Cut out each net, fold it with the colours outside, and glue the tabs. Then stack the \
        cubes so that no side of the tower shows a colour twice.";
    Sheet::new(title, format!("{}. {how}", summary(tower))).with([Section::new("", cards)])
}

/// Some cubes, the first on top.
fn pile(tower: &Tower, cubes: &[Cube<Colour>]) -> Option<Cuboid<Swatch>> {
    let swatches = swatches(tower);
    let row = |cube: &Cube<Colour>, face: Face| vec![swatches[cube[face].index()].clone()];
    let ends = [cubes.first()?, cubes.last()?];
    Cuboid::new(Cube::new(Face::ALL).map(|face| match ends.get(face as usize) {
        // Opposite faces alone do not tell which of the hidden two is on top.
        Some(_) if !tower.is_handed() => vec![vec![Swatch::plain("?")]],
        Some(cube) => vec![row(cube, face)],
        None => cubes.iter().map(|cube| row(cube, face)).collect(),
    }))
}

/// A solution from all four sides.
pub(super) fn from_all_sides(tower: &Tower, stacking: &Stacking, heading: &str) -> Option<Card> {
    let pile = pile(tower, stacking.cubes())?;
    let figure = Figure::row([pile.view(IN_A_TOWER, None), pile.sides(IN_A_TOWER)], 20.0);
    Some(Card::new(figure, heading, "Cube 1 is on top, but any order will do."))
}

/// For each cube, which way to hold it.
pub(super) fn holds(tower: &Tower, stacking: &Stacking) -> Vec<Card> {
    let half_turn = Symmetry::quarter_turn(Face::Up).then(Symmetry::quarter_turn(Face::Up));
    let card = |(cube, number): (&Cube<Colour>, u32)| {
        let alone = pile(tower, &[*cube])?;
        let views = [
            alone.view(ALONE, None).titled("from the front"),
            alone.turned(half_turn).view(ALONE, None).titled("from behind"),
        ];
        let [up, down, front, back, right, left] =
            cube.into_faces().map(|colour| tower.name(colour));
        let hidden = match tower.is_handed() {
            true => format!("Top {up}, bottom {down}."),
            false => format!("Hidden: {up} and {down}."),
        };
        let caption = format!("Front {front}, right {right}, back {back}, left {left}.\n{hidden}");
        Some(Card::new(Figure::row(views, 16.0), format!("Cube {number}"), caption))
    };
    stacking.cubes().iter().zip(1..).filter_map(card).collect()
}
