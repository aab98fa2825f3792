//! What counts as solved.

use std::ops::ControlFlow;

use crate::study::Goal;
use crate::{Ignore, Job, Mask, Options, Position, Puzzle, Study, StudyError};

impl Ignore {
    /// The mask that hides what does not matter.
    pub(crate) fn mask(&self, puzzle: &Puzzle) -> Result<Mask, StudyError> {
        let mut pieces = puzzle.slots(&self.pieces)?;
        let mut twists = puzzle.slots(&self.twists)?;
        let groups = self.places.iter().map(|group| puzzle.slots(group));
        let mut groups: Vec<Vec<usize>> = groups.collect::<Result<_, _>>()?;
        if !self.all_but.is_empty() {
            let mut is_named = vec![false; puzzle.solved.len()];
            let lists = [&puzzle.slots(&self.all_but)?, &pieces, &twists];
            lists.into_iter().chain(&groups).flatten().for_each(|&slot| is_named[slot] = true);
            // A piece is solved only in relation to the fixed centres.
            let others = (0..is_named.len()).filter(|&slot| !is_named[slot]);
            let (core, loose): (Vec<usize>, Vec<usize>) =
                others.partition(|slot| puzzle.core().contains(slot));
            pieces.extend(loose);
            twists.extend(core);
        }
        twists.extend(&pieces);
        groups.push(pieces);
        puzzle.mask(&twists, &groups)
    }
}

/// The mask and the goals that the options ask for. Unless a shape is the goal, the solved position
/// is the first.
pub(crate) fn goals(
    puzzle: &Puzzle,
    options: &Options,
    job: &Job,
) -> Result<(Mask, Vec<Goal>), StudyError> {
    let mask = options.ignore.mask(puzzle)?;
    let goal = |text: &str| {
        let notation = |source| StudyError::Notation { text: text.to_owned(), source };
        let position = puzzle.parse(text).map_err(notation)?.position()?;
        let position = mask.apply(&position).ok_or(StudyError::ForeignPosition)?;
        Ok(Goal { position, sequence: text.to_owned() })
    };
    let goals = [""].into_iter().chain(options.goals.iter().map(String::as_str)).map(goal);
    let goals: Vec<Goal> = goals.collect::<Result<_, StudyError>>()?;
    if options.shape.is_none() && !puzzle.hides_ruled_piece(&mask) {
        return Ok((mask, goals));
    }

    // The rules must still tell the pieces apart, so each position that looks solved is a goal.
    let shapes = puzzle.shapes();
    let shape = match (&shapes, options.shape.as_deref()) {
        (None, Some(_)) => return Err(StudyError::NoShapes),
        (None, None) => None,
        (Some(shapes), typed) => Some(shapes.parse(typed.unwrap_or("home"))?),
    };
    let whole = Study::new(puzzle, &Options::default(), job)?;
    let is_goal = |turned: &Position| {
        let looks_solved = || {
            mask.apply(turned).is_some_and(|look| goals.iter().any(|goal| goal.position == look))
        };
        (options.shape.is_some() || looks_solved())
            && shapes.as_ref().map(|shapes| shapes.of(turned)) == shape
    };
    let hides_core = puzzle
        .core()
        .iter()
        .any(|&slot| mask.look(puzzle.solved[slot]).id != puzzle.solved[slot].id);
    let mut listed_goals = Vec::new();
    whole.for_each_position(None, job, |listed| {
        let position = listed.position();
        let mut ways_up =
            whole.ways_up.iter().filter(|way| hides_core || whole.is_upright(position, way));
        if ways_up.any(|way| is_goal(&position.after(&way.effect))) {
            let mut sequence = String::new();
            listed.write_scramble(&mut sequence);
            listed_goals.push(Goal { position: position.clone(), sequence });
        }
        ControlFlow::Continue(())
    })?;
    if listed_goals.is_empty() {
        return Err(StudyError::UnreachedShape);
    }
    Ok((Mask::showing_all(puzzle.solved()), listed_goals))
}
