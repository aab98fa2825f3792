//! Turns of the whole puzzle within a method, which cost nothing and should be few.

use cubarium_twist::{Puzzle, Role, Rotation, Solution, Step};

pub(super) fn is_rotation(puzzle: &Puzzle, step: &Step) -> bool {
    puzzle.moves.iter().any(|named| named.role == Role::Rotation && named.name == step.family())
}

/// The rotations after which a stage's goal counts, the identity first. A method goes by the fixed
/// centres where there are such, so then there are none.
pub(super) fn free_rotations(puzzle: &Puzzle) -> &[Rotation] {
    puzzle.rotations().ok().filter(|_| puzzle.holds_a_piece()).unwrap_or_default()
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
