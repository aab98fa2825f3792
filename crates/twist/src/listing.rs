//! Every position of a study, each with a solution and a scramble.

use std::borrow::Cow;
use std::ops::ControlFlow;

use cubarium_job::Bytes;
use cubarium_tables::{Visit, for_each_position};
use hashbrown::HashSet;

use crate::route::Route;
use crate::{Job, Position, Rotation, Solution, Study, TableError};

/// What a set of positions takes for each, beside its pieces.
const SET_BYTES_EACH: usize = 64;

/// A position that [`Study::for_each_position`] has come to.
#[derive(Clone, Debug)]
pub struct ListedPosition<'a> {
    visit: Visit<'a>,
    route: &'a Route,
    position: Cow<'a, Position>,
    /// The index of the rotation that makes it of the position that was visited.
    offset: usize,
    /// Whether moves and goals are the study's own, so that nothing need be spelt anew.
    is_direct: bool,
}

impl ListedPosition<'_> {
    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The same position after one of the study's [free rotations](Study::free_rotations), with a
    /// solution and a scramble for that way up. Any other rotation gives `None`.
    pub fn turned(&self, rotation: &Rotation) -> Option<Self> {
        let study = &self.route.study;
        study.free_rotations().get(rotation.index).filter(|&own| own == rotation)?;
        let offset =
            study.rotation(&study.ways_up[self.offset].effect.then(&rotation.effect))?.index;
        let position = Cow::Owned(self.position.after(&rotation.effect));
        Some(Self { position, offset, is_direct: self.is_direct && offset == 0, ..*self })
    }

    /// The number of moves that it needs.
    pub fn depth(&self) -> usize {
        self.visit.undone.len()
    }

    /// Appends a shortest solution.
    pub fn write_solution(&self, text: &mut String) {
        let steps = &self.route.study.steps;
        if self.is_direct {
            return join(self.visit.undone.iter().rev().map(|&index| &steps[index].name[..]), text);
        }
        text.push_str(&self.solution().to_string());
    }

    /// A shortest solution.
    pub fn solution(&self) -> Solution {
        self.route.solution(&self.moves(), self.offset).unwrap_or_default()
    }

    /// Appends a sequence that makes it from the solved puzzle.
    pub fn write_scramble(&self, text: &mut String) {
        let study = &self.route.study;
        if self.is_direct {
            let undoing =
                self.visit.undone.iter().map(|&index| &study.steps[index].inverse_name[..]);
            let goal = Some(&study.goals[self.visit.goal].sequence[..]);
            return join(goal.filter(|goal| !goal.is_empty()).into_iter().chain(undoing), text);
        }
        text.extend(self.route.scramble(self.visit.position, &self.moves(), Some(self.offset)));
    }

    fn moves(&self) -> Vec<usize> {
        self.visit.undone.iter().rev().copied().collect()
    }
}

fn join<'a>(words: impl Iterator<Item = &'a str>, text: &mut String) {
    for (at, word) in words.enumerate() {
        text.extend((at > 0).then_some(' '));
        text.push_str(word);
    }
}

impl Study {
    /// Visits the positions of the table up to `max_depth`, the nearest first, in a fixed order.
    pub fn for_each_position(
        &self,
        max_depth: Option<usize>,
        job: &Job,
        mut visit: impl FnMut(ListedPosition<'_>) -> ControlFlow<()>,
    ) -> Result<(), TableError> {
        self.visit_positions(max_depth, job, &mut visit)
    }

    /// Not generic, so that it is compiled and optimised here, and not in the caller's crate.
    fn visit_positions(
        &self,
        max_depth: Option<usize>,
        job: &Job,
        visit: &mut dyn FnMut(ListedPosition<'_>) -> ControlFlow<()>,
    ) -> Result<(), TableError> {
        let route = Route::for_counting(self)?;
        let is_direct = route.is_direct();
        let equivalences = self.frame.equivalences();
        // The classes that have been met get half of the memory.
        let share = Bytes(job.memory().0 / if equivalences.is_empty() { 1 } else { 2 });
        let job = &job.clone().with_memory(share);
        let mut classes = HashSet::new();
        let mut afforded = Ok(());
        for_each_position(&route.space, max_depth, job, |found| {
            if let Some(least) = equivalences.iter().map(|turn| found.position.after(turn)).min() {
                let each = size_of_val(least.pieces()) + SET_BYTES_EACH;
                afforded = job.afford(Bytes((classes.len() * each) as u64));
                if afforded.is_err() {
                    return ControlFlow::Break(());
                } else if !classes.insert(least) {
                    return ControlFlow::Continue(());
                }
            }
            let position = route.shown(found.position);
            visit(ListedPosition { visit: found, route: &route, position, offset: 0, is_direct })
        })?;
        Ok(afforded?)
    }
}
