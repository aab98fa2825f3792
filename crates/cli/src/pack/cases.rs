//! The puzzles that a command works on.

use std::cell::OnceCell;

use cubarium_pack::{Obstacle, Packer, Puzzle, Strategy};
use cubarium_render::{bold, printable};

use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;

/// One puzzle to work on, with what qualifies every result on it.
pub(super) struct Case {
    pub(super) puzzle: Puzzle,
    pub(super) title: String,
    /// Its number, if there are several.
    pub(super) number: Option<usize>,
    keeps_equal_pieces_apart: bool,
    /// The proof that nothing fits, once a packer has found one.
    obstacle: OnceCell<Obstacle>,
}

impl Case {
    pub(super) fn new(puzzle: Puzzle, title: String, number: Option<usize>) -> Self {
        let keeps_equal_pieces_apart = puzzle.keeps_equal_pieces_apart();
        Self { puzzle, title, number, keeps_equal_pieces_apart, obstacle: OnceCell::new() }
    }

    /// The keys that qualify its results, and tell them from the other problems'.
    pub(super) fn json(&self) -> Json {
        let reason = |obstacle: &Obstacle| Json::new().with("reason", obstacle.to_string());
        let problem = |number| Json::new().with("problem", number).with("name", &self.puzzle.name);
        Json::new()
            .and(self.obstacle.get().map(reason))
            .with_flag("equal_pieces_differ", self.keeps_equal_pieces_apart)
            .and(self.number.map(problem))
    }

    /// The same as text, to stand above its results.
    pub(super) fn heading(&self) -> String {
        let gap = if self.number > Some(1) { "\n" } else { "" };
        let mut text = format!("{gap}{}\n", bold(&self.title));
        if self.keeps_equal_pieces_apart {
            text += "Equal shapes that the file lists apart count as different pieces; --merge-equal makes them copies.\n";
        }
        if let Some(obstacle) = self.obstacle.get() {
            text += &format!("Nothing fits: {}.\n", printable(&obstacle.to_string()));
        }
        text
    }

    /// Gives the proof that nothing fits, for a command that then has no result to put it in.
    pub(super) fn tell_obstacle(&self, context: &Context) {
        if let Some(obstacle) = self.obstacle.get() {
            let place = self.number.map(|number| format!(" in problem {number}"));
            context.tell(format!("nothing fits{}: {obstacle}", place.unwrap_or_default()));
        }
    }

    /// Readies it for search.
    pub(super) fn packer(
        &self,
        strategy: &Strategy,
        context: &Context,
    ) -> Result<Packer<'_>, Failure> {
        let packer = Packer::new(&self.puzzle, context.job())?.with_strategy(strategy)?;
        if let Some(obstacle) = packer.obstacle() {
            self.obstacle.get_or_init(|| obstacle.clone());
        }
        Ok(packer)
    }
}

/// The puzzles of a command, each as it is or as what is wrong with it.
pub(super) struct Cases(pub(super) Vec<Result<Case, Failure>>);

impl Cases {
    /// Works on each in turn. One that is bad is reported, and does not stop the others.
    pub(super) fn for_each(
        &self,
        context: &Context,
        mut work: impl FnMut(&Case) -> Result<Outcome, Failure>,
    ) -> Result<Outcome, Failure> {
        self.0.iter().try_fold(Outcome::Done, |worst, case| {
            let outcome = case.as_ref().map_err(Failure::clone).and_then(&mut work);
            Ok(worst.max(
                outcome
                    .or_else(|failure| context.complain(failure).map(|()| Outcome::PartlyBad))?,
            ))
        })
    }
}
