//! The stages of a puzzle whose moves can be blocked.
//!
//! There is no group to reason with, so every position is looked at. Two are one case of a stage if
//! they have one shape, and differ only in what neither it nor the stages before care about.

use std::ops::ControlFlow;

use cubarium_twist::{Job, Mask, Options, Position, Puzzle, Study};
use hashbrown::HashSet;

use super::rotations::free_rotations;
use super::stage::{Stage, StageDefinition, Starts};
use crate::MethodError;

/// What holds after a stage, and the positions that have been found for it.
struct StageCases {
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
    definitions: Vec<StageDefinition>,
    job: &Job,
) -> Result<(Vec<Stage>, bool), MethodError> {
    let mut stages_cases: Vec<StageCases> = Vec::new();
    for definition in &definitions {
        let mask = stages_cases
            .last()
            .map_or(definition.mask.clone(), |before| before.mask.and(&definition.mask));
        let shape = definition.shape.clone().or_else(|| stages_cases.last()?.shape.clone());
        let solved = mask.apply(puzzle.solved());
        stages_cases.push(StageCases {
            mask,
            solved,
            shape,
            goals: Vec::new(),
            starts: Vec::new(),
            cases: HashSet::new(),
        });
    }
    let shapes = puzzle.shapes();
    let rotations = free_rotations(puzzle);
    Study::new(puzzle, &Options::default(), job)?.for_each_position(None, job, |listed| {
        let turned = rotations.iter().skip(1).map(|way| listed.position().after(way.effect()));
        // The ways up in which the position meets the goals so far, each with its shape.
        let with_shape =
            |position: Position| (shapes.as_ref().map(|shapes| shapes.of(&position)), position);
        let mut ways: Vec<_> =
            [listed.position().clone()].into_iter().chain(turned).map(with_shape).collect();
        for stage_cases in &mut stages_cases {
            // A ban tells pieces apart that no shape does.
            let case =
                |(shape, position): &(Option<String>, Position)| match puzzle.rules.forbidden[..] {
                    [] => (shape.clone(), stage_cases.mask.apply(position)),
                    _ => (shape.clone(), Some(position.clone())),
                };
            let Some(case) = ways.iter().map(case).min() else { break };
            stage_cases.starts.extend(stage_cases.cases.insert(case).then(|| ways[0].1.clone()));
            ways.retain(|(shape, position)| {
                stage_cases.mask.apply(position) == stage_cases.solved
                    && (stage_cases.shape.is_none() || stage_cases.shape == *shape)
            });
            stage_cases.goals.extend(ways.first().map(|(_, position)| position.clone()));
        }
        ControlFlow::Continue(())
    })?;
    let finishes = stages_cases.last().is_some_and(|last| last.goals == [puzzle.solved().clone()]);
    let mut stages: Vec<Stage> = Vec::new();
    for (definition, stage_cases) in definitions.into_iter().zip(stages_cases) {
        if stage_cases.goals.is_empty() {
            let fault = "no position meets this stage's goal and those before it";
            return Err(definition.place.saying(fault).into());
        }
        let mask = Mask::showing_all(puzzle.solved());
        let starts = Starts::Listed(stage_cases.starts);
        stages.push(Stage::new(
            puzzle,
            definition,
            mask,
            &stage_cases.goals,
            starts,
            stages.last(),
        )?);
    }
    Ok((stages, finishes))
}
