//! What lies in each slot.

use hashbrown::HashMap;

use crate::{Arrival, StateError, Transformation, limits};

/// A piece as it lies in a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    /// Which piece it is. Identical pieces have the same number.
    pub id: u16,
    /// Its twist, as far as that shows.
    pub twist: u8,
    /// The number of twists that can be told apart: a divisor of its slots', and 1 if none shows.
    pub twists: u8,
}

impl Piece {
    /// A piece that shows no twist.
    pub fn plain(id: u16) -> Self {
        Self { id, twist: 0, twists: 1 }
    }

    /// The piece after it has gained a twist.
    #[inline]
    #[must_use]
    pub fn twisted(self, gain: u8) -> Self {
        if gain == 0 {
            return self;
        }
        let twist = (u16::from(self.twist) + u16::from(gain)).checked_rem(u16::from(self.twists));
        Self { twist: twist.unwrap_or(0) as u8, ..self }
    }
}

/// A piece and a twist for each slot.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub(crate) Box<[Piece]>);

impl Position {
    /// The position with these pieces in its slots. Identical pieces must show equally many twists.
    pub fn new(pieces: impl IntoIterator<Item = Piece>) -> Result<Self, StateError> {
        let pieces: Box<[Piece]> = pieces.into_iter().take(limits::SLOTS + 1).collect();
        if pieces.len() > limits::SLOTS {
            return Err(StateError::TooManySlots);
        }
        let mut twists_by_id: HashMap<u16, u8> = HashMap::new();
        for (slot, piece) in pieces.iter().enumerate() {
            if piece.twist >= piece.twists || piece.twists > limits::TWISTS {
                return Err(StateError::TwistOutOfRange { slot });
            }
            if *twists_by_id.entry(piece.id).or_insert(piece.twists) != piece.twists {
                return Err(StateError::TwistsDiffer { slot });
            }
        }
        Ok(Self(pieces))
    }

    /// The piece in each slot.
    pub fn pieces(&self) -> &[Piece] {
        &self.0
    }

    /// The position that `transformation` makes of this one.
    ///
    /// # Panics
    /// If the transformation has another number of slots; see [`Self::suits`].
    #[must_use]
    pub fn after(&self, transformation: &Transformation) -> Self {
        assert_eq!(self.0.len(), transformation.0.len(), "the transformation has other slots");
        Self(transformation.0.iter().map(|&arrival| self.through(arrival)).collect())
    }

    #[inline]
    pub(crate) fn through(&self, arrival: Arrival) -> Piece {
        self.0[usize::from(arrival.from)].twisted(arrival.twist)
    }

    /// A transformation of `identity`'s slots that makes `other` of this position, and leaves in place
    /// what it can. It is `None` unless both have the same pieces.
    pub fn change_to(&self, other: &Self, identity: &Transformation) -> Option<Transformation> {
        (self.suits(identity) && other.suits(identity)).then_some(())?;
        let has_left = |&slot: &usize| self.0[slot].id != other.0[slot].id;
        let mut loose: Vec<usize> = (0..self.0.len()).filter(has_left).collect();
        let arrival = |(slot, (piece, &still)): (usize, (&Piece, &Arrival))| {
            let from = match has_left(&slot) {
                true => loose.remove(loose.iter().position(|&from| self.0[from].id == piece.id)?),
                false => slot,
            };
            let twist =
                (piece.twist + piece.twists - self.0[from].twist % piece.twists) % piece.twists;
            Some(Arrival { from: from as u16, twist, ..still })
        };
        let arrivals = other.0.iter().zip(&identity.0).enumerate().map(arrival);
        Transformation::new(arrivals.collect::<Option<Vec<Arrival>>>()?).ok()
    }

    /// Whether both have the same pieces, wherever they lie and however they are twisted.
    pub fn has_pieces_of(&self, other: &Self) -> bool {
        let inventory = |position: &Self| {
            let mut pieces: Vec<(u16, u8)> =
                position.0.iter().map(|piece| (piece.id, piece.twists)).collect();
            pieces.sort_unstable();
            pieces
        };
        inventory(self) == inventory(other)
    }

    /// Whether the transformation has this position's slots, with twists that fit its pieces.
    pub fn suits(&self, transformation: &Transformation) -> bool {
        self.0.len() == transformation.0.len()
            && self
                .0
                .iter()
                .zip(&transformation.0)
                .all(|(piece, slot)| slot.twists % piece.twists == 0)
    }

    /// Checks that all the transformations are of this position's puzzle.
    pub(crate) fn check<'a>(
        &self,
        all: impl IntoIterator<Item = &'a Transformation>,
    ) -> Result<(), StateError> {
        let mut all = all.into_iter();
        let fits = all
            .next()
            .is_none_or(|first| self.suits(first) && all.all(|other| other.has_slots_of(first)));
        if fits { Ok(()) } else { Err(StateError::Mismatch) }
    }
}
