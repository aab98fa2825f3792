//! Framed burrs made from a seed.

use cubarium_pack::{Cell, Definition, Job, Packer, Piece, Puzzle, Shape, Site};
use cubarium_pack_formats::{Document, Format};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The numbers of assemblies of the burrs that are kept.
const ASSEMBLIES: std::ops::RangeInclusive<u64> = 10_000..=60_000;

/// Six notched sticks, crossing in pairs, in a frame with a few dents: in the native format, if it
/// has a number of assemblies that is worth timing.
pub(super) fn framed(seed: u64) -> Option<String> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let block = Shape::cuboid([6; 3]);
    let is_in_stick = |cell: Cell| {
        let at = cell.to_array();
        (0..3).any(|axis| (2..4).contains(&at[axis]) && (1..5).contains(&at[(axis + 1) % 3]))
    };
    let is_inner = |cell: Cell| cell.to_array().iter().all(|at| (1..5).contains(at));
    // The outside of each stick's middle must stay, and twelve cells may be cut away.
    let may_go =
        |Cell { x, z, .. }: Cell| if z == 0 { (1..5).contains(&x) } else { (2..4).contains(&x) };
    let mut notched =
        |shape: &Shape, may_go: &dyn Fn(Cell) -> bool, cells: std::ops::Range<usize>| loop {
            let count = rng.random_range(cells.clone());
            let mut gone: Vec<Cell> = shape.cells().filter(|&cell| may_go(cell)).collect();
            gone.shuffle(rng);
            gone.truncate(count);
            let left = shape.filtered(|cell, ()| !gone.contains(&cell));
            if left.is_connected() {
                return left;
            }
        };
    let frame = notched(&block.filtered(|cell, ()| !is_in_stick(cell)), &|_| true, 4..12);
    let sticks: Vec<Shape> =
        (0..6).map(|_| notched(&Shape::cuboid([6, 2, 2]), &may_go, 7..11)).collect();
    let pieces =
        [frame].into_iter().chain(sticks).zip('A'..).map(|(shape, name)| Piece::new(name, &shape));
    let site = |cell: Cell, ()| Site {
        is_optional: is_inner(cell) || !is_in_stick(cell),
        ..Site::default()
    };
    let puzzle =
        Puzzle::new(Definition::with_sites(block.relabelled(site), pieces.collect())).ok()?;
    let count = Packer::new(&puzzle, &Job::new()).ok()?.count_at_most(ASSEMBLIES.end() + 1).ok()?;
    let text = Document::new([puzzle]).write(Format::Native).ok()?.text;
    ASSEMBLIES.contains(&count.solutions.try_into().ok()?).then_some(text)
}
