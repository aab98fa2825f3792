//! Turns of the whole puzzle within a method, which cost nothing and should be few.

use cubarium_twist::{Position, Puzzle, Role, Rotation, Solution, Step};

use super::stage::Stage;

pub(super) fn is_rotation(puzzle: &Puzzle, step: &Step) -> bool {
    puzzle.moves.iter().any(|named| named.role == Role::Rotation && named.name == step.family())
}

/// The rotations after which a stage's goal counts, the identity first. A method goes by the fixed
/// centres where there are such, so then there are none.
pub(super) fn free_rotations(puzzle: &Puzzle) -> &[Rotation] {
    puzzle.rotations().ok().filter(|_| puzzle.holds_a_piece()).unwrap_or_default()
}

/// The ways to end an algorithm with the puzzle turned back: so that the stage `before` lies as it did
/// if that can be, and then so that the fewest pieces have changed, or as it was typed.
pub(super) fn turned_back(
    puzzle: &Puzzle,
    moves: &Solution,
    before: Option<&Stage>,
) -> Vec<Solution> {
    let all = puzzle.rotations().ok().filter(|_| puzzle.any_way_up).unwrap_or_default();
    let Some(end) = puzzle.apply(puzzle.solved(), moves).filter(|_| !all.is_empty()) else {
        return vec![moves.clone()];
    };
    let mut ends: Vec<(Position, &Rotation)> =
        all.iter().map(|back| (end.after(back.effect()), back)).collect();
    let holds_a_piece = puzzle.holds_a_piece();
    let is_upright = |end: &Position| match holds_a_piece {
        true => before.is_none_or(|stage| stage.is_upright_goal(end)),
        false => puzzle.as_held(end) == *end,
    };
    let changed = |end: &Position| {
        end.pieces().iter().zip(&puzzle.solved).filter(|(own, home)| own != home).count()
    };
    let fewest = |ends: &[(Position, &Rotation)], only_upright: bool| {
        ends.iter()
            .filter(|(end, _)| !only_upright || is_upright(end))
            .map(|(end, _)| changed(end))
            .min()
    };
    let fewest_upright = fewest(&ends, true);
    // With fixed centres, a slice may be meant to move them.
    let fewest_anyhow = fewest(&ends, false).filter(|_| !holds_a_piece || fewest_upright.is_none());
    ends.retain(|(end, back)| match is_upright(end) {
        true => back.moves().is_empty() || Some(changed(end)) == fewest_upright,
        false => {
            (back.moves().is_empty() && fewest_upright.is_none())
                || Some(changed(end)) == fewest_anyhow
        }
    });
    ends.iter()
        .map(|(_, back)| moves.steps().iter().chain(back.moves().steps()).cloned().collect())
        .collect()
}

/// The steps with each run of rotations as short as it can be.
pub(super) fn shortened(puzzle: &Puzzle, steps: &[Step]) -> Solution {
    let all = puzzle.rotations().unwrap_or_default();
    let runs = steps.chunk_by(|a, b| is_rotation(puzzle, a) && is_rotation(puzzle, b));
    let shortest = runs.flat_map(|run| {
        let whole = run
            .iter()
            .fold(puzzle.identity().clone(), |all, step| all.then(step.action().effect()));
        let same =
            all.iter().find(|short| short.moves().len() < run.len() && *short.effect() == whole);
        same.map_or(run, |short| short.moves().steps())
    });
    shortest.cloned().collect()
}
