//! Every position of a study, each with a solution and a scramble.

use std::ops::ControlFlow;

use cubarium_tables::{Visit, for_each_position};
use hashbrown::HashSet;

use crate::frame::Frame;
use crate::route::Framed;
use crate::{Job, Position, Solution, Study, TableError};

/// A position that [`Study::for_each_position`] has come to.
#[derive(Clone, Copy, Debug)]
pub struct Listed<'a> {
    visit: Visit<'a>,
    framed: &'a Framed<'a>,
    /// Whether moves and goals are the study's own, so that nothing need be followed.
    is_direct: bool,
}

impl Listed<'_> {
    /// The position.
    pub fn position(&self) -> &Position {
        self.visit.position
    }

    /// The number of moves that it needs.
    pub fn depth(&self) -> usize {
        self.visit.undone.len()
    }

    /// Appends a shortest solution.
    pub fn write_solution(&self, text: &mut String) {
        let steps = &self.framed.study.steps;
        if self.is_direct {
            return join(self.visit.undone.iter().rev().map(|&index| &steps[index].name[..]), text);
        }
        text.push_str(&self.solution().to_string());
    }

    /// A shortest solution.
    pub fn solution(&self) -> Solution {
        let start = self.framed.starts(self.position()).into_iter().next();
        start
            .and_then(|start| self.framed.owners(self.position(), &start, &self.moves()))
            .unwrap_or_default()
    }

    /// Appends a sequence that makes it from the solved puzzle.
    pub fn write_scramble(&self, text: &mut String) {
        let study = self.framed.study;
        if self.is_direct {
            let undoing =
                self.visit.undone.iter().map(|&index| &study.steps[index].inverse_name[..]);
            let goal = Some(&study.goals[self.visit.goal].1[..]).filter(|goal| !goal.is_empty());
            return join(goal.into_iter().chain(undoing), text);
        }
        text.extend(self.framed.recipe(self.position(), &self.moves()));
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

impl Study<'_> {
    /// Visits the positions of the table up to `max_depth`, the nearest first, in a fixed order.
    pub fn for_each_position(
        &self,
        max_depth: Option<usize>,
        job: &Job,
        mut visit: impl FnMut(Listed<'_>) -> ControlFlow<()>,
    ) -> Result<(), TableError> {
        let framed = Framed::new(self, self.frame.clone())?;
        let is_direct = framed.has_own_moves()
            && framed.space.goals().iter().eq(self.goals.iter().map(|goal| &goal.0));
        let mut classes = HashSet::new();
        for_each_position(&framed.space, max_depth, job, |found| match &self.frame {
            Frame::Compared(rotations)
                if !classes
                    .insert(rotations.iter().map(|turn| found.position.after(turn)).min()) =>
            {
                ControlFlow::Continue(())
            }
            _ => visit(Listed { visit: found, framed: &framed, is_direct }),
        })
    }
}
