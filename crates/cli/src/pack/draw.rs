//! Packings and shapes as drawings and as JSON.

use std::collections::BTreeSet;

use cubarium_pack::{Cell, Colour, Placement, Puzzle, Shape, Site};
use cubarium_render::{Swatch, draw_layers};

use super::labels::Labels;
use crate::json::Json;

pub(super) fn cells<L: Copy + Ord>(shape: &Shape<L>) -> Vec<[i32; 3]> {
    shape.cells().map(Cell::to_array).collect()
}

pub(super) fn json(placement: &Placement) -> Json {
    let colours = colours_json(&placement.cells);
    Json::new().with("name", &placement.name).with("cells", cells(&placement.cells)).and(colours)
}

/// The colours of the cells in their order, if any has one.
pub(super) fn colours_json(cells: &Shape<Colour>) -> Option<Json> {
    let colours: Vec<u8> = cells.iter().map(|(_, colour)| colour.0).collect();
    colours.iter().any(|&colour| colour > 0).then(|| Json::new().with("colours", colours))
}

/// A label, with the number of its cell's colour if that has one.
pub(super) fn with_colour(label: &str, colour: Colour) -> String {
    if colour == Colour::NONE { label.to_owned() } else { format!("{label}({})", colour.0) }
}

/// Draws some pieces in a puzzle's target. Its other cells are drawn as `empty`.
pub(super) fn in_target(
    puzzle: &Puzzle,
    placements: &[Placement],
    empty: impl Fn(Site) -> &'static str,
    columns: usize,
) -> String {
    let Labels { by_placement, key } = Labels::new(puzzle, placements);
    let filled = placements.iter().enumerate().flat_map(|(index, placement)| {
        placement.cells.iter().map(move |(cell, colour)| (cell, Look::Piece(index, colour)))
    });
    let rest = puzzle.target.iter().map(|(cell, site)| (cell, Look::Empty(site)));
    let swatch = |look: Look| match look {
        Look::Piece(index, colour) => {
            Swatch::numbered(&with_colour(&by_placement[index], colour), index)
        }
        Look::Empty(site) => Swatch::plain(&with_colour(empty(site), site.colour)),
    };
    let drawing = by_label(&Shape::labelled(filled.chain(rest)), swatch, columns);
    if key.is_empty() { drawing } else { format!("{drawing}\n{key}") }
}

/// What a cell of a target shows. A piece comes first, and so hides the site below it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    Piece(usize, Colour),
    Empty(Site),
}

/// Draws a shape's layers, each cell with the swatch for its label.
pub(super) fn by_label<L: Copy + Ord>(
    shape: &Shape<L>,
    swatch: impl Fn(L) -> Swatch,
    columns: usize,
) -> String {
    let labels: BTreeSet<L> = shape.iter().map(|(_, label)| label).collect();
    let labels: Vec<L> = labels.into_iter().collect();
    let swatches: Vec<Swatch> = labels.iter().copied().map(swatch).collect();
    let places = shape.relabelled(|_, label| labels.partition_point(|&other| other < label));
    draw_layers(&places, &swatches, columns)
}

/// How a cell that no piece fills is drawn in a puzzle that is still to be done.
pub(super) fn to_fill(site: Site) -> &'static str {
    if site.is_optional { "+" } else { "#" }
}

/// Draws a shape on its own, with each cell's colour by number if it has one.
pub(super) fn alone(shape: &Shape<Site>, number: Option<usize>, columns: usize) -> String {
    let swatch = |site: Site| match (site.colour.0, number) {
        (0, None) => Swatch::plain(to_fill(site)),
        (0, Some(number)) => Swatch::numbered(to_fill(site), number),
        (colour, _) => Swatch::numbered(&with_colour(to_fill(site), site.colour), colour.into()),
    };
    by_label(shape, swatch, columns)
}
