//! Choosing the mask that makes the rows.

use cubarium_job::Bytes;
use cubarium_state::{Mask, Numbering, Piece, Position, Space, Symmetry};
use hashbrown::HashMap;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::columns::{Columns, MOST_COLUMNS, Recolouring};
use crate::fields::GROUP;
use crate::masks::{recolouring, symmetric_masks};
use crate::packed::{CodeMap, Codec, Folding, bytes_per_key};
use crate::record::SymmetricDesign;

/// The nanoseconds for a link over all levels, for an entry and a move, for a product of columns,
/// and for the first touch of a byte.
const LINK_COST: f64 = 400.0;
const ENTRY_COST: f64 = 1.1;
const PRODUCT_COST: f64 = 1.5;
const BYTE_COST: f64 = 0.3;
const LINK_BYTES: f64 = 8.0;
/// A row's weight, and its counts of entries.
const ROW_BYTES: f64 = 7.0;
/// Rows are numbered in a `u32`.
const MOST_ROWS: f64 = (1u64 << 31) as f64;
/// The masks whose columns are listed, of those that promise most.
const MOST_TRIED: usize = 5;
/// Laws allow at least one in so many of the recolourings of a mask that is tried, and are guessed to
/// allow one in so many.
const STRICTEST_LAWS: f64 = 64.0;
const USUAL_LAWS: f64 = 2.0;
/// Columns that are too few hold at most half of all, so this many random ones in a row leave little
/// doubt. The search would find out the rest.
const CONVINCING_RUN: usize = 32;
const MOST_DRAWS: usize = 6000;

/// A way to lay a table out, with forecasts.
pub(crate) struct Candidate {
    pub(crate) design: SymmetricDesign,
    /// About the nanoseconds of its search.
    pub(crate) cost: f64,
    pub(crate) memory: Bytes,
}

/// The nanoseconds that so many positions take under so many symmetries, with the best of layouts.
pub(crate) fn least_cost(space: &Space, positions: u64, symmetries: usize) -> f64 {
    space.moves().len() as f64 * positions as f64 / symmetries.max(1) as f64 * ENTRY_COST
}

/// A space without rules whose positions all have ranks.
pub(crate) struct Survey<'a> {
    space: &'a Space,
    codec: Codec,
    numbering: &'a Numbering,
}

impl<'a> Survey<'a> {
    pub(crate) fn new(space: &'a Space, numbering: &'a Numbering) -> Self {
        Self { space, codec: Codec::of(space), numbering }
    }

    /// The layouts under a group of the space's symmetries, the quickest first.
    pub(crate) fn candidates(&self, symmetries: &[Symmetry]) -> Vec<Candidate> {
        let goal = &self.space.goals()[0];
        let mut copies: HashMap<u16, usize> = HashMap::new();
        goal.pieces().iter().for_each(|piece| *copies.entry(piece.id).or_default() += 1);
        let mut sets: Vec<((usize, u8), Vec<Piece>)> = Vec::new();
        for (field, &piece) in self.codec.fields.iter().zip(goal.pieces()) {
            let kind = (field.orbit, piece.twists);
            match sets.iter_mut().find(|(own, _)| *own == kind) {
                _ if copies[&piece.id] > 1 || field.mask == 0 => {}
                Some((_, set)) => set.push(piece),
                None => sets.push((kind, vec![piece])),
            }
        }
        let sets: Vec<Vec<Piece>> = sets.into_iter().map(|(_, set)| set).collect();
        let conceivable = |mask: &Mask| self.conceivable(&self.looks(mask));
        let is_fine = |mask: &Mask| conceivable(mask) <= MOST_COLUMNS as f64 * STRICTEST_LAWS;
        let mut masks = symmetric_masks(goal, &sets, symmetries, is_fine);
        let promise = |mask: &Mask| {
            let columns = (conceivable(mask) / USUAL_LAWS).clamp(1.0, 2.0 * MOST_COLUMNS as f64);
            self.forecast(columns, symmetries.len()).0 as u128
        };
        masks.sort_by_cached_key(promise);
        // Masks with as many recolourings are usually alike.
        masks.dedup_by_key(|mask| conceivable(mask));
        let pieces = || self.codec.alphabets.iter().flatten().copied();
        let maps = CodeMap::of_group(&self.codec, symmetries);
        let candidate = |mask: &Mask| {
            let is_kept = |symmetry: &Symmetry| recolouring(mask, symmetry, pieces()).is_some();
            symmetries.iter().all(is_kept).then_some(())?;
            let looks = self.looks(mask);
            let (columns, generators) = self.columns(&looks)?;
            let (cost, bytes, rows) = self.forecast(columns as f64, maps.len());
            let design = SymmetricDesign { symmetries: maps.clone(), looks, generators };
            (rows < MOST_ROWS).then_some(Candidate { design, cost, memory: Bytes(bytes as u64) })
        };
        let mut candidates: Vec<Candidate> =
            masks.iter().take(MOST_TRIED).filter_map(candidate).collect();
        candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        candidates
    }

