//! What counts as solved.

use std::ops::ControlFlow;

use hashbrown::HashSet;

use crate::study::Goal;
use crate::{Ignore, Job, Mask, Options, Position, Puzzle, Study, StudyError};

impl Ignore {
    /// The mask that hides what does not matter, but for which is which of the pieces with these `apart` ids.
    pub(crate) fn mask(&self, puzzle: &Puzzle, apart: &HashSet<u16>) -> Result<Mask, StudyError> {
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
        for group in &mut groups {
            group.retain(|&slot| !apart.contains(&puzzle.solved[slot].id));
        }
        let faces: Vec<&str> = self.places.iter().flatten().map(String::as_str).collect();
        puzzle.mask_with_faces(&twists, &groups, &faces)
    }
}

/// How the goals are listed where the rules tell apart what the goal does not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Listing {
    /// In any way up that counts, and with all hidden that no rule needs.
    Merged,
    /// As stored tables of version 1 have them: upright, and with nothing hidden.
    Version1,
}

/// The mask and the goals that the options ask for. Unless a shape is the goal, the solved position
/// is the first.
pub(crate) fn goals(
    puzzle: &Puzzle,
    options: &Options,
    listing: Listing,
    job: &Job,
) -> Result<(Mask, Vec<Goal>), StudyError> {
    let mask = options.ignore.mask(puzzle, &HashSet::new())?;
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

    // The rules must still tell their own pieces apart, so each position that looks solved is a goal.
    let finer = match listing {
        Listing::Merged => options.ignore.mask(puzzle, &puzzle.ruled_pieces().collect())?,
        Listing::Version1 => Mask::showing_all(puzzle.solved()),
    };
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
    let mut seen = HashSet::new();
    whole.for_each_position(None, job, |listed| {
        let position = listed.position();
        let mut ways_up = whole.ways_up.iter().filter(|way| match listing {
            Listing::Merged => hides_core || whole.is_upright(position, way),
            Listing::Version1 => way.index == 0,
        });
        if ways_up.any(|way| is_goal(&position.after(&way.effect)))
            && let Some(look) = finer.apply(position).filter(|look| seen.insert(look.clone()))
        {
            let mut sequence = String::new();
            listed.write_scramble(&mut sequence);
            listed_goals.push(Goal { position: look, sequence });
        }
        ControlFlow::Continue(())
    })?;
    if listed_goals.is_empty() {
        return Err(StudyError::UnreachedShape);
    }
    Ok((finer, listed_goals))
}
