//! Puzzles like designers' own, made from a seed: large pieces, and hidden cells that may stay empty.

use std::collections::BTreeMap;

use cubarium_pack::{Cell, Definition, Piece, Puzzle, Shape, Site};
use cubarium_pack_formats::{Document, Format};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

/// The holes of each burr.
const BURRS: [usize; 4] = [30, 40, 50, 60];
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

/// Eighteen sticks of 8 × 2 × 2, six along each axis, unless the notches cut one in two.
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
    let mut sticks: Vec<Shape> = (0..18).map(stick).collect();
    let whole = Shape::new(sticks.iter().flat_map(Shape::cells));
    let mut hidden: Vec<Cell> = whole.cells().filter(|&cell| is_hidden(&whole, cell)).collect();
    let mut cells: Vec<Cell> = whole.cells().collect();
    cells.shuffle(rng);
    hidden.shuffle(rng);

    // Cuts a cell from one of the sticks that have it and can spare it, if more than `kept` have it.
    let mut cut = |cell: Cell, kept: usize| {
        let owners: Vec<usize> = (0..18).filter(|&own| sticks[own].contains(cell)).collect();
        let notched = owners.iter().map(|&own| (own, sticks[own].filtered(|at, ()| at != cell)));
        let choices: Vec<(usize, Shape)> = notched.filter(|(_, left)| left.is_connected()).collect();
        owners.len() <= kept
            || choices.choose(rng).map(|(own, left)| sticks[*own].clone_from(left)).is_some()
    };
    let is_cut = cells.iter().all(|&cell| cut(cell, 1) && cut(cell, 1))
        && hidden.iter().filter(|&&cell| cut(cell, 0)).take(holes).count() == holes;
    is_cut.then(|| written(&whole, &sticks)).flatten()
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
