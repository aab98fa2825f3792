//! Puzzles like designers' own, made from a seed: large pieces, and hidden cells that may stay empty.

use std::collections::BTreeMap;

use cubarium_pack::{Cell, Definition, Piece, Puzzle, Shape, Site};
use cubarium_pack_formats::{Document, Format};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The holes of each burr.
const BURRS: [usize; 4] = [12, 16, 20, 24];
/// The side, the pieces and the holes of each dissection.
const DISSECTIONS: [(i32, usize, usize); 4] = [(6, 14, 12), (6, 16, 16), (7, 18, 30), (8, 20, 40)];

/// Each one's name, and its text in the native format.
pub(super) fn all() -> impl Iterator<Item = (String, String)> {
    let burrs = BURRS.into_iter().filter_map(|holes| {
        let text = (0..).find_map(|seed| burr(holes, seed))?;
        Some((format!("burr-of-18-with-{holes}-holes"), text))
    });
    let dissections = DISSECTIONS.into_iter().filter_map(|(side, pieces, holes)| {
        let text = dissection(side, pieces, holes)?;
        Some((format!("cube-{side}-in-{pieces}-with-{holes}-holes"), text))
    });
    burrs.chain(dissections)
}

/// Eighteen sticks of 8 × 2 × 2, six along each axis, if they can spare so many cells.
fn burr(holes: usize, seed: u64) -> Option<String> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let stick = |number: usize| {
        let corner = Cell::from([0, 2 + 2 * (number as i32 % 2), 1 + 2 * (number as i32 / 2 % 3)]);
        Shape::new(Shape::cuboid([8, 2, 2]).shifted(corner).cells().map(|cell| {
            let mut at = cell.to_array();
            at.rotate_right(number / 6);
            at
        }))
    };
    let blanks: Vec<Shape> = (0..18).map(stick).collect();
    let whole = Shape::new(blanks.iter().flat_map(Shape::cells));
    let mut sticks = blanks.clone();
    let owners = |sticks: &[Shape], cell: Cell| -> Vec<usize> {
        (0..sticks.len()).filter(|&own| sticks[own].contains(cell)).collect()
    };
    let cut = |stick: &mut Shape, cell: Cell| {
        let left = stick.filtered(|at, ()| at != cell);
        left.is_connected().then(|| *stick = left).is_some()
    };

    // A shared cell is cut from one stick. One that cannot spare it may get a neighbour back instead.
    let mut shared: Vec<Cell> = whole.cells().collect();
    while !shared.is_empty() {
        let cell = shared.swap_remove(rng.random_range(0..shared.len()));
        let owners = owners(&sticks, cell);
        if owners.len() > 1 {
            let own = *owners.choose(rng)?;
            let near = cell + [(); 3].map(|()| rng.random_range(-1..=1)).into();
            let is_beside = neighbours(near).any(|next| sticks[own].contains(next));
            if !cut(&mut sticks[own], cell) && is_beside && blanks[own].contains(near) {
                sticks[own] = Shape::new(sticks[own].cells().chain([near]));
                shared.extend((!shared.contains(&near)).then_some(near));
            }
            shared.push(cell);
        }
    }
    let mut hidden: Vec<Cell> = whole.cells().filter(|&cell| is_hidden(&whole, cell)).collect();
    hidden.shuffle(rng);
    let emptied = hidden
        .into_iter()
        .filter(|&cell| owners(&sticks, cell).into_iter().all(|own| cut(&mut sticks[own], cell)));
    (emptied.take(holes).count() == holes).then(|| written(&whole, &sticks))?
}

/// A cube whose pieces grew in turn from random cells, round some hidden holes.
fn dissection(side: i32, pieces: usize, holes: usize) -> Option<String> {
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let whole = Shape::cuboid([side; 3]);
    let mut free: Vec<Cell> = whole.cells().collect();
    free.shuffle(rng);
    free.extract_if(.., |&mut cell| is_hidden(&whole, cell)).take(holes).for_each(drop);
    let mut owners: BTreeMap<Cell, usize> = free.drain(..pieces).zip(0..).collect();
    for turn in 0..pieces * free.len() {
        let is_near = |cell: &mut Cell| {
            neighbours(*cell).any(|next| owners.get(&next) == Some(&(turn % pieces)))
        };
        let grown = free.extract_if(.., is_near).next();
        owners.extend(grown.map(|cell| (cell, turn % pieces)));
    }
    let piece = |number: usize| whole.filtered(|cell, ()| owners.get(&cell) == Some(&number));
    written(&whole, &(0..pieces).map(piece).collect::<Vec<Shape>>())
}

fn neighbours(cell: Cell) -> impl Iterator<Item = Cell> {
    cubarium_polycube::Face::ALL.into_iter().map(move |face| cell.beyond(face))
}

fn is_hidden(whole: &Shape, cell: Cell) -> bool {
    neighbours(cell).all(|next| whole.contains(next))
}

/// The puzzle of making `whole`, whose hidden cells are optional.
fn written(whole: &Shape, shapes: &[Shape]) -> Option<String> {
    let site = |cell, ()| Site { is_optional: is_hidden(whole, cell), ..Site::default() };
    let pieces = shapes.iter().zip('A'..).map(|(shape, name)| Piece::new(name, shape));
    let definition = Definition::with_sites(whole.relabelled(site), pieces.collect());
    Some(Document::new([Puzzle::new(definition).ok()?]).write(Format::Native).ok()?.text)
}
