//! Packings and shapes as drawings and as JSON.

use std::collections::{BTreeMap, BTreeSet};

use cubarium_pack::{Cell, Placement, Shape, Site};
use cubarium_render::{Swatch, draw_layers, printable};

use crate::json::Json;

pub(super) fn cells<L: Copy + Ord>(shape: &Shape<L>) -> Vec<[i32; 3]> {
    shape.cells().map(Cell::to_array).collect()
}

pub(super) fn json(placement: &Placement) -> Json {
    let colours: Vec<u8> = placement.cells.iter().map(|(_, colour)| colour.0).collect();
    let colours =
        colours.iter().any(|&colour| colour > 0).then(|| Json::new().with("colours", colours));
    Json::new().with("name", &placement.name).with("cells", cells(&placement.cells)).and(colours)
}

/// A short label of its own for each placement, so that neighbours differ without colour, and a key
/// to those that don't explain themselves.
pub(super) fn labels(placements: &[Placement]) -> (Vec<String>, String) {
    let mut copies: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    placements.iter().for_each(|placement| copies.entry(&placement.name).or_default().0 += 1);
    let is_one_piece = copies.len() == 1 && placements.len() > 1;
    let own = placements.iter().map(|Placement { name, .. }| match copies.get_mut(&name[..]) {
        Some((2.., used)) => {
            *used += 1;
            if is_one_piece { used.to_string() } else { format!("{name}{used}") }
        }
        _ => name.clone(),
    });
    let own: Vec<String> = own.collect();
    let is_short = |label: &String| is_one_piece || (1..=3).contains(&label.trim().chars().count());
    if own.iter().all(is_short) && own.iter().collect::<BTreeSet<_>>().len() == own.len() {
        return (own, String::new());
    }
    let letter = |index: usize| {
        ('A'..='Z')
            .nth(index)
            .filter(|_| placements.len() <= 26)
            .map_or((index + 1).to_string(), String::from)
    };
    let key = placements.iter().enumerate().map(|(index, placement)| {
        format!(" {} is {}\n", letter(index), printable(&placement.name))
    });
    ((0..placements.len()).map(letter).collect(), format!("\n{}", key.collect::<String>()))
}

/// Draws some pieces in a target. Its other cells are drawn as `empty`.
pub(super) fn in_target(
    target: &Shape<Site>,
    placements: &[Placement],
    empty: impl Fn(Site) -> &'static str,
    columns: usize,
) -> String {
    let (labels, key) = labels(placements);
    let mut swatches: Vec<Swatch> =
        labels.iter().enumerate().map(|(number, label)| Swatch::numbered(label, number)).collect();
    let mut blanks: Vec<&str> = target.iter().map(|(_, site)| empty(site)).collect();
    blanks.sort_unstable();
    blanks.dedup();
    swatches.extend(blanks.iter().map(|label| Swatch::plain(label)));
    let filled = placements
        .iter()
        .enumerate()
        .flat_map(|(index, placement)| placement.cells.cells().map(move |cell| (cell, index)));
    let rest = target.iter().map(|(cell, site)| {
        (cell, placements.len() + blanks.partition_point(|&label| label < empty(site)))
    });
    draw_layers(&Shape::labelled(filled.chain(rest)), &swatches, columns) + &key
}

/// How a cell that no piece fills is drawn in a puzzle that is still to be done.
pub(super) fn to_fill(site: Site) -> &'static str {
    if site.is_optional { "+" } else { "#" }
}

/// Draws a shape on its own, with each cell's colour by number if it has one.
pub(super) fn alone(shape: &Shape<Site>, number: Option<usize>, columns: usize) -> String {
    let sites: Vec<Site> =
        shape.iter().map(|(_, site)| site).collect::<BTreeSet<Site>>().into_iter().collect();
    let swatch = |&site: &Site| match (site.colour.0, number) {
        (0, None) => Swatch::plain(to_fill(site)),
        (0, Some(number)) => Swatch::numbered(to_fill(site), number),
        (colour, _) => Swatch::numbered(&format!("{}{colour}", to_fill(site)), colour.into()),
    };
    let swatches: Vec<Swatch> = sites.iter().map(swatch).collect();
    draw_layers(
        &shape.relabelled(|_, site| sites.partition_point(|&other| other < site)),
        &swatches,
        columns,
    )
}
