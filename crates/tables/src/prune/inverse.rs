//! The inverse of a position, whose solutions are the position's, backwards.

use cubarium_state::{Piece, Space};
use hashbrown::HashMap;

use crate::packed::{Codec, Terms};

pub(crate) struct Inverter {
    /// By slot, then by code: the slot of the inverse that it settles, and the code there.
    images: Terms<(u32, u32)>,
}

impl Inverter {
    /// There is one if every position has an inverse that is as far from the goal.
    pub(crate) fn new(space: &Space, codec: &Codec) -> Option<Self> {
        let [goal] = space.goals() else { return None };
        let goal = goal.pieces();
        let homes: HashMap<u16, usize> = goal.iter().map(|piece| piece.id).zip(0..).collect();
        let is_uniform = |(slot, own): (usize, &Piece)| {
            codec.alphabet(slot).iter().all(|piece| piece.twists == own.twists)
        };
        let image = |slot: usize, piece: Piece| {
            let home = homes[&piece.id];
            let inverse = goal[slot].twisted(piece.twists + goal[home].twist - piece.twist);
            (home as u32, codec.code(home, inverse))
        };
        let has_inverses = space.is_reversible()
            && homes.len() == goal.len()
            && goal.iter().enumerate().all(is_uniform);
        has_inverses.then(|| Self { images: codec.terms(image) })
    }

    /// The terms whose sum is that of `terms` over the inverse.
    pub(super) fn terms_before(&self, terms: &Terms<u64>) -> Terms<u64> {
        let term = |&(slot, code): &(u32, u32)| terms[slot as usize][code as usize];
        self.images.iter().map(|images| images.iter().map(term).collect()).collect()
    }

    #[inline]
    pub(crate) fn apply(&self, codes: &[u32], inverse: &mut [u32]) {
        for (images, &code) in self.images.iter().zip(codes) {
            let (slot, code) = images[code as usize];
            inverse[slot as usize] = code;
        }
    }
}
