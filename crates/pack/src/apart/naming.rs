//! Telling equal pieces apart by their groups.
//!
//! The search knows only kinds. Where a kind's pieces differ in their groups, an assembly comes apart
//! if its copies can be named, within each piece's count, so that what stays together may do so.

use std::collections::BTreeMap;

use cubarium_apart::{Disassembly, Limit, Verdict};

use super::places::Places;
use crate::board::PlacementId;
use crate::packing::named;
use crate::{Packer, Packing};

/// The groups that are tried for one assembly's remainders. Only pieces that are each in several
/// groups need more than one try for each.
const TRIES: u32 = 100_000;

/// Pieces that do not come apart.
struct Remainder {
    /// The groups that all of them have.
    groups: Vec<u32>,
    /// Those that the search placed: each one's place among such, and its kind.
    copies: Vec<(usize, usize)>,
}

impl Packer<'_> {
    /// The verdict on the pieces of a packing, from that on their kinds.
    pub(super) fn confirm(&self, placements: &[PlacementId], verdict: Verdict) -> Verdict {
        let Some(moves) = verdict.disassembly().filter(|_| self.has_mixed_kinds()) else {
            return verdict;
        };
        match self.pieces_for(&self.in_order_of_moves(placements), moves) {
            Ok(Some(_)) => verdict,
            Ok(None) => Verdict::Locked,
            Err(limit) => Verdict::Undecided(limit),
        }
    }

    /// The packing with names that let these moves take it apart, and the moves in its order.
    pub(super) fn name(
        &self,
        placements: &[PlacementId],
        moves: Disassembly,
    ) -> (Packing, Disassembly) {
        let renamed = self.has_mixed_kinds().then(|| {
            let order = self.in_order_of_moves(placements);
            let pieces = self.pieces_for(&order, &moves).ok()??;
            Some(pieces.into_iter().zip(order).collect::<Vec<_>>())
        });
        let Some(renamed) = renamed.flatten() else {
            return (Packing::new(self.puzzle, &self.board, placements), moves);
        };
        let mut sorted = renamed.clone();
        sorted.sort_unstable();
        let placed = self.puzzle.placed.len();
        let new_place = |piece: usize| {
            let own = piece.checked_sub(placed).and_then(|found| renamed.get(found));
            own.map_or(piece, |own| placed + sorted.partition_point(|other| other < own))
        };
        (Packing::of_named(self.puzzle, &self.board, &sorted), moves.renumbered(new_place))
    }

    /// The sorted placements in the order in which they are tested, after the placed pieces.
    pub(super) fn in_order_of_moves(&self, placements: &[PlacementId]) -> Vec<PlacementId> {
        let named = named(self.puzzle, &self.board, placements);
        named.into_iter().map(|(_, placement)| placement).collect()
    }

    /// A piece for each of the placements that `moves` number, if any suit the groups.
    pub(super) fn pieces_for(
        &self,
        order: &[PlacementId],
        moves: &Disassembly,
    ) -> Result<Option<Vec<usize>>, Limit> {
        let kinds: Vec<usize> = order.iter().map(|&one| self.board.kind_of(one)).collect();
        let mut copies = BTreeMap::new();
        kinds.iter().for_each(|&kind| *copies.entry(kind).or_default() += 1);
        let parts = moves.remainders();
        let remainders: Vec<Remainder> =
            parts.iter().filter_map(|part| self.remainder(part, &kinds)).collect();
        let mut pieces = vec![None; order.len()];
        let mut tries = TRIES;
        let places = settle(Places::new(self, &copies), &remainders, &mut pieces, &mut tries)?;
        Ok(places.map(|_| self.name_the_rest(&kinds, &pieces)))
    }

    /// A part that is left whole, unless it is so whatever the names and the numbers of copies.
    fn remainder(&self, part: &[usize], kinds: &[usize]) -> Option<Remainder> {
        let mut copies = Vec::new();
        let mut lists: Vec<Vec<u32>> = Vec::new();
        for &piece in part {
            if let Some(placed) = self.puzzle.placed.get(piece) {
                lists.push(placed.group.into_iter().collect());
            } else {
                let place = piece - self.puzzle.placed.len();
                let kind = *kinds.get(place)?;
                let groups = self.board.kinds[kind].groups(self.puzzle);
                lists.push(groups.iter().map(|group| group.number).collect());
                copies.push((place, kind));
            }
        }
        let is_mixed = copies.iter().any(|&(_, kind)| self.board.kinds[kind].is_mixed);
        let mut groups = lists.first()?.clone();
        groups.retain(|&number| lists.iter().all(|list| list.contains(&number)));
        (is_mixed || lists.iter().any(|list| list.len() > 1))
            .then_some(Remainder { groups, copies })
    }

    /// Names the copies that come free: each piece gets its least, and the first the rest.
    fn name_the_rest(&self, kinds: &[usize], settled: &[Option<usize>]) -> Vec<usize> {
        let mut used = vec![0; self.puzzle.pieces.len()];
        settled.iter().flatten().for_each(|&piece| used[piece] += 1);
        let name = |(&kind, settled): (&usize, &Option<usize>)| {
            settled.unwrap_or_else(|| {
                let members = &self.board.kinds[kind].members;
                let count = |piece: usize| &self.puzzle.pieces[piece].count;
                let lacking = members.iter().find(|&&piece| used[piece] < *count(piece).start());
                let open = || members.iter().find(|&&piece| used[piece] < *count(piece).end());
                let piece = *lacking.or_else(open).unwrap_or(&members[0]);
                used[piece] += 1;
                piece
            })
        };
        kinds.iter().zip(settled).map(name).collect()
    }
}

/// Gives each remainder a group and then its copies their `pieces`, if that can be done.
fn settle(
    places: Places,
    remainders: &[Remainder],
    pieces: &mut [Option<usize>],
    tries: &mut u32,
) -> Result<Option<Places>, Limit> {
    let Some((Remainder { groups, copies }, rest)) = remainders.split_first() else {
        return Ok(Some(places));
    };
    for &group in groups {
        *tries = tries.checked_sub(1).ok_or(Limit::Positions)?;
        let mut places = places.clone();
        if copies.iter().all(|&(_, kind)| places.admit(kind, group))
            && let Some(mut places) = settle(places, rest, pieces, tries)?
        {
            copies.iter().for_each(|&(place, kind)| pieces[place] = places.take(kind, group));
            return Ok(Some(places));
        }
    }
    Ok(None)
}
