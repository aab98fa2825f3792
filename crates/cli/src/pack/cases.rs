//! The puzzles that a command works on.

use cubarium_pack::{Packer, Puzzle, Strategy};
use cubarium_render::bold;

use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::json::Json;

/// One puzzle to work on.
pub(super) struct Case {
    pub(super) puzzle: Puzzle,
    pub(super) title: String,
    /// Its number, if there are several.
    pub(super) number: Option<usize>,
}

impl Case {
    /// The keys that tell its results from the other problems'.
    pub(super) fn json(&self) -> Option<Json> {
        self.number
            .map(|number| Json::new().with("problem", number).with("name", &self.puzzle.name))
    }

    pub(super) fn heading(&self) -> String {
        format!("{}{}\n", if self.number > Some(1) { "\n" } else { "" }, bold(&self.title))
    }

    /// Readies it for search, and says so if there is a short proof that nothing fits.
    pub(super) fn packer(
        &self,
        strategy: &Strategy,
        context: &Context,
    ) -> Result<Packer<'_>, Failure> {
        let packer = Packer::new(&self.puzzle, context.job())?.with_strategy(strategy)?;
        if let Some(obstacle) = packer.obstacle() {
            context.note(format!(
                "nothing fits{}: {obstacle}",
                self.number.map(|number| format!(" in problem {number}")).unwrap_or_default()
            ));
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
