//! The cases of a step: the positions in which all is solved that the step takes for granted.

use std::ops::ControlFlow;

use cubarium_state::{Group, Numbering};
use cubarium_twist::{Job, Position, Rotation, Study};
use hashbrown::HashSet;

use crate::MethodError;

/// The positions of `study` in which the `looser` study's goal holds and which the moves can solve,
/// unless they are over `most`. Each is there once, the way up in which that goal was given.
pub(crate) fn cases(
    study: &Study,
    looser: &Study,
    most: u64,
    job: &Job,
) -> Result<Option<Vec<Position>>, MethodError> {
    let puzzle = study.puzzle();
    let looser_goal = looser.masked(puzzle.solved())?;
    let rotations = study.free_rotations();
    if !puzzle.rules.is_empty() {
        let goals: HashSet<&Position> = looser.goals().collect();
        let is_case =
            |turned: &Position| looser.masked(turned).is_ok_and(|look| goals.contains(&look));
        // Which of some ignored glued pieces is which does not matter, unless a ban names them.
        let mask = study.ignoring_mask()?;
        let shapes = puzzle.shapes().filter(|_| puzzle.rules.forbidden.is_empty());
        let mut seen = HashSet::new();
        let mut is_new = |case: &Position| {
            shapes.as_ref().is_none_or(|shapes| seen.insert((shapes.of(case), mask.apply(case))))
        };
        // The goals are listed in any way up, so the one that was asked for is told by its look.
        let looser_mask = looser.ignoring_mask()?;
        let outline = |position: &Position| {
            (shapes.as_ref().map(|shapes| shapes.of(position)), looser_mask.apply(position))
        };
        let home = outline(puzzle.solved());
        let mut all = Vec::new();
        study.for_each_position(None, job, |listed| {
            let ways = || rotations.iter().map(|way| listed.position().after(way.effect()));
            let upright = |case: Position| ways().find(|way| outline(way) == home).unwrap_or(case);
            all.extend(ways().find(is_case).map(upright).filter(&mut is_new));
            if all.len() as u64 > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        return Ok(Some(all).filter(|all| all.len() as u64 <= most));
    }

    // With the rotations, the group has the cases that move whichever piece the moves leave still.
    let mut effects = study.effects();
    effects.extend(rotations.iter().map(|rotation| rotation.effect().clone()));
    let Some(keeping) = Group::new(&effects)?.stabiliser(&looser_goal) else { return Ok(None) };
    let generators: Vec<_> = keeping.generators().cloned().collect();
    let alike: Vec<&Rotation> =
        rotations.iter().filter(|way| keeping.contains(way.effect())).collect();
    let numbering = Numbering::new(study.solved(), &generators).ok();
    let Some(numbering) = numbering.filter(|all| all.size() <= most * alike.len() as u64) else {
        return Ok(None);
    };
    let is_nearest = |case: &Position| {
        let rank = |way: &Rotation| (changed(study, case, way), case.after(way.effect()));
        alike[1..].iter().all(|way| rank(way) >= rank(alike[0]))
    };
    let all = (0..numbering.size()).filter_map(|rank| numbering.unrank(rank)).filter(is_nearest);
    Ok(Some(all.collect::<Vec<Position>>()).filter(|all| all.len() as u64 <= most))
}

/// The number of pieces that are not as solved in a masked position, after a rotation.
pub(crate) fn changed(study: &Study, position: &Position, rotation: &Rotation) -> usize {
    let solved = study.solved().pieces().iter().enumerate();
    solved.filter(|&(slot, &piece)| rotation.piece(position, slot) != piece).count()
}
