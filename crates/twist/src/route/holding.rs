//! Finding pieces by which a puzzle can be held still.

use hashbrown::{HashMap, HashSet};

use crate::frame::{HeldPose, Hold};
use crate::{Move, Piece, Position, Study, Transformation};

/// Single pieces are tried from among this many, and pairs from among that many.
const MOST_SINGLES: usize = 256;

const MOST_PAIRED: usize = 32;

impl Hold {
    /// Finds a hold, if the moves look the same from every side and some pieces can serve.
    pub(crate) fn find(study: &Study) -> Option<Self> {
        study.is_alike_from_every_side().then_some(())?;
        let solved = &study.goals[0].position;
        let turned: Vec<Position> =
            study.ways_up.iter().map(|rotation| solved.after(&rotation.effect)).collect();
        let effects = study.effects();
        let mut hold = candidates(solved, &effects).into_iter().find_map(|slots| {
            let ids = slots.iter().map(|&slot| solved.pieces()[slot].id).collect();
            let mut hold = Self { righting: HashMap::new(), ids, moves: Vec::new() };
            let held_poses: HashSet<HeldPose> =
                turned.iter().map(|way| hold.held_pose(way)).collect();
            let stays_among = |held_pose: &HeldPose| {
                effects.iter().all(|effect| held_poses.contains(&moved(held_pose, effect)))
            };
            (held_poses.len() == turned.len() && held_poses.iter().all(stays_among))
                .then_some(())?;
            let backs = study.ways_up.iter().map(|way| (way.index, way.effect.inverse()));
            hold.righting = turned.iter().map(|way| hold.held_pose(way)).zip(backs).collect();
            Some(hold)
        })?;
        let glued = study.puzzle.glued_slots();
        for step in &study.steps {
            let (_, back) =
                hold.righting.get(&hold.held_pose(&solved.after(step.action.effect())))?;
            let held = followed_by(&step.action, back, glued);
            let is_same =
                |known: &Move| known.effect() == held.effect() && known.has_cuts_of(&held, glued);
            if !held.effect().is_identity() && !hold.moves.iter().any(is_same) {
                hold.moves.push(held);
            }
        }
        study.goals().all(|goal| hold.righted(goal).is_some()).then_some(hold)
    }
}

/// The slots of the pieces that might be held. Those that the fewest moves disturb come first, so
/// that most moves stay as they are.
fn candidates(solved: &Position, effects: &[Transformation]) -> Vec<Vec<usize>> {
    let mut copies: HashMap<u16, usize> = HashMap::new();
    solved.pieces().iter().for_each(|piece| *copies.entry(piece.id).or_default() += 1);
    let is_unique = |&slot: &usize| copies[&solved.pieces()[slot].id] == 1;
    let mut unique: Vec<usize> = (0..solved.pieces().len()).filter(is_unique).collect();
    let disturbances = |&slot: &usize| {
        effects.iter().filter(|effect| usize::from(effect.arrivals()[slot].from) != slot).count()
    };
    unique.sort_by_cached_key(disturbances);
    let paired = &unique[..unique.len().min(MOST_PAIRED)];
    let pairs = paired
        .iter()
        .enumerate()
        .flat_map(|(at, &a)| paired[..at].iter().map(move |&b| vec![b, a]));
    let singles = unique.iter().take(MOST_SINGLES).map(|&slot| vec![slot]);
    let mut candidates: Vec<Vec<usize>> = singles.chain(pairs).collect();
    candidates.sort_by_cached_key(|slots| slots.iter().map(disturbances).max());
    candidates
}

/// A move and then a rotation, as one move with the same cuts.
fn followed_by(step: &Move, rotation: &Transformation, glued: &[usize]) -> Move {
    if rotation.is_identity() {
        return step.clone();
    }
    let both = step.then(&Move::of_whole(rotation.clone()));
    // Seen from the part that turns, it is all the rest that moves.
    let rest = (0..rotation.arrivals().len()).filter(|&slot| !step.carries(slot));
    let plain = Move::new(both.effect().clone()).carrying(rest);
    if plain.has_cuts_of(step, glued) { plain } else { both }
}

fn moved(held_pose: &HeldPose, effect: &Transformation) -> HeldPose {
    let follow = |&(from, piece): &(usize, Piece)| {
        let mut arrivals = effect.arrivals().iter().enumerate();
        let (slot, arrival) = arrivals.find(|(_, arrival)| usize::from(arrival.from) == from)?;
        Some((slot, piece.twisted(arrival.twist)))
    };
    held_pose.iter().filter_map(follow).collect()
}
