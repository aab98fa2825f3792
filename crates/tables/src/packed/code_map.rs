//! Moves and symmetries as maps of codes, and keys as sums over codes.

use cubarium_state::{Piece, Symmetry, Transformation};
use serde::{Deserialize, Serialize};

use super::codec::Codec;

/// By slot, then by code: what it adds to a key.
pub(crate) type Terms<T> = Vec<Vec<T>>;

/// A map of positions that fills each slot from one slot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CodeMap {
    /// By slot: the slot that is read for it, and the code that it gets for each code there.
    slots: Vec<(usize, Vec<u32>)>,
}

impl CodeMap {
    /// Each slot gets the piece of its `source`, with that twist, as `recolour` makes it.
    pub(crate) fn new(
        codec: &Codec,
        source: impl Fn(usize) -> (usize, u8),
        recolour: impl Fn(Piece) -> Piece,
    ) -> Self {
        let filling = |slot: usize| {
            let (from, twist) = source(slot);
            let code = |piece: &Piece| codec.code(slot, recolour(piece.twisted(twist)));
            (from, codec.alphabet(from).iter().map(code).collect())
        };
        Self { slots: (0..codec.fields.len()).map(filling).collect() }
    }

    pub(crate) fn of_move(codec: &Codec, effect: &Transformation) -> Self {
        let arrivals = effect.arrivals();
        Self::new(codec, |slot| (arrivals[slot].from.into(), arrivals[slot].twist), |piece| piece)
    }

    /// The maps of symmetries that begin with the identity. If there are none, that is the only one.
    pub(crate) fn of_group(codec: &Codec, group: &[Symmetry]) -> Vec<Self> {
        let map =
            |own: &Symmetry| Self::new(codec, |slot| own.sources()[slot], |piece| own.look(piece));
        [Self::identity(codec)].into_iter().chain(group.iter().skip(1).map(map)).collect()
    }

    pub(crate) fn identity(codec: &Codec) -> Self {
        Self::new(codec, |slot| (slot, 0), |piece| piece)
    }

    pub(super) fn slots(&self) -> &[(usize, Vec<u32>)] {
        &self.slots
    }

    /// Whether a map that was read takes the codec's codes to its codes.
    pub(crate) fn suits(&self, codec: &Codec) -> bool {
        let suits = |(slot, (from, images)): (usize, &(usize, Vec<u32>))| {
            *from < self.slots.len()
                && images.len() == codec.alphabet(*from).len()
                && images.iter().all(|&code| (code as usize) < codec.alphabet(slot).len())
        };
        self.slots.len() == codec.fields.len() && self.slots.iter().enumerate().all(suits)
    }

    /// The codes that it makes of `codes`.
    #[inline]
    pub(crate) fn apply<'a>(&'a self, codes: &'a [u32]) -> impl Iterator<Item = u32> + 'a {
        self.slots.iter().map(|(from, images)| images[codes[*from] as usize])
    }

    /// The terms whose sum is that of `terms` over what the map makes of a position.
    pub(crate) fn terms_before<T: Copy + Default>(
        &self,
        terms: &Terms<T>,
        add: impl Fn(T, T) -> T,
    ) -> Terms<T> {
        let mut before: Terms<T> = terms.iter().map(|own| vec![T::default(); own.len()]).collect();
        for ((from, images), terms) in self.slots.iter().zip(terms) {
            for (sum, &image) in before[*from].iter_mut().zip(images) {
                *sum = add(*sum, terms[image as usize]);
            }
        }
        before
    }
}
