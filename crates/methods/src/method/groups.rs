//! The stages of a puzzle whose moves are never blocked.
//!
//! What is left after a stage is a group: all that keeps the stages so far. The next stage's cases
//! are the cosets of its own group in that one. A mask usually tells them apart. Where none does, as
//! for the half-turn group, some sets stay unmasked and the stage has several goals.

use cubarium_state::{Group, Numbering, Reach};
use cubarium_twist::{Mask, Position, Puzzle, Transformation};

use super::stage::{Recipe, Stage, Starts};
use crate::{MethodError, limits};

/// The stages, and whether the last leaves the puzzle solved.
pub(super) fn stages(
    puzzle: &Puzzle,
    recipes: Vec<Recipe>,
) -> Result<(Vec<Stage>, bool), MethodError> {
    let solved = puzzle.solved();
    let mut left = [puzzle.own_effects(), vec![puzzle.identity().clone()]].concat();
    let (mut stages, mut shown, mut has_subgroup) = (Vec::new(), None::<Mask>, false);
    for recipe in recipes {
        let too_large = || MethodError::StageTooLarge(recipe.name.clone());
        let shown = shown
            .insert(shown.as_ref().map_or(recipe.mask.clone(), |shown| shown.and(&recipe.mask)));
        let moves = recipe.steps.iter().map(|step| step.action().effect().clone());
        let with_moves: Vec<Transformation> = left.iter().cloned().chain(moves).collect();
        // A stage's own moves may leave more undone than it found, as slices do with the centres.
        let within = Group::new(recipe.subgroup.as_ref().unwrap_or(if has_subgroup {
            &left
        } else {
            &with_moves
        }))?;
        if let Some(subgroup) = &recipe.subgroup {
            let before = Group::new(&left)?;
            if !subgroup.iter().all(|effect| before.contains(effect)) {
                return Err(recipe
                    .place
                    .saying("this stage's subgroup has moves that undo the stages before it")
                    .into());
            }
            has_subgroup = true;
        }
        let kept =
            shown.apply(solved).and_then(|goal| within.stabiliser(&goal)).ok_or_else(too_large)?;
        let kept: Vec<Transformation> =
            kept.generators().chain([puzzle.identity()]).cloned().collect();
        let mask = if has_subgroup {
            telling_cosets(puzzle, &kept, &with_moves).ok_or_else(too_large)?
        } else {
            shown.clone()
        };
        let goal = mask.apply(solved).ok_or_else(too_large)?;
        let goals = Numbering::new(&goal, &kept)
            .ok()
            .filter(|all| all.size() <= limits::SHEET_POSITIONS)
            .ok_or_else(too_large)?;
        let goals: Vec<Position> = [goal]
            .into_iter()
            .chain((0..goals.size()).filter_map(|rank| goals.unrank(rank)))
            .collect();
        stages.push(Stage::new(
            puzzle,
            recipe,
            mask,
            goals,
            Starts::Group(std::mem::replace(&mut left, kept)),
        )?);
    }
    Ok((stages, left.iter().all(|effect| solved.after(effect) == *solved)))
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
    let (coarse, wanted) =
        (Mask::kept_by(puzzle.solved(), kept), index(&Mask::showing_all(puzzle.solved()))?);
    let hiding = |hidden: &[usize]| coarse.and(&puzzle.mask(hidden, &[hidden.to_vec()]));
    let mut sets: Vec<_> = puzzle.slots_by_set().map(|(_, slots)| slots).collect();
    sets.sort_by_key(|slots| std::cmp::Reverse(slots.len()));
    let mut hidden = Vec::new();
    for slots in sets {
        let more: Vec<usize> = hidden.iter().copied().chain(slots).collect();
        if index(&hiding(&more)).as_ref() == Some(&wanted) {
            hidden = more;
        }
    }
    Some(hiding(&hidden))
}
