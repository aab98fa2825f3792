//! The piece that a stage's cases are seen from, on a puzzle without fixed centres.
//!
//! There, a case and its rotations are one case. To count each once, we hold a piece that the stage
//! itself brings home, whichever piece the puzzle's moves leave still. A piece serves if, wherever it
//! lies once the goal is met, just one rotation that keeps the goal brings it home. A corner of a
//! layer does; no piece does for the centres of a 4×4×4, and then each way up is a case of its own.

use cubarium_state::Group;
use cubarium_twist::{Position, Puzzle, Transformation};
use hashbrown::HashSet;

use super::rotations::free_rotations;
use super::stage::StageDefinition;

/// The slot of a piece that serves both before the stage, when `left` is left to do, and after it.
/// It is the one that the stage's moves disturb least, so that they need no rotations.
pub(super) fn reference(
    puzzle: &Puzzle,
    definition: &StageDefinition,
    left: &Group,
    kept: &Group,
) -> Option<usize> {
    let rotations = Some(free_rotations(puzzle)).filter(|all| !all.is_empty())?;
    let serves = |slot: usize, group: &Group| {
        let ways: Vec<_> = rotations.iter().filter(|way| group.contains(way.effect())).collect();
        let reached: HashSet<_> =
            ways.iter().map(|way| followed(puzzle, (slot, 0), way.effect())).collect();
        let stays = |at: &(usize, u8)| {
            group.generators().all(|step| reached.contains(&followed(puzzle, *at, step)))
        };
        reached.len() == ways.len() && reached.iter().all(stays)
    };
    let tells_way_up = |&slot: &usize| {
        let piece = puzzle.solved[slot];
        piece.twists == puzzle.identity().arrivals()[slot].twists
            && puzzle.solved.iter().filter(|other| other.id == piece.id).count() == 1
            && rotations[1..].iter().all(|way| way.piece(puzzle.solved(), slot) != piece)
    };
    let disturbances = |slot: usize, effects: &[Transformation]| {
        effects.iter().filter(|effect| followed(puzzle, (slot, 0), effect) != (slot, 0)).count()
    };
    let own = puzzle.own_effects();
    let known = definition.effects(puzzle);
    let mut slots: Vec<usize> = (0..puzzle.solved.len()).collect();
    slots.sort_by_cached_key(|&slot| (disturbances(slot, &known), disturbances(slot, &own)));
    slots.into_iter().filter(tells_way_up).find(|&slot| serves(slot, left) && serves(slot, kept))
}

/// Where a piece comes from that `effect` brings to a slot with a twist, and with which twist.
fn followed(puzzle: &Puzzle, (slot, twist): (usize, u8), effect: &Transformation) -> (usize, u8) {
    let arrival = effect.arrivals()[slot];
    (arrival.from.into(), (twist + arrival.twist) % puzzle.identity().arrivals()[slot].twists)
}

/// The part of a group that leaves the piece of a slot still, or all of it without a slot.
pub(super) fn holding(
    puzzle: &Puzzle,
    group: &Group,
    slot: Option<usize>,
) -> Option<Vec<Transformation>> {
    let generators =
        |group: &Group| group.generators().chain([puzzle.identity()]).cloned().collect();
    let Some(slot) = slot else { return Some(generators(group)) };
    let others: Vec<usize> = (0..puzzle.solved.len()).filter(|&other| other != slot).collect();
    let alone: Position =
        puzzle.mask(&others, std::slice::from_ref(&others)).ok()?.apply(puzzle.solved())?;
    Some(generators(&group.stabiliser(&alone)?))
}
