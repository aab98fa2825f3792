//! The stages of a puzzle whose moves are never blocked.
//!
//! What is left after a stage is a group: all that keeps the stages so far. The next stage's cases
//! are the cosets of its own group in that one. A mask usually tells them apart. Where none does, as
//! for the half-turn group, some sets stay unmasked and the stage has several goals.

use cubarium_state::{Group, Numbering, Reach};
use cubarium_twist::{Mask, Position, Puzzle, Rotation, Transformation};

use super::reference::{holding, reference};
use super::rotations::free_rotations;
use super::stage::{Stage, StageDefinition, Starts};
use crate::{MethodError, limits};

/// The stages, and whether the last leaves the puzzle solved.
pub(super) fn stages(
    puzzle: &Puzzle,
    definitions: Vec<StageDefinition>,
) -> Result<(Vec<Stage>, bool), MethodError> {
    let solved = puzzle.solved();
    let rotations = free_rotations(puzzle);
    let named = rotations.iter().filter(|way| way.moves().len() == 1).map(Rotation::effect);
    let mut left = puzzle.own_effects();
    left.extend(named.chain([puzzle.identity()]).cloned());
    let mut stages: Vec<Stage> = Vec::new();
    let mut shown: Option<Mask> = None;
    let mut has_subgroup = false;
    for definition in definitions {
        let too_large = || MethodError::StageTooLarge(definition.name.clone());
        let shown = shown.insert(
            shown.as_ref().map_or(definition.mask.clone(), |shown| shown.and(&definition.mask)),
        );
        let moves = definition.steps.iter().map(|step| step.action().effect().clone());
        let with_moves: Vec<Transformation> = left.iter().cloned().chain(moves).collect();
        let before = Group::new(&left)?;
        // A stage's own moves may leave more undone than it found, as slices do with the centres.
        let within = match &definition.subgroup {
            Some(subgroup) if subgroup.iter().all(|effect| before.contains(effect)) => {
                Group::new(subgroup)?
            }
            Some(_) => {
                let fault = "this stage's subgroup has moves that undo the stages before it";
                return Err(definition.place.saying(fault).into());
            }
            None if has_subgroup || with_moves.iter().all(|effect| before.contains(effect)) => {
                before.clone()
            }
            None => Group::new(&with_moves)?,
        };
        has_subgroup |= definition.subgroup.is_some();
        let kept =
            shown.apply(solved).and_then(|goal| within.stabiliser(&goal)).ok_or_else(too_large)?;
        let reference = reference(puzzle, &definition, &before, &kept);
        let [Some(from), Some(to)] =
            [&before, &kept].map(|group| holding(puzzle, group, reference))
        else {
            return Err(too_large());
        };
        let kept: Vec<Transformation> =
            kept.generators().chain([puzzle.identity()]).cloned().collect();
        let mask = if has_subgroup {
            telling_cosets(puzzle, &kept, &with_moves).ok_or_else(too_large)?
        } else {
            shown.clone()
        };
        let goal = mask.apply(solved).ok_or_else(too_large)?;
        let goals =
            Numbering::new(&goal, &to).ok().filter(|all| all.size() <= limits::SHEET_POSITIONS);
        let goals = goals.ok_or_else(too_large)?;
        let others =
            (0..goals.size()).filter_map(|rank| goals.unrank(rank)).filter(|other| *other != goal);
        let goals: Vec<Position> = [goal.clone()].into_iter().chain(others).collect();
        let every_way_up = std::mem::replace(&mut left, kept.clone());
        let generators = if reference.is_some() { from } else { every_way_up.clone() };
        let starts = Starts::Group { generators, reference, every_way_up, kept };
        stages.push(Stage::new(puzzle, definition, mask, &goals, starts, stages.last())?);
    }
    let is_solved = |end: Position| {
        end == *solved || rotations.iter().any(|way| end.after(way.effect()) == *solved)
    };
    Ok((stages, left.iter().all(|effect| is_solved(solved.after(effect)))))
}

/// A mask that hides what it can, and under which the cosets of `kept` in `whole` still differ.
fn telling_cosets(
    puzzle: &Puzzle,
    kept: &[Transformation],
    whole: &[Transformation],
) -> Option<Mask> {
    let index = |mask: &Mask| {
        let goal = mask.apply(puzzle.solved())?;
        let count =
            |generators: &[Transformation]| Some(Reach::new(&goal, generators).ok()??.count());
        Some(count(whole)? / count(kept)?)
    };
    let coarse = Mask::kept_by(puzzle.solved(), kept);
    let wanted = index(&Mask::showing_all(puzzle.solved()))?;
    let hiding =
        |hidden: &[usize]| Some(coarse.and(&puzzle.mask(hidden, &[hidden.to_vec()]).ok()?));
    let mut sets: Vec<_> = puzzle.slots_by_set().map(|(_, slots)| slots).collect();
    sets.sort_by_key(|slots| std::cmp::Reverse(slots.len()));
    let mut hidden = Vec::new();
    for slots in sets {
        let more: Vec<usize> = hidden.iter().copied().chain(slots).collect();
        if index(&hiding(&more)?).as_ref() == Some(&wanted) {
            hidden = more;
        }
    }
    hiding(&hidden)
}
