//! Turning the whole puzzle, and telling which way up it is.

use cubarium_state::Mask;
use hashbrown::{HashMap, HashSet};

use crate::hold::Hold;
use crate::{Piece, Position, Puzzle, Role, StudyError, Transformation, limits};

/// How turns of the whole puzzle are treated.
#[derive(Clone, Debug)]
pub(crate) enum Frame {
    /// A turned position is another position.
    Fixed,
    /// Some pieces are held still.
    Held(Hold),
    /// Turned positions are one, but must be recognised under these rotations.
    Compared(Vec<Transformation>),
}

/// Every way to turn the whole puzzle, the identity first.
pub(crate) fn rotations(puzzle: &Puzzle) -> Result<Vec<Transformation>, StudyError> {
    let named =
        puzzle.moves.iter().zip(puzzle.effects()).filter(|(named, _)| named.role == Role::Rotation);
    let mut all = vec![puzzle.identity().clone()];
    let mut seen: HashSet<Transformation> = all.iter().cloned().collect();
    let mut next = 0;
    while next < all.len() {
        for (_, generator) in named.clone() {
            let product = all[next].then(generator);
            all.extend(seen.insert(product.clone()).then_some(product));
        }
        if all.len() > limits::ROTATIONS {
            return Err(StudyError::TooManyRotations);
        }
        next += 1;
    }
    Ok(all)
}

impl Puzzle {
    /// Counts the pieces that lie where, or as, the puzzle's own moves never put them.
    pub(crate) fn stray_counter(&self, goal: &Position) -> impl Fn(&Position) -> usize + use<> {
        let (mask, goal) = (Mask::kept_by(goal, &self.own_effects()), goal.clone());
        move |position| {
            let slots = goal.pieces().iter().zip(position.pieces());
            slots.filter(|&(&home, &piece)| mask.look(home) != mask.look(piece)).count()
        }
    }

    /// The same puzzle in the same hands, with its pieces renamed so that the way it is held is the
    /// right way up. Moves do to it what they do to `position`.
    pub fn as_held(&self, position: &Position) -> Position {
        let may_rename =
            self.any_way_up && self.rules.is_empty() && position.suits(self.identity());
        let rotations = self::rotations(self).ok().filter(|_| may_rename).unwrap_or_default();
        let strays = self.stray_counter(self.solved());
        let all =
            rotations.iter().filter_map(|rotation| renamed(position, self.solved(), rotation));
        all.min_by_key(strays).unwrap_or_else(|| position.clone())
    }
}

/// The position with each piece called what it would be if `solved` after `rotation` were solved.
pub(crate) fn renamed(
    position: &Position,
    solved: &Position,
    rotation: &Transformation,
) -> Option<Position> {
    let turned = solved.after(rotation);
    let names: HashMap<u16, (&Piece, &Piece)> =
        turned.pieces().iter().zip(solved.pieces()).map(|pair| (pair.0.id, pair)).collect();
    let renamed = |piece: &Piece| {
        names
            .get(&piece.id)
            .map(|(old, new)| new.twisted((piece.twist + old.twists - old.twist) % old.twists))
    };
    Position::new(position.pieces().iter().map(renamed).collect::<Option<Vec<Piece>>>()?).ok()
}
