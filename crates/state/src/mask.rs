//! Looking at a puzzle as if some stickers were peeled off.

use hashbrown::HashMap;

use crate::transformation::gcd;
use crate::{Piece, Position, Transformation};

/// What each piece looks like when some pieces, or some twists, cannot be told apart.
///
/// Masking commutes with every move, so the masked puzzle is a puzzle too, and no position is
/// farther from its goal there than in the real one.
///
/// ```
/// use cubarium_state::{Mask, Piece, Position};
///
/// let solved = Position::new((0..3).map(Piece::plain))?;
/// let mut mask = Mask::showing_all(&solved);
/// mask.merge(Piece::plain(1), Piece::plain(2));
/// assert_eq!(mask.apply(&solved), Position::new([0, 1, 1].map(Piece::plain)).ok());
/// # Ok::<(), cubarium_state::StateError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mask {
    /// By piece: how it looks untwisted. Of pieces that look alike, the first stands for them all.
    looks: Vec<Piece>,
}

impl Mask {
    /// The mask that hides nothing of the position's pieces.
    pub fn showing_all(position: &Position) -> Self {
        let ids = position.0.iter().map(|piece| piece.id).max().unwrap_or(0);
        let mut looks: Vec<Piece> = (0..=ids).map(Piece::plain).collect();
        for piece in &position.0 {
            looks[usize::from(piece.id)].twists = piece.twists;
        }
        Self { looks }
    }

    /// The mask that hides just enough for `transformations` to leave `goal` looking as it is.
    pub fn kept_by<'a>(
        goal: &Position,
        transformations: impl IntoIterator<Item = &'a Transformation>,
    ) -> Self {
        let mut mask = Self::showing_all(goal);
        transformations.into_iter().for_each(|each| mask.hide_change(goal, each));
        mask
    }

    /// How a piece looks. One that the mask does not know stays as it is.
    #[inline]
    pub fn look(&self, piece: Piece) -> Piece {
        self.looks.get(usize::from(piece.id)).map_or(piece, |look| look.twisted(piece.twist))
    }

    /// How a position looks, unless it has a piece that the mask does not know.
    pub fn apply(&self, position: &Position) -> Option<Position> {
        let is_known = |piece: &Piece| usize::from(piece.id) < self.looks.len();
        (position.0.iter().all(is_known))
            .then(|| Position(position.0.iter().map(|&piece| self.look(piece)).collect()))
    }

    /// Makes two pieces, as they are twisted, look alike. So do they then after any equal twists.
    pub fn merge(&mut self, a: Piece, b: Piece) {
        let (a, b) = (self.look(a), self.look(b));
        if a == b {
            return;
        }
        let (kept, gone) = (a.min(b), a.max(b));
        let gap = if a.id == b.id { gone.twist - kept.twist } else { gone.twists };
        let twists = gcd(kept.twists.into(), gap.into()) as u8;
        let shift = twists + kept.twist % twists - gone.twist % twists;
        for look in self.looks.iter_mut().filter(|look| [kept.id, gone.id].contains(&look.id)) {
            let gain = if look.id == kept.id { 0 } else { shift % twists };
            *look = Piece { id: kept.id, twist: (look.twist + gain) % twists, twists };
        }
    }

    /// Hides the twist of a piece, and of all that look like it.
    pub fn hide_twist(&mut self, piece: Piece) {
        self.merge(piece, piece.twisted(1));
    }

    /// Hides whatever `transformation` changes in `goal`.
    pub fn hide_change(&mut self, goal: &Position, transformation: &Transformation) {
        for (&piece, &arrival) in goal.0.iter().zip(&transformation.0) {
            self.merge(piece, goal.through(arrival));
        }
    }

    /// Whether `transformation` leaves `goal` looking as it is.
    pub fn keeps(&self, goal: &Position, transformation: &Transformation) -> bool {
        let mut slots = goal.0.iter().zip(&transformation.0);
        slots.all(|(&piece, &arrival)| self.look(piece) == self.look(goal.through(arrival)))
    }

    /// The mask that shows what either of the two shows.
    #[must_use]
    pub fn and(&self, other: &Self) -> Self {
        let mut known: HashMap<(Piece, Piece), Piece> = HashMap::new();
        let looks = self.looks.iter().zip(&other.looks).zip(0..=u16::MAX).map(|((&a, &b), id)| {
            if !known.contains_key(&(a, b)) {
                let twists = a.twists / gcd(a.twists.into(), b.twists.into()) as u8 * b.twists;
                known.extend((0..twists).map(|twist| {
                    ((a.twisted(twist), b.twisted(twist)), Piece { id, twist, twists })
                }));
            }
            known[&(a, b)]
        });
        Self { looks: looks.collect() }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn masks_join_and_meet_as_partitions_do() {
        let piece = |at: usize| Piece { id: at as u16 / 6, twist: at as u8 % 6, twists: 6 };
        let solved = Position::new((0..5).map(|id| piece(6 * id))).unwrap();
        let rng = &mut ChaCha8Rng::seed_from_u64(0);
        for _ in 0..200 {
            let [(first, a), (second, b)] = [0; 2].map(|_| {
                let mut mask = Mask::showing_all(&solved);
                let mut labels = Vec::from_iter(0..30);
                for _ in 0..rng.random_range(0..6) {
                    let [x, y] = [0; 2].map(|_| rng.random_range(0..30));
                    mask.merge(piece(x), piece(y));
                    for gain in 0..6 {
                        let [x, y] = [x, y].map(|at| labels[at / 6 * 6 + (at + gain) % 6]);
                        labels.iter_mut().filter(|label| **label == y).for_each(|label| *label = x);
                    }
                }
                (mask, labels)
            });
            let both = first.and(&second);
            assert_eq!(first.and(&first), first);
            for (x, y) in (0..30).flat_map(|x| (0..30).map(move |y| (x, y))) {
                let alike = |mask: &Mask| mask.look(piece(x)) == mask.look(piece(y));
                assert_eq!(alike(&first), a[x] == a[y]);
                assert_eq!(alike(&both), a[x] == a[y] && b[x] == b[y]);
            }
        }
    }
}
