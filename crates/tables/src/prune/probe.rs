//! One way of looking a position up in a pattern: turned by a symmetry, and perhaps inverted.

use std::sync::Arc;

use cubarium_state::{Piece, Position, Space, Symmetry};
use hashbrown::HashMap;

use super::pattern::{Pattern, PatternSpec};
use crate::packed::Codec;

/// A slot whose piece a move takes away, and where the changes that this makes to the keys begin.
#[derive(Clone, Copy, Default)]
struct Departure {
    slot: u32,
    changes: u32,
}

pub(crate) struct Probe {
    pub(crate) pattern: Arc<Pattern>,
    /// Whether the inverse is looked up. Its solution is the position's, backwards.
    pub(crate) is_inverse: bool,
    /// Those of the first 64 moves that leave the pattern's goal as it is. If a bound is tight, no
    /// such move can end the solution, or for the inverse begin it.
    pub(crate) idle: u64,
    /// By slot, then by code: what it adds to the two keys.
    terms: Vec<Vec<u64>>,
    /// By move, equally many for each.
    departures: Vec<Departure>,
    departures_each: usize,
    changes: Vec<u64>,
}

impl Probe {
    pub(super) fn new(
        space: &Space,
        codec: &Codec,
        (spec, pattern): (&PatternSpec, &Arc<Pattern>),
        symmetry: Option<&Symmetry>,
        is_inverse: bool,
    ) -> Self {
        let goal = &space.goals()[0];
        let mut readers: Vec<Vec<(usize, usize, u8)>> = vec![Vec::new(); goal.pieces().len()];
        for (half, view) in spec.views.iter().enumerate() {
            for (own, &slot) in view.part.slots.iter().enumerate() {
                let (from, twist) = symmetry.map_or((slot, 0), |symmetry| symmetry.sources()[slot]);
                readers[from].push((half, own, twist));
            }
        }
        let inverter = Inverter::new(goal);
        let term = |slot: usize, piece: Piece| -> u64 {
            let (slot, piece) =
                if is_inverse { inverter.apply(slot, piece) } else { (slot, piece) };
            let read = |&(half, own, twist): &(usize, usize, u8)| {
                let view = &spec.views[half];
                let piece = piece.twisted(twist);
                let look = view.mask.look(symmetry.map_or(piece, |symmetry| symmetry.look(piece)));
                u64::from(view.layout.term(&view.part, own, look)) << (32 * half)
            };
            readers[slot].iter().map(read).sum()
        };
        let of_slot =
            |slot: usize| codec.alphabet(slot).iter().map(|&piece| term(slot, piece)).collect();
        let terms: Vec<Vec<u64>> = (0..goal.pieces().len()).map(of_slot).collect();

        // The first changes are all zero, for the departures that only fill up a move's list.
        let mut changes = vec![0; codec.alphabet(0).len()];
        let mut by_move: Vec<Vec<Departure>> = Vec::new();
        for step in space.moves() {
            let mut departures = Vec::new();
            for (slot, arrival) in step.effect().arrivals().iter().enumerate() {
                let from = usize::from(arrival.from);
                let start = changes.len();
                let alphabet = codec.alphabet(from);
                changes.extend(alphabet.iter().zip(&terms[from]).map(|(piece, &before)| {
                    let code =
                        alphabet.partition_point(|&other| other < piece.twisted(arrival.twist));
                    terms[slot][code].wrapping_sub(before)
                }));
                if changes[start..].iter().all(|&change| change == 0) {
                    changes.truncate(start);
                } else {
                    departures.push(Departure { slot: from as u32, changes: start as u32 });
                }
            }
            by_move.push(departures);
        }
        let departures_each = by_move.iter().map(Vec::len).max().unwrap_or(0).next_multiple_of(4);
        by_move
            .iter_mut()
            .for_each(|departures| departures.resize(departures_each, Departure::default()));

        let is_idle = |index: usize| {
            let image = symmetry.map_or(index, |symmetry| symmetry.moves()[index]);
            space.goals().len() == 1 && spec.views.iter().all(|view| view.is_idle(image))
        };
        Self {
            pattern: pattern.clone(),
            is_inverse,
            idle: (0..by_move.len().min(64))
                .rfold(0, |set, index| set << 1 | u64::from(is_idle(index))),
            terms,
            departures: by_move.concat(),
            departures_each,
            changes,
        }
    }

    /// The keys of a position.
    pub(crate) fn keys(&self, codes: &[u32]) -> u64 {
        self.terms
            .iter()
            .zip(codes)
            .map(|(terms, &code)| terms[code as usize])
            .fold(0, u64::wrapping_add)
    }

    /// The keys after a move, from those before it.
    #[inline(always)]
    pub(crate) fn keys_after(&self, keys: u64, codes: &[u32], index: usize) -> u64 {
        let departures = &self.departures[index * self.departures_each..][..self.departures_each];
        let change =
            |from: Departure| self.changes[(from.changes + codes[from.slot as usize]) as usize];
        let mut keys = keys;
        for &[a, b, c, d] in departures.as_chunks::<4>().0 {
            keys = keys.wrapping_add(change(a)).wrapping_add(change(b));
            keys = keys.wrapping_add(change(c)).wrapping_add(change(d));
        }
        keys
    }
}

/// Tells what a piece in a slot means for the inverse position.
struct Inverter<'a> {
    goal: &'a [Piece],
    homes: HashMap<u16, usize>,
}

impl<'a> Inverter<'a> {
    fn new(goal: &'a Position) -> Self {
        let goal = goal.pieces();
        Self { goal, homes: goal.iter().map(|piece| piece.id).zip(0..).collect() }
    }

    fn apply(&self, slot: usize, piece: Piece) -> (usize, Piece) {
        let home = self.homes[&piece.id];
        (home, self.goal[slot].twisted(piece.twists + self.goal[home].twist - piece.twist))
    }
}

/// Whether every position has an inverse that is as far from the goal.
pub(super) fn has_inverses(space: &Space, codec: &Codec) -> bool {
    let [goal] = space.goals() else { return false };
    let is_uniform = |(slot, own): (usize, &Piece)| {
        codec.alphabet(slot).iter().all(|piece| piece.twists == own.twists)
    };
    space.is_reversible()
        && Inverter::new(goal).homes.len() == goal.pieces().len()
        && goal.pieces().iter().enumerate().all(is_uniform)
}
