//! Holding a puzzle still.
//!
//! To count positions up to rotation, we find one or two pieces that tell which way up the puzzle
//! is. Each move is then followed by the rotation that brings them home, which gives an ordinary
//! puzzle with one position for each class.

use cubarium_state::{Move, Rules};
use hashbrown::{HashMap, HashSet};

use crate::{Piece, Position, Transformation};

/// Pairs of pieces are tried from among this many.
const MOST_PAIRED: usize = 32;

/// Where the held pieces are, and how they are twisted.
type Bearing = Vec<(usize, Piece)>;

/// A way to hold a puzzle still.
#[derive(Clone, Debug)]
pub(crate) struct Hold {
    /// For each bearing, the rotation that brings the pieces home.
    righting: HashMap<Bearing, Transformation>,
    ids: Vec<u16>,
    /// The moves of the held puzzle.
    pub(crate) moves: Vec<Move>,
}

impl Hold {
    /// Finds a hold, if the moves look the same from every side and some pieces can serve.
    pub(crate) fn find(
        solved: &Position,
        moves: &[Move],
        rotations: &[Transformation],
        rules: &Rules,
    ) -> Option<Self> {
        let mut copies: HashMap<u16, usize> = HashMap::new();
        solved.pieces().iter().for_each(|piece| *copies.entry(piece.id).or_default() += 1);
        // The pieces that the fewest moves disturb come first, so that most moves stay as they are.
        let mut unique: Vec<usize> = (0..solved.pieces().len())
            .filter(|&slot| copies[&solved.pieces()[slot].id] == 1)
            .collect();
        let disturbances = |&slot: &usize| {
            moves
                .iter()
                .filter(|step| usize::from(step.effect().arrivals()[slot].from) != slot)
                .count()
        };
        unique.sort_by_cached_key(disturbances);
        let paired = &unique[..unique.len().min(MOST_PAIRED)];
        let pairs = paired
            .iter()
            .enumerate()
            .flat_map(|(at, &a)| paired[..at].iter().map(move |&b| vec![b, a]));
        let mut candidates: Vec<Vec<usize>> =
            unique.iter().take(8 * MOST_PAIRED).map(|&slot| vec![slot]).chain(pairs).collect();
        candidates.sort_by_cached_key(|slots| slots.iter().map(disturbances).max());

        let turned: Vec<Position> =
            rotations.iter().map(|rotation| solved.after(rotation)).collect();
        let mut hold = candidates.into_iter().find_map(|slots| {
            let mut hold = Self {
                righting: HashMap::new(),
                ids: slots.iter().map(|&slot| solved.pieces()[slot].id).collect(),
                moves: Vec::new(),
            };
            let bearings: HashSet<Bearing> =
                turned.iter().map(|position| hold.bearing(position)).collect();
            let stays_among =
                |bearing: &Bearing, step: &Move| bearings.contains(&moved(bearing, step.effect()));
            (bearings.len() == rotations.len()
                && bearings
                    .iter()
                    .all(|bearing| moves.iter().all(|step| stays_among(bearing, step))))
            .then(|| {
                hold.righting = turned
                    .iter()
                    .map(|position| hold.bearing(position))
                    .zip(rotations.iter().map(Transformation::inverse))
                    .collect();
                hold
            })
        })?;

        let righted = |effect: &Transformation| {
            hold.righting.get(&hold.bearing(&solved.after(effect))).map(|back| effect.then(back))
        };
        let effects: Vec<Transformation> =
            moves.iter().map(|step| righted(step.effect())).collect::<Option<_>>()?;
        let known: HashSet<&Transformation> = effects.iter().collect();
        let is_known_from = |rotation: &Transformation| {
            moves.iter().all(|step| {
                righted(&rotation.then(step.effect())).is_some_and(|effect| known.contains(&effect))
            })
        };
        if !rotations.iter().all(is_known_from) || !rules.forbidden.is_empty() {
            return None;
        }
        let mut held = Vec::new();
        for (step, effect) in moves.iter().zip(&effects).filter(|(_, effect)| !effect.is_identity())
        {
            let slots = 0..effect.arrivals().len();
            // Seen from the part that turns, it is all the rest that moves.
            let righted = if effect == step.effect() {
                step.clone()
            } else {
                Move::new(effect.clone())
                    .carrying(slots.clone().filter(|&slot| !step.carries(slot)))
            };
            if !rules.is_empty()
                && righted != *step
                && slots.into_iter().any(|slot| righted.carries(slot) == step.carries(slot))
            {
                return None;
            }
            held.push(if rules.is_empty() { Move::new(effect.clone()) } else { righted });
        }
        let mut seen = HashSet::new();
        held.retain(|step| seen.insert(step.clone()));
        hold.moves = held;
        Some(hold)
    }

    fn bearing(&self, position: &Position) -> Bearing {
        self.ids
            .iter()
            .filter_map(|&id| {
                position.pieces().iter().copied().enumerate().find(|(_, piece)| piece.id == id)
            })
            .collect()
    }

    /// The position turned so that the held pieces are home, if a rotation does that.
    pub(crate) fn righted(&self, position: &Position) -> Option<Position> {
        self.righting.get(&self.bearing(position)).map(|back| position.after(back))
    }
}

fn moved(bearing: &Bearing, effect: &Transformation) -> Bearing {
    let follow = |&(from, piece): &(usize, Piece)| {
        let (slot, arrival) = effect
            .arrivals()
            .iter()
            .enumerate()
            .find(|(_, arrival)| usize::from(arrival.from) == from)?;
        Some((slot, piece.twisted(arrival.twist)))
    };
    bearing.iter().filter_map(follow).collect()
}
