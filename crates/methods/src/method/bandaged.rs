//! The stages of a puzzle whose moves can be blocked.
//!
//! There is no group to reason with, so every position is looked at. Two are one case of a stage if
//! they have one shape, and differ only in what neither it nor the stages before care about.

use std::ops::ControlFlow;

use cubarium_twist::{Job, Mask, Options, Position, Puzzle, Study};
use hashbrown::HashSet;

use super::stage::{Recipe, Stage, Starts};
use crate::MethodError;

/// What holds after a stage, and the positions that have been found for it.
struct Sieve {
    mask: Mask,
    solved: Option<Position>,
    shape: Option<String>,
    goals: Vec<Position>,
    starts: Vec<Position>,
    cases: HashSet<(Option<String>, Option<Position>)>,
}

/// The stages, and whether the last leaves the puzzle solved.
pub(super) fn stages(
    puzzle: &Puzzle,
    recipes: Vec<Recipe>,
    job: &Job,
) -> Result<(Vec<Stage>, bool), MethodError> {
    let mut sieves: Vec<Sieve> = Vec::new();
    for recipe in &recipes {
        let mask =
            sieves.last().map_or(recipe.mask.clone(), |before| before.mask.and(&recipe.mask));
        let shape = recipe.shape.clone().or_else(|| sieves.last()?.shape.clone());
        let solved = mask.apply(puzzle.solved());
        sieves.push(Sieve {
            mask,
            solved,
            shape,
            goals: Vec::new(),
            starts: Vec::new(),
            cases: HashSet::new(),
        });
    }
    let shapes = puzzle.shapes();
    Study::new(puzzle, &Options::default(), job)?.for_each_position(None, job, |listed| {
        let position = listed.position();
        let shape = shapes.as_ref().map(|shapes| shapes.of(position));
        for sieve in &mut sieves {
            let look = sieve.mask.apply(position);
            let is_goal = look == sieve.solved && (sieve.shape.is_none() || sieve.shape == shape);
            // A ban tells pieces apart that no shape does.
            let look =
                if puzzle.rules.forbidden.is_empty() { look } else { Some(position.clone()) };
            sieve
                .starts
                .extend(sieve.cases.insert((shape.clone(), look)).then(|| position.clone()));
            if !is_goal {
                break;
            }
            sieve.goals.push(position.clone());
        }
        ControlFlow::Continue(())
    })?;
    let finishes = sieves.last().is_some_and(|last| last.goals == [puzzle.solved().clone()]);
    let stage = |(recipe, sieve): (Recipe, Sieve)| {
        if sieve.goals.is_empty() {
            return Err(recipe
                .place
                .saying("no position meets this stage's goal and those before it")
                .into());
        }
        Stage::new(
            puzzle,
            recipe,
            Mask::showing_all(puzzle.solved()),
            sieve.goals,
            Starts::Listed(sieve.starts),
        )
    };
    Ok((recipes.into_iter().zip(sieves).map(stage).collect::<Result<_, _>>()?, finishes))
}