    /// The nanoseconds, the bytes and the rows of a table.
    fn forecast(&self, columns: f64, symmetries: usize) -> (f64, f64, f64) {
        let moves = self.space.moves().len() as f64;
        let entries = self.numbering.size() as f64 / symmetries.max(1) as f64;
        let rows = (entries / columns).ceil();
        let keys = (bytes_per_key(self.codec.words) + 8 * self.codec.words as u64) as f64;
        let row_bytes = (columns / GROUP as f64).ceil() * (GROUP / 4) as f64;
        let bytes =
            rows * (row_bytes + moves * LINK_BYTES + ROW_BYTES + keys) + 2.0 * columns * columns;
        let cost = least_cost(self.space, self.numbering.size(), symmetries)
            + moves * rows * LINK_COST
            + columns * columns * PRODUCT_COST
            + bytes * BYTE_COST;
        (cost, bytes, rows)
    }

    /// For each code, the first that looks like it.
    fn looks(&self, mask: &Mask) -> Recolouring {
        let of_orbit = |alphabet: &Vec<Piece>| {
            let mut firsts: HashMap<Piece, u32> = HashMap::new();
            let first =
                |(&piece, code): (&Piece, u32)| *firsts.entry(mask.look(piece)).or_insert(code);
            alphabet.iter().zip(0..).map(first).collect()
        };
        self.codec.alphabets.iter().map(of_orbit).collect()
    }

    /// For each of the goal's slots in turn, `choose` is given the pieces that are left and look like
    /// its own.
    fn deal(&self, looks: &Recolouring, mut choose: impl FnMut(&[Piece]) -> Piece) -> Vec<Piece> {
        let mut taken: Vec<u16> = Vec::new();
        let mut choices = Vec::new();
        let deal = |(slot, &own): (usize, &Piece)| {
            let looks = &looks[self.codec.fields[slot].orbit];
            let look = looks[self.codec.code(slot, own) as usize];
            let alike =
                self.codec.alphabet(slot).iter().zip(looks).filter(|(_, other)| **other == look);
            choices.clear();
            choices.extend(alike.map(|(&piece, _)| piece));
            if choices.len() == 1 {
                return own;
            }
            choices.retain(|piece| !taken.contains(&piece.id));
            let piece = if choices.is_empty() { own } else { choose(&choices) };
            taken.push(piece.id);
            piece
        };
        self.space.goals()[0].pieces().iter().enumerate().map(deal).collect()
    }

    /// The number of recolourings that keep the looks, if no law tied them.
    fn conceivable(&self, looks: &Recolouring) -> f64 {
        let mut count = 1.0;
        self.deal(looks, |choices| {
            count *= choices.len() as f64;
            choices[0]
        });
        count
    }

    /// The number of those that the moves allow, and what some that generate them make of the goal.
    fn columns(&self, looks: &Recolouring) -> Option<(usize, Vec<Vec<u32>>)> {
        let mut columns =
            Columns::new(&self.codec, &self.codec.codes(&self.space.goals()[0])?, looks)?;
        let rng = &mut ChaCha8Rng::seed_from_u64(0);
        let mut generators = Vec::new();
        let mut run = 0;
        for _ in 0..MOST_DRAWS {
            let pieces = self
                .deal(looks, |choices| choices[rng.random_range(0..choices.len() as u32) as usize]);
            let image = Position::new(pieces).ok()?;
            let codes = self.codec.codes(&image)?;
            if columns.making(&codes).is_some() {
                run += 1;
            } else if self.numbering.rank(&image).is_some() {
                columns.extend(&codes)?;
                generators.push(codes);
                run = 0;
            }
            if run == CONVINCING_RUN {
                return Some((columns.len(), generators));
            }
        }
        None
    }
}

/// A design, ready for use.
pub(super) struct Layout {
    pub(super) design: SymmetricDesign,
    pub(super) codec: Codec,
    pub(super) folding: Folding,
    pub(super) columns: Columns,
}

impl Layout {
    /// There is none if the design was read, and is not of this space.
    pub(super) fn new(space: &Space, design: SymmetricDesign) -> Option<Self> {
        let codec = Codec::of(space);
        let SymmetricDesign { symmetries, looks, generators } = &design;
        let suits = |(looks, alphabet): (&Vec<u32>, &Vec<Piece>)| {
            looks.len() == alphabet.len() && looks.iter().all(|&look| (look as usize) < looks.len())
        };
        let is_sound = Folding::suits(&codec, symmetries)
            && looks.len() == codec.alphabets.len()
            && looks.iter().zip(&codec.alphabets).all(suits)
            && generators.len() <= MOST_COLUMNS.ilog2() as usize
            && generators.iter().all(|codes| codec.has_codes(codes));
        is_sound.then_some(())?;
        let mut columns = Columns::new(&codec, &codec.codes(&space.goals()[0])?, looks)?;
        generators.iter().try_for_each(|image| columns.extend(image))?;
        let look = |slot: usize, code: u32| looks[codec.fields[slot].orbit][code as usize];
        let folding = Folding::new(&codec, symmetries.clone(), look);
        Some(Self { design, codec, folding, columns })
    }

    /// The [groups](crate::fields) in a row.
    pub(super) fn groups(&self) -> usize {
        self.columns.len().div_ceil(GROUP)
    }
}
