//! Plans from colouring arguments, found by linear algebra modulo 2.
//!
//! Suppose that all pieces but one kind cover an even number of the cells of some sets, wherever
//! they lie. Then that kind alone must put the parity of each set right, which may leave it very
//! few ways. Such sets are the null space of the other pieces' placements, so no one has to think
//! of the colouring: a placement's *syndrome* is what is left of it modulo their span.

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Plan, openings};
use crate::board::{Board, PlacementId};
use crate::encoding::Subject;
use crate::maps::MapId;

const MOST_CELLS: usize = 1024;
const MOST_KINDS: usize = 16;
/// The ways to place all but the last copy that are tried at most, also as a share of the search.
const MOST_PREFIXES: f64 = 5e6;
const PREFIXES_PER_NODE: f64 = 0.02;

/// The plan that first places the kind that parity confines most, if it confines any.
pub(super) fn plan(subject: Subject<'_>, group: &[MapId], expected_nodes: f64) -> Option<Plan> {
    let Subject { board, maps, stock, .. } = subject;
    if board.cells.len() > MOST_CELLS || board.kinds.len() > MOST_KINDS {
        return None;
    }
    let confined = (0..board.kinds.len()).filter_map(|kind| {
        let bounds = stock.kinds[kind];
        let placements = board.kinds[kind].placements.clone();
        let prefixes: f64 =
            (1..bounds.most).map(|taken| placements.len() as f64 / f64::from(taken)).product();
        if !bounds.is_exact()
            || !(1..=8).contains(&bounds.most)
            || prefixes > MOST_PREFIXES.min(expected_nodes * PREFIXES_PER_NODE)
        {
            return None;
        }
        let by_cell = syndromes(subject, kind);
        let syndrome = |placement: PlacementId| {
            board.cells_of(placement).iter().fold(0, |sum, &cell| sum ^ by_cell[cell as usize])
        };
        let mut finder = SyndromeSearch::new(
            board,
            placements.map(|placement| (placement, syndrome(placement))).collect(),
        );
        let whole = by_cell.iter().fold(0, |sum, syndrome| sum ^ syndrome);
        // With two syndromes at most, parity halves the ways, which does not pay for placing a kind first.
        (finder.by_syndrome.len() > 2 && finder.extend(0, bounds.most, whole))
            .then_some((kind, finder.found))
    });
    let (kind, found) = confined.min_by_key(|(_, found)| found.len())?;
    let group: Vec<MapId> =
        group.iter().copied().filter(|&map| maps.kind(map, kind) == Some(kind)).collect();
    Some(openings::plan(subject, &group, found))
}

/// Each cell's syndrome modulo the other kinds' placements and the optional cells.
fn syndromes(Subject { board, stock, .. }: Subject<'_>, kind: usize) -> Vec<u64> {
    let cells = board.cells.len();
    let others = board.placements().filter(|&placement| {
        board.kind_of(placement) != kind && stock.kinds[board.kind_of(placement)].most > 0
    });
    let optional: Vec<u32> = (0..cells as u32).filter(|&cell| board.is_optional(cell)).collect();
    let mut basis: Vec<Option<FixedBitSet>> = vec![None; cells];
    for set in others.map(|placement| board.cells_of(placement)).chain(optional.chunks(1)) {
        let mut vector = FixedBitSet::with_capacity(cells);
        vector.extend(set.iter().map(|&cell| cell as usize));
        while let Some(first) = vector.minimum() {
            match &basis[first] {
                Some(known) => vector.symmetric_difference_with(known),
                None => basis[first] = Some(std::mem::take(&mut vector)),
            }
        }
    }
    // A random linear map to 64 bits that is zero on the span. Should it be zero elsewhere, by a
    // chance of 2⁻⁶⁴, some openings are kept in vain.
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut syndromes = vec![0; cells];
    for cell in (0..cells).rev() {
        syndromes[cell] = match &basis[cell] {
            Some(vector) => vector.ones().fold(0, |sum, later| sum ^ syndromes[later]),
            None => rng.next_u64(),
        };
    }
    syndromes
}

/// Lists the sets of placements, apart from each other, whose syndromes have a given sum.
struct SyndromeSearch<'a> {
    board: &'a Board,
    syndromes: Vec<(PlacementId, u64)>,
    by_syndrome: HashMap<u64, Vec<PlacementId>>,
    chosen: Vec<PlacementId>,
    found: Vec<Vec<PlacementId>>,
}

impl<'a> SyndromeSearch<'a> {
    fn new(board: &'a Board, syndromes: Vec<(PlacementId, u64)>) -> Self {
        let mut by_syndrome: HashMap<u64, Vec<PlacementId>> = HashMap::new();
        syndromes.iter().for_each(|&(placement, syndrome)| {
            by_syndrome.entry(syndrome).or_default().push(placement)
        });
        Self { board, syndromes, by_syndrome, chosen: Vec::new(), found: Vec::new() }
    }

    /// Returns false if there are too many.
    fn extend(&mut self, from: usize, copies: u32, sum: u64) -> bool {
        let board = self.board;
        let fits = |chosen: &[PlacementId], next: PlacementId| {
            chosen.iter().all(|&other| other < next && !board.overlap(other, next))
        };
        if copies == 1 {
            let lasts = self
                .by_syndrome
                .get(&sum)
                .into_iter()
                .flatten()
                .filter(|&&last| fits(&self.chosen, last));
            self.found.extend(lasts.map(|&last| [&self.chosen[..], &[last]].concat()));
            return self.found.len() <= openings::MOST_OPENINGS;
        }
        (from..self.syndromes.len()).all(|index| {
            let (next, syndrome) = self.syndromes[index];
            if !fits(&self.chosen, next) {
                return true;
            }
            self.chosen.push(next);
            let is_few = self.extend(index + 1, copies - 1, sum ^ syndrome);
            self.chosen.pop();
            is_few
        })
    }
}
