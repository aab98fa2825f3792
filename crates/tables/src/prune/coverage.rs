//! What the look-ups that have been chosen so far can tell apart.

use std::sync::Arc;

use cubarium_state::{Mask, Piece, Position, Symmetry};
use hashbrown::{HashMap, HashSet};

use super::part::{NEGLIGIBLE_BITS, Part};
use super::view::View;

pub(super) struct Coverage<'a> {
    goal: &'a Position,
    parts: &'a [Arc<Part>],
    mask: Mask,
    bits: f64,
}

impl<'a> Coverage<'a> {
    pub(super) fn new(goal: &'a Position, parts: &'a [Arc<Part>]) -> Self {
        let mut nothing = Self { goal, parts, mask: Mask::showing_all(goal), bits: 0.0 };
        nothing.mask = nothing.showing(&[]);
        nothing
    }

    /// What some views show of the whole puzzle, once a symmetry has turned it.
    pub(super) fn sight(&self, views: &[&View], symmetry: Option<&Symmetry>) -> Mask {
        views.iter().fold(self.showing(&[]), |mask, view| {
            let own: HashSet<Piece> = view.facelets().collect();
            let shown: Vec<(Piece, Piece)> = match symmetry {
                Some(symmetry) => {
                    symmetry.looks().filter(|(_, image)| own.contains(image)).collect()
                }
                None => own.iter().map(|&piece| (piece, piece)).collect(),
            };
            let looks: Vec<(Piece, Piece)> =
                shown.into_iter().map(|(piece, image)| (piece, view.mask.look(image))).collect();
            mask.and(&self.showing(&looks))
        })
    }

    /// The mask under which these twisted pieces have these looks, and all others one more.
    fn showing(&self, looks: &[(Piece, Piece)]) -> Mask {
        let mut mask = Mask::showing_all(self.goal);
        let mut firsts = HashMap::new();
        looks
            .iter()
            .for_each(|&(piece, look)| mask.merge(*firsts.entry(look).or_insert(piece), piece));
        let shown: HashSet<u16> = looks.iter().map(|(piece, _)| piece.id).collect();
        let mut first = None;
        for &piece in self
            .parts
            .iter()
            .flat_map(|part| part.goals[0].pieces())
            .filter(|piece| !shown.contains(&piece.id))
        {
            mask.hide_twist(piece);
            mask.merge(*first.get_or_insert(piece), piece);
        }
        mask
    }

    /// The bits of a position that a sight would add.
    pub(super) fn gain(&self, sight: &Mask) -> f64 {
        let both = self.mask.and(sight);
        self.parts.iter().map(|part| part.bits(&both)).sum::<f64>() - self.bits
    }

    pub(super) fn learn(&mut self, sight: &Mask) {
        self.bits += self.gain(sight);
        self.mask = self.mask.and(sight);
    }

    pub(super) fn has_seen_every_part(&self) -> bool {
        self.parts.iter().all(|part| part.bits(&self.mask) > NEGLIGIBLE_BITS)
    }
}
